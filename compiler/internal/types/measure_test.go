package types

import "testing"

func record(members ...*Type) *Type {
	r := &Record{Name: "S"}
	for i, t := range members {
		r.Fields = append(r.Fields, Field{Name: string(rune('a' + i)), Type: t})
	}
	return StructOf(r)
}

func array(elem *Type, n int) *Type { return ArrayOf(elem, Length{N: n}) }

// The answers follow from the Vulkan specification's "Offset and Stride Assignment".
func TestMeasure(t *testing.T) {
	vec3 := VectorOf(Float, 3)
	tests := []struct {
		name                   string
		t                      *Type
		rowMajor               bool
		std140, std430, scalar Extent
	}{
		{"vec3", vec3, false, Extent{12, 16, 0}, Extent{12, 16, 0}, Extent{12, 4, 0}},
		{"dvec3", VectorOf(Double, 3), false, Extent{24, 32, 0}, Extent{24, 32, 0}, Extent{24, 8, 0}},
		{"u8vec2", VectorOf(Uint8, 2), false, Extent{2, 2, 0}, Extent{2, 2, 0}, Extent{2, 1, 0}},
		{"float[3]", array(FloatType, 3), false, Extent{48, 16, 16}, Extent{12, 4, 4}, Extent{12, 4, 4}},
		{"vec3[2][2]", array(array(vec3, 2), 2), false, Extent{64, 16, 32}, Extent{64, 16, 32}, Extent{48, 4, 24}},
		{"mat3x2", MatrixOf(Float, 3, 2), false, Extent{48, 16, 16}, Extent{24, 8, 8}, Extent{24, 4, 8}},
		{"row-major mat3x2", MatrixOf(Float, 3, 2), true, Extent{32, 16, 16}, Extent{32, 16, 16}, Extent{24, 4, 12}},
		{"struct", record(vec3, FloatType, BoolType), false, Extent{32, 16, 0}, Extent{32, 16, 0}, Extent{20, 4, 0}},
		{
			"array with tail padding", array(record(Of(Double), FloatType), 2), false,
			Extent{32, 16, 16}, Extent{32, 8, 16}, Extent{28, 8, 16},
		},
	}
	for _, test := range tests {
		for packing, want := range map[Packing]Extent{Std140: test.std140, Std430: test.std430, ScalarPacking: test.scalar} {
			if got := Measure(test.t, packing, test.rowMajor); got != want {
				t.Errorf("%s in %s: got %+v, want %+v", test.name, packing, got, want)
			}
		}
	}
}

func TestSizesSaturate(t *testing.T) {
	huge := FloatType
	for range 8 {
		huge = array(huge, 1<<30)
	}
	if size := Measure(record(huge, huge), Std430, false).Size; size < saturated {
		t.Errorf("size %d wrapped around", size)
	}
	if n := huge.Components(); n != saturated {
		t.Errorf("components %d wrapped around", n)
	}
}

func TestLocations(t *testing.T) {
	tests := []struct {
		t                *Type
		varying, attribs int
	}{
		{VectorOf(Float, 4), 1, 1},
		{VectorOf(Double, 3), 2, 1},
		{MatrixOf(Double, 2, 4), 4, 2},
		{array(record(FloatType, MatrixOf(Float, 3, 3)), 2), 8, 8},
	}
	for _, test := range tests {
		if v, a := Locations(test.t, false), Locations(test.t, true); v != test.varying || a != test.attribs {
			t.Errorf("%s takes %d and %d locations, want %d and %d", test.t, v, a, test.varying, test.attribs)
		}
	}
}

func TestIdentical(t *testing.T) {
	tests := []struct {
		a, b *Type
		want bool
	}{
		{array(FloatType, 2), array(FloatType, 2), true},
		{array(FloatType, 2), array(FloatType, 3), false},
		{FloatType, Vector1Of(Float), false},
		{record(IntType), record(IntType), true},
		{record(IntType), record(UintType), false},
		{SamplerOf(SamplerType{Texel: Float, Dim: Dim2D}), SamplerOf(SamplerType{Texel: Float, Dim: Dim3D}), false},
	}
	for _, test := range tests {
		if got := Identical(test.a, test.b); got != test.want {
			t.Errorf("Identical(%s, %s) = %t", test.a, test.b, got)
		}
	}
}
