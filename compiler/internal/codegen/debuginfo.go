package codegen

// This file describes the sources, functions and variables of a module in
// NonSemantic.Shader.DebugInfo.100, by that specification. The rest of the package
// calls it only if generator.info is set.

import (
	"cmp"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The specification's flags.
const (
	debugPublic        = 3
	debugLocal         = 1 << 2
	debugDefinition    = 1 << 3
	debugUnknownLayout = 1 << 17
)

// debugInfo is what has been described so far.
type debugInfo struct {
	set, void id
	unit      id
	root      id // the source of the unit
	sources   map[string]id
	records   map[*types.Record]id // 0 while its members are being described
}

// A debugPlace is a line of a source, as two operands.
type debugPlace struct{ source, line id }

func (g *generator) beginDebugInfo() {
	g.extensionBefore(6, "SPV_KHR_non_semantic_info")
	g.info = &debugInfo{
		set: g.importSet(spirv.ImportDebugInfo), void: g.scalarType(types.Void),
		sources: map[string]id{}, records: map[*types.Record]id{},
	}
	files := g.unit.Files
	root := files.Files()[0]
	if g.unit.Entry != nil {
		for f, _ := files.Locate(g.unit.Entry.Pos); f != nil; f, _ = files.Locate(f.IncludedAt) {
			root = f
		}
	}
	const version, dwarfVersion = 1, 4
	g.info.root = g.debugSource(root.Name, root.Text)
	g.info.unit = g.describe(spirv.DebugInfoDebugCompilationUnit,
		g.uintConst(version), g.uintConst(dwarfVersion), g.info.root, g.uintConst(g.unit.Dialect.SourceLanguage))
	for _, f := range files.Files() {
		if f.IncludedAt != source.NoPos {
			g.debugSource(f.Name, f.Text)
		}
	}
}

// describe returns a global instruction, which the module holds once.
func (g *generator) describe(instruction spirv.DebugInfo, operands ...id) id {
	return g.intern(spirv.OpExtInst, g.info.void, append([]id{g.info.set, uint32(instruction)}, operands...)...)
}

// describeAnew is describe for what has an identity of its own.
func (g *generator) describeAnew(instruction spirv.DebugInfo, operands ...id) id {
	return g.declare(spirv.OpExtInst, g.info.void, append([]id{g.info.set, uint32(instruction)}, operands...)...)
}

// appendDebug appends an instruction to a function's code.
func (g *generator) appendDebug(code []uint32, instruction spirv.DebugInfo, operands ...id) []uint32 {
	result := g.newID(spirv.OpExtInst, g.info.void)
	code = append(code, opcodeWord(spirv.OpExtInst, 4+len(operands)), g.info.void, result, g.info.set, uint32(instruction))
	return append(code, operands...)
}

func (g *generator) debugName(name string) id { return g.stringID(name[:min(len(name), maxName)]) }

func (g *generator) debugSource(name, text string) id {
	x, known := g.info.sources[name]
	switch {
	case known:
		return x
	case !g.options.Debug:
		x = g.describeAnew(spirv.DebugInfoDebugSource, g.stringID(name))
	default:
		part, rest := cutSource(strings.ReplaceAll(text, "\x00", " "))
		x = g.describeAnew(spirv.DebugInfoDebugSource, g.stringID(name), g.stringID(part))
		for rest != "" {
			part, rest = cutSource(rest)
			g.describeAnew(spirv.DebugInfoDebugSourceContinued, g.stringID(part))
		}
	}
	g.info.sources[name] = x
	return x
}

// debugPlaceOf heeds #line only if the text is left out, since a debugger shows the text that it is given.
// What has no place is put on the first line, as validators refuse line 0 beside a text.
func (g *generator) debugPlaceOf(pos source.Pos) debugPlace {
	f, line := g.unit.Files.Physical(pos)
	switch {
	case f == nil:
		return debugPlace{g.info.root, g.uintConst(1)}
	case g.options.Debug:
		return debugPlace{g.debugSource(f.Name, f.Text), g.uintConst(uint32(line))}
	}
	p := g.unit.Files.Line(pos)
	return debugPlace{g.debugSource(p.File, ""), g.uintConst(uint32(max(p.Line, 1)))}
}

// describeFunction starts the scope of the function that has just been begun.
func (g *generator) describeFunction() {
	s := g.fn.signature
	f := cmp.Or(s.decl, g.unit.Entry, &ast.Func{Name: g.unit.EntryName, Result: types.VoidType})
	pos := f.Pos
	if f.Definition != nil {
		pos = cmp.Or(f.Definition.Pos, pos)
	}
	signature := []id{g.uintConst(debugPublic), g.info.void}
	if f.Result.Kind != types.Void {
		signature[1] = g.debugType(f.Result)
	}
	for _, p := range f.Params[:s.paramCount] {
		signature = append(signature, g.debugType(p.Type))
	}
	// A front end marks a function that it has wrapped with an @.
	name, at := g.debugName(strings.TrimPrefix(f.Name, "@")), g.debugPlaceOf(pos)
	function := g.describeAnew(spirv.DebugInfoDebugFunction, name, g.describe(spirv.DebugInfoDebugTypeFunction, signature...),
		at.source, at.line, g.uintConst(0), g.info.unit, g.debugName(f.MangledName()), g.uintConst(debugPublic), at.line)
	if s.decl == nil {
		g.describe(spirv.DebugInfoDebugEntryPoint, function, g.info.unit, g.stringID("shadergen"), g.stringID(""))
	}
	g.fn.scope = &debugScope{id: function}
	g.fn.prologue = g.appendDebug(g.appendPlace(nil, function, at), spirv.DebugInfoDebugFunctionDefinition, function, s.id)
	for i, p := range f.Params[:s.paramCount] {
		if p.Name != "" {
			local := g.describeLocal(p, function, g.uintConst(uint32(i+1)))
			how := choose(g.passingOf(f, p) == byValue, spirv.DebugInfoDebugValue, spirv.DebugInfoDebugDeclare)
			g.fn.prologue = g.appendDebug(g.fn.prologue, how, local, s.param(i), g.describe(spirv.DebugInfoDebugExpression))
		}
	}
}

// describeLocal describes a local variable or, with its number, a parameter.
func (g *generator) describeLocal(v *ast.Var, scope id, number ...id) id {
	at := g.debugPlaceOf(v.Pos)
	operands := []id{g.debugName(strings.TrimPrefix(v.Name, "@")), g.debugType(v.Type), at.source, at.line, g.uintConst(0), scope, g.uintConst(debugLocal)}
	return g.describeAnew(spirv.DebugInfoDebugLocalVariable, append(operands, number...)...)
}

// describeVariable describes v, which has just been declared as x.
func (g *generator) describeVariable(v *ast.Var, x id) {
	if g.storageClassOf(x) != spirv.StorageClassFunction {
		name, at := g.debugName(choose(v.Anonymous, "", v.Name)), g.debugPlaceOf(v.Pos)
		g.describeAnew(spirv.DebugInfoDebugGlobalVariable,
			name, g.debugType(v.Type), at.source, at.line, g.uintConst(0), g.info.unit, name, x, g.uintConst(debugDefinition))
		return
	}
	if v.Pos == source.NoPos || v.Name == "" || v.Name[0] == '@' { // a front end's temporary
		return
	}
	// The tree has no node for a declaration without a value, so this may be a use in an inner scope.
	scope := g.fn.scope
	for scope.outer != nil && g.unit.Files.Precedes(v.Pos, scope.start) {
		scope = scope.outer
	}
	operands := []id{g.describeLocal(v, g.scopeID(scope)), x, g.describe(spirv.DebugInfoDebugExpression)}
	if scope == g.fn.scope && g.fn.current().end == 0 {
		g.noteDebugPlace()
		g.fn.code = g.appendDebug(g.fn.code, spirv.DebugInfoDebugDeclare, operands...)
	} else {
		g.fn.prologue = g.appendDebug(g.appendPlace(g.fn.prologue, scope.id, g.debugPlaceOf(v.Pos)), spirv.DebugInfoDebugDeclare, operands...)
	}
}
