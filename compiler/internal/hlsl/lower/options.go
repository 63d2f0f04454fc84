package lower

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Options say what to compile a file as.
type Options struct {
	Stage  ast.Stage
	Target ast.Target

	// Entry is the function that becomes the entry point, "main" if empty.
	// EntryName is its name in SPIR-V, Entry if empty.
	Entry, EntryName string

	Version Version
	DXC

	// Native16 gives half and the min16 types 16 bits, not 32 at relaxed precision.
	Native16 bool

	// InvertY negates the y of the position that the shader writes.
	InvertY bool

	// Unlegalized skips the legalizations in glslang's dialect.
	Unlegalized bool

	Memory *sema.Memory // where the tree is made; may be nil
}

// DXC holds the options that need a Version, as all do but Reflect and Bindings.Registers. See compiler.DXCOptions.
type DXC struct {
	ShaderModel int
	Library     bool

	// The packings of constant buffers and of all others.
	ConstantPacking, StoragePacking types.Packing

	RowMajor, LegacyMatrixOrder bool

	Bindings   Bindings
	KeepUnused bool // resources stay in the module

	AlphabeticalLocations, DirectXPositionW, ZeroBaseVertex, ZeroBaseInstance bool
	StrictMath, MaximalReconvergence, VulkanMemoryModel, UnknownImageFormat   bool
	FiniteMath, Reflect, FlattenArrays                                        bool
}

// Model returns the shader model, as 66 for 6.6.
func (o *DXC) Model() int { return cmp.Or(o.ShaderModel, 68) }

// SourceVersion is the version that the module states of its source.
const SourceVersion = 500
