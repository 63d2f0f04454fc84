package model

// This file puts the user's types in the place of plain vectors and matrices.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
	"github.com/go-shadergen/shadergen/reflect"
)

// A MathShape is a vector, which has one column, or a matrix.
type MathShape struct {
	Kind                 reflect.Kind
	Width, Columns, Rows int
}

// A MathType is a type of the user's that has been checked for a shape.
type MathType struct {
	usertypes.Math
	Package usertypes.Location // its Path is empty for the package of the output
}

var mathScalars = []struct {
	kind       reflect.Kind
	width      int
	glsl, hlsl string
}{
	{reflect.Float, 32, "", "float"}, {reflect.Float, 64, "d", "double"}, {reflect.Int, 32, "i", "int"}, {reflect.Uint, 32, "u", "uint"},
	{reflect.Int, 64, "i64", "int64_t"}, {reflect.Uint, 64, "u64", "uint64_t"}, {reflect.Int, 16, "i16", "int16_t"},
	{reflect.Uint, 16, "u16", "uint16_t"}, {reflect.Int, 8, "i8", "int8_t"}, {reflect.Uint, 8, "u8", "uint8_t"},
}

// MathShapeNamed reads the name of a vector or a matrix in GLSL or HLSL.
func MathShapeNamed(name string) (MathShape, bool) {
	for _, s := range mathScalars {
		for rows := 2; rows <= 4; rows++ {
			for columns := 1; columns <= 4; columns++ {
				names := []string{fmt.Sprintf("%smat%dx%d", s.glsl, columns, rows), fmt.Sprintf("%s%dx%d", s.hlsl, rows, columns)}
				switch columns {
				case 1:
					names = []string{fmt.Sprint(s.glsl, "vec", rows), fmt.Sprint(s.hlsl, rows)}
				case rows:
					names = append(names, fmt.Sprint(s.glsl, "mat", rows))
				}
				if slices.Contains(names, name) {
					return MathShape{s.kind, s.width, columns, rows}, true
				}
			}
		}
	}
	return MathShape{}, false
}

// MathNames yields the names that math packages give to vectors and square matrices, best first,
// each with its shape but for the scalar. Packages differ on whether Mat3x4 has three rows.
func MathNames(yield func(string, MathShape) bool) {
	for _, form := range strings.Fields("Vec# Vector# Float# Vec#f DVec# Vec#d IVec# Vec#i Vector#i UVec# Vec#u Mat# Matrix# Mat#x# Float#x# Mat#f DMat# Mat#d") {
		for n := 2; n <= 4; n++ {
			shape := MathShape{Columns: 1, Rows: n}
			if strings.Contains(form, "Mat") || strings.Contains(form, "#x#") {
				shape.Columns = n
			}
			if !yield(strings.ReplaceAll(form, "#", fmt.Sprint(n)), shape) {
				return
			}
		}
	}
}

func (s MathShape) goSpelling() string {
	return fmt.Sprintf("[%d]%v%d", s.Columns*s.Rows, s.Kind, s.Width)
}

// Check says why a type does not have the layout of a shape.
func (s MathShape) Check(t usertypes.Math) error {
	if t.Scalars != (usertypes.Scalars{Kind: s.Kind, Width: s.Width, Count: s.Columns * s.Rows}) {
		return fmt.Errorf("%s: error: %s is %s, which does not have the layout of %s; choose a type that holds just those numbers, with no padding",
			t.Pos, t.Name, t.Spelled, s.goSpelling())
	}
	if !t.Components.AreIn("RGBA"[:s.Rows]) {
		return fmt.Errorf("%s: error: the fields of %s are in the order %v, which is not a shader's; choose another type", t.Pos, t.Name, t.Components)
	}
	return nil
}

// plainType returns the type that holds a vector's or a matrix's scalars, column by column.
// If indexed is set, generated code indexes it.
func (b *builder) plainType(scalar *Type, columns, rows int, indexed bool) *Type {
	plain := arrayOf(columns*rows, scalar)
	if len(b.Math) == 0 {
		return plain
	}
	t := b.Math[MathShape{reflect.Kind(strings.TrimRight(scalar.Name, "0123456789")), 8 * scalar.Size, columns, rows}]
	if t == nil || indexed && !t.Indexable {
		return plain
	}
	if !slices.Contains(b.MathUsed, t) {
		b.MathUsed = append(b.MathUsed, t)
	}
	return b.userType(t.Package, t.Name, plain.Size, plain.Align)
}

func (b *builder) userType(pkg usertypes.Location, name string, size, align int) *Type {
	if pkg.Path != "" {
		b.importName(pkg.Path, pkg.Name)
	}
	return &Type{Pkg: pkg.Path, Name: name, Size: size, Align: align}
}

// OfScalars completes a shape from MathNames with the scalars of a type.
func (s MathShape) OfScalars(scalars usertypes.Scalars) MathShape {
	if s.Kind == "" {
		s.Kind, s.Width = cmp.Or(scalars.Kind, reflect.Float), cmp.Or(scalars.Width, 32)
	}
	return s
}
