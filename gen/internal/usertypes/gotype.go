package usertypes

import (
	"fmt"
	"go/types"
	"strings"
)

// goField is a field of a struct, or of a struct embedded in it.
type goField struct {
	*types.Var
	path   string // from the outermost struct
	offset int    // from the start of the outermost struct
	own    int    // from the start of the struct that declares it
	size   int
	hidden bool // the package cannot name it
}

func (p *goPackage) sizeOf(t types.Type) int { return int(p.sizes.Sizeof(t)) }

// fields returns the fields of t, which is the type of parent or of its first element.
func (p *goPackage) fields(t *types.Struct, parent goField) []goField {
	var vars []*types.Var
	for v := range t.Fields() {
		vars = append(vars, v)
	}
	fields := make([]goField, len(vars))
	for i, offset := range p.sizes.Offsetsof(vars) {
		v := vars[i]
		fields[i] = goField{
			Var: v, path: strings.TrimPrefix(parent.path+"."+v.Name(), "."),
			offset: parent.offset + int(offset), own: int(offset), size: p.sizeOf(v.Type()),
			hidden: parent.hidden || v.Name() == "_" || !v.Exported() && (p.foreign || v.Pkg() != p.types),
		}
	}
	return fields
}

// guarded describes f for the guards.
func (f goField) guarded() Field {
	field := Field{Path: f.path, Offset: f.own, Size: f.size, Type: predeclaredSpelling(f.Type())}
	if array, ok := f.Type().Underlying().(*types.Array); ok && field.Type == "" {
		field.Len = int(array.Len())
	}
	return field
}

// isPadding reports whether a field's or a member's name says that it holds nothing.
func isPadding(name string) bool {
	switch strings.ToLower(strings.Trim(strings.TrimRight(name, "0123456789"), "_")) {
	case "", "pad", "padding", "unused", "reserved":
		return name != ""
	}
	return false
}

// scalarAt returns the number that starts at an offset in t, or nil.
func (p *goPackage) scalarAt(t types.Type, offset int) *types.Basic {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if offset == 0 {
			return t
		}
	case *types.Array:
		if size := p.sizeOf(t.Elem()); size > 0 && int64(offset/size) < t.Len() {
			return p.scalarAt(t.Elem(), offset%size)
		}
	case *types.Struct:
		for _, f := range p.fields(t, goField{}) {
			if f.Name() != "_" && f.offset <= offset && offset < f.offset+f.size {
				return p.scalarAt(f.Type(), offset-f.offset)
			}
		}
	}
	return nil
}

// dataSize returns the size of t without the padding fields that end it.
func (p *goPackage) dataSize(t types.Type) int {
	s, ok := t.Underlying().(*types.Struct)
	if !ok {
		return p.sizeOf(t)
	}
	size := 0
	for _, f := range p.fields(s, goField{}) {
		if !isPadding(f.Name()) && f.size > 0 {
			size = f.offset + p.dataSize(f.Type())
		}
	}
	return size
}

// unfit says why t cannot be copied to the GPU, or returns "".
func unfit(t types.Type) string {
	switch t := t.Underlying().(type) {
	case *types.Array:
		if t.Len() < 0 {
			return "has a length that does not compile"
		}
		return unfit(t.Elem())
	case *types.Struct:
		for f := range t.Fields() {
			if reason := unfit(f.Type()); reason != "" {
				return reason
			}
		}
		return ""
	case *types.Basic:
		switch t.Kind() {
		case types.Invalid:
			return "has a type that does not compile or that comes from C; spell it with Go's own types"
		case types.Int, types.Uint, types.Uintptr:
			return fmt.Sprintf("holds %v, whose size depends on the platform; use a sized type such as int32 or uint64", t)
		case types.String, types.UnsafePointer:
		default:
			return ""
		}
	case *types.Slice:
		return "holds a slice, which is a pointer that the GPU cannot follow; use an array, and leave a runtime array out of the struct"
	}
	return "holds a pointer, which the GPU cannot follow; store the value itself, or a uint64 for a buffer reference"
}

// predeclaredSpelling returns t's underlying type if it names only predeclared types.
func predeclaredSpelling(t types.Type) string {
	for inner := t.Underlying(); ; {
		switch u := inner.(type) {
		case *types.Basic:
			return t.Underlying().String()
		case *types.Array:
			inner = u.Elem()
		default:
			return ""
		}
	}
}

func (p *goPackage) spell(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == p.types {
			return ""
		}
		return other.Name()
	})
}
