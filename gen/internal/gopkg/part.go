package gopkg

// This file tells how the generated files of a package stand to each other.

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// PartName returns the name of a file that holds what an output declares under a
// build constraint. It keeps the meaning of a suffix such as _test or _linux.
func PartName(output string, n int) string {
	if stem, ok := strings.CutSuffix(output, "_test.go"); ok {
		return fmt.Sprintf("%s.%d_test.go", stem, n)
	}
	return fmt.Sprintf("%s.%d.go", strings.TrimSuffix(output, ".go"), n)
}

// whole returns the output that f is a part of, or "". A part has no manifest.
func (f *goFile) whole() string {
	if !f.generated || strings.Count(f.name(), ".") < 2 || bytes.Contains(f.text, []byte("\n//shadergen:version ")) {
		return ""
	}
	return regexp.MustCompile(`\.\d+((_test)?\.go)$`).ReplaceAllString(f.name(), "$1")
}

func (f *goFile) isPartOf(output string) bool { return f.whole() == output }

// Displaced returns the later directives that have output, if the new output, text, takes a name or
// a declaration from one of them, or renames what they may borrow. They must all run again.
func (p *Package) Displaced(text []byte) []Directive {
	if len(p.followers) == 0 {
		return nil
	}
	ours := map[string]bool{}
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	eachName(file, func(name *ast.Ident) { ours[name.Name] = name.Name != "_" })
	names := map[string]string{}
	for _, d := range new(scanner).readManifest("", text).Declares {
		names[d.Key] = d.Name
	}
	taken := func(d Shared) bool { return names[d.Key] != "" }
	displaced := func(peer Peer) bool {
		return peer.Later && (slices.ContainsFunc(peer.Declares, taken) || slices.ContainsFunc(peer.Names, func(name string) bool { return ours[name] }))
	}
	renamed := func(d Shared) bool { return taken(d) && names[d.Key] != d.Name }
	if slices.ContainsFunc(p.Peers, displaced) || slices.ContainsFunc(p.Previous.Declares, renamed) {
		return p.followers
	}
	return nil
}

// A Stamp changes with the output of the package's other directives.
type Stamp [sha256.Size]byte

// ReadStamp returns the Stamp that [Scan] would give now.
func ReadStamp(opts Options) (Stamp, error) {
	files, err := readFolder(filepath.Dir(opts.Output))
	return stamp(opts, files), err
}

func stamp(opts Options, files []*goFile) Stamp {
	sum, output := sha256.New(), filepath.Base(opts.Output)
	for _, f := range files {
		if f.generated && f.name() != output && f.whole() == "" && !slices.Contains(opts.Skip, f.name()) {
			sum.Write(f.text)
		}
	}
	return Stamp(sum.Sum(nil))
}
