// Package reflect reads the interface of a SPIR-V module, whichever compiler made
// it: entry points, inputs and outputs, descriptor bindings, push constants,
// specialization constants, and the byte layout of every block.
//
// [Read] reflects one module. [NewPipeline] merges the stages of a pipeline and
// checks them against each other, and [Pipeline.Fits] tells whether recompiled
// shaders still suit code that was written for earlier ones.
//
// Offsets, sizes and strides are in bytes. Names are empty where the module has
// been stripped of them. Results share their parts: treat them as read-only.
package reflect

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Module is the interface of a SPIR-V module.
type Module struct {
	Version      spirv.Version
	Language     spirv.SourceLanguage // that the module says it was compiled from
	Capabilities []spirv.Capability   // sorted
	Extensions   []string             // sorted
	EntryPoints  []*EntryPoint

	// Resources holds all that the module declares. A resource is Used if any
	// entry point uses it.
	Resources
	SpecConstants []SpecConstant // sorted by ID, one for each

	// Structs lists each struct type that the interface reaches, through buffer
	// references too, once.
	Structs []*Type
	// Pointees lists the structs behind HLSL's vk::BufferPointer and vk::RawBufferLoad, whether
	// the interface reaches them or only the code does. See [Type.Pointee].
	Pointees []*Type

	features    []string // that its code and variables need, beyond capabilities
	buffers     []buffer // every block and every target of a buffer reference, used or not
	references  []*Type  // the blocks among those targets
	deviceScope bool     // its code names the memory scope Device
	generator   uint32   // the registered number of its compiler

	indexesAttachments bool // every input attachment has an index
}

// Resources are the variables whose contents the application provides.
type Resources struct {
	Bindings      []Binding `json:"bindings,omitempty"` // sorted by set and binding; aliases in order of declaration
	PushConstants []Block   `json:"pushConstants,omitempty"`
	ShaderRecords []Block   `json:"shaderRecords,omitempty"`
}

// EntryPoint is one shader of a module.
type EntryPoint struct {
	Name  string `json:"name"`
	Stage Stage  `json:"stage"`

	// Workgroup is the local size of a compute, task or mesh shader, with
	// specialization constants at their defaults. It is zero for other stages.
	Workgroup     [3]int             `json:"workgroup,omitzero"`
	WorkgroupSpec [3]*Specialization `json:"workgroupSpec,omitzero"` // nil where the size is fixed

	// Inputs and Outputs are sorted by location, and leave out built-ins.
	Inputs  []Variable `json:"inputs,omitempty"`
	Outputs []Variable `json:"outputs,omitempty"`

	// Resources holds those that this entry point uses, and those that none does.
	Resources

	model    spirv.ExecutionModel
	modes    [][]uint32 // each execution mode, then its operands
	builtIns []builtIn
	payloads []payload
}

// Variable is an input or output of a stage.
type Variable struct {
	Name      string `json:"name"`
	Semantic  string `json:"semantic,omitempty"` // the HLSL semantic, if the module records it
	Location  int    `json:"location"`           // of the first slot, or -1 if the module gives none
	Component int    `json:"component"`
	Index     int    `json:"index,omitempty"` // the blend source of a fragment output
	Type      *Type  `json:"type"`
	// Arrayed says that the outermost array of Type runs over vertices or
	// primitives, and takes no locations.
	Arrayed bool   `json:"arrayed,omitempty"`
	Patch   bool   `json:"patch,omitempty"`
	Used    bool   `json:"used"`
	Slots   []Slot `json:"slots,omitempty"`

	slotTraits     []slotTraits // one for each of Slots
	block, perView bool
	located        bool // it must have a location
}

// slotTraits holds the decorations of a slot's variable and of the members around it.
type slotTraits struct {
	member                    int // the outermost that holds it
	perPrimitive, passthrough bool
}

// Slot is one scalar or vector of a [Variable]: all of it, a member, an element or
// a matrix column. A 64-bit vector of three or four components also takes the
// next location.
type Slot struct {
	Path      string `json:"path,omitempty"` // such as ".lights[1]"; empty for the variable itself
	Location  int    `json:"location"`
	Component int    `json:"component"`
	Type      *Type  `json:"type"`
}

// Binding is a variable that a descriptor set provides. Several may share a set
// and a binding number.
type Binding struct {
	Name       string         `json:"name"` // of the variable; a block's own name is Type.Base().Name
	Set        int            `json:"set"`
	Binding    int            `json:"binding"` // -1 if the module gives none
	Descriptor DescriptorType `json:"descriptor"`
	Count      int            `json:"count"` // of descriptors; 0 for an unbounded array
	Type       *Type          `json:"type"`  // as declared, arrays of descriptors included
	Access     Access         `json:"access,omitempty"`
	// InputAttachment is the index of the attachment that an [InputAttachment] reads.
	InputAttachment int  `json:"inputAttachment,omitempty"`
	Used            bool `json:"used"`

	indexed int // one past the greatest constant that indexes it
}

// LeastCount returns how many descriptors the shader is sure to need: Count, or for an
// unbounded array as many as the constants that index it reach.
func (b Binding) LeastCount() int { return max(b.Count, b.indexed) }

// Block is a push constant block or a shader record.
type Block struct {
	Name string `json:"name"` // of the variable; the block's own name is Type.Name
	Type *Type  `json:"type"`
	// Range covers the declared members, and UsedRange those that the code names.
	// Both are widened to multiples of four, as Vulkan demands.
	Range     Range `json:"range"`
	UsedRange Range `json:"usedRange"`
	Used      bool  `json:"used"`
}

// Range is a span of bytes.
type Range struct {
	Offset int `json:"offset"`
	Size   int `json:"size"`
}

// End returns the offset of the first byte after r.
func (r Range) End() int { return r.Offset + r.Size }

// union returns the smallest range that covers r and s.
func (r Range) union(s Range) Range {
	if r.Size == 0 {
		return s
	}
	if s.Size == 0 {
		return r
	}
	offset := min(r.Offset, s.Offset)
	return Range{offset, max(r.End(), s.End()) - offset}
}

// SpecConstant is a specialization constant.
type SpecConstant struct {
	Name string
	ID   int
	Type *Type  // a scalar, whose Size is that of the constant's map entry
	Bits uint64 // the default, in the low Type.Width bits; 0 or 1 for a boolean
}

// Default returns the constant's default as a bool, an int64, a uint64 or a
// float64. For a float in another encoding than IEEE 754 it returns Bits.
func (c SpecConstant) Default() any {
	switch t := c.Type; {
	case t.Kind == Bool:
		return c.Bits != 0
	case t.Kind == Int:
		return signExtend(c.Bits, t.Width)
	case t.Kind == Float && t.Encoding == "":
		return floatFromBits(c.Bits, t.Width)
	}
	return c.Bits
}

func signExtend(bits uint64, width int) int64 {
	return int64(bits<<(64-width)) >> (64 - width)
}

func floatFromBits(bits uint64, width int) float64 {
	switch width {
	case 64:
		return math.Float64frombits(bits)
	case 32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	sign, exponent, fraction := 1-2*float64(bits>>15&1), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

// Specialization says which specialization constants set a length or a size.
type Specialization struct {
	IDs []int `json:"ids"` // sorted
	// Derived is false if the value is the one constant in IDs, and true if it
	// is computed from them.
	Derived bool `json:"derived,omitempty"`
}
