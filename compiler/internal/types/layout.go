package types

import "strconv"

// A Layout holds the layout qualifiers of one declaration. The zero value has none.
type Layout struct {
	Location, Component, Index      Number
	Set, Binding                    Number
	Offset, Align                   Number
	Stream                          Number
	XfbBuffer, XfbOffset, XfbStride Number
	InputAttachment                 Number
	ConstantID                      Number
	ReferenceAlign                  Number // in bytes
	SecondaryViewOffset             Number // holds an int32
	DescriptorStride                Number // in a descriptor heap
	DescriptorSize                  Number // of a heap block's member
	Bank, MemberOffset              Number // of a push constant block

	Matrix  MatrixOrder
	Packing Packing
	Format  Format
	Flags   LayoutFlags

	HeapOffset SpecExpr // of a heap block: a constant, or a variable that is read-only

	Semantic string            // HLSL's, in upper case
	Spirv    *SpirvDecorations // from GL_EXT_spirv_intrinsics
}

// A Number is the value of a layout qualifier. The zero value is unset.
type Number struct {
	value uint32
	set   bool
}

// Some returns a Number that is set to n.
func Some(n int) Number { return Number{uint32(n), true} }

func (n Number) IsSet() bool { return n.set }

// Int returns the value, which is 0 if it is unset.
func (n Number) Int() int { return int(n.value) }

// Or returns the value, or fallback if it is unset.
func (n Number) Or(fallback int) int {
	if !n.set {
		return fallback
	}
	return n.Int()
}

// A MatrixOrder says whether columns or rows are contiguous in memory.
type MatrixOrder uint8

const (
	NoOrder MatrixOrder = iota
	ColumnMajor
	RowMajor
)

func (m MatrixOrder) String() string { return [...]string{"", "column_major", "row_major"}[m] }

// A Packing names the rules that place a block's members.
type Packing uint8

const (
	NoPacking Packing = iota
	PackShared
	PackPacked
	Std140
	Std430
	ScalarPacking

	Relaxed140      // std140, but a member that is a vector need only stay within 16 bytes
	Relaxed430      // std430, likewise
	RegisterPacking // Direct3D's for constant buffers
	NaturalPacking  // C's: ScalarPacking, with the padding that ends a struct
)

func (p Packing) String() string {
	return [...]string{"", "shared", "packed", "std140", "std430", "scalar", "relaxed140", "relaxed430", "registers", "natural"}[p]
}

// IsExplicit reports whether the rules fix each member's offset.
func (p Packing) IsExplicit() bool { return p >= Std140 }

// LayoutFlags holds the layout qualifiers that take no value.
type LayoutFlags uint32

const (
	PushConstant LayoutFlags = 1 << iota
	BufferReference
	Passthrough
	ViewportRelative
	ShaderRecord
	HitObjectShaderRecordNV
	HitObjectShaderRecordEXT
	BindlessSampler
	BindlessImage
	TileAttachment
	DescriptorHeap
	ResourceHeap
	SamplerHeap
	BufferType

	// ExplicitOffset tells an offset that the source gave from one that was computed.
	ExplicitOffset

	HeapBlock = ResourceHeap | SamplerHeap
)

var layoutFlagNames = [...]string{
	"push_constant", "buffer_reference", "passthrough", "layoutViewportRelative", "shaderRecordNV",
	"hitobjectshaderrecordnv", "hitobjectshaderrecordext", "layoutBindlessSampler", "layoutBindlessImage",
	"tile_attachmentQCOM",
}

// Has reports whether any of the flags is set.
func (l *Layout) Has(f LayoutFlags) bool { return l.Flags&f != 0 }

// HasLocation reports whether any of location, component and index is set.
func (l *Layout) HasLocation() bool { return l.Location.set || l.Component.set || l.Index.set }

// HasUniformLayout reports whether l says how a uniform is laid out or bound.
func (l *Layout) HasUniformLayout() bool {
	return l.Matrix != NoOrder || l.Packing != NoPacking || l.Offset.set || l.Binding.set || l.Set.set || l.Align.set
}

// HasXfb reports whether any transform feedback qualifier is set.
func (l *Layout) HasXfb() bool { return l.XfbBuffer.set || l.XfbOffset.set || l.XfbStride.set }

// IsPresent reports whether l places or formats its object. A constant_id or an
// input attachment index alone does not count.
func (l *Layout) IsPresent() bool { return l.isPresentBesideXfb() || l.HasXfb() }

func (l *Layout) isPresentBesideXfb() bool {
	return l.HasUniformLayout() || l.HasLocation() || l.Stream.set || l.Format != NoFormat ||
		l.Has(PushConstant|ShaderRecord|BufferReference)
}

// String returns the layout as the tree dump spells it.
func (l *Layout) String() string {
	captured := l.XfbBuffer.set && l.XfbOffset.set
	if !l.isPresentBesideXfb() && !l.XfbOffset.set && !l.XfbStride.set {
		return ""
	}
	text := "layout("
	word := func(name string) { text += when(name != "", " "+name) }
	number := func(name string, n Number) { text += when(n.set, " "+name+"="+strconv.Itoa(n.Int())) }
	if l.HasLocation() {
		const unsetLocation = 4095
		number("location", Some(l.Location.Or(unsetLocation)))
		number("component", l.Component)
		number("index", l.Index)
	}
	number("set", l.Set)
	number("binding", l.Binding)
	number("stream", l.Stream)
	word(l.Matrix.String())
	word(l.Packing.String())
	number("offset", l.Offset)
	number("align", l.Align)
	word(l.Format.String())
	if captured {
		number("xfb_buffer", l.XfbBuffer)
	}
	number("xfb_offset", l.XfbOffset)
	number("xfb_stride", l.XfbStride)
	number("input_attachment_index", l.InputAttachment)
	number("constant_id", l.ConstantID)
	for i, name := range layoutFlagNames {
		word(when(l.Has(1<<i), name))
		if 1<<i == BufferReference {
			number("buffer_reference_align", l.ReferenceAlign)
		}
	}
	return text + ")"
}
