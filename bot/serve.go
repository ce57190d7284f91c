package bot

import (
	"errors"
	"fmt"
	"io"

	"github.com/goccy/go-json"

	"paperio/protocol"
	"paperio/world"
)

// session is the state of one input stream from the engine, which can contain several games.
type session struct {
	newPlayer Factory
	settings  Settings

	player      Player // nil before the first game
	view        *world.State
	startErr    error // the error of the latest start_game, if it was invalid
	lastCommand world.Direction
}

// Serve reads the engine's messages from in until EOF, and writes replies to out. Serve returns an error for invalid input
// only before the first game. After that game has started, Serve writes one reply for every tick message or malformed line.
func Serve(in io.Reader, out io.Writer, newPlayer Factory, settings Settings) error {
	s := &session{newPlayer: newPlayer, settings: settings}
	messages, replies := protocol.NewReader(in), json.NewEncoder(out)
	for {
		message, err := messages.Read()
		if _, isLineError := errors.AsType[*protocol.LineError](err); err != nil && !isLineError {
			if errors.Is(err, io.EOF) || s.player != nil {
				return nil
			}
			return err
		}
		switch {
		case message.Type == protocol.TypeStart:
			if err := s.startGame(message.Params.Start, err); err != nil {
				return err
			}
		case message.Type == "" && s.player == nil:
			return fmt.Errorf("the input is not the game's protocol: %w", err)
		case message.Type == "" || message.Type == protocol.TypeTick:
			if replies.Encode(s.replyToTick(&message.Params.Tick, err)) != nil {
				return nil // the engine has closed the pipe
			}
		}
	}
}

// startGame replaces the current game. If start is invalid, it stores the error in s.startErr.
// It returns that error only if no game has started yet.
func (s *session) startGame(start protocol.Start, parseErr error) error {
	board, err := start.Board()
	if parseErr != nil {
		err = parseErr
	}
	if err != nil {
		s.startErr = fmt.Errorf("invalid start_game: %w", err)
		if s.player == nil {
			return s.startErr
		}
		return nil
	}
	s.reset(board)
	return nil
}

func (s *session) reset(board world.Board) {
	s.player, s.view = s.newPlayer(board, s.settings), world.NewState(board)
	s.view.Scores, s.startErr, s.lastCommand = s.settings.Scores, nil, world.Right
}

func (s *session) replyToTick(tick *protocol.Tick, err error) protocol.Reply {
	if s.player == nil {
		s.reset(world.StandardBoard())
	}
	var debug string
	err = errors.Join(err, s.startErr)
	if err == nil {
		debug, err = s.chooseMove(tick)
	}
	if err != nil {
		s.lastCommand, debug = s.findFallbackMove(tick), protocol.TruncateDebug("error: "+err.Error())
	}
	return protocol.Reply{Command: s.lastCommand.String(), Debug: debug}
}

func (s *session) chooseMove(tick *protocol.Tick) (debug string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	if err := tick.LoadView(s.view); err != nil {
		return "", err
	}
	if restorer, ok := s.player.(memoryRestorer); ok && len(tick.BotMemory) > 0 {
		if err := restorer.RestoreMemory(tick.BotMemory); err != nil {
			return "", err
		}
	}
	s.lastCommand = min(s.player.Move(s.view), world.NoDirection)
	if debugger, ok := s.player.(Debugger); ok {
		return debugger.Debug(), nil
	}
	return "", nil
}

// findFallbackMove returns a move for a tick that caused an error. If the bot's own position and tail are valid, it
// returns LegalMove. Otherwise it returns the bot's direction, or the last command if the tick has no valid direction.
func (s *session) findFallbackMove(tick *protocol.Tick) world.Direction {
	ownPlayer, isPresent := tick.Players[world.Me]
	singlePlayerTick := protocol.Tick{Players: map[string]protocol.Player{
		world.Me: {Direction: ownPlayer.Direction, Position: ownPlayer.Position, Lines: ownPlayer.Lines},
	}}
	switch {
	case isPresent && singlePlayerTick.LoadView(s.view) == nil:
		return LegalMove(s.view)
	case ownPlayer.Heading() != world.NoDirection:
		return ownPlayer.Heading()
	}
	return s.lastCommand
}
