package explain

import (
	"errors"
	"fmt"
	"io"

	"github.com/goccy/go-json"

	"paperio/bot"
	"paperio/internal/lab/rating"
	"paperio/protocol"
	"paperio/replay"
	"paperio/world"
)

// Adviser is the bot that analyzes positions and rates moves.
type Adviser struct {
	Name   string
	Params bot.Params
}

// Played is the move that a log records for a seat, with how the move was chosen and the bot's debug text and stderr.
type Played struct {
	Seat string `json:"seat"`
	Name string `json:"name,omitempty"`
	// Move is empty if the log does not determine the move, and "none" for a player that has not started to move.
	Move    string `json:"played,omitempty"`
	Opening bool   `json:"opening,omitempty"` // a random opening move, which the bot did not choose
	Forced  bool   `json:"forced,omitempty"`  // a move set by the user, which the bot did not choose
	// DisconnectedAt is the tick at which the bot was disconnected, or 0 if it was connected for this move.
	DisconnectedAt int    `json:"disconnected_at,omitempty"`
	SeatDebug      string `json:"seat_debug,omitempty"`
	SeatStderr     string `json:"seat_stderr,omitempty"`
}

// loggedPosition is the game state that one player received for one move in a log.
type loggedPosition struct {
	key     string
	frame   int
	view    *world.State
	history *rating.History
	memory  []byte // the adviser's serialized state before the move
}

// loadPosition returns the position in which a player chose the move that is in progress at tick. seat is the
// player's seat number or bot name.
func loadPosition(log *replay.Log, tick int, seat string, adviser Adviser) (p loggedPosition, err error) {
	if p.key, err = log.FindSeat(seat); err != nil {
		return p, err
	}
	if p.frame, err = log.FindMoveFrame(tick, p.key); err != nil {
		return p, err
	}
	if p.view, err = log.View(tick, p.key); err != nil {
		return p, err
	}
	p.history = rating.NewHistory(log, p.key, adviser.Params)
	p.memory, err = p.history.GetMemory(p.frame)
	return p, err
}

// AnalyzeMove analyzes the player's move that is in progress at tick. seat is the player's seat number or bot name.
// The adviser receives the same settings as the bots in the logged game. It first observes the game states that the
// player received before this move.
func AnalyzeMove(log *replay.Log, tick int, seat string, adviser Adviser) (*Analysis, error) {
	p, err := loadPosition(log, tick, seat, adviser)
	if err != nil {
		return nil, err
	}
	player := p.history.NewAdviser()
	if err := player.RestoreMemory(p.memory); err != nil {
		return nil, err
	}
	a := AnalyzeView(p.view, player)
	a.Adviser, a.Played = adviser.Name, readPlayedMove(log, p.frame, p.key)
	if adviser.Params.Policy != nil && a.Move != "" && (a.Move != a.Command || a.DisconnectedAt > 0) {
		if err := a.addComparison(p); err != nil {
			return nil, err
		}
	}
	a.Verdict = a.formatVerdict()
	return a, nil
}

// WriteSavedTick writes the position that AnalyzeMove analyzes as two protocol lines. The lines include the adviser's
// serialized state, so a bot with the adviser's parameters replies with the move that AnalyzeMove reports.
func WriteSavedTick(out io.Writer, log *replay.Log, tick int, seat string, adviser Adviser) error {
	p, err := loadPosition(log, tick, seat, adviser)
	if err != nil {
		return err
	}
	params := protocol.TickOf(p.view)
	params.BotMemory = p.memory
	encoder := json.NewEncoder(out)
	return errors.Join(
		encoder.Encode(protocol.Message[protocol.Start]{Type: protocol.TypeStart, Params: protocol.StartOf(log.Board)}),
		encoder.Encode(protocol.Message[protocol.Tick]{Type: protocol.TypeTick, Params: params}),
	)
}

func readPlayedMove(log *replay.Log, frame int, key string) Played {
	p := log.Frames[frame].Player(key)
	played := Played{
		Seat: key, Name: log.BotName(key), SeatDebug: p.Debug, SeatStderr: p.Stderr,
		Opening: p.Origin == replay.Opening, Forced: p.Origin == replay.Forced,
	}
	if move, known := log.Command(frame, key); known {
		played.Move = move.String()
	}
	if tick, disconnected := log.DisconnectedAt(key); disconnected && tick <= log.Frames[frame].Tick {
		played.DisconnectedAt = tick
	}
	return played
}

func (a *Analysis) formatVerdict() string {
	advice := fmt.Sprintf("%s would go %s", a.Adviser, a.Command)
	if a.FatalMoveCauses != "" {
		advice = a.FatalMoveCauses
	}
	if a.Move == "" {
		return advice
	}
	if c := a.Comparison; c != nil && c.IsMistake {
		advice += fmt.Sprintf(". The move lost %.0f points", c.Loss)
		if c.Reason != "" {
			advice += fmt.Sprintf(": it %s (%s)", c.ReasonText, c.Detail)
		}
	}
	return a.describeMove() + "; " + advice
}

func (p Played) describeMove() string {
	subject := "Seat " + p.Seat
	if p.Seat == world.Me {
		subject = "The bot"
	}
	switch {
	case p.Move == world.NoDirection.String():
		return subject + " stood still"
	case p.DisconnectedAt > 0:
		return fmt.Sprintf("%s continued %s, disconnected since tick %d", subject, p.Move, p.DisconnectedAt)
	case p.Opening:
		return fmt.Sprintf("%s went %s, a random opening move", subject, p.Move)
	case p.Forced:
		return fmt.Sprintf("%s went %s, a forced move", subject, p.Move)
	}
	return fmt.Sprintf("%s played %s", subject, p.Move)
}
