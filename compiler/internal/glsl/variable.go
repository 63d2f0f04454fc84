package glsl

// This file declares variables.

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
	p.chargeDeclaration(d.pos, d.typ)
	p.rejectBufferType(d.pos, d.typ)
	if p.opts.Relaxed != nil && p.gather(d) {
		return nil
	}
	if d.qual.Has(types.PerView) {
		p.checkViewDimension(d.pos, d.typ, false)
	}
	if s := d.qual.Storage; !d.typ.IsOrdinary() || s == types.Uniform || s == types.TileImage {
		p.checkStorageOfType(d)
		p.noteInstructionNeeds(d.typ.Base())
	}
	if d.qual != (types.Qualifier{Storage: d.qual.Storage, Precision: d.qual.Precision}) {
		p.checkPlainQualifiers(d)
	}
	if d.modes != nil {
		p.checkVariableModes(d)
	}

	var sym *sema.Symbol
	if isBuiltInName(d.name) && p.scopes.AtGlobal() {
		sym = p.redeclareBuiltIn(d)
	}
	if sym == nil {
		p.checkName(d.pos, d.name)
	}
	p.inheritOutputDefaults(&d.qual)
	switch {
	case d.typ.IsArray():
		sym = p.declareArray(d, sym)
	case sym == nil:
		if d.qual.Storage >= types.In {
			p.requireArrayedIO(d.pos, d.name, d.qual)
		}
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
	if v := sym.Var; v.Qual.Storage > types.Const || v.Qual.HasLayout() {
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
	case !hasTwoUnderscores(name):
	case p.es && p.version < 300:
		p.errorf(pos, "'%s' cannot be declared: names with two underscores in a row are reserved", name)
	default:
		p.warnf(pos, "names with two underscores in a row, like '%s', are reserved", name)
	}
}

// checkReservedPrefix is checkName for a function, a struct or its member.
func (p *parser) checkReservedPrefix(pos source.Pos, name string) {
	if isBuiltInName(name) {
		p.checkName(pos, name)
	}
}

func isBuiltInName(name string) bool { return strings.HasPrefix(name, "gl_") }

// hasTwoUnderscores looks at every second letter, since one of any two in a row is such a one.
func hasTwoUnderscores(name string) bool {
	for i := 1; i < len(name); i += 2 {
		if name[i] == '_' && strings.Contains(name[i-1:min(i+2, len(name))], "__") {
			return true
		}
	}
	return false
}

// declare adds a name to the innermost scope. If that is an error, it returns nil.
func (p *parser) declare(sym sema.Symbol) *sema.Symbol {
	if p.es && p.hidesBuiltInFunction(sym.Pos, sym.Name) {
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
	sizedByLayout := p.stage.IsSizedByLayout(d.typ, d.qual)
	switch {
	case !t.IsArray() || t.IsSized() && (!sizedByLayout || t.Len.N != d.typ.Len.N):
		p.redefinition(d.pos, sym)
	case !types.Identical(t.Elem, d.typ.Elem):
		p.errorf(d.pos, "'%s' is an array of %s, and a redeclaration cannot change that", d.name, t.Elem)
	case sym.Kind == sema.Variable && !sym.Var.Predeclared && max(q.Storage, types.Global) != max(d.qual.Storage, types.Global):
		p.errorf(d.pos, "'%s' is declared '%s', and a redeclaration cannot change that", d.name, q.Storage)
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

// keepGlobal makes v outlive a call. A global with qualifiers but no storage,
// such as "precise float x;", is otherwise a temporary of the entry point.
func (p *parser) keepGlobal(v *ast.Var) {
	if v.Qual.Storage == types.Temp && p.spirv {
		v.Qual.Storage = types.Global
	}
}
