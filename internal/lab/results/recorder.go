package results

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"paperio/arena"
	"paperio/internal/lab/identity"
	"paperio/replay"
)

// Options configure a Recorder. Every field is optional.
type Options struct {
	ResultsPath  string
	LogDirectory string
	// Notify is called with each message for the user, such as the reason why a bot is assigned a new version.
	Notify func(message string)
}

// Recorder plays games with one setup and stores them. It is safe for concurrent use.
type Recorder struct {
	setup   arena.Setup
	options Options
	file    *file // nil without Options.ResultsPath
	session *identity.Session
	// recorded holds the games that were in the file when it was opened, except games whose bots have no version.
	recorded map[gameKey]*Game

	mutex        sync.Mutex
	collection   collection
	newGameCount int
}

// Participant is an entrant whose version a Recorder tracks.
type Participant struct {
	arena.Entrant
	trackedBot *identity.Bot
	// index is the bot's index in collection.bots, or a unique value less than noBot if this version has no recorded game.
	index int32
}

// Match specifies a game for a Recorder to play or look up.
type Match struct {
	Seed  int64
	Seats []Participant
	// OpeningLengths holds the number of random opening moves per seat; if it is nil, the setup determines them.
	OpeningLengths []int
	// LogSuffix is appended to the name of the game's log.
	LogSuffix string
}

// Open reads the results file, and matches each of entrants to a recorded version, if possible.
// It fails if the file's games have a different setup, or if another process has locked the file.
func Open(ctx context.Context, setup arena.Setup, entrants []arena.Entrant, options Options) (*Recorder, []Participant, error) {
	r := &Recorder{setup: setup, options: options, recorded: map[gameKey]*Game{}}
	history := newHistory(entrants)
	var err error
	if options.ResultsPath != "" {
		r.file, err = openFile(options.ResultsPath, func(record *Record) error {
			history.add(record)
			return r.loadRecord(record)
		})
	}
	if err != nil {
		return nil, nil, err
	}
	if r.setup.Opening != setup.Opening {
		r.notify("%s was started with --opening %d, which its new games also use.", options.ResultsPath, r.setup.Opening)
	}
	if options.LogDirectory != "" {
		err = prepareLogDirectory(options.LogDirectory)
	}
	var participants []Participant
	if err == nil {
		participants, err = r.identifyEntrants(ctx, entrants, history)
	}
	if err != nil {
		return nil, nil, errors.Join(err, r.Close())
	}
	return r, participants, nil
}

func (r *Recorder) notify(format string, args ...any) {
	if r.options.Notify != nil {
		r.options.Notify(fmt.Sprintf(format, args...))
	}
}

func (r *Recorder) loadRecord(record *Record) error {
	setup := record.League.Setup
	if !record.hasVersions() {
		// The release that wrote this record had a different default for Tell, which passes the game length to the bots.
		// The difference can be ignored, because bots without a version are never pooled with current ones.
		setup.Tell = r.setup.Tell
	}
	if len(r.collection.games) == 0 {
		r.setup = r.setup.ResumeFrom(setup)
	}
	if setup != r.setup {
		return fmt.Errorf("the game was played with %s: use another results file", describeSetupDifference(setup, r.setup))
	}
	game, err := r.collection.add(record, "")
	if err == nil && record.hasVersions() {
		r.recorded[gameKey{seed: game.Seed, seating: game.seating, openingLengths: game.openingLengths}] = game
	}
	return err
}

func (r *Recorder) identifyEntrants(ctx context.Context, entrants []arena.Entrant, history history) ([]Participant, error) {
	r.session = identity.NewSession(entrants)
	participants, newVersionCount := make([]Participant, len(entrants)), 0
	for i, entrant := range entrants {
		trackedBot := r.session.GetBot(i)
		if earlierIndex := slices.IndexFunc(participants[:i], func(p Participant) bool { return p.trackedBot == trackedBot }); earlierIndex >= 0 {
			participants[i] = participants[earlierIndex]
			continue
		}
		version, reason, err := r.session.Resume(ctx, trackedBot, history.getVersions(entrant.Name))
		if err != nil {
			return nil, err
		}
		if reason != "" {
			r.notify("%s is a new version: %s.", entrant.Name, reason)
		}
		index, isRecorded := r.collection.botIndexes[Bot{entrant.Name, entrant.ID, version}]
		if version == "" || !isRecorded {
			newVersionCount++
			index = noBot - newVersionCount
		}
		participants[i] = Participant{entrant, trackedBot, int32(index)}
	}
	if total := len(r.collection.bots) + newVersionCount; total > maxBots {
		return nil, fmt.Errorf("%d bot versions exceed the limit of %d: use another results file", total, maxBots)
	}
	return participants, nil
}

// Setup returns the setup of the games. It differs from Open's argument if the file was created with the defaults of an earlier release.
func (r *Recorder) Setup() arena.Setup { return r.setup }

func (r *Recorder) getOpeningLengths(match Match) []int {
	if match.OpeningLengths != nil {
		return match.OpeningLengths
	}
	lengths := make([]int, len(match.Seats))
	for seat, participant := range match.Seats {
		lengths[seat] = r.setup.OpeningLengthOf(participant.Entrant)
	}
	return lengths
}

// FindGame returns the game for match if it was in the file when the file was opened, and otherwise nil.
func (r *Recorder) FindGame(match Match) *Game {
	key := gameKey{seed: match.Seed, seating: emptySeating, openingLengths: packOpeningLengths(r.getOpeningLengths(match))}
	for seat, participant := range match.Seats {
		key.seating[seat] = participant.index
	}
	return r.recorded[key]
}

// Play plays match and stores its record. The game is recorded even if its log cannot be saved.
func (r *Recorder) Play(ctx context.Context, match Match) (*Game, error) {
	record, log, err := r.playOnce(ctx, match)
	for errors.Is(err, identity.ErrRestartGame) { // at most once per bot
		record, log, err = r.playOnce(ctx, match)
	}
	if err != nil {
		return nil, err
	}
	var logErr error
	if log != nil {
		record.setLogVersions(log)
		record.Log, logErr = saveLog(log, r.options.LogDirectory, fmt.Sprint("game-", match.Seed, match.LogSuffix))
	}
	game, err := r.add(record)
	return game, errors.Join(logErr, err)
}

// playOnce returns the record of match, and its log if there is a log directory.
func (r *Recorder) playOnce(ctx context.Context, match Match) (*Record, *replay.Log, error) {
	game := arena.Game{Setup: r.setup, Seed: match.Seed, OpeningLengths: r.getOpeningLengths(match)}
	var bots []*identity.Bot
	for _, participant := range match.Seats {
		game.Seats, bots = append(game.Seats, participant.Entrant), append(bots, participant.trackedBot)
	}
	if r.options.LogDirectory != "" {
		game.Log = &replay.Log{}
	}
	record := &Record{Version: formatVersion, League: League{Setup: r.setup}, Commands: recordCommands(&game)}
	seats := r.session.StartGame(bots)
	var err error
	if record.Outcome, err = game.Play(ctx); err != nil {
		return nil, nil, err
	}
	record.fillFaultTexts()
	recordings := make([]identity.Recording, len(seats))
	for seat := range seats {
		recordings[seat] = record.getRecording(seat)
	}
	if err := r.session.FinishGame(ctx, seats, recordings); err != nil {
		return nil, nil, err
	}
	record.Time = time.Now().UTC().Truncate(time.Millisecond)
	record.Fingerprints = map[string]*identity.Fingerprint{}
	for i, seat := range seats {
		record.League.Bots = append(record.League.Bots, Bot{game.Seats[i].Name, game.Seats[i].ID, seat.Version})
		if seat.Fingerprint != nil {
			record.Fingerprints[seat.Version] = seat.Fingerprint
		}
	}
	return record, game.Log, nil
}

func (r *Recorder) add(record *Record) (*Game, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.file != nil {
		if err := r.file.add(record); err != nil {
			return nil, err
		}
	}
	r.newGameCount++
	return r.collection.add(record, "")
}

// CountNewGames returns the number of games played since Open. No game may be in progress.
func (r *Recorder) CountNewGames() int { return r.newGameCount }

// BuildReport summarizes the file's games and the new ones. No game may be in progress.
func (r *Recorder) BuildReport() *Report { return r.collection.buildReport() }

// Close unlocks the results file.
func (r *Recorder) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.close()
}
