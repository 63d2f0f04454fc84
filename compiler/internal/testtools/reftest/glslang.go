package reftest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An Answer is what glslang did with one command line.
type Answer struct {
	Exit   int
	Text   string   // standard output and standard error together
	Module []uint32 // under -V or -G, if it succeeded
}

var glslangVersion = sync.OnceValues(func() ([]byte, error) { return exec.Command("glslang", "--version").Output() })

// Glslang runs glslang in dir, and adds -o where that is needed. glslang is slow
// to start, so its answers are kept in the user's cache folder, by content.
func Glslang(t testing.TB, dir string, args ...string) Answer {
	t.Helper()
	Tool(t, "glslang")
	path := cachePath(t, dir, args)
	var answer Answer
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &answer) == nil {
		return answer
	}
	answer = runGlslang(t, dir, args)
	if data, err := json.Marshal(answer); err == nil && path != "" && answer.Exit >= 0 {
		// A cache that cannot be written only costs time.
		_ = os.MkdirAll(filepath.Dir(path), 0o755)
		_ = os.WriteFile(path, data, 0o644)
	}
	return answer
}

// GlslangSource is [Glslang] for one source in memory, whose name gives its stage.
func GlslangSource(t testing.TB, name, text string, flags ...string) Answer {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Glslang(t, dir, slices.Concat(flags, []string{name})...)
}

// Accepted returns a, and ends the test if glslang refused the shader.
func (a Answer) Accepted(t testing.TB) Answer {
	t.Helper()
	if a.Exit != 0 {
		t.Fatalf("glslang refuses the test's shader:\n%s", a.Text)
	}
	return a
}

// cachePath returns "" if the answer may depend on more than the named files.
func cachePath(t testing.TB, dir string, args []string) string {
	t.Helper()
	version, err := glslangVersion()
	if err != nil {
		t.Fatalf("glslang --version: %v", err)
	}
	key := sha256.New()
	fmt.Fprintf(key, "%s%q", version, args)
	for _, arg := range args {
		text, _ := os.ReadFile(filepath.Join(dir, arg)) // most arguments are not files
		if bytes.Contains(text, []byte("include")) {
			return ""
		}
		fmt.Fprintf(key, "%d:%s", len(text), text)
	}
	root, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(root, "shadergen-reftest", fmt.Sprintf("%x.json", key.Sum(nil)))
}

func runGlslang(t testing.TB, dir string, args []string) Answer {
	t.Helper()
	output := filepath.Join(t.TempDir(), "glslang.spv")
	if slices.Contains(args, "-V") || slices.Contains(args, "-G") {
		args = slices.Concat(args, []string{"-o", output})
	}
	cmd := exec.Command("glslang", args...)
	cmd.Dir = dir
	text, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	answer := Answer{Exit: cmd.ProcessState.ExitCode(), Text: string(text)}
	if data, err := os.ReadFile(output); err == nil {
		if answer.Module, err = spirv.Words(data); err != nil {
			t.Fatal(err)
		}
	}
	return answer
}
