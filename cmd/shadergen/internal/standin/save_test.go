package standin

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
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

func TestSaveOnlyTouchesAnEqualFile(t *testing.T) {
	for _, j := range []job{{}, {overwrites: true}} {
		name, old := filepath.Join(t.TempDir(), "out.txt"), time.Now().Add(-time.Hour)
		if err := errors.Join(os.WriteFile(name, []byte("same"), 0o666), os.Chtimes(name, old, old)); err != nil {
			t.Fatal(err)
		}
		before, err := os.Stat(name)
		if err = errors.Join(err, j.save(name, preprocessed, []byte("same"), nil)); err != nil {
			t.Fatal(err)
		}
		if after, err := os.Stat(name); err != nil || !os.SameFile(before, after) || !after.ModTime().After(before.ModTime()) {
			t.Errorf("got %v, %v; want the same file with a later time", after, err)
		}
		if err := j.save(name, preprocessed, []byte("else"), nil); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(name); err != nil || string(got) != "else" {
			t.Errorf("other text of the same length gave %q, %v", got, err)
		}
	}
}

func TestSaveKeepsALink(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link.txt")
	if err := os.Symlink("out.txt", link); err != nil {
		t.Skip(err)
	}
	var j job
	for _, text := range []string{"before its file exists", "and after"} {
		if err := j.save(link, preprocessed, []byte(text), nil); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(filepath.Join(dir, "out.txt")); err != nil || string(got) != text {
			t.Errorf("got %q, %v; want %q", got, err, text)
		}
	}
}
