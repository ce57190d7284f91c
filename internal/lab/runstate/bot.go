package runstate

import (
	"slices"
	"strings"

	"paperio/arena"
	"paperio/bot"
)

// Bot is an entrant and the command-line argument that it was parsed from.
type Bot struct {
	arena.Entrant
	Source string // a preset name, a file path or a command; a command that is being tuned includes its placeholders
}

// ParseBots parses BOT arguments as arena.ParseEntrants does.
func ParseBots(arguments ...string) ([]Bot, error) {
	entrants, err := arena.ParseEntrants(arguments)
	if err != nil {
		return nil, err
	}
	bots := make([]Bot, len(arguments))
	for i, entrant := range entrants {
		bots[i] = Bot{entrant, TrimName(arguments[i], entrant.Name)}
	}
	return bots, nil
}

// TrimName returns a BOT argument without its optional "name=" prefix.
func TrimName(argument, name string) string {
	return strings.TrimSpace(strings.TrimPrefix(argument, name+"="))
}

// IsCommand reports whether the bot is an external program.
func (b Bot) IsCommand() bool { return b.Params == nil }

func (b Bot) isPreset() bool { return slices.Contains(bot.PresetNames, b.Source) }

// computeKey returns the string that identifies b in a run's signature (see formatSignature). Unlike
// Entrant.ID, the key does not depend on the paperlab release, so that a run still resumes after an upgrade.
func computeKey(b Bot) (string, error) {
	switch {
	case b.IsCommand():
		return b.Source, nil
	case b.isPreset():
		return "preset " + b.Source, nil
	}
	digest, err := digestFile(b.Source)
	return "file " + digest, err
}
