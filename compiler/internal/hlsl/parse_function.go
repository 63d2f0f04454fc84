package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func (p *parser) parseFunction(result declared, attributes []attribute, owner *record) {
	f := p.parseFunctionHeader(result, attributes, owner)
	switch {
	case !p.is(pp.LBrace):
		p.expect(pp.Semicolon)
	case p.fn != nil:
		p.fatalf(result.pos, "a function cannot be defined inside another")
	default:
		p.parseFunctionBody(f)
	}
}

// parseQualifiedDefinition parses a function that is defined outside its struct or namespace.
func (p *parser) parseQualifiedDefinition(d declared, attributes []attribute) {
	defer p.restore(p.depth)
	outer, scope := p.namespace, d.name
	p.next()
	for d.name, d.pos = p.identifier(); p.accept(pp.ColonColon); d.name, d.pos = p.identifier() {
		p.deepen(1)
		scope += "::" + d.name
	}
	var owner *record
	if sym := p.lookup(&p.typeNames, scope); sym != nil {
		owner = p.records[p.typedefs[sym.Index].typ.Record]
	}
	p.namespace += scope + "::"
	earlier := p.functions[p.namespace+d.name]
	if earlier == nil || !p.is(pp.LParen) {
		p.fatalf(d.pos, "'%s' declares no function '%s'", scope, d.name)
	}
	if !earlier[0].ImplicitThis {
		d.modifiers |= modStatic
	}
	p.parseFunction(d, attributes, owner)
	p.namespace = outer
}

// parseFunctionHeader parses the parameters and the result's semantic, and declares the function.
func (p *parser) parseFunctionHeader(result declared, attributes []attribute, owner *record) *function {
	f := keep(&p.functionSlab, function{result: result, attributes: attributes, owner: owner})
	p.expect(pp.LParen)
	if p.isWord("void") && p.peek(1).Kind == pp.RParen {
		p.next()
	}
	for more := !p.is(pp.RParen); more; more = p.accept(pp.Comma) {
		p.parseParameter(f)
	}
	p.expect(pp.RParen)
	if owner != nil {
		p.acceptWord("const")
	}
	p.applyAttributes(&f.result, attributes)
	p.parseTrailers(&f.result)
	return p.declareFunction(f)
}

func (p *parser) parseParameter(f *function) {
	attributes := p.parseAttributes()
	param := parameter{declared: p.parseQualifiedType()}
	if p.is(pp.Ident) {
		param.name, param.pos = p.identifier()
	}
	p.parseDeclarator(&param.declared, attributes)
	if param.typ.IsUnsized() && !param.typ.IsOpaque() {
		p.errorf(param.pos, "an array parameter needs a length")
	}
	if p.accept(pp.Assign) {
		param.fallback = p.initialValue(param.typ, types.Qualifier{Storage: types.ParamIn}, p.parseInitializer())
		if n := param.fallback; !n.IsConstant() && !n.IsInvalid() {
			param.fallback = p.errorf(n.Pos, "a default argument must be a constant")
		} else if param.has(modOut) {
			param.fallback = p.errorf(n.Pos, "an 'out' parameter cannot have a default value")
		}
	} else if n := len(f.params); n > 0 && f.params[n-1].fallback != nil {
		p.errorf(param.pos, "this parameter needs a default value, since the one before it has one")
	}
	f.params = extend(&p.parameterSlab, f.params, param)
}

func (p *parser) parseFunctionBody(f *function) {
	pos, outer := p.tok.Pos, p.fn
	if f.Definition != nil {
		p.diags.Errorf(pos, "'%s' is already defined", f.signature()).Notef(f.Definition.Pos, "defined here")
	}
	f.Definition = p.b.Node(ast.OpFunction, pos, f.Result, nil)
	f.Definition.Func, f.Definition.Qual = f.Func, f.ResultQual
	var wrapper *ast.Node
	if p.isEntry(f) {
		wrapper = p.wrapEntry(f, pos)
	}

	p.fn = keep(&p.bodySlab, body{function: f})
	p.pushScope()
	p.declareThis(f)
	p.pushScope()
	p.declareParameters(f)
	p.expect(pp.LBrace)
	f.Definition.Args[0] = p.sequence(source.NoPos, p.parseStatements()...)
	p.popScope()
	p.popScope()
	if f.Result.Kind != types.Void && !p.fn.returns {
		p.errorf(f.result.pos, "'%s' must return a %s", f.result.name, TypeName(f.Result))
	}
	p.fn = outer
	if p.changesObject[f.Func] { // as was assumed while it had no body
		p.changesObject = nil
	}

	p.unit.Body = append(p.unit.Body, f.Definition)
	if wrapper != nil {
		p.unit.Body = append(p.unit.Body, wrapper)
	}
}

// parseArguments parses a list of expressions in parentheses.
func (p *parser) parseArguments() (args []*ast.Node) {
	p.expect(pp.LParen)
	for more := !p.is(pp.RParen); more; more = p.accept(pp.Comma) {
		args = extend(&p.nodeSlab, args, p.parseAssignment())
	}
	p.expect(pp.RParen)
	return args
}
