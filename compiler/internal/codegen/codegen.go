// Package codegen translates a linked typed tree to SPIR-V.
//
// The module has the shape of glslang's, which is the shape that drivers are
// tested on: variables stay in memory, access chains are emitted only when they
// are loaded or stored, and types, constants and globals get their ids on first use.
package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Options are the choices of one translation.
type Options struct {
	InvertY bool // negate the y of what is assigned to the position
	Debug   bool // embed the source text and line numbers
	Strip   bool // leave out names and all other debug information

	// DebugInfo describes functions, scopes, types and variables too. Debug then adds only the text.
	DebugInfo bool

	NaNClamp bool // min, max and clamp return the operand that is a number

	// Positions, if set, receives for each id the place of the source that made it, in the memory that it has.
	Positions *[]source.Pos
	// Memory, if it is large enough, holds the module.
	Memory []uint32
	// Trace, if set, receives more of that. It changes the module.
	Trace *Trace
}

// A generator translates one unit at a time.
type generator struct {
	module
	translation

	// These keep their memory for the next unit.
	structs    structTable
	variables  []slotted   // by Var.Slot
	functions  []signature // by Func.Slot
	interfaces []id
	indices    []id     // of the accesses in the function
	finished   []uint32 // the code of the functions other than the entry point
	sortKeys   []decorationKey

	entryBody, otherBody body
}

// A translation is the state that each unit starts without.
type translation struct {
	unit    *ast.Unit
	options Options
	diags   *source.Diagnostics

	vulkanModel bool // coherence is said by each access, not by decorations
	specMode    bool // operations become specialization constants
	narrow      narrowUse
	lines       lineInfo
	info        *debugInfo // nil without Options.DebugInfo

	entry   signature
	fn      *body
	effects map[functionRegion]bool

	sharedBuiltIns map[spirv.BuiltIn]id // those that several declarations name
	heaps

	plainTypes  ast.Map[id, id]
	structKinds ast.Map[id, kindSet]
	references  ast.Map[*types.Referent, id]
	undefined   []*types.Referent // the references of the structs under way
	tables      map[tableKey]id
	specLength  ast.Map[*ast.Node, id]
	smallWords  [2][8]id               // the first constants of int and uint
	basicTypes  [types.Struct][5][5]id // by kind, columns and rows
}

// Generate returns the module for a linked unit, or nil after reporting an error.
func Generate(unit *ast.Unit, options Options, diags *source.Diagnostics) (words []uint32) {
	g := acquire(unit, &options)
	defer g.release()
	g.unit, g.options, g.diags, g.vulkanModel = unit, options, diags, unit.Modes.UseVulkanMemoryModel
	if options.Trace != nil {
		g.beginTrace()
	}
	errors := diags.ErrorCount()
	defer func() {
		switch r := recover().(type) {
		case nil:
		case limitError:
			diags.Errorf(g.pos, "the shader is too large for SPIR-V: %s", string(r))
		default:
			panic(r)
		}
	}()
	words = g.translate()
	if diags.ErrorCount() > errors {
		return nil
	}
	if options.Positions != nil {
		*options.Positions = g.positions
	}
	if options.Trace != nil {
		g.finishTrace()
	}
	return words
}

func (g *generator) translate() []uint32 {
	g.declareSources()
	g.importSet(spirv.ImportGLSLstd450)
	entry := &g.entryBody
	g.entry = g.declareEntry()
	g.begin(entry, &g.entry)
	g.declareStage()
	for _, n := range g.unit.Body {
		if n.Op == ast.OpFunction && n.Func != g.unit.Entry {
			n.Func.Slot = int32(len(g.functions))
			g.functions = append(g.functions, g.declareFunction(n.Func))
		}
	}
	for _, n := range g.unit.Body {
		if n.Op != ast.OpFunction {
			g.statement(n)
		}
	}
	for _, n := range g.unit.Body {
		switch {
		case n.Op != ast.OpFunction:
		case n.Func == g.unit.Entry:
			g.fn = entry
			g.functionBody(n)
		default:
			g.begin(&g.otherBody, &g.functions[n.Func.Slot])
			g.functionBody(n)
			g.finished = g.appendFunction(g.finished)
		}
	}
	g.fn = entry
	if entry.current().end == 0 { // the entry point has no body
		g.endBlock(spirv.OpReturn)
	}
	for _, v := range g.unit.Globals {
		g.pos = v.Pos
		if isInHeap(v.Qual) {
			g.heapOf(v)
		} else {
			g.variable(v)
		}
	}
	g.declareImplied()
	return g.assemble()
}

// unsupported reports a construct that has no translation. The id that it
// returns lets the translation go on to find more.
func (g *generator) unsupported(n *ast.Node, what string) id {
	g.errorAt(n.Pos, what)
	if n.Type.Kind == types.Void {
		return 0
	}
	return g.nullConst(g.typeID(n.Type))
}

func (g *generator) errorAt(pos source.Pos, what string) {
	g.diags.Errorf(pos, "%s cannot be translated to SPIR-V", what)
}

// hasExtension reports whether the shader enabled a language extension.
func (g *generator) hasExtension(name string) bool {
	return slices.Contains(g.unit.Extensions, name)
}

func (g *generator) atLeast(minor uint32) bool { return g.unit.Target.AtLeastSPIRV(minor) }

// extensionBefore declares an extension that became core in SPIR-V 1.minor.
func (g *generator) extensionBefore(minor uint32, name string) {
	if !g.atLeast(minor) {
		g.extension(name)
	}
}
