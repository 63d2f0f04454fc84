package main

import (
	"go/format"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"shadergen": main})
}

// TestScripts runs the real command through the scripts in testdata/script.
// Each has the go command, and a go.mod unless it brings its own.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	params := testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("CHECKOUT", root)
			env.Setenv("CGO_ENABLED", "0")
			// The folders differ from run to run, and would otherwise defeat the build cache.
			env.Setenv("GOFLAGS", "-trimpath")
			mod := filepath.Join(env.WorkDir, "go.mod")
			if _, err := os.Stat(mod); err == nil {
				return nil
			}
			return os.WriteFile(mod, []byte("module example.com/user\n\ngo 1.23\n"), 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"formatted": checkFormatted},
	}
	if err := gotooltest.Setup(&params); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, params)
}

// checkFormatted fails unless gofmt would leave the named files as they are.
func checkFormatted(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		text := ts.ReadFile(file)
		formatted, err := format.Source([]byte(text))
		ts.Check(err)
		if string(formatted) != text {
			ts.Fatalf("%s is not formatted", file)
		}
	}
}
