package review

import (
	"cmp"
	"fmt"
	"slices"

	"paperio/replay"
)

// identity is a bot's name and version. A Report aggregates only games with the same identity.
// A field is empty if the log does not record it.
type identity struct{ name, version string }

// getIdentity returns the identity of the seat with key. The identity is empty if paperlab did not write log,
// because the contest's Local Runner assigns random names.
func getIdentity(log *replay.Log, key string) identity {
	if log.Setup == nil {
		return identity{}
	}
	return identity{log.BotName(key), log.Versions[key]}
}

// formatLabel returns the bot's name, followed by a version prefix if identities has another version with that name.
func (id identity) formatLabel(identities []identity) string {
	name := cmp.Or(id.name, "unnamed")
	switch {
	case !slices.ContainsFunc(identities, func(other identity) bool { return other.name == id.name && other != id }):
		return name
	case id.version == "":
		return name + "@unknown"
	}
	return fmt.Sprintf("%s@%.6s", name, id.version)
}
