package lower

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A Program holds the typed tree of one file while it is made, and all that is known of it.
type Program struct {
	state
	scratch
}

// A state is the part of a program that starts from zero.
type state struct {
	Opts     Options
	Rules    rules
	resolver Resolver
	Unit     *ast.Unit
	B        sema.Builder

	// Diags takes the errors. It is reportTo, except while the checker tries a template.
	Diags, ReportTo *source.Diagnostics
	UnderWay        []Instantiation
	Current         *Function // whose body is being made, or nil

	spent
	flavors

	Constants      map[*ast.Var]bool         // const globals that are computed at run time
	scattered      map[*ast.Node][]*ast.Node // the components that a matrix swizzle was made of
	objectUses     map[*ast.Func]*objectUse
	demands        []demand
	lastLayout     *types.Layout
	recordSearches int
	hasHandles     bool // a buffer is held as a value
	HasPrecise     bool
	NeedsLowering  bool // some type is one that SPIR-V does not have
	resources
	stageInterface
}

// A Resolver finds the functions that are called without being named in an expression.
type Resolver interface {
	// Conversion returns the operator of a struct that converts it to a type, or nil.
	Conversion(pos source.Pos, from, to *types.Type) *Function
	// OnlyFunction returns the function of a name beside the entry point, or nil unless there is exactly one.
	OnlyFunction(name string) *Function
}

// Start readies p, which is new or has been reset, for a file.
func (p *Program) Start(opts Options, resolver Resolver, diags *source.Diagnostics) {
	if p.Records == nil {
		p.Records, p.textures, p.builtIns = map[*types.Record]*Record{}, map[*ast.Var]*textureUse{}, map[builtInKey]*ast.Var{}
	}
	opts.Entry = cmp.Or(opts.Entry, "main")
	opts.EntryName = cmp.Or(opts.EntryName, opts.Entry)
	opts.ConstantPacking, opts.StoragePacking = cmp.Or(opts.ConstantPacking, types.Std140), cmp.Or(opts.StoragePacking, types.Std430)
	p.Opts, p.Rules, p.resolver, p.Diags, p.ReportTo = opts, RulesOf(&opts), resolver, diags, diags
	p.B.Rules, p.B.Memory = p.expressionRules(), opts.Memory
	p.Unit = &ast.Unit{
		Stage: opts.Stage, Version: SourceVersion, Target: opts.Target, Files: diags.Set, EntryName: opts.EntryName,
		Dialect: ast.Dialect{
			SourceLanguage: uint32(spirv.SourceLanguageHLSL), RelaxedOffsets: !p.Rules.DXCInterface, EagerLogic: !p.Rules.ShortCircuit,
			OpaqueValues: true, InterpolatedStructs: true, UnsignedLength: true, NeedsLegalization: true,
			StrictBlock: globalBlockName, SharedTessellatorModes: true,
			TruncatedRemainder: p.legalizes(), PreferNumbers: p.legalizes() && !opts.FiniteMath,
		},
	}
	const room = 16 // enough for a small shader
	p.Unit.Body, p.Unit.Globals = p.B.List(make([]*ast.Node, room))[:0], p.B.Params(make([]*ast.Var, room))[:0]
	modes := &p.Unit.Modes
	modes.OriginUpperLeft, modes.MaximallyReconverges = opts.Stage == ast.Fragment, opts.MaximalReconvergence
	modes.UseVulkanMemoryModel = opts.VulkanMemoryModel
}

// A Bailout unwinds the checker after an error that it cannot go on from.
type Bailout struct{}

// Try reports whether check ran to its end.
func (p *Program) Try(check func()) (completed bool) {
	defer func() {
		if r := recover(); r != nil && r != (Bailout{}) {
			panic(r)
		}
	}()
	check()
	return true
}

// Fatalf reports an error that ends the checking.
func (p *Program) Fatalf(pos source.Pos, format string, args ...any) {
	p.Report(pos, format, args...)
	panic(Bailout{})
}

// Errorf reports an error, and returns an operand that silences its consequences.
func (p *Program) Errorf(pos source.Pos, format string, args ...any) *ast.Node {
	p.Report(pos, format, args...)
	return p.B.Invalid(pos)
}

// Report adds an error, with the uses that led to it if it lies in a template.
func (p *Program) Report(pos source.Pos, format string, args ...any) *source.Diagnostic {
	const maxNotes = 4
	if pos == source.NoPos && p.Entry != nil { // in the code that wraps it
		pos = p.Entry.Pos
	}
	d := p.Diags.Errorf(pos, format, args...)
	for i := len(p.UnderWay) - 1; i >= max(len(p.UnderWay)-maxNotes, 0); i-- {
		d.Notef(p.UnderWay[i].Pos, "in '%s', which is used here", p.UnderWay[i].Name)
	}
	return d
}

// An Instantiation is an instance that is being checked, with the use that asked for it.
type Instantiation struct {
	Name string
	Pos  source.Pos
}

// Finish does what had to wait for the whole file.
func (p *Program) Finish() {
	if p.Diags.ErrorCount() > 0 {
		return
	}
	if p.globalBlock != nil {
		p.checkBlockSize(p.globalBlock.Type.Record)
	}
	p.finishStreams()
	p.finishHull()
	p.finishMesh()
	p.finishVertices()
	p.finishAliases()
	p.finishCounters()
	p.finishPointers()
	p.finishBlockNames()
	p.finishShadowTextures()
	p.checkDemands()
	p.finishPrecision()
	switch {
	case p.Rules.DXCInterface:
		p.assignLocations()
		p.finishBindings()
	case p.heapViews != nil:
		p.Errorf(p.heapViews[0].Pos, "a descriptor heap needs DXC's bindings; use -HV 2021")
	case p.Opts.Reflect:
		p.reflectCounters()
	}
	if p.Diags.ErrorCount() == 0 && p.NeedsLowering {
		lowerTypes(p.Unit, &p.B, p.Diags, forms{
			matrices: p.legalizes(), pointers: p.legalizes() || p.hasHandles,
			leaveUnused: !p.Rules.DXCInterface, blockQualifier: p.qualifierOfBlock, counters: &p.counters,
		})
	}
	for i, t := range p.storedTypes {
		p.storedTypes[i] = p.laidOut(t)
	}
	if p.Unit.StoredTypes = p.storedTypes; p.HasPrecise {
		p.B.PropagatePrecise(p.Unit)
	}
}
