package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A bench is a watched folder. Its work fails on a file that does not end in ";".
type bench struct {
	*testing.T
	*Watcher[string]
	dir  string
	told chan string
}

func newBench(t *testing.T) *bench {
	w, err := New[string]()
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{t, w, t.TempDir(), make(chan string, 100)}
	b.File("last", b.path("last"))
	done := make(chan error)
	go func() { done <- w.Run(t.Context(), b.attempt) }()
	t.Cleanup(func() { b.must(<-done, w.Close()) })
	return b
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) must(errs ...error) {
	b.Helper()
	for _, err := range errs {
		if err != nil {
			b.Fatal(err)
		}
	}
}

func (b *bench) write(name, text string) {
	b.Helper()
	b.must(os.MkdirAll(filepath.Dir(b.path(name)), 0o777), os.WriteFile(b.path(name), []byte(text), 0o666))
}

// attempt reads the file that each key names.
func (b *bench) attempt(keys []string) (func(), bool) {
	var texts []string
	for _, key := range slices.Sorted(slices.Values(keys)) {
		text, _ := os.ReadFile(b.path(key)) // it may be gone
		texts = append(texts, string(text))
	}
	return func() { b.told <- strings.Join(texts, " ") },
		slices.ContainsFunc(texts, func(text string) bool { return !strings.HasSuffix(text, ";") })
}

func (b *bench) expect(want string) {
	b.Helper()
	select {
	case got := <-b.told:
		if got != want {
			b.Fatalf("told of %q, want %q", got, want)
		}
	case <-time.After(time.Minute):
		b.Fatalf("never told of %q", want)
	}
}

// expectOnly allows a result to be repeated, since events may come after the file was read.
func (b *bench) expectOnly(want string) {
	b.Helper()
	b.expect(want)
	b.write("last", "last;")
	for got := ""; !strings.Contains(got, "last;"); {
		if got = <-b.told; strings.Trim(strings.NewReplacer(want, "", "last;", "").Replace(got), " ") != "" {
			b.Fatalf("also told of %q", got)
		}
	}
}

func TestEachKindOfSaveIsToldWhole(t *testing.T) {
	const gap = 5 * quiet
	for name, save := range map[string]func(*bench){
		"in place":  func(b *bench) { b.write("a", "new;") },
		"by rename": func(b *bench) { b.write("a.tmp", "new;"); b.must(os.Rename(b.path("a.tmp"), b.path("a"))) },
		"after moving the old file away": func(b *bench) {
			b.must(os.Rename(b.path("a"), b.path("a~")))
			time.Sleep(gap)
			b.write("a", "new;")
		},
		"through an empty file": func(b *bench) { b.write("a", ""); time.Sleep(gap); b.write("a", "new;") },
		"in two writes":         func(b *bench) { b.write("a", "ne"); time.Sleep(gap); b.write("a", "new;") },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.write("a", "old;")
			b.write("last", "last;")
			b.expect("last;") // by now the events of the first write are over
			b.File("a", b.path("a"))
			save(b)
			for got := ""; !strings.HasPrefix(got, "new;"); {
				if got = <-b.told; got != "last;" && !strings.HasPrefix(got, "new;") {
					t.Fatalf("told of %q", got)
				}
			}
		})
	}
}

func TestAFailureThatStaysIsTold(t *testing.T) {
	b := newBench(t)
	b.File("a", b.path("a"))
	b.write("a", "broken")
	b.expectOnly("broken")
}

func TestFilesInNewFoldersAreSeen(t *testing.T) {
	for name, watch := range map[string]func(*bench){
		"file": func(b *bench) { b.File("x/y/a.frag", b.path("x/y/a.frag")) },
		"glob": func(b *bench) { b.Glob("x/y/a.frag", b.path("*/*/*.frag")) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			watch(b)
			b.write("x/y/a.frag", "new;")
			b.expectOnly("new;")
		})
	}
}

func TestTheTargetOfALinkIsWatched(t *testing.T) {
	b := newBench(t)
	b.write("elsewhere/real", "old;")
	if err := os.Symlink(b.path("elsewhere/real"), b.path("a")); err != nil {
		t.Skip(err)
	}
	b.File("a", b.path("elsewhere/../a"))
	b.write("elsewhere/real", "new;")
	for got := <-b.told; got != "new;"; got = <-b.told {
		if got != "old;" {
			t.Fatalf("told of %q", got)
		}
	}
}

func TestOtherFilesAreNotTold(t *testing.T) {
	b := newBench(t)
	b.File("unwanted", b.path("unwanted"))
	b.Forget("unwanted")
	b.Glob("unwanted", b.path("*.frag*"))
	b.Ignore(b.path("a.frag.spv"))
	for _, name := range []string{"unwanted", "a.frag.spv", "a.frag~", ".a.frag.swp", "a.vert"} {
		b.write(name, "unwanted;")
	}
	b.write("last", "last;")
	b.expect("last;")
}
