package model

// This file makes a Go type of each enumeration, and a constant of each enumerator.

import (
	"fmt"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/annotation"
	"github.com/go-shadergen/shadergen/reflect"
)

// readTypedEnums finds those whose members are to have their Go type. That is asked for, since
// a program that assigns a plain integer to such a member would no longer compile.
func (s *Shader) readTypedEnums() {
	s.typedEnums = map[string]*compiler.Enum{}
	for i := range s.Facts.Enums {
		e := &s.Facts.Enums[i]
		if a, _ := s.annotation(annotation.Typed, &e.Declaration); a.Kind != "" && s.enumName(e) != "" {
			s.typedEnums[e.Name] = e
		}
	}
}

// memberScalar returns the Go type of a member's scalars.
func (b *builder) memberScalar(at site, t *reflect.Type) *Type {
	if at.enum != nil && at.enum.Width == t.Width {
		return b.enumDecl(at.Shader, at.enum).Type
	}
	return scalarType(t, at.boolean)
}

func (b *builder) addEnums(s *Shader) {
	for i := range s.Facts.Enums {
		e := &s.Facts.Enums[i]
		d, stem := b.enumDecl(s, e), exported(s.Stem)
		for _, v := range e.Values {
			wanted := s.enumeratorName(e, &v)
			c := &Constant{
				Key: digest("enumerator", s.enumKey(e), wanted), Value: v.Value, Enum: d, Doc: s.prose(&v.Declaration),
				Summary:    fmt.Sprintf("is %s in %s.", strings.TrimPrefix(e.Name+"::"+v.Name, "::"), s.origin(&v.Declaration)),
				candidates: []string{wanted, stem + wanted}, at: s.place(&v.Declaration), yields: true,
			}
			if wanted != "" && !b.constants[c.Key] {
				b.constants[c.Key], b.Constants = true, append(b.Constants, c)
			}
		}
	}
}

// enumDecl returns nil for an enumeration without a name, whose constants stay untyped.
func (b *builder) enumDecl(s *Shader, e *compiler.Enum) *Decl {
	wanted := s.enumName(e)
	if wanted == "" {
		return nil
	}
	scalar := basic(fmt.Sprint("uint", e.Width), e.Width/8)
	if e.Signed {
		scalar.Name = scalar.Name[1:]
	}
	d, _ := b.declare(&Decl{
		Kind: Enum, Key: s.enumKey(e), Grid: Grid{Scalar: scalar}, Doc: s.prose(&e.Declaration),
		Summary: "is the enumeration declared in " + s.origin(&e.Declaration) + ".",
		wanted:  wanted, shader: s, at: s.place(&e.Declaration),
	}, scalar.Size)
	d.Type.Align = scalar.Align
	return d
}

func (s *Shader) enumName(e *compiler.Enum) string {
	return s.goName(&e.Declaration, unshouted(e.Name))
}

func (s *Shader) enumKey(e *compiler.Enum) string {
	parts := []any{"enum", s.enumName(e), e.Signed, e.Width}
	for _, v := range e.Values {
		parts = append(parts, s.enumeratorName(e, &v), v.Value)
	}
	return digest(parts...)
}

// enumeratorName begins with the enumeration's, once: Mode::Flat and MODE_FLAT both give ModeFlat.
func (s *Shader) enumeratorName(e *compiler.Enum, v *compiler.Constant) string {
	if a, _ := s.annotation(annotation.Name, &v.Declaration); a.Name != "" {
		return a.Name
	}
	prefix, name := s.enumName(e), exported(unshouted(v.Name))
	if strings.HasPrefix(name, prefix) && name != prefix {
		return name
	}
	return prefix + name
}

// nameEnums comes after all other names, so that an enumeration renames nothing.
func (b *builder) nameEnums(taken scope) {
	var types, values []request
	for _, d := range b.Decls {
		if d.Kind == Enum && !d.Borrowed {
			types = append(types, request{name: &d.Name, candidates: []string{d.wanted, exported(d.shader.Stem) + d.wanted}})
		}
	}
	for _, c := range b.Constants {
		if c.yields && !c.Borrowed {
			values = append(values, request{name: &c.Name, candidates: c.candidates})
		}
	}
	taken.assign(types)
	taken.assign(values)
}
