package model

import (
	"path"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen/internal/annotation"
	"github.com/go-shadergen/shadergen/reflect"
)

// A Shader is one module, with what its source adds to it.
type Shader struct {
	File   string // slash-separated, as the user named it
	Base   string // the file's name without folder, stage and language
	Stem   string // Base, or what sets it apart from another shader of that name
	Embed  string // the module's path from the Go file
	Module *reflect.Module
	Facts  *compiler.Facts // nil for a precompiled module

	APIVersion uint32 // of the target

	Header bool // it is an include, which gives types and sets but no pipeline
	Varies bool // it is one of several compilations of its source, on some axes

	Var string // the Go variable that embeds the module

	structs    map[string][]*compiler.Declaration
	variables  map[variableKey]*compiler.Declaration
	members    map[*reflect.Type]structFacts
	comments   map[commentKey]*comment
	digests    map[*reflect.Type]string
	digested   int // bytes
	madeNames  map[*reflect.Type]string
	fields     int // in its Go types so far
	constants  []*Constant
	typedEnums map[string]*compiler.Enum
	faults     []compiler.Note // in its annotations
}

type variableKey struct{ name, block string }

// A commentKey leaves out the source line, which may be very long.
type commentKey struct {
	compiler.Position
	text string
}

func keyOfComment(c compiler.Comment) commentKey { return commentKey{c.Position, c.Text} }

// A comment is a parsed line of comment.
type comment struct {
	prose       string
	annotations []annotation.Annotation
	used        []annotation.Kind // each once
}

// structFacts holds a declaration for a struct and for each of its members.
// They are empty where the source is not known.
type structFacts struct {
	*compiler.Declaration
	members []*compiler.Declaration
}

var unknown = &compiler.Declaration{}

func (s *Shader) isHLSL() bool { return s.Module.Language == spirv.SourceLanguageHLSL }

// prepare does all the work that needs no other shader.
func (s *Shader) prepare() {
	s.readFacts()
	s.readConstants()
	s.readTypedEnums()
	s.digests, s.madeNames = map[*reflect.Type]string{}, map[*reflect.Type]string{}
	for _, t := range s.Module.Structs {
		s.layoutDigest(t)
	}
}

func (s *Shader) readFacts() {
	s.members = map[*reflect.Type]structFacts{}
	if s.Facts == nil {
		s.Facts = &compiler.Facts{}
	}
	s.structs = map[string][]*compiler.Declaration{}
	for i := range s.Facts.Structs {
		d := &s.Facts.Structs[i]
		s.structs[d.Name] = append(s.structs[d.Name], d)
	}
	s.variables = map[variableKey]*compiler.Declaration{}
	for i := range s.Facts.Variables {
		d := &s.Facts.Variables[i]
		s.variables[keyOfVariable(d.Name, d.Struct)] = d
	}
	s.comments = map[commentKey]*comment{}
	for _, c := range s.Facts.Comments {
		prose, annotations, err := annotation.Parse(c.Text)
		if err != nil {
			s.faults = append(s.faults, place{s.File, c.Position, c.LineText}.note(err.Error()))
		}
		s.comments[keyOfComment(c)] = &comment{prose: prose, annotations: annotations}
	}
}

func keyOfVariable(name, block string) variableKey {
	if name != "" {
		return variableKey{name: name}
	}
	return variableKey{block: block}
}

// variable returns the declaration of a global, which is never nil.
func (s *Shader) variable(name, block string) *compiler.Declaration {
	if d := s.variables[keyOfVariable(name, block)]; d != nil {
		return d
	}
	return unknown
}

// input is variable for a stage's input or output. HLSL makes one of each member
// of a parameter, and names it by its path.
func (s *Shader) input(name string) *compiler.Declaration {
	variable, member := s.variable(name, ""), lastStep(name)
	if member == name {
		return variable
	}
	var found []*compiler.Declaration
	for i := range s.Facts.Structs {
		if m := memberNamed(&s.Facts.Structs[i], member); m != unknown {
			if m.Position == variable.Position {
				return m
			}
			found = append(found, m)
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	return variable
}

func memberNamed(d *compiler.Declaration, name string) *compiler.Declaration {
	for i := range d.Members {
		if d.Members[i].Name == name {
			return &d.Members[i]
		}
	}
	return unknown
}

// structFacts finds the source of a struct. Blocks of different kinds may share a name.
func (s *Shader) structFacts(t *reflect.Type) structFacts {
	facts, ok := s.members[t]
	if ok {
		return facts
	}
	facts = structFacts{unknown, slices.Repeat([]*compiler.Declaration{unknown}, len(t.Members))}
	for _, d := range s.structs[t.Name] {
		if hasMembersOf(d, t) {
			facts.Declaration = d
			for i := range d.Members {
				facts.members[i] = &d.Members[i]
			}
			break
		}
	}
	s.members[t] = facts
	return facts
}

func hasMembersOf(d *compiler.Declaration, t *reflect.Type) bool {
	return slices.EqualFunc(d.Members, t.Members, func(a compiler.Declaration, b reflect.Member) bool { return a.Name == b.Name })
}

func (s *Shader) place(d *compiler.Declaration) place { return place{s.File, d.Position, d.LineText} }

// origin returns the file that holds a declaration, without its folder, which
// would differ between machines.
func (s *Shader) origin(d *compiler.Declaration) string {
	if d.Position.IsValid() {
		return path.Base(d.Position.File)
	}
	return path.Base(s.File)
}

// prose returns the comments of declarations, without their annotations.
func (s *Shader) prose(decls ...*compiler.Declaration) []string {
	var lines []string
	seen := map[commentKey]bool{}
	for _, d := range decls {
		for _, c := range d.Comments {
			parsed := s.comments[keyOfComment(c)]
			if !seen[keyOfComment(c)] && (parsed.prose != "" || len(lines) > 0 && len(parsed.annotations) == 0) {
				lines = append(lines, parsed.prose)
			}
			seen[keyOfComment(c)] = true
		}
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// annotation returns the annotation of a kind on one of the declarations, and
// notes that it has been understood. Its Kind is empty if there is none.
func (s *Shader) annotation(kind annotation.Kind, decls ...*compiler.Declaration) (found annotation.Annotation, at place) {
	for _, d := range decls {
		for _, c := range d.Comments {
			parsed := s.comments[keyOfComment(c)]
			for _, a := range parsed.annotations {
				if a.Kind != kind {
					continue
				}
				found, at = a, place{s.File, c.Position, c.LineText}
				if !slices.Contains(parsed.used, kind) {
					parsed.used = append(parsed.used, kind)
				}
			}
		}
	}
	return found, at
}

// goName returns the Go name that a declaration asks for, or else name in Go style.
func (s *Shader) goName(d *compiler.Declaration, name string) string {
	if a, _ := s.annotation(annotation.Name, d); a.Name != "" {
		return a.Name
	}
	if d != unknown && strings.Contains(name, "<") {
		return instanceName(name)
	}
	return exported(name)
}
