package glsl

// This file declares variables and obeys their initializers.

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A declarator is one variable of a declaration.
type declarator struct {
	name  string
	pos   source.Pos
	typ   *types.Type
	qual  types.Qualifier
	modes *modeSet
	init  *ast.Node // or nil
}

// declareVariable checks and declares d, and returns the code of its initializer, if any.
func (p *parser) declareVariable(d *declarator) *ast.Node {
	if p.rejectVoid(d.pos, d.name, d.typ) {
		return nil
	}
	if d.init == nil && (d.qual.Storage == types.Const || d.qual.Storage == types.ReadOnly) {
		p.errorf(d.pos, "the constant '%s' needs a value", d.name)
		d.qual = d.qual.Temporary()
	}
	p.chargeType(d.pos, d.typ)
	p.checkViewDimension(d.pos, d.typ, d.qual, false)
	p.checkStorageOfType(d)
	p.checkVariableModes(d)
	p.noteInstructionNeeds(d.typ.Base())

	sym := p.redeclareBuiltIn(d)
	if sym == nil {
		p.checkName(d.pos, d.name)
	}
	p.inheritOutputDefaults(&d.qual)
	switch {
	case d.typ.IsArray():
		sym = p.declareArray(d, sym)
	case sym == nil:
		p.requireArrayedIO(d.pos, d.name, d.qual)
		sym = p.newVariable(d)
	default:
		if t, _ := meaning(sym); !types.Identical(t, d.typ) {
			p.errorf(d.pos, "'%s' is of type %s, and a redeclaration cannot change that", d.name, t)
		}
	}
	if sym == nil || sym.Kind != sema.Variable {
		return nil
	}

	var code *ast.Node
	if d.init != nil {
		code = p.initialize(d.pos, sym.Var, d.init)
	}
	if v := sym.Var; v.Qual.Storage > types.Const || *v.Qual.Layout() != (types.Layout{}) {
		p.checkObjectLayout(d.pos, v)
		p.placeCounter(d.pos, v)
	}
	return code
}

// noteInstructionNeeds switches on what the instructions on a variable of type t need.
func (p *parser) noteInstructionNeeds(t *types.Type) {
	switch modes := &p.unit.Modes; {
	case isCooperative(t):
		modes.UseVulkanMemoryModel, modes.UseStorageBuffer = true, true
	case t.Shape == types.Tensor:
		modes.UseStorageBuffer = true
	}
}

// checkName checks that a new name is not one of those kept for the implementation.
func (p *parser) checkName(pos source.Pos, name string) {
	switch {
	case p.on(ext.EXT_spirv_intrinsics):
	case isBuiltInName(name):
		p.errorf(pos, "'%s' cannot be declared: names that start with gl_ are reserved", name)
	case !strings.Contains(name, "__"):
	case p.es && p.version < 300:
		p.errorf(pos, "'%s' cannot be declared: names with two underscores in a row are reserved", name)
	default:
		p.warnf(pos, "names with two underscores in a row, like '%s', are reserved", name)
	}
}

func isBuiltInName(name string) bool { return strings.HasPrefix(name, "gl_") }

// declare adds a name to the innermost scope. If that is an error, it returns nil.
func (p *parser) declare(sym sema.Symbol) *sema.Symbol {
	if p.hidesBuiltInFunction(sym.Pos, sym.Name) {
		return nil
	}
	added, ok := p.scopes.Declare(sym)
	if !ok {
		p.redefinition(sym.Pos, added)
		return nil
	}
	return added
}

func (p *parser) redefinition(pos source.Pos, earlier *sema.Symbol) {
	d := p.errorf(pos, "'%s' is already declared in this scope", earlier.Name)
	if earlier.Pos != source.NoPos {
		d.Notef(earlier.Pos, "the earlier declaration is here")
	}
}

// hidesBuiltInFunction reports whether a global would take the name of a built-in function where that is an error.
func (p *parser) hidesBuiltInFunction(pos source.Pos, name string) bool {
	if !p.atLeast(300, 0) || !p.scopes.AtGlobal() || p.env.Functions(name) == nil {
		return false
	}
	p.errorf(pos, "'%s' is a built-in function, and ESSL does not let a global take its name", name)
	return true
}

func (p *parser) newVariable(d *declarator) *sema.Symbol {
	v := p.b.Var(d.pos, d.name, d.typ, d.qual)
	sym := p.declare(sema.Symbol{Kind: sema.Variable, Name: d.name, Pos: d.pos, Var: v})
	switch {
	case sym == nil:
	case p.scopes.AtGlobal():
		p.unit.Globals = append(p.unit.Globals, v)
	case v.Type.IsUnsized() && d.init == nil:
		p.unit.Unlisted = append(p.unit.Unlisted, v)
	}
	return sym
}

// declareArray declares an array, or gives a length to one that is declared
// already: the built-in sym, or one of the same scope.
func (p *parser) declareArray(d *declarator, sym *sema.Symbol) *sema.Symbol {
	if d.init == nil {
		p.checkLengths(d.pos, d.typ, d.qual, false)
	}
	p.checkArrayStorage(d)
	if sym == nil {
		sym = p.lookup(d.name)
		switch {
		case sym != nil && sym.Var != nil && sym.Var.Predeclared:
			return nil
		case sym == nil || sym.Depth != p.scopes.Depth() || sym.Kind != sema.Variable:
			if sym = p.newVariable(d); sym != nil {
				p.fitArrayedIO(d.pos, sym.Var)
			}
			return sym
		}
	}
	p.resizeArray(d, sym)
	return sym
}

func (p *parser) resizeArray(d *declarator, sym *sema.Symbol) {
	t, q := meaning(sym)
	sizedByLayout := p.isSizedByLayout(d.typ, d.qual)
	switch {
	case !t.IsArray() || t.IsSized() && (!sizedByLayout || t.Len.N != d.typ.Len.N):
		p.redefinition(d.pos, sym)
	case !types.Identical(t.Elem, d.typ.Elem):
		p.errorf(d.pos, "'%s' is an array of %s, and a redeclaration cannot change that", d.name, t.Elem)
	case t.IsUnsized():
		if d.typ.IsSized() && d.typ.Len.N < t.ImplicitLen {
			p.errorf(d.pos, "'%s' cannot have %d elements, since element %d is already used", d.name, d.typ.Len.N, t.ImplicitLen-1)
		}
		p.checkBuiltInLength(d.pos, d.name, q.BuiltIn, d.typ.Len.N)
		if t.Len = d.typ.Len; sizedByLayout {
			p.sizeArray(d.pos, sym.Var)
		}
	}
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
	case value.Qual.IsConstant() && v.Qual.Storage == types.Const:
		v.Qual.Flags |= types.SpecConstant
		v.Init = value
		return
	default:
		p.errorf(pos, "the initializer of '%s' must be a constant expression", v.Name)
	}
	v.Qual = v.Qual.Temporary()
}

// keepGlobal makes v outlive a call. A global with qualifiers but no storage,
// such as "precise float x;", is otherwise a temporary of the entry point.
func (p *parser) keepGlobal(v *ast.Var) {
	if v.Qual.Storage == types.Temp && p.spirv {
		v.Qual.Storage = types.Global
	}
}
