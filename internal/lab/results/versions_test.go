//go:build unix

package results

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"paperio/internal/fixture"
	"paperio/replay"
)

func runWithDeterministicAndNondeterministicBots(t *testing.T, test func(t *testing.T, isDeterministic bool)) {
	t.Run("deterministic", func(t *testing.T) { test(t, true) })
	t.Run("nondeterministic", func(t *testing.T) { test(t, false) })
}

func TestEditedBotIsNewVersionInEveryFileLayout(t *testing.T) {
	const (
		directionSetting = "DIRECTION='left'\n"
		importingBot     = "from settings import DIRECTION" + pythonLoop
	)
	type layout struct {
		command    string
		editedPath string // the test replaces "left" in this file; its default content is directionSetting
		files      map[string]string
	}
	for name, c := range map[string]layout{
		"script":                    {"sh bot.sh", "bot.sh", map[string]string{"bot.sh": directionSetting + shellLoop}},
		"script run through env":    {"env A=1 sh bot.sh", "bot.sh", map[string]string{"bot.sh": directionSetting + shellLoop}},
		"file as argument":          {"sh bot.sh 'my settings'", "my settings", map[string]string{"bot.sh": `. "./$1"` + shellLoop}},
		"file as option value":      {"sh bot.sh --p=../p.ini", "../p.ini", map[string]string{"bot.sh": `. "${1#*=}"` + shellLoop}},
		"class path":                {"sh bot.sh x.jar:../classes", "../classes/a/b", map[string]string{"bot.sh": ". ../classes/a/b" + shellLoop}},
		"data file":                 {"sh bot.sh", "data/table.bin", map[string]string{"bot.sh": ". data/table.bin" + shellLoop}},
		"settings in dotfile":       {"sh bot.sh", ".env", map[string]string{"bot.sh": ". ./.env" + shellLoop}},
		"data in working directory": {"sh bots/a/bot.sh", "weights.txt", map[string]string{"bots/a/bot.sh": ". ./weights.txt" + shellLoop}},
		"inline wrapper":            {"sh -c 'cd ../a && sh bot.sh'", "../a/bot.sh", map[string]string{"../a/bot.sh": directionSetting + shellLoop}},
		"wrapper with subdirectory": {"./run.sh", "src/bot.sh", map[string]string{"run.sh": "#!/bin/sh\ncd src; exec sh bot.sh", "src/bot.sh": directionSetting + shellLoop}},
		"wrapper with sibling directory": {"../a/bin/run", "../a/src/bot.sh", map[string]string{
			"../a/bin/run": "#!/bin/sh\ncd \"$(dirname \"$0\")/../src\" && exec sh bot.sh", "../a/src/bot.sh": directionSetting + shellLoop,
		}},
		"wrapper with absolute path": {"sh run.sh", "../a/bot.sh", map[string]string{"run.sh": "cd $PARENT/a\nexec sh bot.sh", "../a/bot.sh": directionSetting + shellLoop}},
		"wrapper that runs a script in another directory": {"sh run.sh", "../a/settings", map[string]string{
			"run.sh": `exec sh "$(dirname "$0")/../a/bot.sh" "$@"`, "../a/bot.sh": ". ../a/settings" + shellLoop,
		}},
		"wrapper that builds": {"sh run.sh", "source.sh", map[string]string{
			"run.sh": "cmp -s source.sh built || cp source.sh built; exec sh built", "source.sh": directionSetting + shellLoop,
		}},
		"python package": {"python3 ../a/main.py", "../a/settings.py", map[string]string{
			"../a/main.py": "import strategy.policy", "../a/strategy/policy.py": importingBot,
		}},
		"python package named cache": {"python3 main.py", "cache/settings.py", map[string]string{"main.py": "from cache.settings import *" + pythonLoop}},
		"python -m":                  {"python3 -m custom.main", "settings.py", map[string]string{"custom/main.py": importingBot}},
		"python with data in package": {"python3 -m custom", "custom/model.dat", map[string]string{
			"custom/__main__.py": "exec(open('custom/model.dat').read())" + pythonLoop,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(strings.Fields(c.command)[0]); err != nil && strings.HasPrefix(c.command, "python3") {
				t.Skip(err)
			}
			c.files[c.editedPath] = cmp.Or(c.files[c.editedPath], directionSetting)
			runWithDeterministicAndNondeterministicBots(t, func(t *testing.T, isDeterministic bool) {
				setUpWorkingDirectory(t, isDeterministic, c.files)
				runLeagueAndCheck(t, c.command, 1, 1, "")
				runLeagueAndCheck(t, c.command, 2, 1, "")
				replaceInFile(t, c.editedPath, "left", "right")
				runLeagueAndCheck(t, c.command, 1, 1, filepath.Base(c.editedPath))
				runLeagueAndCheck(t, c.command, 1, 0, "")
				assertVersionCount(t, 2, "r.jsonl")
				replaceInFile(t, c.editedPath, "right", "left")
				runLeagueAndCheck(t, c.command, 2, 0, "")
			})
		})
	}
}

func TestRebuiltExecutableIsNewVersion(t *testing.T) {
	buildDirectory := t.TempDir()
	for _, direction := range []string{"left", "right"} {
		writeFile(t, filepath.Join(buildDirectory, "main.go"), strings.Replace(goBot, "left", direction, 1))
		build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", direction, "main.go")
		build.Dir = buildDirectory
		fixture.Must(build.Output())
	}
	runWithDeterministicAndNondeterministicBots(t, func(t *testing.T, isDeterministic bool) {
		setUpWorkingDirectory(t, isDeterministic, map[string]string{"bin/bot": "#!"})
		installBinary := func(name string) {
			writeFile(t, "bin/bot", string(fixture.Must(os.ReadFile(filepath.Join(buildDirectory, name)))))
		}
		installBinary("left")
		runLeagueAndCheck(t, "bin/bot", 2, 2, "")
		installBinary("left")
		runLeagueAndCheck(t, "bin/bot", 2, 0, "")
		installBinary("right")
		runLeagueAndCheck(t, "bin/bot", 2, 2, "bin/bot changed")
	})
}

func TestChangedEnvironmentVariableCreatesNewVersion(t *testing.T) {
	runWithDeterministicAndNondeterministicBots(t, func(t *testing.T, isDeterministic bool) {
		setUpWorkingDirectory(t, isDeterministic, map[string]string{"bot.sh": shellLoop})
		t.Setenv("DIRECTION", "left")
		runLeagueAndCheck(t, "sh bot.sh", 2, 2, "")
		t.Setenv("UNRELATED_VARIABLE", "1")
		t.Setenv("OLDPWD", "/")
		runLeagueAndCheck(t, "sh bot.sh", 2, 0, "")
		t.Setenv("DIRECTION", "right")
		assertVersionCount(t, 2, "r.jsonl", recordGame(t, "sh bot.sh", "other.jsonl", 3))
		runLeagueAndCheck(t, "sh bot.sh", 2, 2, "DIRECTION")
	})
}

func TestReplayDetectsChangeOutsideHashedFiles(t *testing.T) {
	setUpWorkingDirectory(t, true, map[string]string{"bot.sh": ". ../library/settings" + shellLoop, "../library/settings": "DIRECTION=left"})
	runLeagueAndCheck(t, "sh bot.sh", 2, 2, "")
	recordGame(t, "sh bot.sh", "before.jsonl", 1)
	replaceInFile(t, "../library/settings", "left", "right")
	runLeagueAndCheck(t, "sh bot.sh", 2, 2, "plays the recorded game with seed")
	runLeagueAndCheck(t, "sh bot.sh", 2, 0, "")
	assertVersionCount(t, 2, "r.jsonl")
	assertVersionCount(t, 2, "before.jsonl", recordGame(t, "sh bot.sh", "after.jsonl", 1))
	replaceInFile(t, "../library/settings", "right", "left")
	runLeagueAndCheck(t, "sh bot.sh", 2, 0, "")
}

func TestEditThatAffectsOnlySomeGamesCreatesNewVersion(t *testing.T) {
	// The bot moves up if the x coordinate of its first territory cell starts with $START. There are two start
	// positions, so an edit of START changes only the games in which the bot has the matching start position.
	const script = `. ./settings
read -r line; read -r line
DIRECTION=left
case $line in *'"i":{"score":0,"direction":null,"territory":[['$START*) DIRECTION=up;; esac
echo "{\"command\":\"$DIRECTION\"}"` + shellLoop
	for _, coordinatePrefix := range []string{"2", "5"} {
		setUpWorkingDirectory(t, true, map[string]string{"bot.sh": script, "settings": "START=none"})
		runLeagueAndCheck(t, "sh bot.sh", 4, 4, "")
		replaceInFile(t, "settings", "none", coordinatePrefix)
		runLeagueAndCheck(t, "sh bot.sh", 4, 4, "settings changed")
	}
}

func TestUnrelatedFileChangesVersionOnlyIfBotIsNondeterministic(t *testing.T) {
	runWithDeterministicAndNondeterministicBots(t, func(t *testing.T, isDeterministic bool) {
		setUpWorkingDirectory(t, isDeterministic, map[string]string{"a/bot.sh": "DIRECTION=left" + shellLoop})
		runLeagueAndCheck(t, "sh a/bot.sh", 2, 2, "")
		writeFile(t, "b/other.sh", "# outside the bot's directory")
		runLeagueAndCheck(t, "sh a/bot.sh", 2, 0, "")
		writeFile(t, "a/other.sh", "# inside the bot's directory")
		if isDeterministic {
			runLeagueAndCheck(t, "sh a/bot.sh", 3, 1, "")
			assertVersionCount(t, 1, "r.jsonl")
		} else {
			runLeagueAndCheck(t, "sh a/bot.sh", 2, 2, "a/other.sh changed, and it is not deterministic")
		}
	})
}

func TestFilesWrittenByBotDoNotChangeVersion(t *testing.T) {
	for name, c := range map[string]struct{ argument, script string }{
		"appended file":            {"", `echo $$ >> trace.txt`},
		"file as argument":         {"trace.txt", `echo $$ >> $1`},
		"overwritten file":         {"state.json", `echo $$ > $1`},
		"one file per game":        {".", `echo $$ > game-$$.txt`},
		"directory as argument":    {"games", `mkdir -p $1; echo $$ > $1/$$`},
		"file generated once":      {"table.bin", `[ -e $1 ] || echo $$ > $1`},
		"file with .log extension": {"rare.log", `[ $(($$ % 3)) = 0 ] && echo $$ >> $1`},
	} {
		t.Run(name, func(t *testing.T) {
			runWithDeterministicAndNondeterministicBots(t, func(t *testing.T, isDeterministic bool) {
				setUpWorkingDirectory(t, isDeterministic, map[string]string{"bot.sh": c.script + "\nDIRECTION=left" + shellLoop})
				command := "sh bot.sh " + c.argument
				runLeagueAndCheck(t, command, 2, 2, "")
				runLeagueAndCheck(t, command, 3, 1, "")
				if name != "file generated once" { // a run with another results file treats the existing table.bin as an input
					assertVersionCount(t, 1, "r.jsonl", recordGame(t, command, "shard.jsonl", 9))
				}
				runLeagueAndCheck(t, command, 3, 0, "")
			})
		})
	}
}

func TestEditOfGeneratedSettingsCreatesNewVersion(t *testing.T) {
	runWithDeterministicAndNondeterministicBots(t, func(t *testing.T, isDeterministic bool) {
		setUpWorkingDirectory(t, isDeterministic, map[string]string{"bot.sh": "[ -e settings ] || echo DIRECTION=left > settings; . ./settings" + shellLoop})
		runLeagueAndCheck(t, "sh bot.sh", 2, 2, "")
		runLeagueAndCheck(t, "sh bot.sh", 2, 0, "")
		replaceInFile(t, "settings", "left", "right")
		runLeagueAndCheck(t, "sh bot.sh", 2, 2, "settings changed")
	})
}

func TestEditDuringRunFailsGameAndStartsNewVersion(t *testing.T) {
	for _, editedPath := range []string{"bot.sh", "module.sh", "weights.txt"} {
		t.Run(editedPath, func(t *testing.T) {
			runWithDeterministicAndNondeterministicBots(t, func(t *testing.T, isDeterministic bool) {
				setUpWorkingDirectory(t, isDeterministic, map[string]string{
					"bot.sh":    "A=left; . ./module.sh; . ./weights.txt; [ $A$B$C = leftleftleft ] && DIRECTION=$A || DIRECTION=down" + shellLoop,
					"module.sh": "B=left", "weights.txt": "C=left",
				})
				run := openLeague(t, "sh bot.sh", "r.jsonl")
				firstErr := run.playIfMissing(1)
				replaceInFile(t, editedPath, "left", "right")
				err := run.playIfMissing(2)
				if cmp.Or(firstErr, run.Close()) != nil || err == nil || !strings.Contains(err.Error(), editedPath+" changed while") {
					t.Fatalf("the two games returned the errors %v and %v, expected nil and an error that names %s", firstErr, err, editedPath)
				}
				runLeagueAndCheck(t, "sh bot.sh", 2, 2, editedPath+" changed")
			})
		})
	}
}

func TestUnrelatedEditDuringRunDoesNotStopDeterministicBot(t *testing.T) {
	setUpWorkingDirectory(t, true, map[string]string{"bot.sh": "DIRECTION=left" + shellLoop})
	run := openLeague(t, "sh bot.sh", "r.jsonl")
	firstErr := run.playIfMissing(1)
	writeFile(t, "notes.md", "edited")
	if err := cmp.Or(firstErr, run.playIfMissing(2), run.Close()); err != nil {
		t.Fatal(err)
	}
	runLeagueAndCheck(t, "sh bot.sh", 2, 0, "")
}

func TestSeparateResultsFilesAndLogsDistinguishVersions(t *testing.T) {
	setUpWorkingDirectory(t, true, map[string]string{"bot.sh": ". ./module.sh" + shellLoop, "module.sh": "DIRECTION=left"})
	firstPath, secondPath := recordGame(t, "sh bot.sh", "1.jsonl", 1), recordGame(t, "sh bot.sh", "2.jsonl", 2)
	assertVersionCount(t, 1, firstPath, secondPath)
	replaceInFile(t, "module.sh", "left", "right")
	assertVersionCount(t, 2, firstPath, recordGame(t, "sh bot.sh", "3.jsonl", 3))

	var versions []string
	for _, path := range fixture.Must(filepath.Glob("saved/*")) {
		log := fixture.Must(replay.Open(path))
		versions = append(versions, log.Versions[fixture.Must(log.FindSeat("custom"))])
	}
	if versions[0] != versions[1] || versions[1] == versions[2] {
		t.Errorf("the logs have the versions %q, expected only the last to differ", versions)
	}
}

func TestPresetRecordedByAnotherExecutableIsNewVersion(t *testing.T) {
	setUpWorkingDirectory(t, true, nil)
	runLeagueAndCheck(t, "classic", 1, 1, "")
	runLeagueAndCheck(t, "classic", 1, 0, "")
	replaceInFile(t, "r.jsonl", fixture.Must(SelectRecord("r.jsonl", nil, 1)).Seats()[0].Version, "0123456789ab")
	runLeagueAndCheck(t, "classic", 1, 1, "the paperlab executable")
}

func TestExceedingFileLimitChangesVersionOnlyIfBotIsNondeterministic(t *testing.T) {
	const fileLimit = 10_000
	largeDirectory := t.TempDir()
	for i := range fileLimit {
		if err := os.WriteFile(filepath.Join(largeDirectory, strconv.Itoa(i)), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	writeFile(t, filepath.Join(largeDirectory, "bot.sh"), "DIRECTION=left"+shellLoop)
	command := "sh " + filepath.Join(largeDirectory, "bot.sh")
	runWithDeterministicAndNondeterministicBots(t, func(t *testing.T, isDeterministic bool) {
		setUpWorkingDirectory(t, isDeterministic, nil)
		runLeagueAndCheck(t, command, 1, 1, "")
		if isDeterministic {
			runLeagueAndCheck(t, command, 1, 0, "")
		} else {
			runLeagueAndCheck(t, command, 1, 1, "more than the limit of 10000 files")
		}
	})
}
