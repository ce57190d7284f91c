package identity

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// maxCandidates is the maximum number of recorded versions that are checked by replay.
	maxCandidates = 5
	// maxListedNames is the maximum number of files that a message lists.
	maxListedNames = 3
)

// RecordedVersion describes the games of one version of a bot in a results file.
type RecordedVersion struct {
	ID, Version string
	// Fingerprint is from the version's last game; nil for a built-in bot, and in files written by earlier paperlab releases.
	Fingerprint *Fingerprint
	LastPlayed  time.Time
	// Recordings are the games to replay. If the bot still matches Fingerprint, only Recordings[0] is replayed.
	Recordings []Recording
}

// Resume decides whether b is one of the versions in history, which lists the recorded versions with b's name from
// newest to oldest. It returns the matching version, or else an empty version and the reason why none matches.
func (s *Session) Resume(ctx context.Context, b *Bot, history []RecordedVersion) (version, reason string, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, recorded := range history {
		b.usedVersions = append(b.usedVersions, recorded.Version)
	}
	if len(history) == 0 {
		return "", "", nil
	}
	if b.snapshot == nil && slices.Contains(b.usedVersions, b.version) {
		return b.version, "", nil
	}
	otherBots := slices.DeleteFunc(slices.Clone(s.bots), func(other *Bot) bool { return other == b })
	for _, candidate := range b.selectCandidates(history) {
		mismatch, isDeterministic, err := b.resumeVersionIfEqual(ctx, candidate, otherBots)
		if err != nil || mismatch == "" {
			return b.version, "", err
		}
		if reason == "" {
			reason = mismatch
		}
		if !isDeterministic {
			break
		}
	}
	if reason == "" {
		reason = b.explainHashMismatch(history[0])
	}
	return "", reason, nil
}

// selectCandidates returns up to maxCandidates versions in history whose Digests.Command equals b's.
// The versions that also match in the other digests come first.
func (b *Bot) selectCandidates(history []RecordedVersion) []RecordedVersion {
	var fullMatches, commandMatches []RecordedVersion
	for _, recorded := range history {
		if b.snapshot == nil || recorded.Fingerprint == nil || recorded.ID != b.entrant.ID || len(recorded.Recordings) == 0 {
			continue
		}
		digests := b.snapshot.computeDigests(b.getRecordedExclusions(recorded))
		if digests == recorded.Fingerprint.Digests {
			fullMatches = append(fullMatches, recorded)
		} else if digests.Command == recorded.Fingerprint.Command {
			commandMatches = append(commandMatches, recorded)
		}
	}
	return slices.Concat(fullMatches, commandMatches)[:min(len(fullMatches)+len(commandMatches), maxCandidates)]
}

func (b *Bot) getRecordedExclusions(recorded RecordedVersion) outputSet {
	return b.redirects.union(slices.Concat(recorded.Fingerprint.Outputs, recorded.Fingerprint.Redirects)...)
}

// resumeVersionIfEqual replays recorded.Recordings with b, and sets b.version to recorded.Version if b is
// unchanged. Otherwise it returns a non-empty mismatch, which describes how b differs from recorded.
func (b *Bot) resumeVersionIfEqual(ctx context.Context, recorded RecordedVersion, otherBots []*Bot) (mismatch string, isDeterministic bool, err error) {
	filesBefore := b.snapshot.listCurrentFiles()
	recording := recorded.Recordings[0]
	commands, err := recording.Replay(ctx, b.entrant, nil)
	if err != nil {
		return "", false, err
	}
	writtenFiles := findWrittenFiles(filesBefore, b.snapshot.listCurrentFiles())
	writtenByOthers, err := b.findRewrittenFiles(ctx, b.findEditedOutputs(recorded, writtenFiles), recording, otherBots)
	if err != nil {
		return "", false, err
	}
	outputs, change := b.compareFingerprint(recorded, writtenFiles.union(writtenByOthers...))
	for _, nextRecording := range recorded.Recordings[1:] {
		if change == "" || !bytes.Equal(commands, recording.Commands) {
			break
		}
		recording = nextRecording
		if commands, err = recording.Replay(ctx, b.entrant, nil); err != nil {
			return "", false, err
		}
	}
	if !bytes.Equal(commands, recording.Commands) {
		repeatedCommands, err := recording.Replay(ctx, b.entrant, commands)
		switch isDeterministic = bytes.Equal(commands, repeatedCommands); {
		case err != nil:
			return "", false, err
		case isDeterministic && change == "":
			return fmt.Sprintf("it plays the recorded game with seed %d differently", recording.Seed), true, nil
		case isDeterministic:
			return fmt.Sprintf("%s, and it plays the recorded game with seed %d differently", change, recording.Seed), true, nil
		case change != "":
			return change + ", and it is not deterministic, so a replay cannot show that its behavior is unchanged", false, nil
		}
	}
	b.version, b.outputs, b.reference = recorded.Version, outputs, &recorded.Recordings[0]
	b.redirects = b.redirects.union(recorded.Fingerprint.Redirects...)
	return "", isDeterministic, nil
}

// findEditedOutputs returns the files in recorded.Fingerprint.Outputs that were modified after recorded.LastPlayed and are
// not in writtenFiles. Such a file may be a settings file that the bot generated once and the user then edited.
func (b *Bot) findEditedOutputs(recorded RecordedVersion, writtenFiles outputSet) []string {
	outputs := outputSet(recorded.Fingerprint.Outputs).union()
	excluded := writtenFiles.union(slices.Concat(b.redirects, recorded.Fingerprint.Redirects)...)
	return slices.DeleteFunc(b.snapshot.findModifiedSince(recorded.LastPlayed, excluded), func(path string) bool {
		return !outputs.contains(path, b.snapshot.files[path].origin)
	})
}

// compareFingerprint compares b's files and environment with recorded.Fingerprint. writtenFiles holds the files
// that were written during replays. It returns a description of the difference as change, or "" if there is no difference.
// If b matches recorded, the caller assigns the returned outputs to b.outputs.
func (b *Bot) compareFingerprint(recorded RecordedVersion, writtenFiles outputSet) (outputs outputSet, change string) {
	expected := recorded.Fingerprint
	redirects := b.redirects.union(expected.Redirects...)
	outputs = outputSet(expected.Outputs).union()
	if editedPaths := b.findEditedOutputs(recorded, writtenFiles); len(editedPaths) > 0 {
		for _, path := range editedPaths {
			outputs = slices.DeleteFunc(outputs, func(key string) bool { return key == getOutputKey(path, b.snapshot.files[path].origin) })
		}
		return outputs, formatNames(editedPaths) + " changed"
	}
	digests := b.snapshot.computeDigests(outputs.union(redirects...))
	if extendedOutputs := outputs.union(writtenFiles...); digests != expected.Digests {
		// The bot may have created an output file since the last recorded game.
		if extendedDigests := b.snapshot.computeDigests(extendedOutputs.union(redirects...)); extendedDigests.Directory == expected.Directory {
			outputs, digests = extendedOutputs, extendedDigests
		}
	}
	excluded := outputs.union(slices.Concat(redirects, writtenFiles)...)
	switch {
	case digests.Directory != expected.Directory:
		return outputs, b.describeModifiedFiles(recorded.LastPlayed, excluded, "a file in its directory")
	case digests.Environment != expected.Environment:
		return outputs, formatVariableChange(b.snapshot.getVariableNames(excluded))
	case b.snapshot.isTruncated:
		return outputs, fmt.Sprintf("its directory has more than the limit of %d files", maxDirectoryFiles)
	}
	return outputs, ""
}

// explainHashMismatch returns the reason why b differs from recorded, for the cases that need no replay.
func (b *Bot) explainHashMismatch(recorded RecordedVersion) string {
	switch {
	case recorded.ID != b.entrant.ID && b.snapshot == nil:
		return "its parameters changed"
	case recorded.ID != b.entrant.ID:
		return "its command changed"
	case b.snapshot == nil:
		return "the paperlab executable, which contains its code, changed"
	case recorded.Fingerprint == nil || len(recorded.Recordings) == 0:
		return "its games were recorded by an earlier release of paperlab, without a fingerprint"
	}
	return b.describeModifiedFiles(recorded.LastPlayed, b.getRecordedExclusions(recorded), "its executable or a file on its command line")
}

// describeModifiedFiles returns "PATHS changed" for b's input files whose modification time is after since.
// If there are none, defaultSubject replaces PATHS.
func (b *Bot) describeModifiedFiles(since time.Time, excluded outputSet, defaultSubject string) string {
	if paths := b.snapshot.findModifiedSince(since, excluded); len(paths) > 0 {
		return formatNames(paths) + " changed"
	}
	return defaultSubject + " changed"
}

func formatVariableChange(names []string) string {
	if len(names) == 0 {
		return "an environment variable that its code mentions was unset"
	}
	return "an environment variable that its code mentions changed (now set: " + strings.Join(names, ", ") + ")"
}

func formatNames(names []string) string {
	if len(names) > maxListedNames {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListedNames], ", "), len(names)-maxListedNames)
	}
	return strings.Join(names, ", ")
}
