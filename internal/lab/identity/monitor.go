package identity

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
)

// maxOutputs limits the length of Fingerprint.Outputs. New files beyond this limit count as a change of the bot in the next run.
const maxOutputs = 200

// ErrRestartGame means that files changed before a bot's first game was recorded, typically because
// its command line compiles it. The bot's files have been hashed again, and the game must be played again.
var ErrRestartGame = errors.New("the bot's files changed during its first game")

// Seat tracks the version of one player of a game in progress.
type Seat struct {
	bot        *Bot
	generation int

	// Version and Fingerprint are set by FinishGame. Fingerprint is nil unless the bot is an external bot.
	Version     string
	Fingerprint *Fingerprint
}

// StartGame returns a Seat for each of bots, to pass to FinishGame. Call it before the game starts.
func (s *Session) StartGame(bots []*Bot) []Seat {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	seats := make([]Seat, len(bots))
	for i, b := range bots {
		seats[i] = Seat{bot: b, generation: b.generation}
	}
	return seats
}

// FinishGame sets Version and Fingerprint of each of seats. recordings[i] holds the moves of seats[i].
// It fails if a bot may have changed since its version was determined.
func (s *Session) FinishGame(ctx context.Context, seats []Seat, recordings []Recording) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i, seat := range seats {
		if seat.generation != seat.bot.generation {
			return ErrRestartGame
		}
		if seat.bot.snapshot == nil || slices.IndexFunc(seats, func(other Seat) bool { return other.bot == seat.bot }) < i {
			continue
		}
		if err := s.checkUnchanged(ctx, seat.bot, recordings[i]); err != nil {
			return err
		}
	}
	for i := range seats {
		b := seats[i].bot
		if b.snapshot != nil {
			b.assignVersion()
			seats[i].Fingerprint = &Fingerprint{b.snapshot.computeDigests(b.getExcludedFiles()), b.outputs, b.redirects}
			if b.reference == nil {
				b.reference = &recordings[i]
			}
		}
		seats[i].Version = b.version
	}
	return nil
}

// checkUnchanged returns an error if a file of b has changed, unless a bot wrote the file or the change does not affect b's moves.
func (s *Session) checkUnchanged(ctx context.Context, b *Bot, recording Recording) error {
	changedPaths := b.findChangedFiles()
	writtenFiles, err := b.findRewrittenFiles(ctx, changedPaths, recording, slices.Concat([]*Bot{b}, s.bots))
	changedPaths = slices.DeleteFunc(changedPaths, func(path string) bool {
		origin := b.snapshot.files[path].origin
		isOutput := writtenFiles.contains(path, origin)
		if isOutput {
			b.addOutput(path, origin)
		}
		return isOutput
	})
	if err != nil || len(changedPaths) == 0 {
		return err
	}
	isOnCommandLine := func(path string) bool { return b.snapshot.files[path].origin != inBotDirectory }
	isSourceOnCommandLine := func(path string) bool { return isOnCommandLine(path) && isSourceFile(path) }
	if b.reference == nil && b.generation == 0 && !slices.ContainsFunc(changedPaths, isSourceOnCommandLine) {
		b.snapshot = takeSnapshot(b.entrant.CommandArguments())
		b.generation++
		return ErrRestartGame
	}
	if b.reference != nil && !slices.ContainsFunc(changedPaths, isOnCommandLine) {
		commands, err := b.reference.Replay(ctx, b.entrant, b.reference.Commands)
		if err != nil {
			return err
		}
		if bytes.Equal(commands, b.reference.Commands) {
			for _, path := range changedPaths {
				b.acceptedDigests[path] = digestCurrentFile(path, b.snapshot.files[path].origin)
			}
			return nil
		}
	}
	advice := "run this command again to play the new version"
	if !slices.ContainsFunc(changedPaths, isSourceFile) {
		advice += ", or, if the bot writes that file, give it the extension .log or .cache"
	}
	return fmt.Errorf("%s changed while %q was playing: %s", formatNames(changedPaths), b.entrant.Name, advice)
}

// findChangedFiles returns the sorted paths of the files in b.snapshot that were edited or deleted,
// other than b.outputs and b.redirects. It adds newly created files to b.outputs.
func (b *Bot) findChangedFiles() (paths []string) {
	excluded, currentListing := b.getExcludedFiles(), b.snapshot.listCurrentFiles()
	for path, info := range currentListing.files {
		if len(b.outputs) >= maxOutputs {
			break
		}
		// An output of paperlab, such as the results file, has no digest and needs no entry in b.outputs.
		if _, existed := b.snapshot.files[path]; !existed && !excluded.contains(path, info.origin) && digestInput(path, info) != "" {
			b.addOutput(path, info.origin)
		}
	}
	for path, file := range b.snapshot.files {
		if currentListing.files[path].hasSameSizeAndModTime(file.fileInfo) || excluded.contains(path, file.origin) {
			continue
		}
		digest := digestCurrentFile(path, file.origin)
		if acceptedDigest, isAccepted := b.acceptedDigests[path]; digest != file.digest && (!isAccepted || digest != acceptedDigest) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

func digestCurrentFile(path string, origin origin) string {
	info, _ := statFile(path) // a deleted file is treated as empty
	info.origin = origin
	return digestInput(path, info)
}

// findRewrittenFiles distinguishes a bot's writes from a user's edits. It replays recording with each external
// bot in writers, and returns the files of b that were written during those replays. It stops as soon as every
// file in paths, other than source code, has been written.
func (b *Bot) findRewrittenFiles(ctx context.Context, paths []string, recording Recording, writers []*Bot) (writtenFiles outputSet, err error) {
	isNotYetRewritten := func(path string) bool {
		return !isSourceFile(path) && !writtenFiles.contains(path, b.snapshot.files[path].origin)
	}
	for i, writer := range writers {
		if writer.snapshot == nil || slices.Index(writers, writer) < i || !slices.ContainsFunc(paths, isNotYetRewritten) {
			continue
		}
		filesBefore := b.snapshot.listCurrentFiles()
		if _, err := recording.Replay(ctx, writer.entrant, nil); err != nil {
			return nil, err
		}
		writtenFiles = writtenFiles.union(findWrittenFiles(filesBefore, b.snapshot.listCurrentFiles())...)
	}
	return writtenFiles, nil
}
