package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file parses initializers and obeys them. One in braces becomes a constructor.

var initializerListGate = since(0, 420, ext.ARB_shading_language_420pack)

// initializer parses an expression, or a list in braces as an OpSequence, which may be empty.
func (p *parser) initializer() *ast.Node {
	if p.tok.Kind != pp.LBrace {
		n := p.assignmentExpr()
		p.checkReadable(n)
		return n
	}
	p.enter()
	p.initializers++
	list := p.b.Statement(ast.OpSequence, p.next())
	start := len(p.pendingNodes)
	for more := true; more && p.tok.Kind != pp.RBrace; more = p.accept(pp.Comma) {
		p.pushNode(p.initializer())
	}
	if list.Args = p.takeNodes(start); len(list.Args) == 0 {
		p.requireExtension(list.Pos, "an empty initializer", ext.EXT_null_initializer)
	} else {
		p.require(list.Pos, "an initializer in braces", initializerListGate)
	}
	p.expect(pp.RBrace)
	p.initializers--
	p.leave()
	return list
}

// convertInitializerList returns the constructor of t that a list stands for,
// and any other initializer as it is. The list gives the lengths that t lacks.
func (p *parser) convertInitializerList(pos source.Pos, t *types.Type, list *ast.Node) *ast.Node {
	items := list.Args
	switch {
	case list.Op != ast.OpSequence:
		return list
	case t.IsInvalid():
		return p.b.Invalid(pos)
	case t.IsScalar() || t.IsCoopMatrix() || t.Shape == types.Tensor:
		return p.refuse(pos, "%s cannot be initialized with a list in braces", t)
	case len(items) == 0:
		return p.refuse(pos, "an empty list can only initialize a whole variable")
	case !t.IsUnsized() && len(items) != t.Parts():
		return p.refuse(pos, "%s takes %d values, not %d", t, t.Parts(), len(items))
	}
	for i, item := range items {
		items[i] = p.convertInitializerList(pos, t.Part(i), item)
		if n := items[i]; n != item && n.Op == ast.OpConstruct && t.IsRecord() && !n.IsSpecConstant() {
			n.Qual.Storage = t.Record.Fields[i].Qual.Storage
		}
	}
	if ast.AnyInvalid(items...) {
		return p.b.Invalid(pos)
	}
	if t.IsArray() || t.IsRecord() {
		return p.constructComposite(pos, t, items)
	}
	for i, item := range items {
		if !(matching{p}).Allows(sema.Conversion{From: item.Type, To: t.Element()}) {
			return p.refuse(pos, "value %d of %s must be %s, not %s", i+1, t, t.Element(), item.Type)
		}
	}
	return p.constructBasic(pos, t, items)
}

// initialize obeys v's initializer. It returns the assignment, unless the value is folded into v.
func (p *parser) initialize(pos source.Pos, v *ast.Var, init *ast.Node) *ast.Node {
	isList := init.Op == ast.OpSequence
	isNull := isList && len(init.Args) == 0
	switch {
	case !p.admitInitializer(pos, v, isNull):
		return nil
	case isNull:
		v.Qual.Flags |= types.NullInit
		return nil
	case v.Type.ContainsArray():
		p.require(pos, "an initializer of an array", arrayValueGate)
	}
	if isList {
		init = p.convertInitializerList(pos, v.Type, init)
	}
	if init == nil || init.IsInvalid() || v.Type.IsInvalid() {
		p.abandonInitializer(v)
		return nil
	}
	if init.Type.IsUnsized() {
		p.errorf(pos, "an array without a length cannot be an initializer")
	}
	for t, from := v.Type, init.Type; t.IsArray() && from.IsArray(); t, from = t.Elem, from.Elem {
		if t.IsUnsized() {
			t.Len.N = from.Len.N
		}
	}
	if p.isFoldedInto(pos, v, init) {
		p.initializeConstant(pos, v, init)
		return nil
	}
	if init.Type.ContainsSpecLength() {
		p.errorf(pos, "an array that a specialization constant sizes cannot be an initializer")
	}
	code := p.b.Assign(pos, ast.OpAssign, p.b.Symbol(pos, v), init)
	if code == nil {
		p.initializerMismatch(pos, v, init)
	}
	return code
}

func (p *parser) initializerMismatch(pos source.Pos, v *ast.Var, init *ast.Node) {
	p.errorf(pos, "cannot initialize '%s', of type %s, with a value of type %s", v.Name, v.Type, init.Type)
}

// abandonInitializer leaves v so that its uses do not repeat an error of its initializer.
func (p *parser) abandonInitializer(v *ast.Var) {
	if v.Qual.Storage == types.Const || v.Type.IsUnsized() {
		v.Type, v.Qual = types.InvalidType, v.Qual.Temporary()
	}
}

// admitInitializer reports whether v can have an initializer, or the null one, "{}".
func (p *parser) admitInitializer(pos source.Pos, v *ast.Var, isNull bool) bool {
	switch s, k := v.Qual.Storage, v.Type.Kind; {
	case k == types.RayQuery || isHitObject(v.Type):
		p.errorf(pos, "a %s cannot have an initializer: built-in functions set it up", k)
	case s == types.Shared && !isNull:
		p.errorf(pos, "the only initializer of a shared variable is {}, with %s", ext.EXT_null_initializer)
	case s == types.Uniform && !p.require(pos, "an initializer of a uniform", since(0, 120)):
	case s > types.Uniform && s != types.Shared:
		p.errorf(pos, "'%s' is declared '%s', and so cannot have an initializer", v.Name, s)
	case isNull && (v.Type.ContainsUnsized() || v.Type.ContainsOpaque()):
		p.errorf(pos, "{} cannot initialize an opaque type or an array without a length")
	default:
		return true
	}
	return false
}

// isFoldedInto reports whether v holds its initializer's value, and needs no code for it.
func (p *parser) isFoldedInto(pos source.Pos, v *ast.Var, init *ast.Node) bool {
	isConstant, isGlobal := init.Qual.IsConstant(), p.scopes.AtGlobal()
	switch v.Qual.Storage {
	case types.Uniform:
		return true
	case types.Const:
		if isConstant || isGlobal {
			return true
		}
		p.require(pos, "a const variable whose value is not constant", since(0, 420, ext.ARB_shading_language_420pack))
		v.Qual.Storage = types.ReadOnly
	default:
		if isGlobal && !isConstant && p.es {
			p.requireExtension(pos, "a global whose initializer is not constant", ext.EXT_shader_non_constant_global_initializers)
		}
	}
	return false
}

func (p *parser) initializeConstant(pos source.Pos, v *ast.Var, init *ast.Node) {
	value := p.b.Convert(ast.OpAssign, init, v.Type)
	switch {
	case value == nil || !types.Identical(value.Type, v.Type):
		p.initializerMismatch(pos, v, init)
	case value.IsConstant():
		v.Values = value.Values
		return
	case v.Qual.Layout().ConstantID.IsSet() && value.Qual.IsConstant(): // SPIR-V allows SpecId only on a plain constant
		p.errorf(pos, "'%s' has a constant_id, so its default cannot depend on another specialization constant", v.Name).
			Notef(source.NoPos, "drop the constant_id to derive it, or give it a default of its own")
		fallthrough
	case value.Qual.IsConstant() && v.Qual.Storage == types.Const:
		v.Qual.Flags |= types.SpecConstant
		v.Init = value
		return
	default:
		p.errorf(pos, "the initializer of '%s' must be a constant expression", v.Name)
	}
	p.abandonInitializer(v)
	v.Qual = v.Qual.Temporary()
}
