// Package types describes the types of the shading languages, the qualifiers
// that sit beside them, and the rules that lay them out in memory.
package types

// A Kind is what a type is made of: float for a vec3, a mat4 or an array of either.
type Kind uint8

const (
	// Invalid is the kind of an operand whose error has been reported.
	Invalid Kind = iota
	Void

	Bool
	Int8
	Uint8
	Int16
	Uint16
	Int
	Uint
	Int64
	Uint64
	Float16
	Float
	Double
	BFloat16
	FloatE5M2
	FloatE4M3
	FloatE2M1
	FloatE2M3
	FloatE3M2
	FloatUE8M0
	FloatMXInt8

	Struct
	Block
	Reference // a buffer reference
	Sampler   // any sampler, texture, image or subpass input
	AtomicUint
	AccelerationStructure
	RayQuery
	HitObjectNV
	HitObjectEXT
	TensorLayout
	TensorView
	Function // a function passed to a built-in
	String
	SpirvType

	kindCount
)

type class uint8

const (
	signed class = 1 << iota
	unsigned
	floating
	opaque
)

var kinds = [kindCount]struct {
	name   string // as in source and in the tree dump
	prefix string // of vector and matrix names
	mangle string
	bits   uint8
	class  class
}{
	Invalid:   {name: "invalid"},
	Void:      {name: "void"},
	Bool:      {"bool", "b", "b", 32, 0},
	Int8:      {"int8_t", "i8", "i8", 8, signed},
	Uint8:     {"uint8_t", "u8", "u8", 8, unsigned},
	Int16:     {"int16_t", "i16", "i16", 16, signed},
	Uint16:    {"uint16_t", "u16", "u16", 16, unsigned},
	Int:       {"int", "i", "i", 32, signed},
	Uint:      {"uint", "u", "u", 32, unsigned},
	Int64:     {"int64_t", "i64", "i64", 64, signed},
	Uint64:    {"uint64_t", "u64", "u64", 64, unsigned},
	Float16:   {"float16_t", "f16", "f16", 16, floating},
	Float:     {"float", "", "f", 32, floating},
	Double:    {"double", "d", "d", 64, floating},
	BFloat16:  {"bfloat16_t", "bf16", "bf16", 16, floating},
	FloatE5M2: {"floate5m2_t", "fe5m2", "fe5m2", 8, floating},
	FloatE4M3: {"floate4m3_t", "fe4m3", "fe4m3", 8, floating},

	FloatE2M1:   {"floate2m1_t", "fe2m1", "fe2m1", 4, floating},
	FloatE2M3:   {"floate2m3_t", "fe2m3", "fe2m3", 6, floating},
	FloatE3M2:   {"floate3m2_t", "fe3m2", "fe3m2", 6, floating},
	FloatUE8M0:  {"floatue8m0_t", "fue8m0", "fue8m0", 8, floating},
	FloatMXInt8: {"floatmxint8_t", "fmxint8", "fmxint8", 8, floating},

	Struct:                {name: "structure", mangle: "struct-"},
	Block:                 {name: "block", mangle: "block-"},
	Reference:             {name: "reference", bits: 64},
	Sampler:               {name: "sampler/image", class: opaque},
	AtomicUint:            {name: "atomic_uint", mangle: "au", class: opaque},
	AccelerationStructure: {name: "accelerationStructureNV", mangle: "as", class: opaque},
	RayQuery:              {name: "rayQueryEXT", mangle: "rq", class: opaque},
	HitObjectNV:           {name: "hitObjectNV", mangle: "ho", class: opaque},
	HitObjectEXT:          {name: "hitObjectEXT", mangle: "hoe", class: opaque},
	TensorLayout:          {name: "tensorLayoutNV", mangle: "tl"},
	TensorView:            {name: "tensorViewNV", mangle: "tv"},
	Function:              {name: "function"},
	String:                {name: "string"},
	SpirvType:             {name: "spirv_type", mangle: "spv-t"},
}

func (k Kind) String() string { return kinds[k].name }

// Prefix is what stands before "vec" and "mat" in the names of this kind's types.
func (k Kind) Prefix() string { return kinds[k].prefix }

// Bits is the width of a scalar in memory. A bool takes 32.
func (k Kind) Bits() int { return int(kinds[k].bits) }

func (k Kind) IsSigned() bool   { return kinds[k].class == signed }
func (k Kind) IsUnsigned() bool { return kinds[k].class == unsigned }
func (k Kind) IsInteger() bool  { return kinds[k].class&(signed|unsigned) != 0 }
func (k Kind) IsFloat() bool    { return kinds[k].class == floating }
func (k Kind) IsNumeric() bool  { return kinds[k].class&(signed|unsigned|floating) != 0 }
func (k Kind) IsOpaque() bool   { return kinds[k].class == opaque }

// IsBasic reports whether k is bool or numeric, and so has vectors.
func (k Kind) IsBasic() bool { return k >= Bool && k < Struct }

// IsStorageOnly reports whether k is a float format that converts but has no arithmetic.
func (k Kind) IsStorageOnly() bool { return k >= BFloat16 && k < Struct }

// IsMicroscaling reports whether k is one of the OCP microscaling formats.
func (k Kind) IsMicroscaling() bool { return k >= FloatE2M1 && k < Struct }

// HasPrecision reports whether precision qualifiers flow through operations on k.
func (k Kind) HasPrecision() bool { return k == Int || k == Uint || k == Float }

// IntegerKind returns the integer kind of the given width and signedness.
func IntegerKind(bits int, isSigned bool) Kind {
	k := Int8
	for k < Int64 && k.Bits() < bits {
		k += 2
	}
	if !isSigned {
		k++
	}
	return k
}
