package usertypes

// This file compares the type of one field with that of its member.

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/reflect"
)

// value compares t with goType, the types of m and f or of their first elements.
// The Go value may hold data in its first room bytes.
func (c *comparison) value(t *reflect.Type, m member, goType types.Type, f goField, room int) {
	goStruct, isStruct := goType.Underlying().(*types.Struct)
	goArray, isArray := goType.Underlying().(*types.Array)
	if inner, ok := c.unwrap(t, goStruct, f); ok {
		c.keep(inner)
		c.value(t, m, inner.Type(), inner, room)
		return
	}
	switch {
	case t.Kind == reflect.Struct && isStruct:
		c.structure(t, m, goStruct, f)
	case t.Kind == reflect.Array && isArray && goArray.Len() == int64(t.Len):
		before := len(c.faults)
		element, goElement := m, f
		element.path, element.Type, goElement.path = m.path+"[0]", t.Elem, f.path+"[0]"
		c.value(t.Elem, element, goArray.Elem(), goElement, t.Stride)
		if size := c.sizeOf(goArray.Elem()); len(c.faults) == before && (t.Len > 1 || t.Elem.Kind == reflect.Struct || size > t.Stride) {
			c.stride(t, m, size, f)
		}
	case t.Base().Kind == reflect.Struct || !c.hasShape(t, goType, room) || !c.holdsScalars(t, goType, 0) || c.dataSize(goType) > room:
		c.fault(f.Pos(), m.top, "field %s of %s is %s, which does not match %s; %s",
			f.path, c.name.Name(), c.spell(goType), c.describe(m), suggestion(t))
	case c.claim.Strict && t.Kind == reflect.Vector:
		if names := c.components(goType); !names.AreIn("RGBA"[:min(t.Len, 4)]) {
			c.fault(f.Pos(), m.top, "field %s of %s has its components in the order %v, which is not that of %s; reorder them",
				f.path, c.name.Name(), names, c.describe(m))
		}
	}
}

// hasShape reports whether the Go indices of goType count what the shader's do. Bytes
// alone would let [16]float32 pass for four floats in std140, or [3][2] for [2][3].
func (c *comparison) hasShape(t *reflect.Type, goType types.Type, room int) bool {
	elem, count, stride := parts(t)
	switch goType := goType.Underlying().(type) {
	case *types.Array:
		_, nested := goType.Elem().Underlying().(*types.Array)
		switch {
		case elem == nil: // a scalar may be the first of those that fill an array's stride
			return !nested && goType.Len() > 1 && c.sizeOf(goType) == room
		case t.Kind == reflect.Array || nested:
			return goType.Len() == int64(count) && c.hasShape(elem, goType.Elem(), stride)
		}
		return true
	case *types.Struct:
		if t.Kind != reflect.Array {
			return true
		}
		// A field for each element can leave out the last padding, as HLSL does.
		fields := c.heldFields(goType, goField{})
		for i, f := range fields {
			if f.offset != i*stride || !c.hasShape(elem, f.Type(), stride) {
				return false
			}
		}
		return len(fields) == count
	}
	return t.Kind != reflect.Array
}

// heldFields returns the fields of t that are not padding.
func (p *goPackage) heldFields(t *types.Struct, parent goField) []goField {
	return slices.DeleteFunc(p.fields(t, parent), func(f goField) bool { return f.size == 0 || isPadding(f.Name()) })
}

// unwrap returns the one field of a struct that only adds padding to a struct or an array.
func (c *comparison) unwrap(t *reflect.Type, wrapper *types.Struct, f goField) (goField, bool) {
	if wrapper == nil || t.Kind != reflect.Array && t.Kind != reflect.Struct {
		return goField{}, false
	}
	data := c.heldFields(wrapper, f)
	if len(data) != 1 || data[0].own != 0 {
		return goField{}, false
	}
	_, holdsStruct := data[0].Type().Underlying().(*types.Struct)
	return data[0], t.Kind == reflect.Array || holdsStruct && len(t.Members) > 1
}

func (c *comparison) stride(t *reflect.Type, m member, size int, f goField) {
	if size == t.Stride {
		return
	}
	advice := fmt.Sprintf("remove %d bytes from the element's end", size-t.Stride)
	if size < t.Stride && t.Elem.Kind == reflect.Struct {
		advice = fmt.Sprintf("add _ [%d]byte at the element's end", t.Stride-min(size, t.Elem.Size))
	} else if size < t.Stride {
		advice = suggestion(t)
	}
	c.fault(f.Pos(), m.top, "the elements of field %s of %s are %d bytes apart, but those of %s are %d apart; %s",
		f.path, c.name.Name(), size, c.describe(m), t.Stride, advice)
}

// holdsScalars reports whether goType has a number of the right kind wherever t,
// placed at offset, has one. How either side groups them does not matter.
func (c *comparison) holdsScalars(t *reflect.Type, goType types.Type, offset int) bool {
	elem, count, stride := parts(t)
	if elem == nil {
		found := c.scalarAt(goType, offset)
		return found != nil && (found.Kind() == scalarKind(t) ||
			t.Kind == reflect.Bool && (found.Kind() == types.Int32 || found.Kind() == types.Bool && c.claim.GoBools))
	}
	for i := range count {
		if !c.holdsScalars(elem, goType, offset+i*stride) {
			return false
		}
	}
	return true
}

// parts sees a vector, a matrix or an array as count elements. Elem is nil for other types.
func parts(t *reflect.Type) (elem *reflect.Type, count, stride int) {
	switch t.Kind {
	case reflect.Vector:
		return t.Elem, t.Len, t.Elem.Size
	case reflect.Array:
		return t.Elem, t.Len, t.Stride
	case reflect.Matrix:
		count, length := t.Columns, t.Rows
		if t.RowMajor {
			count, length = length, count
		}
		return &reflect.Type{Kind: reflect.Vector, Elem: t.Elem, Len: length, Size: length * t.Elem.Size}, count, t.Stride
	}
	return nil, 0, 0
}

// scalarKind returns the Go type that holds a shader's scalar: its bits, where Go has no such number.
func scalarKind(t *reflect.Type) types.BasicKind {
	name := fmt.Sprint("uint", 8*t.Size)
	if t.Kind == reflect.Int || t.Kind == reflect.Float && t.Size >= 4 {
		name = fmt.Sprint(t.Kind, 8*t.Size)
	}
	if basic := types.Universe.Lookup(name); basic != nil {
		return basic.Type().(*types.Basic).Kind()
	}
	return types.Invalid
}

func suggestion(t *reflect.Type) string {
	if t.Base().Kind == reflect.Struct {
		return "use " + strings.TrimPrefix(t.String(), t.Base().String()) + "T, where T is a struct with the members of " + t.Base().String()
	}
	return "use " + goSpelling(t)
}

func goSpelling(t *reflect.Type) string {
	elem, count, stride := parts(t)
	switch {
	case elem == nil:
		return types.Typ[scalarKind(t)].Name()
	case t.Kind == reflect.Matrix && stride == elem.Size:
		return fmt.Sprintf("[%d]%s", count*elem.Len, goSpelling(t.Elem))
	case stride <= elem.Size:
		return fmt.Sprintf("[%d]%s", count, goSpelling(elem))
	case elem.Kind == reflect.Vector && stride%elem.Elem.Size == 0:
		return fmt.Sprintf("[%d][%d]%s", count, stride/elem.Elem.Size, goSpelling(elem.Elem))
	}
	return fmt.Sprintf("[%d]struct{ V %s; _ [%d]byte }", count, goSpelling(elem), stride-elem.Size)
}
