package usertypes

// This file describes the user's vertex structs and math types, which have no
// counterpart in a shader until the model gives them one.

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	shader "github.com/go-shadergen/shadergen/reflect"
)

// Scalars describes a type that is numbers of one kind with no gap. Count is 0 for any other.
type Scalars struct {
	Kind         shader.Kind
	Width, Count int
}

// A Value is a Go type or field that is meant to hold a vector or a matrix.
type Value struct {
	Scalars
	Name    string // of the type or field
	Spelled string // its type, for messages
	Pos     string
	Guards  []Field

	Components Components
}

// Components are the names of a struct's fields. Another type has none.
type Components []string

func (c Components) String() string { return strings.Join(c, ", ") }

// AreIn reports whether the names suit an order of channels, such as "BGRA". X, Y, Z and W
// stand for R, G, B and A. Names that are not those of a vector's components suit any order.
func (c Components) AreIn(order string) bool {
	names := strings.ToUpper(strings.Join(c, ""))
	if len(c) != len(order) || len(names) != len(order) || strings.Trim(names, "XYZW") != "" && strings.Trim(names, "RGBA") != "" {
		return true
	}
	return strings.NewReplacer("X", "R", "Y", "G", "Z", "B", "W", "A").Replace(names) == order
}

func (p *goPackage) components(t types.Type) (names Components) {
	if s, ok := t.Underlying().(*types.Struct); ok {
		for _, f := range p.heldFields(s, goField{}) {
			names = append(names, f.Name())
		}
	}
	return names
}

// A Vertex is a struct that is marked //shadergen:vertex.
type Vertex struct {
	Size       int
	Attributes []Attribute
	// Outline is the struct's own fields, if the generated code can spell an identical struct.
	Outline []OutlineField
}

// An Attribute is a field of a Vertex, or of a struct embedded in it.
type Attribute struct {
	Value
	Offset int
	Tag    string // the value of the key shadergen
	Hidden bool   // the generated code cannot name it
}

// An OutlineField is a field's name and its whole tag.
type OutlineField struct{ Name, Tag string }

// A Math is a type for vectors or matrices.
type Math struct {
	Value
	Size       int
	Underlying string // if predeclared names alone spell it
	Indexable  bool   // it is an array of its scalars
}

func (p *goPackage) namedType(name string) (*types.TypeName, bool) {
	found, ok := p.types.Scope().Lookup(name).(*types.TypeName)
	if !ok || p.foreign && !found.Exported() {
		return nil, false
	}
	generic, ok := found.Type().(interface{ TypeParams() *types.TypeParamList })
	named, isNamed := found.Type().(*types.Named)
	return found, !ok || generic.TypeParams().Len() == 0 || isNamed && named.TypeArgs().Len() > 0
}

// Vertex describes a marked struct, as the first of its builds has it. The guards hold the others to that.
func (p *Package) Vertex(mark gopkg.Claim) (Vertex, error) {
	pkg := p.builds[mark.Builds[0]]
	name, ok := pkg.namedType(mark.Type)
	var t *types.Struct
	if ok {
		t, _ = name.Type().Underlying().(*types.Struct)
	}
	if t == nil || t.NumFields() == 0 {
		return Vertex{}, fmt.Errorf("%v: error: %s must be a struct with fields and without type parameters, and exported if another package uses it", mark.At, mark.Type)
	}
	for f := range t.Fields() {
		if reason := unfit(f.Type()); reason != "" {
			return Vertex{}, fmt.Errorf("%s: error: field %s of %s %s", pkg.position(f.Pos()), f.Name(), mark.Type, reason)
		}
	}
	return Vertex{Size: pkg.sizeOf(t), Attributes: pkg.attributes(t, goField{}, nil), Outline: pkg.outline(t)}, nil
}

// attributes gives an embedded struct's fields in its place, unless it has a tag.
func (p *goPackage) attributes(t *types.Struct, parent goField, around []Field) (all []Attribute) {
	for i, f := range p.fields(t, parent) {
		tag, guards := reflect.StructTag(t.Tag(i)).Get("shadergen"), around[:len(around):len(around)]
		if !f.hidden {
			guards = append(guards, f.guarded())
		}
		switch inner, isStruct := f.Type().Underlying().(*types.Struct); {
		case f.size == 0 || f.Name() == "_" || tag == "-":
		case f.Embedded() && isStruct && tag == "":
			all = append(all, p.attributes(inner, f, guards)...)
		default:
			value := Value{p.scalars(f.Type()), f.Name(), p.spell(f.Type()), p.position(f.Pos()), append(guards, p.innerGuards(f.Type(), f)...), p.components(f.Type())}
			all = append(all, Attribute{value, f.offset, tag, f.hidden})
		}
	}
	return all
}

func (p *goPackage) outline(t *types.Struct) (fields []OutlineField) {
	for i, f := range p.fields(t, goField{}) {
		if f.Embedded() || !f.Exported() && (p.foreign || f.Pkg() != p.types) {
			return nil
		}
		fields = append(fields, OutlineField{f.Name(), t.Tag(i)})
	}
	return fields
}

// innerGuards returns the fields inside t, which is the type of parent.
func (p *goPackage) innerGuards(t types.Type, parent goField) (guards []Field) {
	if s, ok := t.Underlying().(*types.Struct); ok {
		for _, f := range p.fields(s, parent) {
			if !f.hidden {
				guards = append(append(guards, f.guarded()), p.innerGuards(f.Type(), f)...)
			}
		}
	}
	return guards
}

func (p *goPackage) scalars(t types.Type) Scalars {
	if unfit(t) != "" {
		return Scalars{}
	}
	first := p.scalarAt(t, 0)
	if first == nil || first.Info()&(types.IsInteger|types.IsFloat) == 0 {
		return Scalars{}
	}
	size := p.sizeOf(first)
	s := Scalars{Kind: shader.Int, Width: 8 * size, Count: p.sizeOf(t) / size}
	if first.Info()&types.IsFloat != 0 {
		s.Kind = shader.Float
	} else if first.Info()&types.IsUnsigned != 0 {
		s.Kind = shader.Uint
	}
	for i := range s.Count {
		if found := p.scalarAt(t, i*size); found == nil || found.Kind() != first.Kind() {
			return Scalars{}
		}
	}
	return s
}

// Math describes a named type, and reports whether the package has it.
func (p *Package) Math(build gopkg.Build, name string) (Math, bool) {
	pkg := p.builds[build]
	found, ok := pkg.namedType(name)
	if !ok {
		return Math{}, false
	}
	t := found.Type()
	m := Math{Value: Value{Scalars: pkg.scalars(t), Name: name, Spelled: pkg.spell(t.Underlying()), Pos: pkg.position(found.Pos())}}
	if m.Count == 0 {
		return m, true
	}
	m.Size, m.Underlying, m.Guards = pkg.sizeOf(t), predeclaredSpelling(t), pkg.innerGuards(t, goField{})
	m.Indexable = strings.Count(m.Underlying, "[") == 1
	m.Components = pkg.components(t)
	return m, true
}
