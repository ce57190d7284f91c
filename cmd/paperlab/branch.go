package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperio/arena"
	"paperio/bot"
	"paperio/replay"
	"paperio/world"
)

// configureBranch makes game continue from a tick of a recorded game.
func (f *gameFlags) configureBranch(game *arena.Game, players playerSelection) (err error) {
	if f.history == nil {
		f.history, err = replay.Open(f.From)
		if err != nil {
			return err
		}
	}
	game.History = f.history
	frames := game.History.Frames
	if !f.isExplicit["tick"] && len(frames) > 1 {
		return fmt.Errorf("%s has ticks %d to %d: choose one with --tick", f.From, frames[0].Tick, frames[len(frames)-1].Tick)
	}
	if !f.isExplicit["tick"] {
		f.Tick = frames[0].Tick
	}
	game.Start, err = game.History.Position(f.Tick)
	if err != nil {
		return fmt.Errorf("%s: %w", f.From, err)
	}
	game.Setup, game.Seed = f.inheritSetup(game.History)
	return assignBranchSeats(game, players)
}

// inheritSetup returns the setup and the seed of log, overridden by the explicit flags.
func (f *gameFlags) inheritSetup(log *replay.Log) (arena.Setup, int64) {
	setup, seed, isExplicit := f.Setup.toSetup(), f.Seed, f.isExplicit
	assignUnless(isExplicit["cols"], &setup.Cols, log.Board.Cols)
	assignUnless(isExplicit["rows"], &setup.Rows, log.Board.Rows)
	assignUnless(isExplicit["width"], &setup.Width, log.Board.Width)
	assignUnless(isExplicit["speed"], &setup.Speed, log.Board.Speed)
	if length, isKnown := log.GameLength(); isKnown {
		assignUnless(isExplicit["ticks"], &setup.Ticks, length)
	}
	if log.BotLimits != nil {
		assignUnless(isExplicit["reply-seconds"], &setup.ReplySeconds, log.BotLimits.ReplySeconds)
		assignUnless(isExplicit["total-seconds"], &setup.TotalSeconds, log.BotLimits.TotalSeconds)
	}
	hasExplicitLimit := isExplicit["ticks"] || isExplicit["reply-seconds"] || isExplicit["total-seconds"]
	inheritsTell := log.BotLimits != nil && !isExplicit["ticks"]
	assignUnless(isExplicit["tell"], &setup.Tell, inheritsTell || hasExplicitLimit && !setup.HasContestLimits())
	if log.Setup != nil {
		assignUnless(isExplicit["seed"], &seed, log.Setup.Seed)
		assignUnless(isExplicit["bonus-chance"], &setup.BonusChance, log.Setup.BonusChance)
		assignUnless(isExplicit["allow-stderr"], &setup.AllowStderr, log.Setup.AllowStderr)
	}
	return setup, seed
}

func assignUnless[T any](condition bool, field *T, value T) {
	if !condition {
		*field = value
	}
}

// assignBranchSeats sets game.Seats. players.bots has one bot for each seat, one bot for each seat whose player is alive,
// or a single bot for all seats. If players.bots is empty, a seat whose bot was a preset in game.History uses the same
// preset in the new game, and any other seat is assigned the preset from chooseFallbackPreset.
func assignBranchSeats(game *arena.Game, players playerSelection) error {
	var botSeats, livingBotSeats []int
	userSeat, err := findUserSeat(game, players)
	if err != nil {
		return err
	}
	for seat, key := range game.History.SeatKeys() {
		game.Seats = append(game.Seats, arena.Entrant{Name: cmp.Or(game.History.BotName(key), "nobody")})
		if seat == userSeat {
			game.Seats[seat] = *players.user
			continue
		}
		botSeats = append(botSeats, seat)
		if game.Start.Players[seat].Alive {
			livingBotSeats = append(livingBotSeats, seat)
		}
	}
	if len(players.bots) == 0 {
		players.bots = choosePresets(game.Seats, livingBotSeats, players.chooseFallbackPreset())
	}
	entrants, err := arena.ParseEntrants(players.bots)
	if err != nil {
		return err
	}
	targetSeats := livingBotSeats
	switch len(entrants) {
	case len(livingBotSeats):
	case len(botSeats):
		targetSeats = botSeats
	case 1:
		entrants = slices.Repeat(entrants, len(livingBotSeats))
	default:
		return fmt.Errorf("got %d bots for %d seats, of which %d are alive at tick %d: expected one bot for each seat, one for each living seat, or one for all",
			len(entrants), len(botSeats), len(livingBotSeats), game.Start.Tick)
	}
	for i, seat := range targetSeats {
		if game.Start.Players[seat].Alive {
			game.Seats[seat] = entrants[i]
		}
	}
	return nil
}

// chooseFallbackPreset returns the default preset, or the faster preset quick if the viewer displays the game in real time.
func (s playerSelection) chooseFallbackPreset() string {
	if s.user != nil {
		return "quick"
	}
	return bot.DefaultPreset
}

// choosePresets returns the bot name of each seat in seatIndexes. A name that is not a preset is replaced with fallbackPreset.
func choosePresets(seats []arena.Entrant, seatIndexes []int, fallbackPreset string) (presets []string) {
	for _, seat := range seatIndexes {
		name := seats[seat].Name
		if !slices.Contains(bot.PresetNames, name) {
			name = fallbackPreset
		}
		presets = append(presets, name)
	}
	return presets
}

// findUserSeat returns the seat index of players.user, or -1 if players.user is nil.
func findUserSeat(game *arena.Game, players playerSelection) (int, error) {
	switch {
	case players.user == nil:
		return -1, nil
	case players.userSeat != "":
		return findLivingSeat(game, game.Start, players.userSeat)
	case game.History.IsBotInput:
		return findLivingSeat(game, game.Start, world.Me)
	}
	return slices.IndexFunc(game.Start.Players, func(p world.Player) bool { return p.Alive }), nil
}

// findLivingSeat calls findSeatIndex, and returns an error if the seat's player is dead in start.
func findLivingSeat(game *arena.Game, start *world.State, selector string) (int, error) {
	seat, err := findSeatIndex(game, start, selector)
	if err == nil && !start.Players[seat].Alive {
		return 0, fmt.Errorf("seat %d is dead at tick %d, expected a living seat", seat+1, start.Tick)
	}
	return seat, err
}

// findSeatIndex returns the zero-based index of the seat that selector identifies. selector is a one-based seat number,
// a bot name in game.History, or a bot name in game.Seats.
func findSeatIndex(game *arena.Game, start *world.State, selector string) (int, error) {
	if number, _ := strconv.Atoi(selector); number >= 1 && number <= len(start.Players) {
		return number - 1, nil
	}
	var historyErr error
	if game.History != nil {
		key, err := game.History.FindSeat(selector)
		if err == nil {
			return slices.Index(game.History.SeatKeys(), key), nil
		}
		historyErr = err
	}
	currentLog := replay.Log{Names: map[string]string{}}
	currentLog.AddFrame(start)
	for i, entrant := range game.Seats {
		currentLog.Names[start.Players[i].Key] = entrant.Name
	}
	key, err := currentLog.FindSeat(selector)
	if err != nil {
		return 0, cmp.Or(historyErr, err)
	}
	return start.FindSeat(key), nil
}

// setForcedMoves parses the SEAT=DIRECTION values of --move into game.FirstMoves.
func setForcedMoves(game *arena.Game, values []string) error {
	start, err := game.InitialState()
	if err != nil {
		return err
	}
	game.FirstMoves = map[int]world.Direction{}
	for _, value := range values {
		separatorIndex := strings.LastIndex(value, "=")
		move := world.ParseDirection(value[separatorIndex+1:])
		if separatorIndex < 1 || move == world.NoDirection {
			return fmt.Errorf("--move is %q, expected SEAT=DIRECTION with left, right, up or down", value)
		}
		seat, err := findLivingSeat(game, start, value[:separatorIndex])
		if err != nil {
			return fmt.Errorf("--move %s: %w", value, err)
		}
		if heading := start.Players[seat].Direction; move == heading.Opposite() {
			return fmt.Errorf("--move %s: seat %d is heading %s, and cannot reverse", value, seat+1, heading)
		}
		if _, isDuplicate := game.FirstMoves[seat]; isDuplicate {
			return fmt.Errorf("--move %s: seat %d already has a forced move, expected at most one", value, seat+1)
		}
		game.FirstMoves[seat] = move
	}
	return nil
}
