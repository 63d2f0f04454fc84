package glsl

// This file parses and declares functions, up to their bodies.

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

const maxParameters = 255 // as in SPIR-V

// A functionHeader is what may stand before a function's type.
type functionHeader struct {
	instruction *types.SpirvInstruction
	attributes  []attribute
}

// A function is what all declarations of one signature have said so far.
type function struct {
	*ast.Func
	prototyped bool
	isGlobal   bool         // the global scope lists it
	local      *sema.Symbol // the last symbol of an inner scope to list it
}

// functionDeclaration parses a prototype, up to its semicolon, or a definition, from the parameters on.
func (p *parser) functionDeclaration(header functionHeader, result *qualifiedType, name string, pos source.Pos) *ast.Node {
	if result.Storage > types.Global {
		p.errorf(pos, "the result of a function takes no storage qualifier")
	}
	if p.chargeType(pos, result.typ); result.typ.ContainsArray() {
		p.requireLengths(pos, result.typ)
		p.require(pos, "an array in the result of a function", arrayValueGate)
	}
	f := &ast.Func{Name: name, Pos: pos, Result: result.typ, ResultQual: result.Qualifier, Instruction: header.instruction}
	end := p.parameterList(f)
	if p.atAttributes() {
		header.attributes = append(header.attributes, p.attributes()...)
	}
	isDefinition := p.tok.Kind == pp.LBrace && p.scopes.AtGlobal() && header.instruction == nil
	if !isDefinition {
		p.want(pp.Semicolon)
	}
	known := p.declareFunction(end, f, isDefinition)
	p.applyFunctionAttributes(end, known, header.attributes)
	if !isDefinition {
		return nil
	}
	if known.Definition != nil {
		p.errorf(end, "%s already has a body", f.Signature()).Notef(known.Pos, "the earlier definition is here")
		known = f
	}
	p.bodiless--
	known.Pos, known.Params, known.ResultQual, known.Result = f.Pos, f.Params, f.ResultQual, f.Result
	return p.defineFunction(end, known)
}

// parameterList parses "(...)", and returns the position of its end.
func (p *parser) parameterList(f *ast.Func) source.Pos {
	p.expect(pp.LParen)
	for first := true; p.tok.Kind != pp.RParen; first = false {
		if !first {
			p.expect(pp.Comma)
		}
		if p.tok.Kind == pp.Ellipsis {
			p.errorf(p.next(), "a function cannot take a variable number of arguments")
			break
		}
		switch v := p.parameter(); {
		case v.Type.Kind != types.Void:
			f.Params = append(f.Params, v)
		case v.Name != "" || !first || p.tok.Kind != pp.RParen:
			p.errorf(v.Pos, "a parameter cannot be of type void")
		}
		if len(f.Params) > maxParameters {
			p.fatalf(p.prev, "too many parameters: the limit is %d", maxParameters)
		}
	}
	return p.expect(pp.RParen)
}

func (p *parser) parameter() *ast.Var {
	t := p.specifiedType(p.qualifierList())
	p.rejectModes(&t.qualifiers)
	p.completeType(&t)
	name, pos := "", t.typePos
	if p.tok.Kind == pp.Ident {
		name, pos = p.identifier()
		p.checkName(pos, name)
		t.typ = p.arraySuffix(t.typ)
	}
	p.chargeType(pos, t.typ)
	p.requireLengths(pos, t.typ)
	p.requireArithmeticKinds(pos, t.typ)
	if p.tok.Kind == pp.Assign {
		p.errorf(p.next(), "a parameter cannot have a default value")
		p.initializer()
	}
	return p.b.Var(pos, name, t.typ, p.parameterQualifier(&t))
}

func (p *parser) parameterQualifier(t *qualifiedType) types.Qualifier {
	const allowed = types.MemoryFlags | types.Precise | types.NonUniform | types.SpirvByReference | types.SpirvLiteral
	q := types.Qualifier{Storage: t.Storage, Precision: t.Precision, Flags: t.Flags & allowed}
	switch t.Storage {
	case types.ParamIn, types.ParamOut, types.ParamInOut, types.ReadOnly:
	case types.Const:
		q.Storage = types.ReadOnly
	case types.Temp, types.Global:
		q.Storage = types.ParamIn
	default:
		p.errorf(t.pos, "a parameter cannot be '%s': use in, out, inout or const", t.Storage)
		q.Storage = types.ParamIn
	}
	if !q.Storage.IsWrittenParam() {
		q.Flags &^= types.Precise
	}
	p.enforce(t.pos,
		rule{t.Flags&^allowed != 0 || t.Layout().IsPresent(), "a parameter takes no layout, interpolation, auxiliary or invariant qualifier"},
		rule{q.Storage.IsWrittenParam() && t.typ.IsOpaque() && !p.on(ext.ARB_bindless_texture), "a parameter of an opaque type cannot be out or inout"},
		rule{q.Has(types.SpirvLiteral) && !t.typ.Kind.IsBasic(), "spirv_literal is for parameters of numbers and bools"},
	)
	return q
}

// declareFunction puts f in scope, and returns the Func that all declarations of its signature share.
func (p *parser) declareFunction(pos source.Pos, f *ast.Func, isDefinition bool) *ast.Func {
	if !p.scopes.AtGlobal() {
		p.require(pos, "a prototype inside a function", desktopOnly)
	}
	p.checkAgainstBuiltIn(pos, f)
	key := f.MangledName()
	i := slices.IndexFunc(p.functions[key], func(g *function) bool { return g.SameParams(f) })
	if i < 0 {
		if p.functions == nil {
			p.functions = map[string][]*function{}
		}
		if f.Instruction == nil {
			p.bodiless++
		}
		i, p.functions[key] = len(p.functions[key]), append(p.functions[key], &function{Func: f})
	}
	known := p.functions[key][i]
	if known.Func != f {
		p.checkSameFunction(pos, f, known.Func)
	}
	if known.prototyped && !isDefinition {
		p.require(pos, "a second prototype of a function", since(300, anyDesktop))
	}
	known.prototyped = known.prototyped || !isDefinition

	if p.hidesBuiltInFunction(pos, f.Name) {
		return known.Func
	}
	depth := p.scopes.Depth()
	if !p.es && p.version == 110 { // where a variable may share a function's name
		depth = sema.BuiltInDepth
	}
	switch sym, _ := p.scopes.DeclareAt(depth, sema.Symbol{Kind: sema.Functions, Name: f.Name, Pos: f.Pos}); {
	case sym.Kind != sema.Functions:
		p.redefinition(pos, sym)
	case depth <= sema.GlobalDepth && !known.isGlobal:
		sym.Funcs, known.isGlobal = append(sym.Funcs, known.Func), true
	case depth > sema.GlobalDepth && known.local != sym:
		sym.Funcs, known.local = append(sym.Funcs, known.Func), sym
	}
	return known.Func
}

// checkAgainstBuiltIn checks a function that has the signature of a built-in one.
func (p *parser) checkAgainstBuiltIn(pos source.Pos, f *ast.Func) {
	for _, o := range p.env.Functions(f.Name) {
		if f.Instruction != nil || !o.Func.SameParams(f) {
			continue
		}
		if p.es && p.version < 300 {
			p.errorf(pos, "ESSL does not let a shader redefine the built-in function %s", f.Signature())
		} else if !types.Identical(f.Result, o.Func.Result) {
			p.errorf(pos, "the built-in function %s returns %s, and a redefinition cannot change that", f.Signature(), o.Func.Result)
		}
	}
}

func (p *parser) checkSameFunction(pos source.Pos, f, earlier *ast.Func) {
	differs := func(what string) {
		p.errorf(pos, "this declaration of '%s' differs from an earlier one only in %s", f.Name, what).
			Notef(earlier.Pos, "the earlier declaration is here")
	}
	if !types.Identical(f.Result, earlier.Result) {
		differs("the type of its result")
	}
	if a, b := f.Instruction, earlier.Instruction; a != b && (a == nil || b == nil || *a != *b) {
		differs("its spirv_instruction")
	}
	for i, param := range f.Params {
		if q := earlier.Params[i].Qual; q.Storage != param.Qual.Storage || q.Precision != param.Qual.Precision {
			differs("the qualifiers of a parameter")
			break
		}
	}
}

func (p *parser) applyFunctionAttributes(pos source.Pos, f *ast.Func, attributes []attribute) {
	for _, a := range attributes {
		var flag *bool
		var id ext.ID
		switch a.name {
		case "subgroup_uniform_control_flow":
			flag, id = &p.unit.Modes.SubgroupUniformControlFlow, ext.EXT_subgroup_uniform_control_flow
		case "maximally_reconverges":
			flag, id = &p.unit.Modes.MaximallyReconverges, ext.EXT_maximal_reconvergence
		case "inline":
			flag, id = &f.Inline, ext.EXT_function_control_attributes
		case "noinline":
			flag, id = &f.DontInline, ext.EXT_function_control_attributes
		}
		if flag == nil || a.args != nil {
			p.warnf(a.pos, "the attribute '%s' means nothing on a function, and is ignored", a.name)
			continue
		}
		p.requireExtension(a.pos, "the attribute "+a.name, id)
		if *flag = true; f.Inline && f.DontInline {
			p.errorf(pos, "'%s' cannot be both inline and noinline", f.Name)
		}
	}
}

// defineFunction parses the body of f, whose parameters end at pos.
func (p *parser) defineFunction(pos source.Pos, f *ast.Func) *ast.Node {
	if f.Name == cmp.Or(p.opts.SourceEntryPoint, "main") {
		p.enforce(pos,
			rule{len(f.Params) > 0, "the entry point cannot have parameters"},
			rule{f.Result.Kind != types.Void, "the entry point must return void"},
		)
		p.unit.Entry = f
	}
	n := p.b.Node(ast.OpFunction, pos, f.Result, nil)
	n.Qual, n.Func, f.Definition, p.fn = f.ResultQual, f, n, f

	p.pushScope()
	for _, v := range f.Params {
		if v.Name != "" {
			p.declare(sema.Symbol{Kind: sema.Variable, Name: v.Name, Pos: v.Pos, Var: v})
		}
	}
	n.Args[0] = p.functionBody(f)
	p.popScope()
	if p.fn = nil; p.unit.Entry == f && p.opts.SourceEntryPoint != "" {
		f.Name = p.unit.EntryName
	}
	return n
}
