package ast

import (
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Unit is one parsed file or, after linking, one whole stage.
type Unit struct {
	Stage   Stage
	Version int // 500 for HLSL
	Profile Profile
	Target  Target
	Files   *source.Set

	// Body holds the OpFunction nodes and the initializers of globals, in source order.
	Body []*Node

	// Globals are the "linker objects": every global that the shader declares,
	// used or not, in order. Built-ins are here only if they were redeclared.
	Globals []*Var

	// Unlisted holds the unsized arrays that linking must size but that are not
	// among Globals: locals, and built-ins that the dump leaves out.
	Unlisted []*Var

	// Enums holds the enumerations outside functions and templates.
	Enums []*Enum

	// GlobalCalls lists the OpCall nodes in the initializers of globals.
	GlobalCalls []*Node

	// StoredTypes are the structs that the shader loads from or stores to buffers of plain words, by types.NaturalPacking.
	StoredTypes []*types.Type

	Entry     *Func  // nil if the unit does not define the entry point
	EntryName string // its name in SPIR-V

	// Extensions are the names that #extension enabled, directly or not, sorted.
	Extensions []string

	Modes   Modes
	Dialect Dialect
}

// A Stage is a pipeline stage. They are in the order in which linking lists them.
type Stage uint8

const (
	Vertex Stage = iota
	TessControl
	TessEvaluation
	Geometry
	Fragment
	Compute
	RayGeneration
	Intersection
	AnyHit
	ClosestHit
	Miss
	Callable
	Task
	Mesh

	StageCount
)

var stageNames = [StageCount]string{
	"vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute",
	"ray-generation", "intersection", "any-hit", "closest-hit", "miss", "callable", "task", "mesh",
}

func (s Stage) String() string { return stageNames[s] }

// Stages is a set of stages.
type Stages uint16

// AllStages holds every stage.
const AllStages Stages = 1<<StageCount - 1

// Has reports whether the set holds s.
func (set Stages) Has(s Stage) bool { return set&(1<<s) != 0 }

// A Profile is the word after the number in #version.
type Profile uint8

const (
	NoProfile Profile = iota // desktop GLSL before 150, and HLSL
	Core
	Compatibility
	ES
)

func (p Profile) String() string { return [...]string{"none", "core", "compatibility", "es"}[p] }

// A Client is the API that runs the module.
type Client uint8

const (
	NoClient Client = iota // the source is only checked
	Vulkan
	OpenGL
)

// A Target is the environment that a unit is compiled for.
type Target struct {
	Client Client
	SPIRV  uint32 // the header's version word, or 0 with NoClient

	Relaxed bool // Vulkan, by the rules of GL_EXT_vulkan_glsl_relaxed
}

// AtLeastSPIRV reports whether the module's version is 1.minor or later.
func (t Target) AtLeastSPIRV(minor uint32) bool { return t.SPIRV >= 1<<16|minor<<8 }
