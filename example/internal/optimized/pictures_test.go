package optimized

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
)

var (
	examples = []string{"./cube/...", "./engine/...", "./compute/..."}
	drawings = []string{"cube", "cube -hlsl", "engine", "engine -fog=false", "compute"}
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir string, command ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "SHADERGEN_CHECK=", "SHADERGEN_DEBUG=")
	if out, err := cmd.CombinedOutput(); bytes.Contains(out, []byte("the device cannot run the engine")) {
		t.Skipf("%s", out) // as the older of the two drivers that CI uses cannot
	} else if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
}

// regenerate returns a copy of the module whose directives have one more flag.
func regenerate(t *testing.T, module, flag string) string {
	const directive = "//go:generate go tool shadergen "
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(module)))
	check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, bytes.ReplaceAll(text, []byte(directive), []byte(directive+flag+" ")), 0o644)
	}))
	run(t, dir, "go", "mod", "edit", "-replace", "github.com/go-shadergen/shadergen="+filepath.Dir(module))
	run(t, dir, append([]string{"go", "generate"}, examples...)...)
	return dir
}

// draw returns the PNG file of each drawing, and the bytes of all the modules.
func draw(t *testing.T, module string) (pictures [][]byte, size int) {
	bin := t.TempDir()
	run(t, module, append([]string{"go", "build", "-ldflags=-w", "-o", bin}, examples...)...)
	for _, drawing := range drawings {
		words := strings.Fields(drawing)
		run(t, bin, slices.Concat([]string{filepath.Join(bin, words[0])}, words[1:], []string{"-o", "out.png"})...)
		picture, err := os.ReadFile(filepath.Join(bin, "out.png"))
		check(t, err)
		pictures = append(pictures, picture)
	}
	check(t, filepath.WalkDir(module, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".spv" {
			return err
		}
		code, err := os.ReadFile(path)
		size += len(code)
		return err
	}))
	return pictures, size
}

func TestPictures(t *testing.T) {
	gputest.Open(t)
	module, err := filepath.Abs("../..")
	check(t, err)
	want, plainSize := draw(t, module)
	for _, flag := range []string{"-O", "-Os"} {
		got, size := draw(t, regenerate(t, module, flag))
		if size >= plainSize {
			t.Errorf("%s: the modules have %d bytes, and %d without it", flag, size, plainSize)
		}
		for i, drawing := range drawings {
			if !bytes.Equal(got[i], want[i]) {
				t.Errorf("%s: %s draws another picture", flag, drawing)
			}
		}
	}
}
