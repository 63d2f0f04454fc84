package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (g *generator) intConst(n int) id { return g.wordConst(types.Int, uint32(n)) }

func (g *generator) uintConst(n uint32) id { return g.wordConst(types.Uint, n) }

// wordConst returns an int or a uint. The small ones, which nearly every access needs, are at hand.
func (g *generator) wordConst(k types.Kind, n uint32) id {
	small := &g.smallWords[k-types.Int]
	if n >= uint32(len(small)) {
		return g.intern(spirv.OpConstant, g.scalarType(k), n)
	}
	if small[n] == 0 {
		small[n] = g.intern(spirv.OpConstant, g.scalarType(k), n)
	}
	return small[n]
}

func (g *generator) boolConst(b bool) id {
	return g.intern(choose(b, spirv.OpConstantTrue, spirv.OpConstantFalse), g.scalarType(types.Bool))
}

// numberConst returns a constant of any basic kind.
func (g *generator) numberConst(k types.Kind, n float64) id {
	return g.scalarAs(k, ast.FloatValue(types.Double, n), false)
}

func (g *generator) nullConst(t id) id { return g.intern(spirv.OpConstantNull, t) }

// scalarAs returns v as a constant of kind k. Each specialization constant is a new one.
func (g *generator) scalarAs(k types.Kind, v ast.Value, spec bool) id {
	t := g.scalarType(k)
	switch {
	case k == types.Bool && spec:
		return g.declare(choose(v.Bool(), spirv.OpSpecConstantTrue, spirv.OpSpecConstantFalse), t)
	case k == types.Bool:
		return g.boolConst(v.Bool())
	}
	words := appendLiteral(make([]uint32, 0, 2), k, v)
	if spec {
		return g.declare(spirv.OpSpecConstant, t, words...)
	}
	return g.intern(spirv.OpConstant, t, words...)
}

// appendLiteral appends the words of v as a number of kind k.
func appendLiteral(words []uint32, k types.Kind, v ast.Value) []uint32 {
	var word uint64
	switch {
	case k.IsFloat():
		word = fold.FloatBits(k, v.Float())
	case v.Kind.IsFloat():
		word = ast.IntValue(k, int64(v.Float())).Uint()
	default:
		word = ast.IntValue(k, v.Int()).Uint()
	}
	if k.Bits() == 64 {
		return append(words, uint32(word), uint32(word>>32))
	}
	return append(words, uint32(word))
}

func (g *generator) compositeConst(t id, parts ...id) id { return g.composite(t, false, parts) }

func (g *generator) composite(t id, spec bool, parts []id) id {
	switch replicated := g.replicates(t, parts); {
	case spec && replicated:
		return g.declare(spirv.OpSpecConstantCompositeReplicateEXT, t, parts[0])
	case spec:
		return g.declare(spirv.OpSpecConstantComposite, t, parts...)
	case replicated:
		return g.intern(spirv.OpConstantCompositeReplicateEXT, t, parts[0])
	default:
		return g.intern(spirv.OpConstantComposite, t, parts...)
	}
}

// constant returns the constant of type t whose scalars are values.
func (g *generator) constant(t *types.Type, values []ast.Value) id {
	return g.constantAs(t, g.typeID(t), values)
}

// A tableKey names a large constant. All uses of a named one share its values.
type tableKey struct {
	first *ast.Value
	typ   id
}

func (g *generator) constantAs(t *types.Type, typ id, values []ast.Value) id {
	const small = 16
	if len(values) <= small {
		return g.nextConstant(t, typ, &values)
	}
	key := tableKey{&values[0], typ}
	x, known := g.tables[key]
	if !known {
		if x = g.nextConstant(t, typ, &values); g.isConstant(x) {
			put(&g.tables, key, x)
		}
	}
	return x
}

// nextConstant takes one constant from the front of values. What is missing is zero.
func (g *generator) nextConstant(t *types.Type, typ id, values *[]ast.Value) id {
	if t.IsScalarOrVector1() && !g.isVector(typ) {
		return g.nextScalar(t.Kind, typ, values)
	}
	n := g.count(typ)
	if t.IsArray() {
		n = t.Len.N
	} else if g.opOf(typ) == spirv.OpTypeVectorIdEXT { // a specialized length may default to 0
		n = max(n, 1)
	}
	if n >= maxInstructionWords {
		panic(limitError("a constant has more than 65532 elements"))
	}
	parts := make([]id, 0, 16)
	for i := range n {
		if t.IsRecord() {
			parts = append(parts, g.nextConstant(t.Record.Fields[i].Type, g.memberType(typ, i), values))
		} else {
			parts = append(parts, g.nextConstant(t.Element(), g.elemType(typ), values))
		}
	}
	return g.compositeConst(typ, parts...)
}

func (g *generator) nextScalar(k types.Kind, typ id, values *[]ast.Value) id {
	var v ast.Value
	if len(*values) > 0 {
		v, *values = (*values)[0], (*values)[1:]
	}
	switch {
	case k.IsBasic():
		g.computeWith(narrowKind(k))
		return g.scalarAs(k, v, false)
	case k == types.Reference:
		return g.op(spirv.OpBitcast, typ, g.scalarAs(types.Uint64, v, false))
	default:
		g.errorAt(g.pos, "a constant of type "+k.String())
		return g.nullConst(typ)
	}
}

// namedConstant returns the value of a constant or specialization constant.
func (g *generator) namedConstant(v *ast.Var) id {
	if !v.Qual.Has(types.SpecConstant) {
		return g.constant(v.Type, v.Values)
	}
	if v.Qual.BuiltIn == types.BuiltInWorkGroupSize {
		size := g.workgroupSize()
		return g.composite(g.typeID(v.Type), true, size[:])
	}
	var result id
	switch {
	case v.Init != nil:
		result = g.specValue(v.Init)
	case v.Type.IsScalarOrVector1() && len(v.Values) > 0:
		result = g.scalarAs(v.Type.Kind, v.Values[0], true)
	default:
		result = g.constant(v.Type, v.Values)
	}
	g.computeWith(g.narrowKinds(g.typeOf(result)))
	if v != g.unit.Modes.OpacityMicromaps {
		g.name(result, v.Name)
	}
	return result
}

// workgroupSize returns a constant for each dimension, specialized if it has an id.
func (g *generator) workgroupSize() (size [3]id) {
	for i := range size {
		specID := g.unit.Modes.LocalSizeID[i]
		size[i] = g.scalarAs(types.Uint, ast.IntValue(types.Uint, int64(g.unit.Modes.LocalSize[i].Or(1))), specID.IsSet())
		target{g, size[i], wholeObject}.number(spirv.DecorationSpecId, specID)
	}
	return size
}

// isConstant reports whether x is a constant, specialization constants included.
func (g *generator) isConstant(x id) bool {
	op := g.opOf(x)
	return op >= spirv.OpConstantTrue && op <= spirv.OpConstantNull || op == spirv.OpConstantCompositeReplicateEXT || g.isSpecConstant(x)
}

func (g *generator) isSpecConstant(x id) bool {
	op := g.opOf(x)
	return op >= spirv.OpSpecConstantTrue && op <= spirv.OpSpecConstantOp || op == spirv.OpSpecConstantCompositeReplicateEXT
}

// constOp returns the operation of an OpSpecConstantOp.
func (g *generator) constOp(x id) spirv.Op { return spirv.Op(g.operands(x)[0]) }

// constWord returns the low word of a scalar constant, or of its default.
func (g *generator) constWord(x id) uint32 {
	switch g.opOf(x) {
	case spirv.OpConstant, spirv.OpSpecConstant:
		return g.operands(x)[0]
	case spirv.OpConstantTrue, spirv.OpSpecConstantTrue:
		return 1
	default:
		return 0
	}
}
