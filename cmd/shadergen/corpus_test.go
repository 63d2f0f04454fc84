package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// corpusModule is a module that glslang made from one case of the corpus.
type corpusModule struct {
	Name string // the case's folder and arguments
	Path string // of the .spv file
}

// corpusModules returns every module that glslang makes from the vulkan and
// hlsl-legal cases of the list that SHADERGEN_CORPUS names. glslang needs minutes
// for them, so they are kept in the user's cache folder.
func corpusModules(t *testing.T) []corpusModule {
	t.Helper()
	if os.Getenv("SHADERGEN_CORPUS") == "" {
		skipWithout(t, "the corpus: set SHADERGEN_CORPUS to its cases.tsv")
	}
	needProgram(t, "glslang")
	modules, err := makeCorpusModules()
	if err != nil {
		t.Fatal(err)
	}
	return modules
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		skipWithout(t, name+" on PATH")
	}
}

func skipWithout(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("SHADERGEN_REQUIRE_TOOLS") == "1" {
		t.Fatal("needs " + what)
	}
	t.Skip("needs " + what)
}

var makeCorpusModules = sync.OnceValues(func() ([]corpusModule, error) {
	list := os.Getenv("SHADERGEN_CORPUS")
	cases, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	cache, err := corpusCache()
	if err != nil {
		return nil, err
	}
	var lines [][]string
	for line := range strings.Lines(string(cases)) {
		if fields := strings.Fields(line); len(fields) > 2 && (fields[0] == "vulkan" || fields[0] == "hlsl-legal") {
			lines = append(lines, fields[1:])
		}
	}
	modules, errs := make([]corpusModule, len(lines)), make([]error, len(lines))
	inParallel(len(lines), func(i int) {
		modules[i].Name = strings.Join(lines[i], " ")
		modules[i].Path, errs[i] = cachedModule(cache, filepath.Join(filepath.Dir(list), lines[i][0]), lines[i][1:])
	})
	return modules, errors.Join(errs...)
})

// corpusCache returns a folder for the modules of this version of glslang.
func corpusCache() (string, error) {
	version, err := exec.Command("glslang", "--version").Output()
	if err != nil {
		return "", err
	}
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, "shadergen-test-modules", fmt.Sprintf("%.8x", sha256.Sum256(version)))
	return dir, os.MkdirAll(dir, 0o777)
}

func cachedModule(cache, dir string, args []string) (string, error) {
	key := sha256.New()
	for _, arg := range args {
		source, _ := os.ReadFile(filepath.Join(dir, arg)) // most arguments are flags
		fmt.Fprintln(key, arg, string(source))
	}
	path := filepath.Join(cache, fmt.Sprintf("m%.8x.spv", key.Sum(nil)))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	partial, err := os.CreateTemp(cache, "partial")
	if err != nil {
		return "", err
	}
	partial.Close()
	cmd := exec.Command("glslang", append(args, "-o", partial.Name())...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%v: %w\n%s", cmd, err, out)
	}
	return path, os.Rename(partial.Name(), path)
}

// inParallel calls do with each number below n, on all cores.
func inParallel(n int, do func(i int)) {
	var wg sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for w := range workers {
		wg.Go(func() {
			for i := w; i < n; i += workers {
				do(i)
			}
		})
	}
	wg.Wait()
}
