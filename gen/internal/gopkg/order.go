package gopkg

// This file places one run among the directives that write into its package.

import (
	"fmt"
	"path/filepath"
	"slices"
)

// A writer is a directive that generates bindings.
type writer struct {
	Directive
	file   *goFile
	output string // without its folder
}

// writers returns the directives in files whose output lies in dir.
func writers(files []*goFile, dir string) (found []writer) {
	for _, f := range files {
		directives, _ := f.directives() // go generate reports the fault
		for _, d := range directives {
			if output := d.Output(); output != "" && SameFolder(filepath.Dir(output), dir) {
				found = append(found, writer{d, f, filepath.Base(output)})
			}
		}
	}
	return found
}

// order finds the directives that run after ours. Its own folder holds files.
func (s *scanner) order(files []*goFile) error {
	dir, output := filepath.Dir(s.Output), filepath.Base(s.Output)
	residents := writers(files, dir)
	all := residents
	if home := filepath.Dir(s.Running.File); s.Running.File != "" && !SameFolder(home, dir) {
		homeFiles, err := readFolder(home)
		if err != nil {
			return err
		}
		s.checkStrays(home, homeFiles)
		all = writers(homeFiles, dir)
	}
	ours := slices.IndexFunc(all, func(w writer) bool {
		return w.output == output && w.Line == s.Running.Line && w.file.name() == filepath.Base(s.Running.File)
	})
	if ours < 0 {
		ours = slices.IndexFunc(all, func(w writer) bool { return w.output == output })
	}
	// The package's ordinary directives have the last word on its marks.
	if ours < 0 || !all[ours].file.generates(s.Tags) || !slices.Contains(files, all[ours].file) {
		s.moreToCome = s.Running.File != "" &&
			slices.ContainsFunc(residents, func(w writer) bool { return w.output != output && w.file.generates(s.Tags) })
	}
	if ours >= 0 {
		s.follow(all[ours], all[ours+1:])
	}
	for _, w := range residents {
		if w.output != output && !w.file.generates(s.Tags) {
			s.unrun = w.place()
		}
	}
	return nil
}

func (s *scanner) follow(ours writer, later []writer) {
	for _, w := range later {
		together := w.file.constraint == ours.file.constraint && (w.file == ours.file || !w.file.outside) ||
			w.file.generates(s.Tags) && ours.file.generates(s.Tags)
		if together && w.output == ours.output {
			s.errs = append(s.errs, fmt.Errorf("%s: error: this directive and the one at %s both write %s; give each its own file with -o",
				w.place(), ours.place(), ours.output))
		}
		s.moreToCome = s.moreToCome || together
		for i := range s.Peers {
			if peer := &s.Peers[i]; peer.File == w.output {
				peer.Later, s.followers = true, append(s.followers, w.Directive)
			}
		}
	}
}

// checkStrays reports the marks in the folder of a directive that writes elsewhere,
// if no directive writes there to check them.
func (s *scanner) checkStrays(home string, files []*goFile) {
	if slices.ContainsFunc(writers(files, home), func(w writer) bool { return w.file.generates(s.Tags) }) {
		return
	}
	other := newScanner(Options{Output: filepath.Join(home, "_.go"), Tags: s.Tags, Skip: s.Skip})
	other.read(files)
	for _, claim := range slices.Concat(other.Claims, other.Constants) {
		if !other.Resolved(claim) {
			s.errorf(claim.At, "%s is marked as %s, but no directive writes into its package, so nothing checks it; move it to the package of %s",
				claim.Type, claim.Target, s.Output)
		}
	}
}
