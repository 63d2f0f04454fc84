package gopkg

// This file says under which conditions a Go file is built. go/build gives every answer.

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
)

// A Constraint is the expression of a //go:build line. The empty one always holds.
type Constraint string

func (c Constraint) expr() constraint.Expr {
	x, _ := constraint.Parse("//go:build " + string(c)) // it was printed from an Expr
	return x
}

// And returns the constraint that holds where both do.
func (c Constraint) And(other Constraint) Constraint {
	if c == "" || other == "" {
		return c + other
	}
	return Constraint((&constraint.AndExpr{X: c.expr(), Y: other.expr()}).String())
}

func (c Constraint) or(other Constraint) Constraint {
	if c == "" || other == "" {
		return ""
	}
	return Constraint((&constraint.OrExpr{X: c.expr(), Y: other.expr()}).String())
}

// Not returns the opposite of c, which must not be empty.
func (c Constraint) Not() Constraint {
	if not, ok := c.expr().(*constraint.NotExpr); ok {
		return Constraint(not.X.String())
	}
	return Constraint((&constraint.NotExpr{X: c.expr()}).String())
}

// constraintOf joins what a file's name, its header and an import of C demand.
func constraintOf(name string, file *ast.File) Constraint {
	var modern, legacy Constraint
	for _, group := range file.Comments {
		for _, comment := range group.List {
			switch x, err := constraint.Parse(comment.Text); {
			case err != nil || comment.Pos() > file.Package:
			case constraint.IsGoBuild(comment.Text):
				modern = Constraint(x.String())
			case group != file.Doc:
				legacy = legacy.And(Constraint(x.String()))
			}
		}
	}
	if modern == "" {
		modern = legacy
	}
	if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		modern = modern.And("cgo")
	}
	return constraintOfName(name).And(modern)
}

// constraintOfName returns what a suffix such as _windows or _linux_arm64 demands.
func constraintOfName(name string) (c Constraint) {
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")
	for i := len(words); i > 1 && !(Build{GOOS: "none", GOARCH: "none", Tags: strings.Join(words[i:], ",")}).matches(name, ""); i-- {
		c = Constraint(words[i-1]).And(c)
	}
	return c
}

// A Build is one configuration of the go command.
type Build struct {
	GOOS, GOARCH string
	Tags         string // as -tags takes them
	Cgo          bool
}

func (b Build) matches(name string, c Constraint) bool {
	text := "package p\n"
	if c != "" {
		text = "//go:build " + string(c) + "\n\n" + text
	}
	context := build.Default
	context.GOOS, context.GOARCH, context.CgoEnabled, context.BuildTags = b.GOOS, b.GOARCH, b.Cgo, splitTags(b.Tags)
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	ok, err := context.MatchFile("", name)
	return ok && err == nil
}

func (b Build) meets(c Constraint) bool { return c == "" || b.matches("p.go", c) }

func hostBuild(tags ...string) Build {
	return Build{build.Default.GOOS, build.Default.GOARCH, strings.Join(tags, ","), build.Default.CgoEnabled}
}

func splitTags(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

// allTags splits lists of tags, and adds those of $GOFLAGS.
func allTags(lists []string) []string {
	for _, flag := range strings.Fields(os.Getenv("GOFLAGS")) {
		if list, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			lists = append(slices.Clip(lists), list)
		}
	}
	return splitTags(strings.Join(lists, ","))
}

// words sorts the names in c by their kind.
func (c Constraint) words() (systems, architectures, tags []string) {
	for _, word := range strings.FieldsFunc(string(c), func(r rune) bool { return strings.ContainsRune(" !&|()", r) }) {
		switch {
		case constraintOfName("p_"+word+"_amd64.go") == Constraint(word+" && amd64"):
			systems = append(systems, word)
		case constraintOfName("p_"+word+".go") == Constraint(word):
			architectures = append(architectures, word)
		case word != "unix" && word != "cgo" && !slices.Contains(tags, word):
			tags = append(tags, word)
		}
	}
	return systems, architectures, tags
}

// maxTags bounds the tags of one constraint whose every combination is tried.
const maxTags = 8

// builds yields the builds for an architecture that meet c with some of tags.
// Those with all the tags, and those for the host's system, come first.
func (c Constraint) builds(architecture string, tags []string) iter.Seq[Build] {
	systems, _, named := c.words()
	systems = append([]string{build.Default.GOOS, "linux", "windows", "darwin"}, systems...)
	named = slices.DeleteFunc(named, func(tag string) bool { return !slices.Contains(tags, tag) })
	named = named[:min(len(named), maxTags)]
	return func(yield func(Build) bool) {
		for off := range 1 << len(named) {
			on := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
				i := slices.Index(named, tag)
				return i >= 0 && off>>i&1 == 1
			})
			for _, system := range systems {
				for _, cgo := range [...]bool{true, false} {
					if b := (Build{system, architecture, strings.Join(on, ","), cgo}); b.meets(c) && !yield(b) {
						return
					}
				}
			}
		}
	}
}

// vulkanArchitectures are those on which the user's types are checked.
var vulkanArchitectures = []string{"amd64", "arm64"}

// checkedBuilds returns a build that meets c for each architecture that has one.
func (c Constraint) checkedBuilds(tags []string) (builds []Build) {
	for _, architecture := range vulkanArchitectures {
		for b := range c.builds(architecture, tags) {
			builds = append(builds, b)
			break
		}
	}
	return builds
}

// outsideTags by custom mark files that are no part of any build of their package.
var outsideTags = []string{"ignore", "generate", "tools"}

// possible reports whether any build of the package meets c.
func (c Constraint) possible() bool {
	if c == "" {
		return true
	}
	_, architectures, tags := c.words()
	tags = slices.DeleteFunc(tags, func(tag string) bool { return slices.Contains(outsideTags, tag) })
	for _, architecture := range slices.Concat(vulkanArchitectures, architectures) {
		for range c.builds(architecture, tags) {
			return true
		}
	}
	return false
}

// implies reports whether other holds wherever c does.
func (c Constraint) implies(other Constraint) bool {
	return other == "" || !c.And(other.Not()).possible()
}
