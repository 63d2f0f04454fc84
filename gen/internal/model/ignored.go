package model

// This file reports the annotations that have no effect.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/annotation"
	"github.com/go-shadergen/shadergen/reflect"
)

// A misplaced is an annotation that one shader has no use for, and another of its file may.
type misplaced struct {
	compiler.Comment
	kind    annotation.Kind
	subject string // what it belongs on
}

type annotationKey struct {
	compiler.Position
	kind annotation.Kind
}

const placeAdvice = "shadergen:%s must stand just above %s, or at the end of its line"

func (b *builder) checkAnnotations() {
	var doubtful []misplaced
	used := map[annotationKey]bool{}
	for _, s := range b.Shaders {
		doubtful = append(doubtful, b.checkAnnotationsOf(s, used)...)
	}
	sources := map[string]*structSource{}
	for _, m := range doubtful {
		if used[annotationKey{m.Position, m.kind}] {
			continue
		}
		if sources[m.Position.File] == nil {
			text := b.ReadSource(m.Position.File)
			sources[m.Position.File] = &structSource{strings.Split(text, "\n"), annotation.StructLines(text)}
		}
		if sources[m.Position.File].isOutsideStructs(m.Comment) {
			b.warnf(placeOf(m.Comment), "this has no effect: "+placeAdvice, m.kind, m.subject)
		}
	}
}

// A structSource knows where the structs of a file are. The facts lack those that a shader never uses.
type structSource struct {
	lines    []string
	inStruct map[int]bool
}

// isOutsideStructs is false if #line has moved the comment.
func (s *structSource) isOutsideStructs(c compiler.Comment) bool {
	line := c.Position.Line
	return line >= 1 && line <= len(s.lines) && strings.Contains(s.lines[line-1], c.Text) && !s.inStruct[line]
}

func placeOf(c compiler.Comment) place { return place{c.Position.File, c.Position, c.LineText} }

// checkAnnotationsOf reports those that are surely in the wrong place, adds to used, and returns the rest.
func (b *builder) checkAnnotationsOf(s *Shader, used map[annotationKey]bool) (doubtful []misplaced) {
	var attached map[compiler.Position]bool
	for _, c := range s.Facts.Comments {
		parsed := s.comments[keyOfComment(c)]
		if kind := annotation.Hidden(parsed.prose); kind != "" {
			b.warnf(placeOf(c), "shadergen:%s is taken for prose; put a space before it and nothing but its argument after it, or else put it in quotes", kind)
		}
		if attached == nil && len(parsed.annotations) > 0 {
			attached = b.checkDeclarations(s)
		}
		for _, a := range parsed.annotations {
			switch subject := subjectOf(a.Kind); {
			case slices.Contains(parsed.used, a.Kind), a.Kind == annotation.Name && attached[c.Position]:
				used[annotationKey{c.Position, a.Kind}] = true
			case a.Kind == annotation.Name:
				doubtful = append(doubtful, misplaced{c, a.Kind, subject})
			case a.Kind != annotation.Format && a.Kind != annotation.Instance, !s.isHLSL() && !s.Header:
				b.errorf(placeOf(c), placeAdvice, a.Kind, subject)
			case !s.Header && s.Module.EntryPoints[0].Stage == reflect.Vertex:
				doubtful = append(doubtful, misplaced{c, a.Kind, subject})
			}
		}
	}
	return doubtful
}

func subjectOf(kind annotation.Kind) string {
	switch {
	case kind == annotation.Dynamic:
		return "a uniform or storage buffer"
	case kind == annotation.Count:
		return "an unbounded array of descriptors"
	case kind == annotation.Typed:
		return "an enumeration"
	case kind == annotation.Name:
		return "a block, a struct, a member, a resource, an input, an output or a constant that is one number"
	case kind.IsForResources():
		return "a resource that has a binding"
	}
	return "an input of a vertex shader"
}

// checkDeclarations warns of an annotation that a later one overrides, and returns the places of all comments that have a declaration.
func (b *builder) checkDeclarations(s *Shader) map[compiler.Position]bool {
	attached := map[compiler.Position]bool{}
	eachDeclaration(s.Facts, func(d *compiler.Declaration) {
		earlier := map[annotation.Kind]statement{}
		for _, c := range d.Comments {
			attached[c.Position] = true
			for _, a := range s.comments[keyOfComment(c)].annotations {
				if first, ok := earlier[a.Kind]; ok && first.Annotation != a {
					message := fmt.Sprintf("this has no effect, as another shadergen:%s follows; keep one", a.Kind)
					b.report(compiler.SeverityWarning, first.at.note(message), placeOf(c).note("here is the other"))
				}
				earlier[a.Kind] = statement{a, placeOf(c)}
			}
		}
	})
	return attached
}

func eachDeclaration(facts *compiler.Facts, visit func(*compiler.Declaration)) {
	var walk func(d *compiler.Declaration)
	walk = func(d *compiler.Declaration) {
		visit(d)
		for i := range d.Members {
			walk(&d.Members[i])
		}
		for i := range d.BitFields {
			visit(&d.BitFields[i].Declaration)
		}
	}
	for _, d := range slices.Concat(facts.Variables, facts.Structs) {
		walk(&d)
	}
	constants := facts.Constants
	for _, e := range facts.Enums {
		constants = append(slices.Clip(constants), e.Values...)
		visit(&e.Declaration)
	}
	for _, c := range constants {
		visit(&c.Declaration)
	}
}
