package replay

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTerritoryIsExcludedFromSizeLimit(t *testing.T) {
	const limit = 4 << 20
	if log, err := openWithLimit("../testdata/games/game-100.visio.gz", limit); err != nil || log.Truncated { // 26 MB when uncompressed
		t.Errorf("opening a 26 MB log with a limit of 4 MiB returns %v, expected no error and no truncation", err)
	}
	path := filepath.Join(t.TempDir(), "spaces.json")
	if err := os.WriteFile(path, []byte(strings.Repeat(" ", 2*limit)), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := openWithLimit(path, limit); err == nil || !strings.Contains(err.Error(), "limit of 4 MiB") {
		t.Errorf("opening 8 MiB of whitespace returns %v, expected an error about the limit of 4 MiB", err)
	}
}
