package compiler_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

func TestMain(m *testing.M) { reftest.Main(m) }

func TestEachGoldenHasItsShader(t *testing.T) {
	err := fs.WalkDir(os.DirFS("testdata/golden"), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = os.Stat("testdata/" + strings.TrimSuffix(path, ".txt"))
		}
		return err
	})
	if err != nil {
		t.Errorf("a golden file is left over: %v", err)
	}
}
