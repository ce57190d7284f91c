package results

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"paperio/internal/files"
)

// maxListedGames is the maximum number of games that an error message lists.
const maxListedGames = 20

// SelectRecord returns the only record in path that matches seed and line. A nil seed or a line of 0 matches any record.
func SelectRecord(path string, seed *int64, line int) (*Record, error) {
	var matchingRecords []*Record
	err := files.Read(path, func(input io.Reader) error {
		_, _, err := scanRecords(input, func(record *Record) error {
			isMatch := (seed == nil || record.Seed == *seed) && (line == 0 || record.Line == line)
			if isMatch && len(matchingRecords) < maxListedGames && !slices.ContainsFunc(matchingRecords, record.isRepeatOf) {
				matchingRecords = append(matchingRecords, record)
			}
			return nil
		})
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case len(matchingRecords) == 1:
		return matchingRecords[0], nil
	case len(matchingRecords) == 0:
		return nil, fmt.Errorf("%s has no game that matches%s", path, formatSelection(seed, line))
	case seed == nil:
		return nil, fmt.Errorf("%s has several games: choose one with --seed or --line", path)
	}
	message := fmt.Sprintf("%s has several games with the seed %d. Choose one:", path, *seed)
	for _, record := range matchingRecords {
		message += fmt.Sprintf("\n  --line %d  %s", record.Line, record.describeSeats())
	}
	return nil, errors.New(message)
}

func formatSelection(seed *int64, line int) (flags string) {
	if seed != nil {
		flags += fmt.Sprint(" --seed ", *seed)
	}
	if line != 0 {
		flags += fmt.Sprint(" --line ", line)
	}
	return flags
}

func (r *Record) isRepeatOf(other *Record) bool {
	return r.Seed == other.Seed && r.MovesHash == other.MovesHash && slices.Equal(r.Seats(), other.Seats())
}

func (r *Record) describeSeats() string {
	var seats []string
	for seat, b := range r.Seats() {
		seats = append(seats, fmt.Sprintf("%s (%d)", b.Label(), r.Players[seat].Score))
	}
	return strings.Join(seats, ", ")
}
