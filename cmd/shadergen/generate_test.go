package main

import (
	"go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/go-shadergen/shadergen/cmd/shadergen/internal/standin"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"shadergen": checkedMain})
}

// checkedMain is main, but that in a script it fails if it writes a Go file that gofmt would change.
func checkedMain() {
	work := os.Getenv("WORK")
	if work == "" {
		main()
	}
	before := goFiles(work)
	status := run(standin.Arguments(os.Args), os.Stdin, os.Stdout, os.Stderr)
	for path, text := range goFiles(work) {
		if text == before[path] {
			continue
		}
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			panic(path + " is not formatted")
		}
	}
	os.Exit(status)
}

// goFiles returns the text of those under a folder, but for the go command's temporary ones.
func goFiles(root string) map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // other runs may be replacing files
		if err == nil && entry.Name() == ".tmp" {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".go" {
			text, _ := os.ReadFile(path)
			files[path] = string(text)
		}
		return nil
	})
	return files
}

// TestScripts runs the real command through the scripts in testdata/script.
// Each has the go command, and a go.mod unless it brings its own.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	moduleCache, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	params := testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("CHECKOUT", root)
			env.Setenv("GOMODCACHE", strings.TrimSpace(string(moduleCache)))
			env.Setenv("GOPROXY", "off")
			env.Setenv("CGO_ENABLED", "0")
			// The folders differ from run to run, and would otherwise defeat the build cache.
			env.Setenv("GOFLAGS", "-trimpath")
			mod := filepath.Join(env.WorkDir, "go.mod")
			if _, err := os.Stat(mod); err == nil {
				return nil
			}
			return os.WriteFile(mod, []byte("module example.com/user\n\ngo 1.23\n"), 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"formatted": checkFormatted, "replace": replaceText, "age": age, "aged": checkAged,
		},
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

// replaceText takes a file, a text that it must hold and what to put for it.
// Both may have Go's escapes.
func replaceText(ts *testscript.TestScript, _ bool, args []string) {
	old, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	replacement, err := strconv.Unquote(`"` + args[2] + `"`)
	ts.Check(err)
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, replacement)), 0o666))
}

const longAgo = 1e9 // in Unix time

// age backdates files, so that aged can tell whether they have been written since.
func age(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.Chtimes(ts.MkAbs(file), time.Time{}, time.Unix(longAgo, 0)))
	}
}

func checkAged(ts *testscript.TestScript, negated bool, files []string) {
	for _, file := range files {
		info, err := os.Stat(ts.MkAbs(file))
		ts.Check(err)
		if aged := info.ModTime().Unix() == longAgo; aged == negated {
			ts.Fatalf("%s was last written at %v", file, info.ModTime())
		}
	}
}
