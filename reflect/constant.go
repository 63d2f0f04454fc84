package reflect

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// constant is the value of a constant, with specialization constants at their defaults.
type constant struct {
	t     *Type
	known bool
	bits  uint64      // of a scalar, in its low t.Width bits
	parts []*constant // of a composite
	spec  *Specialization
}

func (c *constant) signed() int64 { return signExtend(c.bits, c.t.Width) }

// dependencies returns how many specialization constants c is computed from.
func (c *constant) dependencies() int {
	if c.spec == nil {
		return 0
	}
	return len(c.spec.IDs)
}

// part returns a component of c, or an unknown constant. A scalar is each of its own
// components, which lets a scalar condition select between vectors.
func (c *constant) part(i uint32) *constant {
	switch {
	case c.t.IsScalar():
		return c
	case uint64(i) < uint64(len(c.parts)):
		return c.parts[i]
	}
	return &constant{t: c.t}
}

func (r *reader) scalarConstant(t *Type, bits uint64) *constant {
	return r.newConstants.add(constant{t: t, known: t.IsScalar(), bits: bits << (64 - t.Width) >> (64 - t.Width)})
}

func (r *reader) constantsOf(ids []spirv.ID) []*constant {
	values := make([]*constant, len(ids))
	for i, id := range ids {
		if values[i] = r.ids.at(id).constant; values[i] == nil {
			values[i] = &constant{t: &Type{Kind: Opaque}}
		}
	}
	return values
}

func (r *reader) declareConstant(in *spirv.Instruction) {
	d, n := r.typeOf(in.Type), r.notesOf(in.Result)
	var c *constant
	switch t, args := d.Type, in.Operands; in.Op {
	case spirv.OpConstantTrue, spirv.OpSpecConstantTrue:
		c = r.scalarConstant(t, 1)
	case spirv.OpConstantFalse, spirv.OpSpecConstantFalse:
		c = r.scalarConstant(t, 0)
	case spirv.OpConstant, spirv.OpSpecConstant:
		bits := uint64(args[0])
		if len(args) > 1 {
			bits |= uint64(args[1]) << 32
		}
		c = r.scalarConstant(t, bits)
	case spirv.OpConstantNull:
		c = r.componentwise(t, nil, func(t *Type, _ []*constant) *constant { return r.scalarConstant(t, 0) })
	case spirv.OpConstantComposite, spirv.OpSpecConstantComposite:
		c = &constant{t: t, parts: r.constantsOf(args)}
	case spirv.OpConstantCompositeReplicateEXT, spirv.OpSpecConstantCompositeReplicateEXT:
		c = r.componentwise(t, r.constantsOf(args), func(_ *Type, v []*constant) *constant { return v[0] })
	case spirv.OpSpecConstantOp:
		c = r.evaluate(t, spirv.Op(args[0]), args[1:])
	default:
		return
	}
	r.ids.define(in.Result).constant = c
	if n.workgroupSize {
		r.workgroupSize = c
	}
	if n.specID.set && in.Op != spirv.OpSpecConstantOp && c.known && d.invalid == nil {
		c.spec = &Specialization{IDs: []int{n.specID.or(0)}}
		r.module.SpecConstants = append(r.module.SpecConstants, SpecConstant{r.nameOf(in.Result), n.specID.or(0), c.t, c.bits})
	}
}

// evaluate computes an OpSpecConstantOp. Shaders can use only integer and boolean
// operations there to size something, and anything else stays unknown.
func (r *reader) evaluate(t *Type, op spirv.Op, args []uint32) *constant {
	switch {
	case op == spirv.OpCompositeExtract && len(args) > 1:
		c := r.constantsOf(args[:1])[0]
		for _, i := range args[1:] {
			c = c.part(i)
		}
		copied := *c
		return &copied
	case op == spirv.OpCompositeInsert && len(args) > 2:
		v := r.constantsOf(args[:2])
		return r.insert(v[1], v[0], args[2:min(len(args), maxTypeDepth)])
	case op == spirv.OpVectorShuffle && len(args) > 2:
		v := r.constantsOf(args[:2])
		r.spend(len(v[0].parts)+len(v[1].parts), stepCost)
		both, c := &constant{t: t, parts: slices.Concat(v[0].parts, v[1].parts)}, &constant{t: t}
		for _, i := range args[2:] {
			c.parts = append(c.parts, both.part(i))
		}
		return c
	}
	return r.componentwise(t, r.constantsOf(args), func(t *Type, v []*constant) *constant { return r.scalarOp(t, op, v) })
}

func (r *reader) insert(into, value *constant, path []uint32) *constant {
	if len(path) == 0 {
		copied := *value
		return &copied
	}
	r.spend(len(into.parts), stepCost)
	c := &constant{t: into.t, parts: slices.Clone(into.parts)}
	if i := path[0]; uint64(i) < uint64(len(c.parts)) {
		c.parts[i] = r.insert(c.parts[i], value, path[1:])
	}
	return c
}

func (r *reader) componentwise(t *Type, operands []*constant, f func(*Type, []*constant) *constant) *constant {
	if t.Kind != Vector {
		return f(t, operands)
	}
	c := &constant{t: t}
	r.spend(min(t.Len, 16), stepCost+len(operands))
	for i := range uint32(min(t.Len, 16)) {
		parts := make([]*constant, len(operands))
		for j, o := range operands {
			parts[j] = o.part(i)
		}
		c.parts = append(c.parts, f(t.Elem, parts))
	}
	return c
}

func (r *reader) scalarOp(t *Type, op spirv.Op, operands []*constant) *constant {
	var ids []int
	for _, o := range operands {
		if !o.known || !r.spend(o.dependencies(), stepCost) {
			return &constant{t: t}
		}
		if o.spec != nil {
			ids = append(ids, o.spec.IDs...)
		}
	}
	var bits uint64
	var ok bool
	switch len(operands) {
	case 1:
		bits, ok = unary(op, operands[0])
	case 2:
		bits, ok = binary(op, operands[0], operands[1])
	case 3:
		bits, ok = operands[2-min(operands[0].bits, 1)].bits, op == spirv.OpSelect
	}
	c := r.scalarConstant(t, bits)
	c.known = c.known && ok
	if slices.Sort(ids); len(ids) > 0 {
		c.spec = &Specialization{IDs: slices.Compact(ids), Derived: true}
	}
	return c
}

func unary(op spirv.Op, a *constant) (bits uint64, ok bool) {
	switch op {
	case spirv.OpSConvert:
		return uint64(a.signed()), true
	case spirv.OpUConvert, spirv.OpBitcast:
		return a.bits, true
	case spirv.OpSNegate:
		return -a.bits, true
	case spirv.OpNot:
		return ^a.bits, true
	case spirv.OpLogicalNot:
		return a.bits ^ 1, true
	}
	return 0, false
}

func binary(op spirv.Op, a, b *constant) (bits uint64, ok bool) {
	switch x, y := a.bits, b.bits; op {
	case spirv.OpIAdd:
		return x + y, true
	case spirv.OpISub:
		return x - y, true
	case spirv.OpIMul:
		return x * y, true
	case spirv.OpUDiv, spirv.OpSDiv, spirv.OpUMod, spirv.OpSRem, spirv.OpSMod:
		return divide(op, a, b)
	case spirv.OpShiftLeftLogical:
		return x << y, true
	case spirv.OpShiftRightLogical:
		return x >> y, true
	case spirv.OpShiftRightArithmetic:
		return uint64(a.signed() >> y), true
	case spirv.OpBitwiseOr, spirv.OpLogicalOr:
		return x | y, true
	case spirv.OpBitwiseAnd, spirv.OpLogicalAnd:
		return x & y, true
	case spirv.OpBitwiseXor:
		return x ^ y, true
	}
	holds, ok := compare(op, a, b)
	if holds {
		bits = 1
	}
	return bits, ok
}

func divide(op spirv.Op, a, b *constant) (bits uint64, ok bool) {
	if b.bits == 0 {
		return 0, false
	}
	x, y := a.signed(), b.signed()
	switch op {
	case spirv.OpUDiv:
		return a.bits / b.bits, true
	case spirv.OpUMod:
		return a.bits % b.bits, true
	case spirv.OpSDiv:
		return uint64(x / y), true
	}
	rest := x % y
	if op == spirv.OpSMod && rest != 0 && (rest < 0) != (y < 0) {
		rest += y
	}
	return uint64(rest), true
}

func compare(op spirv.Op, a, b *constant) (holds, ok bool) {
	switch op {
	case spirv.OpIEqual, spirv.OpLogicalEqual:
		return a.bits == b.bits, true
	case spirv.OpINotEqual, spirv.OpLogicalNotEqual:
		return a.bits != b.bits, true
	case spirv.OpULessThan:
		return a.bits < b.bits, true
	case spirv.OpULessThanEqual:
		return a.bits <= b.bits, true
	case spirv.OpUGreaterThan:
		return a.bits > b.bits, true
	case spirv.OpUGreaterThanEqual:
		return a.bits >= b.bits, true
	case spirv.OpSLessThan:
		return a.signed() < b.signed(), true
	case spirv.OpSLessThanEqual:
		return a.signed() <= b.signed(), true
	case spirv.OpSGreaterThan:
		return a.signed() > b.signed(), true
	case spirv.OpSGreaterThanEqual:
		return a.signed() >= b.signed(), true
	}
	return false, false
}
