// Package identity assigns versions to bots, so that the results of a changed bot are never pooled with its
// earlier ones. A version is a hash of the bot's parameters or files. A hash cannot cover everything that an
// external bot (a bot that runs as a separate program) reads. Before recorded games are reused, Session.Resume
// therefore also checks that the external bot reproduces its moves in those games.
package identity

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/goccy/go-json"

	"paperio/arena"
	"paperio/replay"
)

// Digests are the hashes from which an external bot's version is computed.
type Digests struct {
	// Command covers the command line, its executable, and the files and directories that the command line names.
	Command string `json:"command"`
	// Directory covers the other files of the bot's directories.
	Directory string `json:"directory"`
	// Environment covers the environment variables whose names occur in the bot's code.
	Environment string `json:"environment"`
}

// Fingerprint is stored with an external bot's games, to detect later whether the bot has changed.
type Fingerprint struct {
	Digests
	// Outputs are the files that were written during games. The digests exclude them.
	Outputs []string `json:"outputs,omitempty"`
	// Redirects are the files that received paperlab's stdout or stderr. The digests exclude them.
	Redirects []string `json:"redirects,omitempty"`
}

// Recording holds the moves of one seat (player position) in a finished game.
type Recording struct {
	Seed int64
	// Commands is an encoding of the seat's move commands.
	Commands []byte
	// Replay plays the game with entrant in the seat and the recorded commands in the other seats, and
	// returns entrant's commands. If expected is not nil, it may stop at the first deviation from expected.
	Replay func(ctx context.Context, entrant arena.Entrant, expected []byte) ([]byte, error)
}

// Session tracks the versions of the bots of one run. It is safe for concurrent use.
type Session struct {
	mutex sync.Mutex
	// bots holds the Bot of each entrant. Entrants with the same name and ID share one Bot.
	bots []*Bot
}

// Bot is an entrant whose version a Session tracks.
type Bot struct {
	entrant arena.Entrant
	// For a new version of an external bot, version is empty until the first game ends. The hash excludes the files
	// that the bot writes, and those files are unknown until then.
	version string
	// usedVersions are the versions in the results file. A new version must differ from all of them.
	usedVersions []string

	// The remaining fields apply to external bots only.
	snapshot           *snapshot
	outputs, redirects outputSet
	// generation counts the replacements of snapshot.
	generation int
	// acceptedDigests holds, by path, the digests of files that were edited during the run without changing the bot's moves.
	acceptedDigests map[string]string
	// reference is a game that this version played, or nil before the first game. It is replayed to check
	// whether an edited file changes the bot's moves.
	reference *Recording
}

// NewSession hashes the parameters or files of each entrant. Call it before their first game starts.
func NewSession(entrants []arena.Entrant) *Session {
	session := &Session{}
	for _, entrant := range entrants {
		index := slices.IndexFunc(session.bots, func(b *Bot) bool {
			return entrant.ID != "" && b.entrant.ID == entrant.ID && b.entrant.Name == entrant.Name
		})
		if index >= 0 {
			session.bots = append(session.bots, session.bots[index])
		} else {
			session.bots = append(session.bots, newBot(entrant))
		}
	}
	return session
}

func newBot(entrant arena.Entrant) *Bot {
	b := &Bot{entrant: entrant, acceptedDigests: map[string]string{}}
	switch {
	case entrant.CommandArguments() != nil:
		b.snapshot = takeSnapshot(entrant.CommandArguments())
		b.redirects = b.snapshot.findRedirectTargets()
	case entrant.ID != "":
		b.version = digestStrings(getExecutableDigest(), entrant.ID)
	case entrant.Params != nil:
		encoded, _ := json.Marshal(entrant.Params) // parameters are finite numbers
		b.version = digestStrings(getExecutableDigest(), string(encoded))
	case !entrant.IsHuman:
		b.version = digestStrings(getExecutableDigest(), entrant.Name)
	}
	return b
}

// getExecutableDigest returns the hash of the running executable, or a random value if that file is unreadable.
var getExecutableDigest = sync.OnceValue(func() string {
	path, _ := os.Executable() // digestFile fails on the empty path
	return cmp.Or(digestFile(path), rand.Text())
})

// GetBot returns the Bot of entrants[index], where entrants is the argument of NewSession.
func (s *Session) GetBot(index int) *Bot { return s.bots[index] }

// LabelLog sets log.Versions. The session's entrants must be the players of the game in log, in seat order.
// A file other than source code that changed during the game is treated as an output of the bot, and is not hashed.
func (s *Session) LabelLog(log *replay.Log) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var versions []string
	for _, b := range s.bots {
		if b.snapshot != nil && b.version == "" {
			for _, path := range slices.DeleteFunc(b.findChangedFiles(), isSourceFile) {
				b.addOutput(path, b.snapshot.files[path].origin)
			}
			b.assignVersion()
		}
		versions = append(versions, b.version)
	}
	SetLogVersions(log, versions)
}

// SetLogVersions sets log.Versions from versions, which is in seat order. An empty version is omitted.
func SetLogVersions(log *replay.Log, versions []string) {
	log.Versions = map[string]string{}
	for seat, key := range slices.Sorted(maps.Keys(log.Names)) {
		if seat < len(versions) && versions[seat] != "" {
			log.Versions[key] = versions[seat]
		}
	}
}

// assignVersion computes b.version from the digests of b's files, unless it is already set.
func (b *Bot) assignVersion() {
	if b.version != "" {
		return
	}
	digests := b.snapshot.computeDigests(b.getExcludedFiles())
	b.version = digestStrings(digests.Command, digests.Directory, digests.Environment)
	if slices.Contains(b.usedVersions, b.version) { // the bot changed, but none of the hashed files did
		b.version = digestStrings(rand.Text())
	}
}

func (b *Bot) addOutput(path string, origin origin) {
	b.outputs = b.outputs.union(getOutputKey(path, origin))
}

func (b *Bot) getExcludedFiles() outputSet { return b.outputs.union(b.redirects...) }
