package reftest

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files with today's output")

// Golden fails the test unless got is the text of the file at path. Under -update it writes that file.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; the flag -update writes it", err)
	}
	wantLines, gotLines := strings.Split(string(want)+"(the end)", "\n"), strings.Split(got+"(the end)", "\n")
	for i, line := range wantLines[:min(len(wantLines), len(gotLines))] {
		if line != gotLines[i] {
			t.Errorf("%s:%d: the output has changed; if it should, run the test with -update\nwas: %s\nis:  %s", path, i+1, line, gotLines[i])
			return
		}
	}
}
