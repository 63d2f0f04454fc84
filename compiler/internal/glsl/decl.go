package glsl

// This file is the grammar of declarations.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// declState is what earlier declarations mean for later ones.
type declState struct {
	precisions precisions
	defaults   layoutDefaults
	places     places
	predeclared
	records
	signatures

	arrayedIO    []*ast.Var // those whose length a layout qualifier decides
	constantIDs  ast.Map[int, source.Pos]
	hadLocalSize bool
	metFlags     types.Flags // those that any qualifier has set, so that the checks of rare ones can be skipped
	anonymous    int         // blocks without an instance name so far
}

func (p *parser) initDeclarations() {
	p.initPrecisions()
	p.initLayoutDefaults()
	p.unit.Modes.OriginUpperLeft = p.vulkan && p.stage == ast.Fragment
}

func (p *parser) translationUnit() {
	for p.tok.Kind != pp.EOF {
		if p.tok.Kind == pp.Semicolon {
			p.require(p.tok.Pos, "a semicolon without a declaration", since(0, 460))
			p.next()
			continue
		}
		start, errors := p.tok.Pos, p.syntaxErrors
		if n := p.attempt(inGlobal, (*parser).declaration); n != nil {
			p.unit.Body = append(p.unit.Body, n)
		}
		if p.syntaxErrors == errors && p.firstGlobal == source.NoPos {
			p.firstGlobal = start
		}
	}
}

// finishDeclarations checks what only the end of the file can show.
func (p *parser) finishDeclarations() {
	if g := stageVersions[p.stage].gate; !p.atLeast(g.es, g.desktop) {
		p.require(p.tok.Pos, "a "+p.stage.String()+" shader", *g)
	}
	p.finishModes(p.tok.Pos)
	if p.unit.Entry == nil || p.bodiless > 0 { // another file may use the globals
		for _, v := range p.unit.Globals {
			p.keepGlobal(v)
		}
	}
	if p.stage == ast.Vertex && !p.vulkan {
		p.listBuiltIn("gl_VertexID")
		if p.version >= 140 || p.requested.Has(ext.EXT_draw_instanced) {
			p.listBuiltIn("gl_InstanceID")
		}
	}
}

// atDeclaration reports whether a declaration starts here, and not an expression.
func (p *parser) atDeclaration() bool {
	switch {
	case p.tok.Kind == kwNonUniform:
		return p.peek(1).Kind != pp.LParen
	case p.tok.Kind == kwPrecision, p.tok.Kind == kwStruct, p.tok.Kind == kwSpirvType, p.atQualifier():
		return true
	case !p.atType():
		return p.tok.Kind == pp.Ident && p.peek(1).Kind == pp.Ident // of an unknown type
	}
	n := 1
	if p.peek(n).Kind == pp.Less {
		n = p.skipGroup(n, pp.Greater)
	}
	for p.peek(n).Kind == pp.LBracket {
		n = p.skipGroup(n, pp.RBracket)
	}
	return p.peek(n).Kind != pp.LParen
}

// skipGroup returns the look-ahead distance past the group that opens at distance n.
func (p *parser) skipGroup(n int, closer pp.Kind) int {
	for depth := 0; ; {
		n++
		switch kind := p.peek(n).Kind; {
		case kind == closer && depth == 0:
			return n + 1
		case kind == pp.LParen, kind == pp.LBracket:
			depth++
		case kind == pp.RParen, kind == pp.RBracket:
			depth--
		case kind == pp.EOF, kind == pp.Semicolon:
			return n
		}
	}
}

// declaration parses a declaration with its semicolon, or a function
// definition. It returns the code that it makes, if any.
func (p *parser) declaration() *ast.Node {
	n := p.declarationBody()
	if n == nil || n.Op != ast.OpFunction {
		p.expect(pp.Semicolon)
	}
	return n
}

func (p *parser) declarationBody() *ast.Node {
	var header functionHeader
	switch {
	case p.tok.Kind == kwPrecision:
		p.precisionStatement()
		return nil
	case p.tok.Kind != kwSpirvQualifier:
	case p.text() == "spirv_instruction":
		header.instruction = p.spirvInstructionQualifier()
	case p.text() == "spirv_execution_mode", p.text() == "spirv_execution_mode_id":
		p.spirvExecutionMode()
		return nil
	}
	if p.atAttributes() {
		header.attributes = p.attributes()
	}
	isFunction := header.instruction != nil || header.attributes != nil

	q := p.qualifierList()
	if q.present && !isFunction && p.typelessDeclaration(&q) {
		return nil
	}
	t := p.qualifiedType(q)
	if p.tok.Kind == pp.Semicolon && !isFunction {
		p.declareTypeDefaults(&t)
		return nil
	}
	if p.tok.Kind == pp.Comma && !isFunction { // the grammar lets a list start without a name
		p.next()
	}
	name, pos := p.identifier()
	if isFunction || p.tok.Kind == pp.LParen {
		return p.functionDeclaration(header, &t, name, pos)
	}
	return p.declarators(&t, name, pos)
}

// typelessDeclaration parses what may follow qualifiers in place of a type:
// nothing, a block, or names to qualify. It reports whether there was one.
func (p *parser) typelessDeclaration(q *qualifiers) bool {
	if p.tok.Kind == pp.Semicolon {
		p.fixStorage(q.pos, q)
		p.declareDefaults(q)
		return true
	}
	if p.tok.Kind != pp.Ident {
		return false
	}
	switch p.peek(1).Kind {
	case pp.LBrace:
		p.blockDeclaration(q)
	case pp.Semicolon, pp.Comma:
		if p.atType() && q.Storage != types.Buffer {
			return false
		}
		p.rejectModes(q)
		for more := true; more; more = p.accept(pp.Comma) {
			name, pos := p.identifier()
			p.requalify(pos, name, q)
		}
	default:
		return false
	}
	return true
}

// declarators parses the variables of one declaration, after the first one's name.
func (p *parser) declarators(t *qualifiedType, name string, pos source.Pos) *ast.Node {
	var sequence *ast.Node
	for {
		d := declarator{name: name, pos: pos, qual: t.Qualifier, modes: t.modes}
		d.typ = p.arraySuffix(ownArrays(t.typ))
		equals := p.tok.Pos
		if p.accept(pp.Assign) {
			p.initializing = d
			isConstant := t.Storage == types.Const || t.Storage == types.Uniform || p.es && p.scopes.AtGlobal()
			d.init = p.inConstant(isConstant, (*parser).initializer)
		}
		if p.tok.Kind != pp.Comma && p.tok.Kind != pp.Semicolon && !p.supplySemicolon("',' or ';'") {
			p.expected("',' or ';'")
		}
		p.initializing.name = ""
		if code := p.declareVariable(&d); code != nil && sequence == nil {
			sequence = p.b.Statement(ast.OpSequence, equals, code)
		} else if code != nil {
			sequence.Args, sequence.Pos = append(sequence.Args, code), equals
		}
		if !p.accept(pp.Comma) {
			return sequence
		}
		name, pos = p.identifier()
	}
}

// conditionDeclaration parses "bool name = value" in a loop's header, and returns the assignment.
func (p *parser) conditionDeclaration() *ast.Node {
	t := p.qualifiedType(p.qualifierList())
	name, pos := p.identifier()
	if t.typ != types.BoolType && !t.typ.IsInvalid() {
		p.errorf(pos, "a condition must be a bool, not %s", t.typ)
	}
	p.expect(pp.Assign)
	d := declarator{name: name, pos: pos, typ: t.typ, qual: t.Qualifier, init: p.initializer()}
	if code := p.declareVariable(&d); code != nil && t.typ == types.BoolType {
		return code
	}
	if sym := p.scopes.Lookup(name); t.typ == types.BoolType && sym != nil && sym.Kind == sema.Variable {
		return p.b.Use(pos, sym.Var)
	}
	return p.b.Invalid(pos)
}
