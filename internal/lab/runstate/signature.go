package runstate

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"paperio/arena"
)

// The JSON keys of the networks in a parameter file.
const (
	PolicyKey = "policy"
	ModelKey  = "model"
)

// Method describes how a run improves its starting bot.
type Method struct {
	// NetworkKey is the key of the network that is trained. It is empty for tuning.
	NetworkKey string
	// Selection lists the tuned parameters: for a built-in bot, the parameter names given with --only,
	// and for a command, the declarations given with --param.
	Selection []string
	// Teacher is the bot that is imitated, or nil.
	Teacher *Bot
}

// ListBots returns every bot that the run depends on: r.Start, r.Opponents, and the teacher if there is one.
func (r *Run) ListBots(method Method) []Bot {
	bots := append([]Bot{r.Start}, r.Opponents...)
	if method.Teacher != nil {
		bots = append(bots, *method.Teacher)
	}
	return bots
}

// formatSignature returns the run's signature: a string of the settings that must be unchanged for the run to resume.
// getKey returns the string that identifies a bot. State files store the signature, so its format must not change.
func (r *Run) formatSignature(method Method, getKey func(Bot) (string, error)) (string, error) {
	var keys []string
	for _, b := range r.ListBots(method) {
		key, err := getKey(b)
		if err != nil {
			return "", err
		}
		keys = append(keys, key)
	}
	var signature string
	switch {
	case method.Teacher != nil:
		signature = "imitation of " + keys[len(keys)-1]
	case method.NetworkKey != "":
		signature = "training"
	default:
		signature = "tuning of [" + strings.Join(method.Selection, " ") + "]"
	}
	s := r.Setup
	signature += fmt.Sprintf(" from %s, seed %d, ", keys[0], r.Seed)
	signature += fmt.Sprintf("{Ticks:%d Cols:%d Rows:%d Width:%d Speed:%d BonusChance:%d Opening:%d ",
		s.Ticks, s.Cols, s.Rows, s.Width, s.Speed, s.BonusChance, s.Opening)
	if s.BuiltInOpening > 0 {
		signature += fmt.Sprintf("BuiltInOpening:%d ", s.BuiltInOpening)
	}
	signature += fmt.Sprintf("ReplySeconds:%v TotalSeconds:%v}, against", s.ReplySeconds, s.TotalSeconds)
	for _, key := range keys[1 : 1+len(r.Opponents)] {
		signature += fmt.Sprintf(" %q", key)
	}
	return signature, nil
}

var openingPattern = regexp.MustCompile(` Opening:(\d+) `)

// restoreStoredOpening reads the number of random opening moves from storedSignature. If that number is an earlier
// release's default and r.Setup has the current default, restoreStoredOpening copies the stored number to r.Setup.
// An unchanged command line then resumes the run.
func (r *Run) restoreStoredOpening(storedSignature string) {
	if match := openingPattern.FindStringSubmatch(storedSignature); match != nil {
		opening, _ := strconv.Atoi(match[1]) // after a parse error, the signature comparison fails
		r.Setup = r.Setup.ResumeFrom(arena.Setup{Opening: opening, Tell: r.Setup.Tell})
	}
}

func (r *Run) newSignatureError(stored, expected string) error {
	return fmt.Errorf("%s is the state of another run: repeat that run's arguments, or choose another --out\nstored:   %s\nexpected: %s",
		r.getStatePath(), stored, expected)
}
