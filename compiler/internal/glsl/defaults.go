package glsl

// This file holds the declarations that declare no variable: they set
// defaults, or add a qualifier to what is already declared.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// layoutDefaults holds what the blocks and outputs of each storage inherit.
type layoutDefaults struct{ uniform, buffer, shared, out types.Layout }

func (p *parser) initLayoutDefaults() {
	d := &p.defaults
	d.shared = types.Layout{Matrix: types.ColumnMajor, Packing: types.Std430}
	d.uniform, d.buffer = d.shared, d.shared
	if d.uniform.Packing = types.Std140; !p.spirv {
		d.uniform.Packing, d.buffer.Packing = types.PackShared, types.PackShared
	}
	if preRasterStages.Has(p.stage) {
		d.out.XfbBuffer = types.Some(0)
	}
	if p.stage == ast.Geometry {
		d.out.Stream = types.Some(0)
	}
}

// of returns the defaults of a storage, or nil if it has none.
func (d *layoutDefaults) of(s types.Storage) *types.Layout {
	switch s {
	case types.Uniform:
		return &d.uniform
	case types.Buffer:
		return &d.buffer
	case types.Shared:
		return &d.shared
	case types.Out:
		return &d.out
	default:
		return nil
	}
}

// inheritOutputDefaults gives an output the current stream and transform feedback buffer.
func (p *parser) inheritOutputDefaults(q *types.Qualifier) {
	if q.Storage == types.Out && p.defaults.out.XfbBuffer.IsSet() {
		own := q.Layout()
		l := p.b.EditLayout(q)
		inheritLayout(l, &p.defaults.out)
		inheritLayout(l, own)
	}
}

// declareDefaults obeys qualifiers that stand alone, as in "layout(std140) uniform;".
func (p *parser) declareDefaults(q *qualifiers) {
	if q.modes != nil {
		if p.declareModes(q); q.modes.has(modePrimitiveCulling) {
			return
		}
	}
	l := q.Layout()
	p.checkInvariant(q.pos, q.Qualifier)
	p.checkLayoutStorage(q.pos, q.Qualifier)
	if q.Has(types.AuxiliaryFlags|types.MemoryFlags|types.InterpolationFlags) || q.Precision != types.NoPrecision {
		p.errorf(q.pos, "only layout qualifiers can be declared as defaults: add a type and a name")
	}
	if l.HasLocation() || l.Binding.IsSet() || l.Set.IsSet() || l.Format != types.NoFormat || l.Offset.IsSet() || l.Align.IsSet() || l.XfbOffset.IsSet() || l.ConstantID.IsSet() ||
		l.Has(types.PushConstant|types.BufferReference|types.ShaderRecord) {
		p.errorf(q.pos, "this layout qualifier cannot be a default: add a type and a name")
	}
	if l.Packing == types.Std430 && q.Storage == types.Uniform && !p.on(ext.EXT_scalar_block_layout) {
		p.warnf(q.pos, "std430 on uniform blocks needs #extension %s", ext.EXT_scalar_block_layout).Advise()
	}
	switch defaults := p.defaults.of(q.Storage); {
	case q.Storage == types.Out:
		inheritLayout(defaults, &types.Layout{Stream: l.Stream, XfbBuffer: l.XfbBuffer})
		p.declareXfbStride(q.pos, defaults.XfbBuffer, l.XfbStride)
	case defaults != nil:
		inheritLayout(defaults, &types.Layout{Matrix: l.Matrix, Packing: l.Packing})
	case q.Storage != types.In:
		p.errorf(q.pos, "qualifiers without a type and a name must include uniform, buffer, shared, in or out")
	}
}

// declareTypeDefaults obeys a type without a name, which for an atomic counter sets the next offset.
func (p *parser) declareTypeDefaults(t *qualifiedType) {
	switch l := t.Layout(); {
	case t.typ.Kind == types.AtomicUint && p.opts.Relaxed != nil:
		counters := p.countersAt(l.Binding.Int())
		counters.next = l.Offset.Or(counters.next)
	case t.typ.Kind == types.AtomicUint && l.Binding.IsSet():
		if p.checkCounterBinding(t.typePos, l.Binding) && l.Offset.IsSet() {
			p.places.nextCounter[l.Binding.Int()] = l.Offset.Int()
		}
	case t.typ.IsArray():
		p.errorf(t.typePos, "this array needs a name")
	case l.IsPresent() && !l.Has(types.BufferReference):
		p.warnf(t.typePos, "layout qualifiers have no effect without a name")
	}
}

func (p *parser) checkCounterBinding(pos source.Pos, binding types.Number) bool {
	if binding.Int() >= builtin.MaxAtomicCounterBindings {
		p.errorf(pos, "the binding of an atomic counter must be below gl_MaxAtomicCounterBindings, which is %d", builtin.MaxAtomicCounterBindings)
		return false
	}
	return true
}

// requalify obeys "invariant name;" and its like, and the forward declaration of a buffer reference.
func (p *parser) requalify(pos source.Pos, name string, q *qualifiers) {
	sym := p.lookup(name)
	switch {
	case q.Layout().Has(types.BufferReference) && (sym == nil || sym.Kind == sema.TypeName):
		p.checkLayoutStorage(pos, q.Qualifier)
		p.declareReferenceName(pos, name, q.Qualifier)
		return
	case sym == nil:
		p.errorf(pos, "'%s' is not declared: a new variable needs a type", name)
		return
	case sym.Var == nil:
		p.errorf(pos, "'%s' is not a variable", name)
		return
	case q.Flags&^(types.Invariant|types.Precise|types.SpecConstant|types.NonUniform) != 0 ||
		q.Layout().IsPresent() || q.Storage != types.Temp || q.Precision != types.NoPrecision:
		p.errorf(pos, "only invariant, precise or a constant_id can be added to the variable '%s'", name)
		return
	}
	_, target := meaning(p.adoptUnlisted(sym))
	if q.Has(types.Invariant|types.Precise) && p.isUsedInterface(sym) {
		p.errorf(pos, "'%s' cannot be qualified after it is used", name)
	}
	target.Flags |= q.Flags & (types.Invariant | types.Precise)
	switch {
	case q.Has(types.Invariant):
		p.checkInvariant(pos, *target)
	case q.Has(types.SpecConstant):
		p.specialize(pos, sym, q.Layout().ConstantID)
	}
}

// specialize makes a built-in constant a specialization constant.
func (p *parser) specialize(pos source.Pos, sym *sema.Symbol, id types.Number) {
	v := sym.Var
	if sym.Kind != sema.Variable || v.Values == nil || v.Qual.Storage != types.Const || !v.Type.IsScalar() {
		p.errorf(pos, "only a scalar constant can have a constant_id")
		return
	}
	p.rule(pos, v.Qual.Layout().ConstantID.IsSet(), "this constant already has a constant_id")
	p.rule(pos, v.Used && !v.Qual.Has(types.SpecConstant), "a constant cannot be given a constant_id after it is used")
	p.checkBuiltInGate(pos, sym)
	v.Qual.Flags |= types.SpecConstant
	p.b.EditLayout(&v.Qual).ConstantID = id
}

// makeOutputsInvariant obeys "#pragma STDGL invariant(all)".
func (p *parser) makeOutputsInvariant() {
	p.unit.Modes.InvariantAll = true
	for _, name := range [...]string{
		"gl_Position", "gl_PointSize", "gl_ClipDistance", "gl_CullDistance", "gl_TessLevelOuter", "gl_TessLevelInner",
		"gl_PrimitiveID", "gl_Layer", "gl_ViewportIndex", "gl_FragDepth", "gl_SampleMask", "gl_FragData", "gl_FragColor",
	} {
		if sym := p.lookup(name); sym != nil && sym.Var != nil && sym.Var.Qual.Storage.IsOutput() {
			_, q := meaning(p.adoptUnlisted(sym))
			q.Flags |= types.Invariant
		}
	}
}
