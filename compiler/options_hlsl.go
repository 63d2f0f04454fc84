package compiler

import (
	"errors"
	"fmt"
	"strings"
)

// An HLSLVersion chooses the rules that HLSL is read by. The zero value is
// glslang's dialect, and the others are DXC's. docs/hlsl.md lists the differences.
type HLSLVersion uint16

// The versions, as DXC's -HV names them.
const (
	HLSL2018 HLSLVersion = 2018
	HLSL2021 HLSLVersion = 2021
	HLSL202x HLSLVersion = 2028
)

// String returns the name that [ParseHLSLVersion] takes.
func (v HLSLVersion) String() string {
	if v == HLSL202x {
		return "202x"
	}
	return fmt.Sprint(uint16(v))
}

// ParseHLSLVersion returns the version named "2018", "2021" or "202x".
func ParseHLSLVersion(name string) (HLSLVersion, error) {
	for _, v := range []HLSLVersion{HLSL2018, HLSL2021, HLSL202x} {
		if strings.EqualFold(name, v.String()) {
			return v, nil
		}
	}
	return 0, fmt.Errorf("unknown HLSL version %q: use 2018, 2021 or 202x", name)
}

// DXCOptions are the options that only DXC's dialect has, so they need
// [Options.HLSLVersion]. Each comment names DXC's flag.
type DXCOptions struct {
	// ShaderModel is ten times the model of -T, such as 66. Zero means 68.
	ShaderModel int
	// Library compiles every function with a [shader("…")] attribute as an
	// entry point of one module (-T lib_6_x). The source needs no stage.
	Library bool

	Layout   BufferLayout
	RowMajor bool // -Zpr
	// LegacyMatrixOrder makes Load<T> and Store<T> hold matrices by rows (-fspv-use-legacy-buffer-matrix-order).
	LegacyMatrixOrder bool

	// Shifts add to the numbers of registers (-fvk-b-shift and its siblings). Of two that apply, the later wins.
	Shifts []RegisterShift
	// ShiftUnregistered applies Shifts to resources without a register too (-fvk-auto-shift-bindings).
	ShiftUnregistered bool
	// Registers gives each register its binding (-fvk-bind-register). If it is not empty, it must name all.
	Registers []RegisterBinding
	// DefaultSpace is the space of what names none (-auto-binding-space).
	DefaultSpace int
	// The bindings of $Globals (-fvk-bind-globals) and of the descriptor heaps
	// (-fvk-bind-resource-heap, -fvk-bind-sampler-heap, -fvk-bind-counter-heap). Nil takes a free one.
	Globals, ResourceHeap, SamplerHeap, CounterHeap *Binding

	AlphabeticalLocations bool // -fvk-stage-io-order=alpha
	DirectXPositionW      bool // -fvk-use-dx-position-w
	ZeroBaseVertex        bool // -fvk-support-nonzero-base-vertex: SV_VertexID starts at 0
	ZeroBaseInstance      bool // -fvk-support-nonzero-base-instance: SV_InstanceID starts at 0

	StrictMath           bool // -Gis
	FiniteMath           bool // -ffinite-math-only
	MaximalReconvergence bool // -fspv-enable-maximal-reconvergence
	VulkanMemoryModel    bool // -fspv-use-vulkan-memory-model
	UnknownImageFormat   bool // -fspv-use-unknown-image-format
	FlattenArrays        bool // -fspv-flatten-resource-arrays: each element of a sized array takes a binding
	Reflect              bool // -fspv-reflect: semantics and counters as decorations

	// Extensions, if not empty, are the only SPIR-V extensions that the module
	// may use (-fspv-extension). "KHR" stands for all of Khronos's.
	Extensions []string
}

// A BufferLayout says where the members of HLSL's buffers lie.
type BufferLayout uint8

// The layouts.
const (
	RelaxedLayout BufferLayout = iota // std140 and std430, but a vector need only stay within 16 bytes
	DirectXLayout                     // -fvk-use-dx-layout
	OpenGLLayout                      // -fvk-use-gl-layout
	ScalarLayout                      // -fvk-use-scalar-layout
)

// A Binding is a place in a pipeline layout.
type Binding struct{ Set, Binding int }

// AllSpaces is the Space of a [RegisterShift] for every space.
const AllSpaces = -1

// A RegisterShift adds Base to the registers of one class in one space.
type RegisterShift struct {
	Class byte // 'b', 's', 't' or 'u'
	Space int
	Base  int
}

// A RegisterBinding puts one register at a binding.
type RegisterBinding struct {
	Class         byte // 'b', 's', 't' or 'u'
	Number, Space int
	To            Binding
}

func (o *Options) validateHLSL() error {
	switch o.HLSLVersion {
	case 0:
		if o.DXC != nil {
			return errors.New("DXC's options need an HLSL version, such as -HV 2021")
		}
		return nil
	case HLSL2018, HLSL2021, HLSL202x:
		return o.DXC.validate()
	}
	return fmt.Errorf("unknown HLSL version %d", o.HLSLVersion)
}

func (o *DXCOptions) validate() error {
	if o == nil {
		return nil
	}
	isClass := func(class byte) bool { return strings.IndexByte("bstu", class) >= 0 }
	places := []*Binding{o.Globals, o.ResourceHeap, o.SamplerHeap, o.CounterHeap, {Set: o.DefaultSpace}}
	for _, s := range o.Shifts {
		if !isClass(s.Class) || s.Base < 0 || s.Space < AllSpaces {
			return fmt.Errorf("invalid register shift %+v", s)
		}
	}
	for _, r := range o.Registers {
		if places = append(places, &r.To); !isClass(r.Class) || r.Number < 0 || r.Space < 0 {
			return fmt.Errorf("invalid register binding %+v", r)
		}
	}
	for _, b := range places {
		if b != nil && (b.Set < 0 || b.Binding < 0) {
			return fmt.Errorf("invalid binding %+v", *b)
		}
	}
	if o.Layout > ScalarLayout {
		return fmt.Errorf("unknown buffer layout %d", o.Layout)
	}
	return nil
}
