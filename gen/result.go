package gen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen/internal/dirlock"
	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
)

// A Result is the files that bind a set of shaders.
type Result struct {
	Files    []File // the modules, the support code, and last the Go file that was asked for
	Warnings []compiler.Diagnostic

	obsolete  []File
	displaced []Directive
	config    *Config
	stamp     gopkg.Stamp // of the other directives' output, as Generate saw it
}

// Displaced returns the package's later directives, in order, if r takes over or
// renames a declaration that their output has. The package builds once they have
// run again, as they do under go generate.
func (r *Result) Displaced() []Directive { return r.displaced }

// A File is one output.
type File struct {
	Path string
	Data []byte

	marks []uint32 // those that show a module at Path to be shadergen's
}

// ErrStale matches the error of [Result.Check] when a file is not current.
var ErrStale = errors.New("run go generate")

// isOurs reports whether shadergen wrote old, which is what f.Path holds now.
func (f File) isOurs(old []byte) bool {
	if !isModule(f.Path) {
		return gopkg.IsGenerated(old)
	}
	_, err := spirv.Words(old)
	return err == nil && len(old) >= 12 && (slices.Contains(f.marks, generatorOf(old)) || slices.Contains(f.marks, crc32.ChecksumIEEE(old)))
}

// isCurrent allows for the line ends that git gives text on Windows.
func (f File) isCurrent(old []byte) bool {
	return bytes.Equal(old, f.Data) || !isModule(f.Path) && bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), f.Data)
}

// A state is how a file on disk compares with its new content.
type state uint8

const (
	current state = iota
	missing
	stale
	foreign // it differs, and shadergen did not write it
)

func (f File) state() (state, error) {
	switch old, err := os.ReadFile(f.Path); {
	case errors.Is(err, fs.ErrNotExist):
		return missing, nil
	case err != nil || f.isCurrent(old):
		return current, err
	case f.isOurs(old):
		return stale, nil
	}
	return foreign, nil
}

// states returns the state of each file, and the error of reading it.
func (r *Result) states() ([]state, []error) {
	states, errs := make([]state, len(r.Files)), make([]error, len(r.Files))
	parallel.For(len(r.Files), func(i int) { states[i], errs[i] = r.Files[i].state() })
	return states, errs
}

// Check writes nothing. It returns an error that names each file that is not current.
func (r *Result) Check() error {
	states, errs := r.states()
	for i, f := range r.Files {
		switch states[i] {
		case missing:
			errs[i] = fmt.Errorf("%s is missing; %w", f.Path, ErrStale)
		case stale, foreign:
			errs[i] = fmt.Errorf("%s is stale; %w", f.Path, ErrStale)
		}
	}
	for _, path := range r.leftOver() {
		errs = append(errs, fmt.Errorf("%s is left over; %w", path, ErrStale))
	}
	return errors.Join(errs...)
}

func (r *Result) leftOver() []string {
	var paths []string
	for _, f := range r.obsolete {
		if old, err := os.ReadFile(f.Path); err == nil && f.isOurs(old) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Write replaces the files that have changed, and removes the modules of
// earlier runs that are no longer needed. It never replaces or removes a file
// that shadergen did not write.
//
// All new contents are written to temporary files first, and only then renamed.
// So a failure to write changes nothing, and no file is ever half written.
//
// Runs that write into one folder take turns. If another has written since
// [Generate] read the package, r is generated anew first.
func (r *Result) Write() error {
	if r.config == nil {
		return r.write()
	}
	dir := filepath.Dir(r.config.Output)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("writing %s: %w", r.config.Output, err)
	}
	defer dirlock.Lock(dir)()
	removeStaged(dir)
	if stamp, err := gopkg.ReadStamp(r.config.scanOptions()); err != nil || stamp != r.stamp {
		fresh, err := Generate(*r.config)
		if err != nil {
			return err
		}
		*r = *fresh
	}
	return r.write()
}

func (r *Result) write() error {
	changed, err := r.changed()
	if err != nil {
		return err
	}
	staged, errs := make([]string, len(changed)), make([]error, len(changed))
	defer func() {
		for _, temporary := range staged {
			_ = os.Remove(temporary) // the error that matters has been returned
		}
	}()
	parallel.For(len(changed), func(i int) { staged[i], errs[i] = changed[i].stage() })
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	// These go first, while the Go file that lists them would still tell the next run.
	for _, path := range r.leftOver() {
		errs = append(errs, os.Remove(path))
	}
	for _, f := range changed {
		if err := os.Rename(staged[0], f.Path); err != nil {
			return err
		}
		staged = staged[1:]
	}
	return errors.Join(errs...)
}

func (r *Result) changed() ([]File, error) {
	var changed []File
	states, errs := r.states()
	for i, f := range r.Files {
		switch states[i] {
		case missing, stale:
			changed = append(changed, f)
		case foreign:
			errs[i] = fmt.Errorf("%s was not written by shadergen, so it is left as it is; remove it, or write elsewhere with -o", f.Path)
		}
	}
	return changed, errors.Join(errs...)
}

const stagedPrefix = ".shadergen-"

// removeStaged removes the temporary files of a run that was killed. One is known
// by its name, which ends in a random number, or else by how its content begins.
func removeStaged(dir string) {
	entries, _ := os.ReadDir(dir) // a fault here shows when the files are written
	for _, entry := range entries {
		suffix, ok := strings.CutPrefix(entry.Name(), stagedPrefix)
		if _, err := strconv.ParseUint(suffix, 36, 64); !ok || err != nil || !entry.Type().IsRegular() {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		data, err := os.ReadFile(path)
		begins := func(start string) bool { return strings.HasPrefix(start, string(data[:min(len(data), len(start))])) }
		if err == nil && (strings.ContainsAny(suffix, "0123456789") || begins(gopkg.Header) || begins("\x03\x02\x23\x07")) {
			_ = os.Remove(path)
		}
	}
}

// stage writes f beside its place, under a name that the go command ignores.
func (f File) stage() (temporary string, err error) {
	dir := filepath.Dir(f.Path)
	temporary = filepath.Join(dir, stagedPrefix+strconv.FormatUint(rand.Uint64(), 36))
	if err = os.WriteFile(temporary, f.Data, 0o666); errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(dir, 0o777); err == nil {
			err = os.WriteFile(temporary, f.Data, 0o666)
		}
	}
	if err != nil {
		err = fmt.Errorf("writing %s: %w", f.Path, err)
	}
	return temporary, err
}
