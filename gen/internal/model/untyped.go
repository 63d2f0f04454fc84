package model

// This file declares the structs that HLSL reads from memory without a type: by Load<T> from
// a byte-address buffer, or through a device address. They take their names last, so
// that a struct which a block holds too, in another layout, keeps its name there.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/reflect"
)

// An access is how a struct is reached, if not through a block. It is the suffix of its name after a clash.
type access string

const (
	byLoad    access = "Stored"
	byPointer access = "Pointee"
)

func (a access) summary() string {
	switch a {
	case byLoad:
		return "\nIt has the layout of Load<T> and Store<T> in a byte-address buffer."
	case byPointer:
		return "\nIt has the layout that the shader reads through a device address."
	}
	return ""
}

func (b *builder) addUntyped(s *Shader) {
	for _, t := range s.Module.Pointees {
		b.pointeeStruct(s, t)
	}
	known := storedTypes{}
	for _, stored := range s.Facts.Stored {
		b.structType(site{Shader: s, packing: toScalars, name: string(byLoad), access: byLoad}, known.structOf(s, stored), stored.Size)
	}
}

// pointeeStruct ends the struct as sizeof does, by which shaders step from one to the next.
// It leaves the fields for later, since they may lead back to the struct at hand.
func (b *builder) pointeeStruct(s *Shader, t *reflect.Type) *Type {
	at := site{Shader: s, packing: toScalars, name: string(byPointer), access: byPointer}
	d := b.declareStruct(at, t, plainStruct, b.measure(t, at.packing).size())
	b.unfilled = append(b.unfilled, d)
	return d.Type
}

// pointeeType returns the Go type of the T in a block for vk::BufferPointer<T>, or nil to keep the block.
func (b *builder) pointeeType(s *Shader, block *reflect.Type) *Type {
	switch t := block.Pointee(); {
	case t == nil || t.Kind == reflect.Array || t.Kind == reflect.Pointer:
		return nil
	case t.Kind == reflect.Struct:
		return b.pointeeStruct(s, t)
	default:
		value, _ := b.goType(site{Shader: s, boolean: s.structFacts(block).members[0].Boolean}, t, t.Size) // the block reports a fault
		return value
	}
}

type storedKey struct {
	compiler.Position
	name string
}

// storedTypes describes stored structs as a module would, each once.
type storedTypes map[storedKey]*reflect.Type

func (known storedTypes) structOf(s *Shader, stored *compiler.StoredStruct) *reflect.Type {
	key := storedKey{stored.Position, stored.Name}
	if t := known[key]; t != nil {
		return t
	}
	t, facts := &reflect.Type{Kind: reflect.Struct, Name: stored.Name, Layout: reflect.Scalar}, structFacts{Declaration: &stored.Declaration}
	for i, m := range stored.Layout {
		source := &stored.Members[i]
		member := reflect.Member{Name: source.Name, Offset: m.Offset, Type: known.memberOf(s, m, source)}
		t.Members, facts.members = append(t.Members, member), append(facts.members, source)
		t.Size = m.Offset + member.Type.Size
	}
	known[key], s.members[t] = t, facts
	return t
}

func (known storedTypes) memberOf(s *Shader, m compiler.StoredMember, source *compiler.Declaration) *reflect.Type {
	t := &reflect.Type{Kind: reflect.Kind(m.Scalar), Width: m.Width, Size: m.Width / 8}
	stride := t.Size * m.Columns * m.Rows
	switch {
	case m.Struct != nil:
		t, stride = known.structOf(s, m.Struct), m.Struct.Size
	case m.Scalar == "address":
		t = &reflect.Type{Kind: reflect.Pointer, Size: t.Size, Elem: s.pointedTo(source.Struct)}
	case m.Columns > 1 && m.RowMajor:
		t = &reflect.Type{Kind: reflect.Matrix, Elem: t, Columns: m.Columns, Rows: m.Rows, Size: stride, Stride: stride / m.Rows, RowMajor: true}
	case m.Columns > 1:
		t = &reflect.Type{Kind: reflect.Matrix, Elem: t, Columns: m.Columns, Rows: m.Rows, Size: stride, Stride: stride / m.Columns}
	case m.Rows > 1:
		t = &reflect.Type{Kind: reflect.Vector, Elem: t, Len: m.Rows, Size: stride}
	}
	for _, n := range slices.Backward(m.Lengths) {
		t = &reflect.Type{Kind: reflect.Array, Elem: t, Len: n, Stride: stride, Size: n * stride}
		stride = t.Size
	}
	return t
}

// pointedTo returns the block of that name for a pointer to a struct, or nil unless just one suits.
func (s *Shader) pointedTo(block string) (found *reflect.Type) {
	if len(s.structs[block]) == 0 || len(s.structs[block][0].Members) != 1 {
		return nil
	}
	for _, t := range s.Module.Pointees {
		switch {
		case t.Name != s.structs[block][0].Members[0].Struct:
		case found != nil:
			return nil
		default:
			found = &reflect.Type{Kind: reflect.Struct, Name: block, Size: t.Size, Members: []reflect.Member{{Type: t}}}
		}
	}
	return found
}

func (b *builder) nameUntyped(taken scope) {
	var requests []request
	for _, d := range b.Decls {
		if d.access != "" && !d.Borrowed {
			suffixed := d.wanted + string(d.access)
			requests = append(requests, request{name: &d.Name, candidates: []string{d.wanted, suffixed, exported(d.shader.Stem) + suffixed}})
		}
	}
	taken.assign(requests)
}
