package main

import (
	"os"
	"path/filepath"
	"testing"
)

// TestSaveReplaces checks through a hard link that the old file is never written to.
func TestSaveReplaces(t *testing.T) {
	dir := t.TempDir()
	name, link := filepath.Join(dir, "out.txt"), filepath.Join(dir, "link.txt")
	var j job
	if err := j.save(name, preprocessed, []byte("the old text"), nil); err != nil {
		t.Fatal(err)
	}
	if err := os.Link(name, link); err != nil {
		t.Skip(err)
	}
	if err := j.save(name, preprocessed, []byte("new"), nil); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{name: "new", link: "the old text"} {
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
		}
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != 2 {
		t.Errorf("the folder holds %v, %v; want no temporary file", entries, err)
	}
}
