package compiler

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Options say how to compile. The zero value, or nil, compiles for Vulkan 1.0.
type Options struct {
	Target Target
	// SPIRV is the module's version, such as [spirv.Version1_4].
	// Zero means the newest that the target always has.
	SPIRV spirv.Version

	// Defines are macros, each "NAME" or "NAME=value". As with glslang, a name
	// alone is defined as empty.
	Defines []string
	// Preamble is read after Defines and before each source.
	Preamble string

	// ReadFile reads the files that #include names, by slash-separated path.
	// os.ReadFile will do. If it is nil, nothing can be included.
	ReadFile func(path string) ([]byte, error)
	// IncludeDirs are searched in order, after the folders of the including files.
	IncludeDirs []string
	// ImplicitInclude lets GLSL use #include without an #extension line.
	ImplicitInclude bool

	// GLSLVersion, such as "450", "450core" or "310es", stands in for each
	// GLSL source's #version line, or overrides it.
	GLSLVersion string
	// Relaxed, if set, lets GLSL for Vulkan keep OpenGL's loose uniforms and atomic counters.
	Relaxed *RelaxedRules
	// Limits changes some of [DefaultLimits], which GLSL's gl_Max constants show.
	Limits map[string]int
	// StagePragma lets "#pragma shader_stage(vertex)" and its like give the
	// stage of a source whose Stage is zero. It outranks the source's name.
	StagePragma bool

	// EntryPoint is the name of the entry point in the module, "main" if empty.
	// In HLSL it is also the function's name, unless SourceEntryPoint gives that.
	EntryPoint       string
	SourceEntryPoint string

	// AutoLocations gives a location to each input and output that has none.
	AutoLocations bool
	// AutoBindings gives a binding to each resource that is used and has none.
	AutoBindings bool
	// BindUnused extends AutoBindings to the resources that are not used, so
	// that the entry points of one file agree on every binding.
	BindUnused bool
	// Shifts move bindings. Of two that apply, one for a set wins, and then the later.
	Shifts []Shift
	// RegisterShifts classes images and storage buffers as HLSL's registers
	// do: as Textures if they are only read, and otherwise as UAVs.
	RegisterShifts bool
	// Registers gives some of HLSL's registers a set and a binding, in glslang's dialect. Their Space is not heeded.
	Registers []RegisterBinding
	// CombineSamplers makes each texture a combined image sampler, and removes the separate samplers.
	CombineSamplers bool
	// ReflectHLSL keeps HLSL's semantics and counters as decorations, as DXCOptions.Reflect does.
	ReflectHLSL bool

	// HLSLVersion, if not zero, reads HLSL as DXC does. Every resource, input
	// and output then gets its binding or location by DXC's rules.
	HLSLVersion HLSLVersion
	// DXC holds the options of that dialect, and may be nil.
	DXC *DXCOptions

	// InvertY negates the y of the position that a shader writes.
	InvertY bool
	// NaNClamp makes min, max and clamp return the operand that is not a NaN.
	NaNClamp bool
	// HLSLOffsets packs the vectors in GLSL's blocks as HLSL does.
	HLSLOffsets bool
	// Native16 makes HLSL's half and min16 types 16 bits wide, and not 32.
	Native16 bool
	// Unlegalized leaves HLSL's module as it is generated, often invalid for Vulkan.
	Unlegalized bool

	Optimize Optimization
	// KeepBindings makes optimization keep the resources that the shader does not use.
	KeepBindings bool
	// KeepInterface makes optimization, and the legalization of HLSL, keep the inputs that it does not use.
	KeepInterface bool

	Debug DebugLevel
	// Facts asks for [Result.Facts].
	Facts bool
	// Trees, if set, receives the typed tree of each source and then of each
	// linked stage, in the format of glslang -i.
	Trees io.Writer
}

// An Optimization says what a module is optimized for.
type Optimization uint8

// The optimization levels.
const (
	OptimizeNone  Optimization = iota
	OptimizeSpeed              // as -O asks
	OptimizeSize               // as -Os asks
)

// A DebugLevel says how much a module tells of its source.
type DebugLevel uint8

// The debug levels.
const (
	DebugNames      DebugLevel = iota // names of variables, types and functions
	DebugSource                       // also the source text and lines
	DebugNone                         // not even names
	DebugInfo                         // names, and what a debugger needs: functions, scopes, types, variables and lines (-gV)
	DebugInfoSource                   // also the source text (-gVS)
)

// A Shift adds Base to the bindings of one class of resource.
type Shift struct {
	Resource Resource
	Base     int
	Stage    Stage // zero for every stage
	Set      int   // the descriptor set, if OneSet
	OneSet   bool
}

// A Resource is a class of descriptor, for a [Shift].
type Resource uint8

// The classes. Nothing is a UAV unless Options.RegisterShifts is set.
const (
	Samplers Resource = iota
	Textures
	Images
	UniformBuffers
	StorageBuffers
	UAVs
	CombinedSamplers
	AccelerationStructures
)

func (o *Options) validate() error {
	if o.Target > NoTarget {
		return fmt.Errorf("unknown target %d", o.Target)
	}
	if o.Debug > DebugInfoSource {
		return fmt.Errorf("unknown debug level %d", o.Debug)
	}
	if o.Optimize > OptimizeSize {
		return fmt.Errorf("unknown optimization level %d", o.Optimize)
	}
	if v := o.SPIRV; v != 0 && (v < spirv.Version1_0 || v > spirv.Version1_6 || v&0xff != 0) {
		return fmt.Errorf("unknown SPIR-V version %#x", uint32(v))
	}
	if err := o.validateGLSL(); err != nil {
		return err
	}
	for _, define := range o.Defines {
		if strings.ContainsAny(define, "\r\n") {
			return fmt.Errorf("the macro definition %q holds a line end", define)
		}
	}
	for _, s := range o.Shifts {
		if s.Resource > AccelerationStructures || s.Stage > Mesh || s.Base < 0 || s.Set < 0 {
			return fmt.Errorf("invalid binding shift %+v", s)
		}
	}
	return o.validateHLSL()
}

func (o *Options) preamble() string {
	var b strings.Builder
	for _, define := range o.Defines {
		b.WriteString("#define " + strings.Replace(define, "=", " ", 1) + "\n")
	}
	return b.String() + o.Preamble
}
