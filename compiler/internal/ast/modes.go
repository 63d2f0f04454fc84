package ast

import (
	"fmt"
	"io"

	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Modes holds what a shader says of its stage as a whole, through standalone
// layout qualifiers, attributes and pragmas.
type Modes struct {
	LocalSize   [3]types.Number
	LocalSizeID [3]types.Number
	Derivatives DerivativeGroup

	Invocations     types.Number
	Vertices        types.Number // of an output patch, or at most from a geometry or mesh shader
	Primitives      types.Number
	InputPrimitive  Primitive
	OutputPrimitive Primitive
	Spacing         Spacing
	Winding         Winding
	PointMode       bool
	MultiStream     bool
	NumViews        types.Number

	Xfb        bool
	XfbStrides [MaxXfbBuffers]XfbStride

	OriginUpperLeft           bool
	PixelCenterInteger        bool
	FragCoordRedeclared       bool
	EarlyFragmentTests        bool
	EarlyAndLateFragmentTests bool
	PostDepthCoverage         bool
	DepthReplacing            bool // the shader writes the fragment's depth
	StencilReplacing          bool
	Depth                     DepthLayout
	Stencil                   StencilLayout
	Interlock                 Interlock
	BlendEquations            uint32 // a bit for each of BlendEquationNames
	OverrideCoverage          bool
	Passthrough               bool
	PrimitiveCulling          bool

	NonCoherentColorRead, NonCoherentDepthRead, NonCoherentStencilRead bool

	// OpacityMicromaps is the constant gl_EnableOpacityMicromapEXT, if its extension is enabled.
	OpacityMicromaps *Var

	// From GL_QCOM_tile_shading.
	NonCoherentTileRead bool
	TileShadingRate     [3]types.Number

	SubgroupUniformControlFlow bool
	MaximallyReconverges       bool
	QuadDerivatives, FullQuads bool

	UseStorageBuffer        bool
	UseVulkanMemoryModel    bool
	UseVariablePointers     bool
	UseReplicatedComposites bool
	Use64BitIndexing        bool
	PromoteUint32Indices    bool
	UsesBufferReferences    bool
	InvariantAll            bool

	// From GL_EXT_spirv_intrinsics.
	SpirvExtensions     []string
	SpirvCapabilities   []int
	SpirvExecutionModes []types.SpirvDecoration
}

// MaxXfbBuffers bounds the number of a transform feedback buffer.
const MaxXfbBuffers = 15

// An XfbStride is what is known of one transform feedback buffer.
type XfbStride struct {
	Declared types.Number
	Implicit int // the end of the last captured output
	Align    int // the size of its widest scalar
}

// A Primitive is what a stage takes in or puts out.
type Primitive uint8

const (
	NoPrimitive Primitive = iota
	Points
	Lines
	LinesAdjacency
	LineStrip
	Triangles
	TrianglesAdjacency
	TriangleStrip
	Quads
	Isolines
)

func (p Primitive) String() string {
	return [...]string{
		"none", "points", "lines", "lines_adjacency", "line_strip", "triangles", "triangles_adjacency",
		"triangle_strip", "quads", "isolines",
	}[p]
}

// Vertices is the number of vertices in one primitive, or 0 if that is not fixed.
func (p Primitive) Vertices() int {
	return [...]int{Points: 1, Lines: 2, LinesAdjacency: 4, Triangles: 3, TrianglesAdjacency: 6, Isolines: 0}[p]
}

// A Spacing is how the tessellator divides an edge.
type Spacing uint8

const (
	NoSpacing Spacing = iota
	EqualSpacing
	FractionalEvenSpacing
	FractionalOddSpacing
)

func (s Spacing) String() string {
	return [...]string{"none", "equal_spacing", "fractional_even_spacing", "fractional_odd_spacing"}[s]
}

// A Winding is the order of a tessellated triangle's vertices.
type Winding uint8

const (
	NoWinding Winding = iota
	Clockwise
	CounterClockwise
)

func (w Winding) String() string { return [...]string{"none", "cw", "ccw"}[w] }

// A DepthLayout is how a written depth relates to the interpolated one.
type DepthLayout uint8

const (
	NoDepthLayout DepthLayout = iota
	DepthAny
	DepthGreater
	DepthLess
	DepthUnchanged
)

func (d DepthLayout) String() string {
	return [...]string{"none", "depth_any", "depth_greater", "depth_less", "depth_unchanged"}[d]
}

// A StencilLayout is how a written stencil reference relates to the original.
type StencilLayout uint8

const (
	NoStencilLayout StencilLayout = iota
	StencilUnchangedFront
	StencilGreaterFront
	StencilLessFront
	StencilUnchangedBack
	StencilGreaterBack
	StencilLessBack
)

func (s StencilLayout) String() string {
	return [...]string{
		"none", "stencil_ref_unchanged_front_amd", "stencil_ref_greater_front_amd", "stencil_ref_less_front_amd",
		"stencil_ref_unchanged_back_amd", "stencil_ref_greater_back_amd", "stencil_ref_less_back_amd",
	}[s]
}

// An Interlock is the scope and ordering of a fragment shader's critical section.
type Interlock uint8

const (
	NoInterlock Interlock = iota
	PixelInterlockOrdered
	PixelInterlockUnordered
	SampleInterlockOrdered
	SampleInterlockUnordered
	ShadingRateInterlockOrdered
	ShadingRateInterlockUnordered
)

func (i Interlock) String() string {
	return [...]string{
		"none", "pixel_interlock_ordered", "pixel_interlock_unordered", "sample_interlock_ordered",
		"sample_interlock_unordered", "shading_rate_interlock_ordered", "shading_rate_interlock_unordered",
	}[i]
}

// A DerivativeGroup is how compute invocations pair up for derivatives.
type DerivativeGroup uint8

const (
	NoDerivatives DerivativeGroup = iota
	DerivativeQuads
	DerivativeLinear
)

// BlendEquationNames are the layout qualifiers of advanced blending.
var BlendEquationNames = [...]string{
	"blend_support_multiply", "blend_support_screen", "blend_support_overlay", "blend_support_darken",
	"blend_support_lighten", "blend_support_colordodge", "blend_support_colorburn", "blend_support_hardlight",
	"blend_support_softlight", "blend_support_difference", "blend_support_exclusion", "blend_support_hsl_hue",
	"blend_support_hsl_saturation", "blend_support_hsl_color", "blend_support_hsl_luminosity",
	"blend_support_all_equations",
}

// dump prints the lines that open a tree dump.
func (m *Modes) dump(w io.Writer, stage Stage) {
	line := func(shown bool, format string, args ...any) {
		if shown {
			fmt.Fprintf(w, format+"\n", args...)
		}
	}
	line(m.Xfb, "in xfb mode")
	line(m.SubgroupUniformControlFlow, "subgroup_uniform_control_flow")
	line(m.MaximallyReconverges, "maximally_reconverges")
	switch stage {
	case TessControl:
		line(true, "vertices = %d", m.Vertices.Or(-1))
		line(m.InputPrimitive != NoPrimitive, "input primitive = %s", m.InputPrimitive)
		line(m.Spacing != NoSpacing, "vertex spacing = %s", m.Spacing)
		line(m.Winding != NoWinding, "triangle order = %s", m.Winding)
	case TessEvaluation:
		line(true, "input primitive = %s\nvertex spacing = %s\ntriangle order = %s", m.InputPrimitive, m.Spacing, m.Winding)
		line(m.PointMode, "using point mode")
	case Geometry:
		line(true, "invocations = %d\nmax_vertices = %d", m.Invocations.Or(-1), m.Vertices.Or(-1))
		line(true, "input primitive = %s\noutput primitive = %s", m.InputPrimitive, m.OutputPrimitive)
	case Fragment:
		line(m.PixelCenterInteger, "gl_FragCoord pixel center is integer")
		line(m.OriginUpperLeft, "gl_FragCoord origin is upper left")
		line(m.EarlyFragmentTests, "using early_fragment_tests")
		line(m.PostDepthCoverage, "using post_depth_coverage")
		line(m.Depth != NoDepthLayout, "using %s", m.Depth)
		if m.BlendEquations != 0 {
			fmt.Fprint(w, "using")
			for i, name := range BlendEquationNames {
				if m.BlendEquations&(1<<i) != 0 {
					fmt.Fprint(w, " ", name)
				}
			}
			fmt.Fprintln(w)
		}
		line(m.Interlock != NoInterlock, "interlock ordering = %s", m.Interlock)
	case Mesh:
		line(true, "max_vertices = %d\nmax_primitives = %d", m.Vertices.Or(-1), m.Primitives.Or(-1))
		line(true, "output primitive = %s", m.OutputPrimitive)
		fallthrough
	case Task, Compute:
		size, id := &m.LocalSize, &m.LocalSizeID
		line(true, "local_size = (%d, %d, %d)", size[0].Or(1), size[1].Or(1), size[2].Or(1))
		line(*id != [3]types.Number{}, "local_size ids = (%d, %d, %d)", id[0].Or(-1), id[1].Or(-1), id[2].Or(-1))
	}
}
