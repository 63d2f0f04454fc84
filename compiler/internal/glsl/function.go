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

// functionDeclaration parses a prototype, up to its semicolon, or a definition, from the parameters on.
func (p *parser) functionDeclaration(header functionHeader, result *qualifiedType, name string, pos source.Pos) *ast.Node {
	p.checkResult(pos, result)
	p.rejectBufferType(pos, result.typ)
	p.checkReservedPrefix(pos, name)
	if p.chargeDeclaration(pos, result.typ); result.typ.ContainsArray() {
		p.requireLengths(pos, result.typ)
		p.require(pos, "an array in the result of a function", arrayValueGate)
	}
	f := p.b.Func(ast.Func{Name: name, Pos: pos, Result: result.typ, ResultQual: result.Qualifier, Instruction: header.instruction})
	end := p.parameterList(f)
	if p.atAttributes() {
		header.attributes = append(header.attributes, p.attributes()...)
	}
	mayHaveBody := p.scopes.AtGlobal() && header.instruction == nil
	if p.tok.Kind != pp.Semicolon && (p.tok.Kind != pp.LBrace || !mayHaveBody) {
		p.mendFunctionEnd(result.pos)
	}
	isDefinition := p.tok.Kind == pp.LBrace
	if slices.ContainsFunc(f.Params, func(v *ast.Var) bool { return v.Type.IsInvalid() }) {
		p.doubt(name)
	}
	known := p.declareFunction(end, f)
	p.applyFunctionAttributes(end, known, header.attributes)
	if !isDefinition {
		p.notePrototype(end, known)
		p.checkParameterNames(f)
		p.checkEntryPoint(end, f)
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
	named := len(p.named)
	params := make([]*ast.Var, 0, 16)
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
			params = append(params, v)
		case v.Name != "" || !first || p.tok.Kind != pp.RParen:
			p.errorf(v.Pos, "a parameter cannot be of type void")
		}
		if len(params) > maxParameters {
			p.fatalf(p.prev, "too many parameters: the limit is %d", maxParameters)
		}
	}
	f.Params, p.named = p.b.Params(params), p.named[:named]
	return p.expect(pp.RParen)
}

func (p *parser) parameter() *ast.Var {
	q := p.qualifierList()
	if p.tok.Kind == kwStruct && p.es {
		p.errorf(p.tok.Pos, "ESSL does not let a parameter define a struct: define it before")
	}
	t := p.specifiedType(q)
	p.rejectModes(&t.qualifiers)
	p.completeType(&t)
	name, pos := "", t.typePos
	if p.tok.Kind == pp.Ident {
		name, pos = p.identifier()
		p.checkName(pos, name)
		t.typ = p.arraySuffix(t.typ)
	}
	p.chargeDeclaration(pos, t.typ)
	p.requireLengths(pos, t.typ)
	p.rejectBufferType(pos, t.typ)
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
	p.checkMemoryQualified(t.pos, t.typ, q)
	p.rule(t.pos, t.Flags&^allowed != 0 || t.Layout().IsPresent(), "a parameter takes no layout, interpolation, auxiliary or invariant qualifier")
	p.rule(t.pos, q.Storage.IsWrittenParam() && (t.typ.IsOpaque() && !p.on(ext.ARB_bindless_texture) || p.holdsHandle(t.typ)), "a parameter of an opaque type cannot be out or inout")
	p.rule(t.pos, q.Has(types.SpirvLiteral) && !t.typ.Kind.IsBasic(), "spirv_literal is for parameters of numbers and bools")
	return q
}

// checkEntryPoint reports whether f is the entry point, and checks it if so.
func (p *parser) checkEntryPoint(pos source.Pos, f *ast.Func) bool {
	if f.Name != cmp.Or(p.opts.SourceEntryPoint, "main") {
		return false
	}
	p.rule(pos, slices.ContainsFunc(f.Params, func(v *ast.Var) bool { return !v.Type.IsInvalid() }), "the entry point cannot have parameters")
	p.rule(pos, f.Result.Kind != types.Void && !f.Result.IsInvalid(), "the entry point must return void")
	return true
}

// defineFunction parses the body of f, whose parameters end at pos.
func (p *parser) defineFunction(pos source.Pos, f *ast.Func) *ast.Node {
	if p.checkEntryPoint(pos, f) {
		p.unit.Entry = f
	}
	n := p.b.Node(ast.OpFunction, pos, f.Result, nil)
	n.Qual, n.Func, f.Definition, p.fn = f.ResultQual, f, n, f

	p.scopes.Push()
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
