// Package hlsl is the HLSL front end. It checks the tree of package syntax,
// and makes the same typed tree as for GLSL. Package lower then takes out what
// only HLSL has.
//
// HLSL indexes a matrix by row and SPIR-V by column. A floatRxC is therefore
// held as the transposed matrix, of R columns: mul swaps its operands, and
// row_major and column_major trade places.
package hlsl

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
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

	// Unlegalized asks glslang's dialect for glslang's own tree. It leaves out the lowering whose only
	// purpose is a valid module, such as passing a bool between stages as a uint, and
	// keeps glslang's order of arguments and types of results.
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

	Bindings   lower.Bindings
	KeepUnused bool // resources stay in the module

	AlphabeticalLocations, DirectXPositionW, ZeroBaseVertex, ZeroBaseInstance bool
	StrictMath, MaximalReconvergence, VulkanMemoryModel, UnknownImageFormat   bool
	Reflect                                                                   bool
}

func (o *DXC) shaderModel() int { return cmp.Or(o.ShaderModel, 68) }

const version = 500

// Parse compiles one file to a unit, which is complete only if in.Diags got no errors.
func Parse(in pp.Input, opts Options) *ast.Unit {
	p := newProgram(in, opts)
	p.try(func() {
		for d := range p.parser.File(p.syntaxConfig(in)) {
			p.addGlobalCode(p.declaration(d)...)
		}
		p.finish()
	})
	unit := p.unit
	p.release()
	return unit
}

// Preprocess returns the file as the parser would see it.
func Preprocess(in pp.Input, opts Options) string {
	return newPreprocessor(in, &directives{diags: in.Diags, opts: &opts}).Print()
}

func newPreprocessor(in pp.Input, d *directives) *pp.Preprocessor {
	asInC := rulesOf(d.opts).dxcMacros
	return pp.New(in, pp.Dialect{
		Version: version, LineNamesNext: true, LooseLineEnds: true, Strings: true, Splices: true, SplicedComments: true,
		DefinedFromMacros: true, HashOperators: true, ExpandsHashOperands: !asInC, BracesGroupArguments: !asInC, AsInC: asInC,
		CharacterLiterals: true, LooseNumbers: true,
	}, d)
}

func (p *program) syntaxConfig(in pp.Input) syntax.Config {
	return syntax.Config{Source: newPreprocessor(in, &p.directives), Diags: in.Diags, Pack: &p.directives.pack, BuiltIn: classOfBuiltIn}
}

func newProgram(in pp.Input, opts Options) *program {
	opts.Entry = cmp.Or(opts.Entry, "main")
	opts.EntryName = cmp.Or(opts.EntryName, opts.Entry)
	opts.ConstantPacking, opts.StoragePacking = cmp.Or(opts.ConstantPacking, types.Std140), cmp.Or(opts.StoragePacking, types.Std430)
	p := programs.Get().(*program)
	p.opts, p.rules, p.diags = opts, rulesOf(&opts), in.Diags
	if p.directives = (directives{diags: in.Diags, opts: &p.opts}); opts.RowMajor {
		p.directives.pack = syntax.RowMajor
	}
	p.namespace = &p.global
	p.b.Rules = p.expressionRules()
	p.b.Memory, p.variables.Memory, p.typeNames.Memory = opts.Memory, opts.Memory, opts.Memory
	p.unit = &ast.Unit{
		Stage: opts.Stage, Version: version, Target: opts.Target, Files: in.Diags.Set, EntryName: opts.EntryName,
		Dialect: ast.Dialect{
			SourceLanguage: uint32(spirv.SourceLanguageHLSL), RelaxedOffsets: !p.rules.dxcInterface, EagerLogic: !p.rules.shortCircuit,
			OpaqueValues: true, InterpolatedStructs: true, UnsignedLength: true, NeedsLegalization: true,
			StrictBlock: globalBlockName, SharedTessellatorModes: true,
		},
	}
	const room = 16 // enough for a small shader
	p.unit.Body, p.unit.Globals = p.b.List(make([]*ast.Node, room))[:0], p.b.Params(make([]*ast.Var, room))[:0]
	modes := &p.unit.Modes
	modes.OriginUpperLeft, modes.MaximallyReconverges = opts.Stage == ast.Fragment, opts.MaximalReconvergence
	modes.UseVulkanMemoryModel = opts.VulkanMemoryModel
	return p
}

// finish does what had to wait for the whole file.
func (p *program) finish() {
	if p.diags.ErrorCount() > 0 {
		return
	}
	if p.globalBlock != nil {
		p.checkBlockSize(p.globalBlock.Type.Record)
	}
	p.finishStreams()
	p.finishHull()
	p.finishMesh()
	p.finishCounters()
	p.finishPointers()
	p.finishBlockNames()
	p.finishShadowTextures()
	p.checkDemands()
	p.finishPrecision()
	if p.rules.dxcInterface {
		p.assignLocations()
		p.finishBindings()
	} else if p.heapViews != nil {
		p.errorf(p.heapViews[0].Pos, "a descriptor heap needs DXC's bindings; use -HV 2021")
	} else if p.opts.Reflect {
		p.reflectCounters()
	}
	if p.diags.ErrorCount() == 0 && p.needsLowering {
		lower.Types(p.unit, &p.b, p.diags, lower.Forms{Matrices: !p.rules.verbatim, LeaveUnused: !p.rules.dxcInterface, Block: p.qualifierOfBlock})
	}
	if p.hasPrecise {
		p.b.PropagatePrecise(p.unit)
	}
}
