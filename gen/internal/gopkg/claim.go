package gopkg

// This file reads the //shadergen: marks on the user's types and constants.

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// A Claim is a declaration of the user's that is marked for shadergen.
type Claim struct {
	Type   string // the Go type or constant
	Target string // the block, struct, vertex type or constant that it stands for
	Alias  bool   // Type is an alias, and so takes no methods
	At     token.Position

	Strict      bool // fields pair with members by name alone
	PerInstance bool // a vertex buffer that advances per instance

	// Constraint holds where the declaration is built. It is empty if that is wherever the output is.
	Constraint Constraint
	Builds     []Build // in which to check it
	Unbuilt    error   // why some declaration of it cannot be checked
}

// Resolved reports whether the output of an earlier directive has checked c.
func (p *Package) Resolved(c Claim) bool {
	return slices.ContainsFunc(p.Peers, func(peer Peer) bool { return !peer.Later && peer.resolves(c) })
}

func (p Peer) resolves(c Claim) bool {
	if len(p.Resolves) == 0 { // the first release does not record the target
		return slices.ContainsFunc(p.Checks, func(s Shared) bool { return s.Name == c.Type })
	}
	return slices.Contains(p.Resolves, Shared{c.Type, c.Target})
}

// Unresolved returns the error, which says why, for a mark that this run has not
// resolved. It is nil if another directive has done so, or is sure to look at it.
func (p *Package) Unresolved(c Claim, why string) error {
	if p.moreToCome || slices.ContainsFunc(p.Peers, func(peer Peer) bool { return peer.resolves(c) }) {
		return nil
	}
	if p.unrun != "" {
		why += "\n" + p.unrun + ": note: go generate passes over this directive here; if the mark is meant for it, run it first"
	}
	return fmt.Errorf("%v: error: %s", c.At, why)
}

const (
	layoutMark = "shadergen:layout"
	vertexMark = "shadergen:vertex"
	constMark  = "shadergen:const"
)

// markedSpecs returns the top-level type or constant that each comment stands at.
func markedSpecs(file *ast.File) map[*ast.CommentGroup]ast.Spec {
	owners := map[*ast.CommentGroup]ast.Spec{}
	for _, d := range file.Decls {
		decl, ok := d.(*ast.GenDecl)
		if !ok || decl.Tok != token.TYPE && decl.Tok != token.CONST {
			continue
		}
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				owners[spec.Doc] = spec
			case *ast.ValueSpec:
				owners[spec.Doc], owners[spec.Comment] = spec, spec
			}
			if len(decl.Specs) == 1 {
				owners[decl.Doc] = spec
			}
		}
	}
	return owners
}

func (s *scanner) readClaims(f *goFile, file *ast.File) {
	owners := markedSpecs(file)
	for _, group := range file.Comments {
		marks := false
		for _, c := range group.List {
			if words := markWords(c.Text); words != nil {
				s.readClaim(f, words, owners[group], s.positions.Position(c.Pos()))
				marks = true
			}
		}
		s.warnOfNearMarks(group, owners[group] != nil && !marks)
	}
}

// markWords returns nil for a comment that is no mark. With a space after the
// slashes it may be prose, unless it is exactly a mark.
func markWords(comment string) []string {
	text, _, _ := strings.Cut(strings.TrimPrefix(comment, "//"), "//")
	words := strings.Fields(text)
	if strings.HasPrefix(text, "shadergen:") || len(words) > 0 && isWellFormed(words[0], words[1:]) {
		return words
	}
	return nil
}

func isWellFormed(mark string, args []string) bool {
	switch mark {
	case layoutMark:
		return len(args) == 1 || len(args) == 2 && args[1] == "strict"
	case vertexMark:
		return len(args) == 0 || len(args) == 1 && args[0] == "instance"
	}
	return mark == constMark && len(args) <= 1
}

var markForms = map[string]string{
	layoutMark: "needs one name, that of a block, a struct or a vertex type, and then takes only the word strict",
	vertexMark: "takes only the word instance",
	constMark:  "takes one name, that of a shader's constant",
}

func (s *scanner) readClaim(f *goFile, words []string, owner ast.Spec, at token.Position) {
	mark, args := words[0], words[1:]
	typeSpec, _ := owner.(*ast.TypeSpec)
	constSpec, _ := owner.(*ast.ValueSpec)
	switch {
	case markForms[mark] == "":
		s.errorf(at, "unknown directive //%s; in Go files there are //%s, //%s and //%s", mark, layoutMark, vertexMark, constMark)
	case !isWellFormed(mark, args):
		s.errorf(at, "//%s %s", mark, markForms[mark])
	case mark != constMark && typeSpec == nil:
		s.errorf(at, "//%s must stand just above a top-level type declaration", mark)
	case mark == constMark && (constSpec == nil || len(constSpec.Names) != 1 || constSpec.Names[0].Name == "_"):
		s.errorf(at, "//%s must stand just above one top-level constant, or at the end of its line", mark)
	case isTest(f.path):
		s.errorf(at, "//%s cannot mark a declaration in a test file, which generated code cannot see", mark)
	case mark == constMark:
		name := constSpec.Names[0].Name
		addClaim(&s.Constants, Claim{Type: name, Target: append(args, name)[0], At: at})
	case mark == vertexMark:
		addClaim(&s.Vertices, Claim{Type: typeSpec.Name.Name, PerInstance: len(args) == 1, At: at})
	default:
		addClaim(&s.Claims, Claim{Type: typeSpec.Name.Name, Target: args[0], Alias: typeSpec.Assign.IsValid(), Strict: len(args) == 2, At: at})
	}
}

// addClaim merges a mark that is repeated, as in the files for two systems.
func addClaim(list *[]Claim, c Claim) {
	if i := slices.IndexFunc(*list, func(other Claim) bool { return other.Type == c.Type && other.Target == c.Target }); i >= 0 {
		(*list)[i].Strict = (*list)[i].Strict || c.Strict
	} else {
		*list = append(*list, c)
	}
}

// placeClaim finds where c is built. A mark holds for every declaration of its name.
func (s *scanner) placeClaim(c *Claim) {
	declarations := s.declarations[c.Type]
	anywhere := declarations[0]
	for i, constraint := range declarations {
		if i > 0 {
			anywhere = anywhere.or(constraint)
		}
		both := s.constraint.And(constraint)
		builds := both.checkedBuilds(s.Tags)
		if _, _, tags := both.words(); len(builds) == 0 && len(both.checkedBuilds(tags)) > 0 {
			c.Unbuilt = fmt.Errorf("%v: error: a declaration of %s is only built under '%s'; give shadergen -tags %s to have it checked",
				c.At, c.Type, constraint, strings.Join(tags, ","))
		}
		c.Builds = append(c.Builds, builds...)
	}
	if len(c.Builds) == 0 && c.Unbuilt == nil {
		c.Unbuilt = fmt.Errorf("%v: error: %s is marked, but no file that is built for amd64 or arm64 declares it", c.At, c.Type)
	}
	if !s.constraint.implies(anywhere) {
		c.Constraint = anywhere
	}
}

// VertexClaims returns the structs that are marked //shadergen:vertex in the package in dir.
func VertexClaims(dir string, tags []string) ([]Claim, error) {
	files, err := readFolder(dir)
	s := newScanner(Options{Output: dir + "/_.go", Tags: tags})
	s.read(slices.DeleteFunc(files, func(f *goFile) bool { return f.generated }))
	return s.Vertices, errors.Join(append(s.errs, err)...)
}
