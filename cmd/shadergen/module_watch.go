package main

// This file carries out "shadergen watch".

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/go-shadergen/shadergen/cmd/shadergen/internal/standin"
	"github.com/go-shadergen/shadergen/gen"
	"github.com/go-shadergen/shadergen/gen/watch"
)

// A target is what a saved file outdates.
type target struct {
	dir       string // of a package; empty for the list of packages
	directive string // its arguments; empty for the package's Go files
}

// A moduleWatcher keeps the output of a module's directives current.
type moduleWatcher struct {
	*moduleCommand
	home     string
	files    *watch.Watcher[target]
	packages []*goPackage
	ran      map[target]bool
}

func runWatch(args []string, host standin.Host) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return runOnModule("watch", args, host.Stdout, host.Stderr, func(c *moduleCommand) bool {
		err := c.watch(ctx)
		if err != nil {
			c.printError(err)
		}
		return err == nil
	})
}

func (c *moduleCommand) watch(ctx context.Context) (err error) {
	w := &moduleWatcher{moduleCommand: c, ran: map[target]bool{}}
	if w.home, err = os.Getwd(); err != nil {
		return err
	}
	if w.files, err = watch.New[target](); err != nil {
		return err
	}
	defer w.files.Close()
	if err := w.findPackages(); err != nil {
		return err
	}
	tell, _ := w.update(nil)
	tell()
	return w.files.Run(ctx, w.update)
}

// findPackages also watches for new ones, in each folder on the way to a known one.
func (w *moduleWatcher) findPackages() error {
	w.files.Glob(target{}, filepath.Join(w.home, "*", "*.go"))
	all, err := findPackages(w.patterns, w.tags)
	if err != nil {
		return err
	}
	w.packages = all
	for _, p := range all {
		w.files.Glob(target{dir: p.Dir}, filepath.Join(p.Dir, "*.go"))
		for dir := p.Dir; len(dir) > len(w.home); dir = filepath.Dir(dir) {
			w.files.Glob(target{}, filepath.Join(dir, "*", "*.go"))
		}
	}
	return nil
}

// update runs the directives that are outdated or new, and then those that use what they have changed.
func (w *moduleWatcher) update(outdated []target) (tell func(), failed bool) {
	var reports []func()
	fail := func(err error) { failed, reports = true, append(reports, func() { w.printError(err) }) }
	if slices.ContainsFunc(outdated, func(t target) bool { return t.directive == "" }) {
		if err := w.findPackages(); err != nil {
			fail(err)
		}
	}
	goChanged := map[*goPackage]bool{}
	for _, p := range w.packages {
		goChanged[p] = slices.Contains(outdated, target{dir: p.Dir})
		whole := goChanged[p] || slices.ContainsFunc(p.needs, func(needed *goPackage) bool { return goChanged[needed] })
		if p.unreadable != nil && (whole || outdated == nil) {
			fail(p.unreadable)
		}
		for _, d := range p.directives {
			t := target{p.Dir, fmt.Sprintf("%q", d.Args)}
			if whole || !w.ran[t] || slices.Contains(outdated, t) {
				o, report := w.run(t, d)
				failed, reports = failed || o.failed, append(reports, report)
				goChanged[p] = goChanged[p] || slices.ContainsFunc(o.changed, func(path string) bool { return filepath.Ext(path) == ".go" })
			}
		}
	}
	return func() {
		for _, report := range reports {
			report()
		}
	}, failed
}

func (w *moduleWatcher) run(t target, d gen.Directive) (o outcome, report func()) {
	start := time.Now()
	w.files.Forget(t)
	o = runner{
		stdout: w.textOutput(),
		onRead: func(path string) { w.files.File(t, path) },
		onGlob: func(glob string) { w.files.Glob(t, glob) },
	}.run(d)
	for _, path := range o.outputs {
		w.files.Ignore(path)
	}
	summary := runSummary{Directive: placeOf(d, w.home), Failed: o.failed, Written: []string{}, Milliseconds: time.Since(start).Milliseconds()}
	for _, path := range o.changed {
		if !o.failed {
			summary.Written = append(summary.Written, seenFrom(w.home, path))
		}
	}
	return o, func() {
		w.ran[t] = true
		if w.print(o.messages...); w.json {
			w.encode(summary)
		} else {
			fmt.Fprintln(w.stdout, start.Format(time.TimeOnly), summary)
		}
	}
}

// A runSummary is the line that ends a run.
type runSummary struct {
	Directive    string   `json:"directive"`
	Failed       bool     `json:"failed"`
	Written      []string `json:"written"`
	Milliseconds int64    `json:"milliseconds"`
}

func (s runSummary) String() string {
	const named = 3
	what := "wrote " + strings.Join(s.Written[:min(named, len(s.Written))], ", ")
	switch {
	case s.Failed:
		what = "failed; the old output stays"
	case len(s.Written) == 0:
		what = "is current"
	case len(s.Written) > named:
		what += fmt.Sprintf(" and %d more", len(s.Written)-named)
	}
	return fmt.Sprintf("%s %s (%d ms)", s.Directive, what, s.Milliseconds)
}
