// Package reload gives a running program the new code of a shader as soon as it is saved.
//
//	watcher, err := reload.Watch(&LitPipeline, &SkyPipeline)
//	...
//	for _, update := range watcher.Poll() { // once a frame
//		if update.Err != nil {
//			log.Print(update.Err) // the old code stays
//		} else {
//			rebuild(update.Name) // from LitPipeline or SkyPipeline, which now holds the new code
//		}
//	}
//
// New code is handed over only if it fits the types that the program was built
// with. A program that does not import this package links no compiler.
package reload

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
	"github.com/go-shadergen/shadergen/gen/watch"
)

// An Update tells of one pipeline whose sources have changed.
type Update struct {
	Name     string // the pipeline's own
	Pipeline any    // a pointer to it, such as &LitPipeline
	// Err is a [compiler.Error], or says what no longer fits. The pipeline then keeps its code.
	Err      error
	Warnings []compiler.Diagnostic

	install func()
}

// ErrClosed is the error of [Watcher.Wait] after [Watcher.Close].
var ErrClosed = errors.New("the watcher is closed")

// Options say where the sources are.
type Options struct {
	// Dir is a folder of the program's module, from which the go command finds
	// each pipeline's package. The default is the working directory.
	Dir string
}

// A Watcher compiles in the background. It changes the pipelines only during
// [Watcher.Poll] and [Watcher.Wait], so the goroutine that calls those needs no lock.
type Watcher struct {
	files     *watch.Watcher[*stage]
	pipelines []*pipeline

	mu      sync.Mutex
	pending []Update
	ready   chan struct{} // holds a value if pending may not be empty

	stopped chan struct{}
	err     error // why it has stopped
}

// Watch watches the sources and includes of generated pipelines. Each argument
// points to a pipeline or to a set of variants, as &LitPipeline does.
func Watch(pipelines ...any) (*Watcher, error) { return Options{}.Watch(pipelines...) }

// Watch is the function [Watch], with options.
func (o Options) Watch(pipelines ...any) (*Watcher, error) {
	w := &Watcher{ready: make(chan struct{}, 1), stopped: make(chan struct{})}
	var err error
	if w.pipelines, err = findPipelines(pipelines); err != nil {
		return nil, fmt.Errorf("reload: %w", err)
	}
	stages, err := findStages(o.Dir, w.pipelines)
	if err != nil {
		return nil, fmt.Errorf("reload: %w", err)
	}
	if w.files, err = watch.New[*stage](); err != nil {
		return nil, fmt.Errorf("reload: %w", err)
	}
	// This finds the includes, and what was saved since the last go generate.
	tell, _ := w.recompile(stages)
	tell()
	go func() {
		defer close(w.stopped)
		if w.err = w.files.Run(context.Background(), w.recompile); w.err != nil {
			w.publish([]Update{{Err: fmt.Errorf("reload has stopped: %w", w.err)}})
		}
	}()
	return w, nil
}

func (w *Watcher) recompile(changed []*stage) (tell func(), failed bool) {
	parallel.For(len(changed), func(i int) { changed[i].compile(w.files) })
	touched := slices.DeleteFunc(slices.Clone(w.pipelines), func(p *pipeline) bool {
		return !slices.ContainsFunc(p.stages, func(s *stage) bool { return slices.Contains(changed, s) })
	})
	errs := make([]error, len(touched))
	parallel.For(len(touched), func(i int) { errs[i] = touched[i].check() })
	return func() {
		var updates []Update
		for i, p := range touched {
			if update, news := p.update(errs[i]); news && !repeatsError(updates, update) {
				updates = append(updates, update)
			}
		}
		w.publish(updates)
	}, errors.Join(errs...) != nil
}

// repeatsError keeps a fault in an include from being told once for each variant.
func repeatsError(earlier []Update, u Update) bool {
	return u.Err != nil && slices.ContainsFunc(earlier, func(e Update) bool { return e.Err != nil && e.Err.Error() == u.Err.Error() })
}

func (w *Watcher) publish(updates []Update) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, u := range updates {
		w.pending = slices.DeleteFunc(w.pending, func(old Update) bool {
			return old.Pipeline == u.Pipeline && (old.Err != nil || u.Err == nil) // an error leaves good code waiting
		})
		w.pending = append(w.pending, u)
	}
	select {
	case w.ready <- struct{}{}:
	default:
	}
}

// Poll puts any new code into the pipelines, and returns what has happened
// since the last call. It never waits for the compiler.
func (w *Watcher) Poll() []Update {
	w.mu.Lock()
	defer w.mu.Unlock()
	updates := w.pending
	w.pending = nil
	for _, u := range updates {
		if u.install != nil {
			u.install()
		}
	}
	return updates
}

// Wait is [Watcher.Poll], but waits until there is an update.
func (w *Watcher) Wait(ctx context.Context) ([]Update, error) {
	for {
		if updates := w.Poll(); len(updates) > 0 {
			return updates, nil
		}
		select {
		case <-w.ready:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-w.stopped:
			return nil, errors.Join(ErrClosed, w.err)
		}
	}
}

// Close stops watching. The pipelines keep the code that they have.
func (w *Watcher) Close() error {
	err := w.files.Close()
	<-w.stopped
	return err
}
