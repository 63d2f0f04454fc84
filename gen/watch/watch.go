// Package watch tells which pieces of work are outdated once an editor has
// saved a file. It serves shadergen watch and package reload.
//
// Editors save by renaming, in several writes, or by emptying the file first.
// No event says that a save is over, so a [Watcher] acts at once, and holds a
// failure back for a moment in case the rest of the save is still to come.
package watch

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet joins the events of one ordinary save.
	quiet = 3 * time.Millisecond
	// patience is how long a save that looks unfinished is given to go on.
	patience = 250 * time.Millisecond
)

// A Watcher maps files to the work that depends on them, which it knows by keys of type K.
type Watcher[K comparable] struct {
	events *fsnotify.Watcher

	mu       sync.Mutex
	patterns map[pattern]map[K]bool
	ignored  map[string]bool
	err      error // the first folder that could not be watched
}

// New returns a watcher of no files. Close it after use.
func New[K comparable]() (*Watcher[K], error) {
	events, err := fsnotify.NewBufferedWatcher(64)
	return &Watcher[K]{events: events, patterns: map[pattern]map[K]bool{}, ignored: map[string]bool{}}, err
}

// Close ends [Watcher.Run], and frees what the system holds for w.
func (w *Watcher[K]) Close() error { return w.events.Close() }

// File makes key depend on a file, which need not exist. Call it before
// reading the file, so that no change is missed. It is safe for concurrent use.
func (w *Watcher[K]) File(key K, path string) {
	for _, name := range names(path) {
		w.add(key, pattern{base: name})
	}
}

// Glob makes key depend on all files that do or will match a glob.
func (w *Watcher[K]) Glob(key K, glob string) { w.add(key, splitGlob(glob)) }

func (w *Watcher[K]) add(key K, p pattern) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.patterns[p] == nil {
		w.patterns[p] = map[K]bool{}
		w.subscribe(p)
	}
	w.patterns[p][key] = true
}

func (w *Watcher[K]) subscribe(p pattern) {
	for _, folder := range p.folders() {
		if err := w.events.Add(folder); err != nil && !errors.Is(err, os.ErrNotExist) && w.err == nil {
			w.err = &os.PathError{Op: "watch", Path: folder, Err: err}
		}
	}
}

// Forget makes key depend on nothing.
func (w *Watcher[K]) Forget(key K) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, keys := range w.patterns {
		delete(keys, key)
	}
}

// Ignore keeps a file that the work itself writes from matching any glob.
func (w *Watcher[K]) Ignore(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ignored[names(path)[0]] = true
}

// An Attempt does the outdated work, and returns a function that tells of it.
// If it fails and the files change again at once, that function is dropped
// and the keys come again.
type Attempt[K comparable] func(outdated []K) (tell func(), failed bool)

// Run calls attempt after each save, until ctx ends or w is closed, when it
// returns nil. The order of the keys is not defined.
func (w *Watcher[K]) Run(ctx context.Context, attempt Attempt[K]) error {
	s := save[K]{Watcher: w, keys: map[K]bool{}, files: map[string]bool{}}
	for s.gather(ctx, nil); s.going(ctx); {
		for s.gather(ctx, time.After(s.pause())) {
		}
		if !s.going(ctx) {
			break
		}
		tell, failed := attempt(slices.Collect(maps.Keys(s.keys)))
		if failed && s.gather(ctx, time.After(patience)) {
			continue
		}
		tell()
		clear(s.keys)
		clear(s.files)
		s.gather(ctx, nil)
	}
	return s.failure()
}

func (w *Watcher[K]) failure() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// A save is the changes that have not yet been told of.
type save[K comparable] struct {
	*Watcher[K]
	keys   map[K]bool
	files  map[string]bool
	closed bool
}

func (s *save[K]) going(ctx context.Context) bool {
	return !s.closed && ctx.Err() == nil && s.failure() == nil
}

// pause is long while a file is empty or gone, as it is in the middle of some saves.
func (s *save[K]) pause() time.Duration {
	for file := range s.files {
		if info, err := os.Stat(file); err != nil || info.Size() == 0 && !info.IsDir() {
			return patience
		}
	}
	return quiet
}

// gather waits for a change that matters, and reports whether one came before the end.
func (s *save[K]) gather(ctx context.Context, end <-chan time.Time) bool {
	for s.going(ctx) {
		select {
		case <-ctx.Done():
		case <-end:
			return false
		case event, open := <-s.events.Events:
			if s.closed = !open; open && event.Op != fsnotify.Chmod && s.note(event.Name) {
				return true
			}
		case _, open := <-s.events.Errors: // events were lost, so anything may have changed
			if s.closed = !open; open && s.note(anyPath) {
				return true
			}
		}
	}
	return false
}

// note adds the keys that depend on a path, and reports whether there are any.
func (s *save[K]) note(path string) (matters bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for p, keys := range s.patterns {
		switch {
		case path == anyPath || p.leadsThrough(path):
			s.subscribe(p) // a folder has come or gone
		case !p.matches(path) || p.glob != "" && s.ignored[path]:
			continue
		case p.glob == "" && len(keys) > 0:
			s.files[path] = true
		}
		maps.Copy(s.keys, keys)
		matters = matters || len(keys) > 0
	}
	return matters
}
