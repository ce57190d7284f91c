// Package arena emulates the contest's server to play games between bots. A bot is the built-in bot, configured
// by a preset or a parameter file, or any program that implements the contest's protocol.
package arena

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"paperio/bot"

	"github.com/goccy/go-json"
	"github.com/kballard/go-shellquote"
)

// paramsDigestBytes is the length of the digest in a built-in bot's ID.
const paramsDigestBytes = 6

// Entrant is a bot that can be assigned to a seat, which is one player's slot in a game.
type Entrant struct {
	Name string
	// ID is the bot's command line, or a digest of Params. ID does not depend on the bot's code.
	ID string
	// Params holds the parameters of a preset or a parameter file; nil for any other bot.
	Params *bot.Params
	// IsHuman is true for a human player, who has no random opening moves and no time limit.
	IsHuman bool
	// Join starts the bot for one game.
	Join func(Setup) (Contestant, error)

	commandArguments []string // the program and arguments of a bot that runs as a subprocess
	// source is the argument of ParseEntrant, or "" if the argument had a "name=" prefix.
	source string
}

// CommandArguments returns the program and arguments of a bot that runs as a subprocess, or nil for any other bot.
func (e Entrant) CommandArguments() []string { return e.commandArguments }

// HasName reports whether name equals e.Name or the text that e was parsed from.
// ParseEntrants uses that text as the name if two default names collide.
func (e Entrant) HasName(name string) bool {
	return name == e.Name || e.source != "" && name == e.source
}

var namePrefix = regexp.MustCompile(`^([\pL\pN_.+-]+)=(.*)$`)

// ParseEntrant parses "[name=]BOT", where BOT is a preset, a parameter file
// ending in .json, or a command.
func ParseEntrant(text string) (Entrant, error) {
	if match := namePrefix.FindStringSubmatch(text); match != nil {
		entrant, err := parseBot(strings.TrimSpace(match[2]))
		entrant.Name = match[1]
		return entrant, err
	}
	text = strings.TrimSpace(text)
	entrant, err := parseBot(text)
	entrant.source = text
	return entrant, err
}

func parseBot(text string) (Entrant, error) {
	if params, err := bot.Preset(text); err == nil {
		return newBuiltInWithID(text, params), nil
	}
	words, err := splitCommand(text)
	if err == nil && len(words) == 0 {
		err = errors.New("the command is empty")
	}
	if err == nil {
		_, err = exec.LookPath(words[0])
	}
	// "./bot --params x.json" is a command, although it ends in ".json".
	if strings.HasSuffix(strings.ToLower(text), ".json") && (err != nil || len(words) == 1) {
		params, err := bot.LoadParams(text)
		return newBuiltInWithID(strings.TrimSuffix(filepath.Base(text), filepath.Ext(text)), params), err
	}
	if err != nil {
		return Entrant{}, fmt.Errorf("bot %q is not a preset (%s), a .json file or a command that can be run: %w",
			text, strings.Join(bot.PresetNames, ", "), err)
	}
	return Entrant{
		Name:             strings.Join(append([]string{filepath.Base(words[0])}, words[1:]...), " "),
		ID:               text,
		commandArguments: words,
		Join:             newSubprocessJoinFunc(words),
	}, nil
}

func splitCommand(text string) ([]string, error) {
	if runtime.GOOS == "windows" {
		text = filepath.ToSlash(text) // a backslash is a path separator on Windows, not an escape
	}
	return shellquote.Split(text)
}

// InProcess returns an entrant for a bot written in Go. newPlayer is called once per game.
func InProcess(name string, newPlayer bot.Factory) Entrant {
	return Entrant{Name: name, Join: newInProcessJoinFunc(newPlayer)}
}

// NewBuiltInEntrant returns an entrant that runs the built-in bot with params in this process.
// The entrant's ID is empty, because hashing the network weights in params takes milliseconds.
func NewBuiltInEntrant(name string, params bot.Params) Entrant {
	entrant := InProcess(name, params.NewPlayer)
	entrant.Params = &params
	return entrant
}

func newBuiltInWithID(name string, params bot.Params) Entrant {
	entrant := NewBuiltInEntrant(name, params)
	encoded, _ := json.Marshal(params) // cannot fail, because all parameters are finite numbers
	entrant.ID = fmt.Sprintf("params %.*x", paramsDigestBytes, sha256.Sum256(encoded))
	return entrant
}

// ParseEntrants calls ParseEntrant on each element of texts, which may contain duplicates. If different bots have
// the same default name, as a/p.json and b/p.json do, each is named by its element of texts.
// It is an error if different bots have the same "name=" prefix.
func ParseEntrants(texts []string) ([]Entrant, error) {
	parsed := make([]Entrant, len(texts))
	for i, text := range texts {
		var err error
		if parsed[i], err = ParseEntrant(text); err != nil {
			return nil, err
		}
	}
	entrants := slices.Clone(parsed)
	for i, entrant := range parsed {
		if entrant.source != "" && hasNameCollision(entrant, parsed) {
			entrants[i].Name = entrant.source
		}
	}
	for _, entrant := range entrants {
		if hasNameCollision(entrant, entrants) {
			return nil, fmt.Errorf("two different bots are named %q, expected distinct names: rename one, as in other=BOT", entrant.Name)
		}
	}
	return entrants, nil
}

func hasNameCollision(entrant Entrant, entrants []Entrant) bool {
	return slices.ContainsFunc(entrants, func(other Entrant) bool { return other.Name == entrant.Name && other.ID != entrant.ID })
}
