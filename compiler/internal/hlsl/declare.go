package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// declareVariable declares a local or global variable, and returns the code that initializes it, if any.
func (p *program) declareVariable(d *declared, init *initializer) *ast.Node {
	p.requireComplete(d)
	if d.has(syntax.In | syntax.Out) {
		p.errorf(d.pos, "only a parameter can be 'in' or 'out'")
	}
	if init != nil {
		d.typ = init.complete(d.typ)
	}
	global := p.atGlobal()
	switch {
	case d.typ.Kind == types.String:
		p.declareString(d, init)
	case d.qual.Layout().Spirv != nil && d.qual.Layout().Spirv.StorageClass.IsSet():
		p.declareInSpirvStorage(d, init)
	case d.qual.Layout().ConstantID.IsSet():
		p.declareSpecConstant(d, init)
	case global && !d.has(syntax.Static|syntax.GroupShared) && (!d.has(syntax.Const) || init == nil || p.rules.uniformConsts):
		if init != nil && p.rules.noLegacy {
			p.errorf(init.pos, "in HLSL 202x the uniform '%s' cannot have an initializer; declare it static", d.name)
		} else if init != nil {
			p.diags.Warnf(init.pos, "the initializer of the uniform '%s' is ignored; declare it static to keep it", d.name)
		}
		p.declareUniform(d)
	case d.typ.Kind == types.Block && p.rules.verbatim:
		p.declareBufferAlias(d, init)
	default:
		return p.declareStored(d, init, global)
	}
	return nil
}

// declareStored declares a variable or constant that belongs to the shader.
func (p *program) declareStored(d *declared, init *initializer, global bool) *ast.Node {
	if lacksLength(d.typ) {
		p.errorf(d.pos, "the array '%s' needs a length or an initializer", d.name)
		d.typ = types.InvalidType
	}
	if p.contents[d.typ.Record] != nil && init != nil && init.value != nil && isHeapElement(init.value.Type) {
		init.value = p.whole(p.convertOrReport(init.value, d.typ, d.qual))
	}
	p.passAsStruct(d)
	p.noteValue(d.typ)
	v := p.b.Var(d.pos, p.qualified(d.name), d.typ, d.qual.Temporary())
	p.noteFlavor(v, d)
	p.keepSpirvDecorations(&v.Qual, d)
	switch {
	case d.has(syntax.GroupShared) && (!global || init != nil):
		p.errorf(d.pos, "a groupshared variable must be global, and cannot have an initializer")
	case d.has(syntax.GroupShared):
		v.Qual.Storage = types.Shared
	case global || d.has(syntax.Static):
		v.Qual.Storage = types.Global
	}
	if d.typ.Kind == types.Sampler {
		p.inheritLayout(&v.Qual, d.qual.Layout())
	}
	var value *ast.Node
	switch {
	case init != nil:
		if init.value != nil {
			p.checkEnum(init.value, d.typ, d.flavor)
		}
		value = p.rounded(flavored(p.initialValue(d.typ, v.Qual, init), d.flavor))
	case d.has(syntax.Const) && !d.typ.IsInvalid():
		if d.typ.Components() > 0 {
			p.diags.Warnf(d.pos, "the constant '%s' has no initializer, and so is zero", d.name)
		}
		value = p.zero(d.pos, d.typ)
	}
	if value == nil && v.Qual.Storage == types.Global && isData(v.Type) && !p.rules.verbatim {
		v.Qual.Flags |= types.NullInit
	}
	if d.has(syntax.Const) && value != nil && p.makeConstant(v, value) {
		value = nil
	}
	p.declareVar(d.name, v)
	if global {
		p.unit.Globals = append(p.unit.Globals, v)
	}
	if value == nil {
		return nil
	}
	return p.store(d.pos, ast.OpAssign, p.b.Symbol(d.pos, v), value)
}

// initializeStatics makes the initializers of a function's static variables
// run once. They run before the entry point, unless they need the function.
func (p *program) initializeStatics(initializers []*ast.Node) (inPlace []*ast.Node) {
	if !slices.ContainsFunc(initializers, needsFunction) {
		p.addGlobalCode(initializers...)
		return nil
	}
	pos := initializers[0].Pos
	done := p.b.Symbol(pos, p.b.Var(pos, "initialized", types.BoolType, types.Qualifier{Storage: types.Global}))
	p.addGlobalCode(p.move(pos, done, p.filled(pos, types.BoolType, 0)))
	once := p.sequence(pos, append(initializers, p.move(pos, done, p.filled(pos, types.BoolType, 1)))...)
	return []*ast.Node{p.b.Statement(ast.OpSelect, pos, p.unary(pos, ast.OpLogicalNot, done), once, nil)}
}

// needsFunction reports whether n makes a call, or reads what may be local or may have changed.
func needsFunction(n *ast.Node) (needs bool) {
	if n.Op == ast.OpAssign {
		n = n.Args[1]
	}
	ast.Inspect(n, func(m *ast.Node) bool {
		isFixed := m.Qual.IsConstant() || m.Qual.Storage == types.Uniform && m.Op == ast.OpSymbol && m.Type.Kind == types.Block
		needs = needs || m.Op == ast.OpCall || m.Op == ast.OpSymbol && !isFixed
		return !needs
	})
	return needs
}

// makeConstant makes v read-only, and reports whether it needs no code to get its value.
func (p *program) makeConstant(v *ast.Var, value *ast.Node) bool {
	switch {
	case value.IsInvalid():
		v.Type = types.InvalidType
	case value.IsConstant():
		v.Qual.Storage, v.Values = types.Const, value.Values
	case value.IsSpecConstant():
		v.Qual.Storage, v.Init = types.Const, value
		v.Qual.Flags |= types.SpecConstant
	case v.Qual.Storage == types.Temp:
		v.Qual.Storage = types.ReadOnly
		return false
	default:
		put(&p.constants, v, true)
		return false
	}
	return true
}

func (p *program) declareSpecConstant(d *declared, init *initializer) {
	v := p.b.Var(d.pos, p.qualified(d.name), d.typ, types.Qualifier{Storage: types.Const, Flags: types.SpecConstant})
	id := d.qual.Layout().ConstantID
	p.b.EditLayout(&v.Qual).ConstantID = id
	if init != nil && d.has(syntax.Const) && d.typ.IsScalar() && d.typ.IsBasic() && p.atGlobal() {
		if value := p.initialValue(d.typ, v.Qual, init); value.IsConstant() {
			v.Values = value.Values
		}
	}
	if v.Values == nil {
		p.errorf(d.pos, "a specialization constant must be a global const scalar with a constant initializer")
		v.Type = types.InvalidType
	}
	if earlier := p.specConstants[id]; earlier != nil && !p.rules.dxcInterface {
		p.diags.Errorf(d.pos, "constant_id %d is already in use", id.Int()).Notef(earlier.Pos, "used here")
	}
	put(&p.specConstants, id, v)
	p.declareVar(d.name, v)
	p.unit.Globals = append(p.unit.Globals, v)
}

// declareString declares a name for a string, which only printf can use.
func (p *program) declareString(d *declared, init *initializer) {
	v := p.b.Var(d.pos, d.name, d.typ, types.Qualifier{Storage: types.Const})
	if v.Init = p.b.Text(d.pos, ""); init != nil {
		if init.value == nil || init.value.Op != ast.OpString {
			p.errorf(init.pos, "a string must be initialized with a string")
		} else {
			v.Init = init.value
		}
	}
	p.declareVar(d.name, v)
}

// declareBufferAlias makes a local or static buffer another name for the one that initializes it.
func (p *program) declareBufferAlias(d *declared, init *initializer) {
	if init == nil || init.value == nil || init.value.Op != ast.OpSymbol || init.value.Type.Record != d.typ.Record {
		p.errorf(d.pos, "a local or static buffer must be initialized with the name of a buffer of its type")
		p.declareVar(d.name, p.b.Var(d.pos, d.name, types.InvalidType, types.Qualifier{}))
		return
	}
	p.declareVar(d.name, init.value.Var)
}

// declareUniform declares a global that the application provides.
func (p *program) declareUniform(d *declared) {
	if d.typ.Kind == types.Struct && d.qual.Layout().Has(types.PushConstant|types.ShaderRecord) {
		p.declareStructAsBlock(d)
		return
	}
	p.declarePiece(d, p.makeUniform(d, p.qualified(d.name)))
}
