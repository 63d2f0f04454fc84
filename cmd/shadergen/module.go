package main

// This file finds the directives of a module, and runs one as go generate would.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/go-shadergen/shadergen/cmd/shadergen/internal/standin"
	"github.com/go-shadergen/shadergen/gen"
)

// A goPackage is one package that the patterns match.
type goPackage struct {
	*packages.Package
	directives []gen.Directive
	unreadable error        // why directives is not the whole list
	needs      []*goPackage // those that it imports, or that its flags name
}

// findPackages returns the packages of the patterns, each after those that it needs.
func findPackages(patterns, tags []string) ([]*goPackage, error) {
	config := &packages.Config{
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedImports,
		BuildFlags: []string{"-tags=" + strings.Join(append(slices.Clip(tags), "generate"), ",")},
	}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, err
	}
	var all []*goPackage
	for _, pkg := range loaded {
		if pkg.Dir == "" && len(pkg.Errors) > 0 {
			return nil, errors.New(pkg.Errors[0].Msg)
		}
		p := &goPackage{Package: pkg}
		p.directives, p.unreadable = gen.Directives(pkg.Dir, tags...)
		p.directives = slices.DeleteFunc(p.directives, func(d gen.Directive) bool {
			return len(d.Args) > 0 && (d.Args[0] == "generate" || d.Args[0] == "watch")
		})
		all = append(all, p)
	}
	slices.SortFunc(all, func(a, b *goPackage) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	for _, p := range all {
		named := p.namedPackages()
		p.needs = slices.DeleteFunc(slices.Clone(all), func(other *goPackage) bool {
			return other == p || p.Imports[other.PkgPath] == nil && !slices.ContainsFunc(named, other.isNamed)
		})
	}
	return inOrderOfNeed(all), nil
}

// namedPackages returns what the flags of p's directives give as packages or types. Before
// the first run nothing imports these yet.
func (p *goPackage) namedPackages() (names []string) {
	for _, d := range p.directives {
		c, err := parseGenerate(d.Dir, d.Args)
		if err != nil {
			continue // its run will say why
		}
		for _, list := range slices.Concat(c.Use, c.Vertices, c.Math) {
			for name := range strings.SplitSeq(list, ",") {
				if name = name[strings.IndexByte(name, '=')+1:]; strings.HasPrefix(name, ".") {
					name = filepath.Join(d.Dir, name)
				}
				names = append(names, name, strings.TrimSuffix(name, filepath.Ext(name)))
			}
		}
	}
	return names
}

func (p *goPackage) isNamed(name string) bool {
	return name == p.PkgPath || name == p.Name || name == p.Dir
}

func inOrderOfNeed(all []*goPackage) (ordered []*goPackage) {
	seen := map[*goPackage]bool{}
	var visit func(list []*goPackage)
	visit = func(list []*goPackage) {
		for _, p := range list {
			if !seen[p] {
				seen[p] = true
				visit(p.needs)
				ordered = append(ordered, p)
			}
		}
	}
	visit(all)
	return ordered
}

// An outcome is what one run of a directive did.
type outcome struct {
	failed   bool
	messages []message
	outputs  []string // the generator's, by whole path
	changed  []string // the files that were written, by whole path
}

// A runner runs directives in this process. It changes the working directory while one runs.
type runner struct {
	check  bool
	stdout io.Writer
	// These are told, by whole path, of the files and globs that a run depends on. They may be nil.
	onRead, onGlob func(path string)
}

func (r runner) run(d gen.Directive) (o outcome) {
	var printed bytes.Buffer
	home, err := os.Getwd()
	if err == nil {
		err = os.Chdir(d.Dir)
	}
	if err == nil {
		err = errors.Join(r.runHere(d, &o, &printed), os.Chdir(home))
	}
	if err != nil {
		o.failed = true
		printFailure(&printed, err)
	}
	o.messages = parseMessages(printed.String())
	for i := range o.messages {
		o.messages[i].relocate(d, home)
	}
	return o
}

func (r runner) runHere(d gen.Directive, o *outcome, stderr io.Writer) error {
	tell := func(observer func(string)) func(string) {
		return func(path string) {
			if observer != nil {
				observer(beneath(d.Dir, path))
			}
		}
	}
	if len(d.Args) > 0 && subcommand(d.Args[0]) != nil {
		if !r.check { // they have no way to check, and must not write
			read := func(name string) ([]byte, error) { tell(r.onRead)(name); return os.ReadFile(name) }
			wrote := func(name string) { o.changed = append(o.changed, beneath(d.Dir, name)) }
			host := standin.Host{Stdin: strings.NewReader(""), Stdout: r.stdout, Stderr: stderr, ReadFile: read, OnWrite: wrote}
			o.failed = runSubcommand(d.Args, host) != exitOK
		}
		return nil
	}
	c, err := parseGenerate(".", d.Args)
	for _, file := range c.argumentFiles {
		tell(r.onRead)(file)
	}
	if err != nil {
		return err
	}
	for _, glob := range globsOf(c.Shaders) {
		tell(r.onGlob)(glob)
	}
	c.Directive, c.OnRead, c.check = d, tell(r.onRead), c.check || r.check
	c.beforeWrite = func(f gen.File) {
		o.outputs = append(o.outputs, beneath(d.Dir, f.Path))
		if old, err := os.ReadFile(f.Path); err != nil || !bytes.Equal(old, f.Data) {
			o.changed = append(o.changed, beneath(d.Dir, f.Path))
		}
	}
	return c.generate(stderr)
}

// globsOf returns the globs among a directive's shaders, without their entry points.
func globsOf(shaders []string) (globs []string) {
	for _, arg := range shaders {
		for item := range strings.SplitSeq(arg[strings.IndexByte(arg, '=')+1:], ",") {
			volume := filepath.VolumeName(item)
			if glob, _, _ := strings.Cut(item[len(volume):], ":"); strings.ContainsAny(glob, "*?[") && !strings.HasPrefix(glob, "-D") {
				globs = append(globs, volume+glob)
			}
		}
	}
	return globs
}

// beneath returns the whole path of one that is relative to dir.
func beneath(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// seenFrom returns the shorter way to name a whole path from a folder.
func seenFrom(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

func placeOf(d gen.Directive, home string) string {
	return fmt.Sprintf("%s:%d", seenFrom(home, d.File), d.Line)
}
