package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// op emits an instruction that has a result.
func (g *generator) op(op spirv.Op, typ id, operands ...uint32) id {
	if g.specMode {
		return g.specOp(op, typ, operands)
	}
	if g.lines.enabled {
		g.noteLine(op)
	}
	g.charge(len(operands))
	result := g.newID(op, typ)
	code := &g.fn.code
	*code = append(*code, opcodeWord(op, len(operands)+2), typ, result)
	g.ids[result].at = uint32(len(*code))
	extend(code, operands)
	if g.narrow.declared {
		g.noteNarrow(op, typ, len(operands))
	}
	return result
}

// localOperands returns the code from the operands of x on, which op has emitted in the current function.
func (g *generator) localOperands(x id) []uint32 { return g.fn.code[g.ids[x].at:] }

// do emits an instruction that has no result.
func (g *generator) do(op spirv.Op, operands ...uint32) {
	if g.lines.enabled {
		g.noteLine(op)
	}
	code := &g.fn.code
	*code = append(*code, opcodeWord(op, len(operands)))
	extend(code, operands)
	if g.narrow.declared {
		g.noteNarrow(op, 0, len(operands))
	}
}

func (g *generator) specOp(op spirv.Op, typ id, operands []uint32) id {
	if !isSpecOp(op) {
		g.errorAt(g.pos, "a specialization constant that needs "+op.String())
	}
	ids := operands
	if op == spirv.OpCompositeExtract || op == spirv.OpCompositeInsert || op == spirv.OpVectorShuffle {
		ids = operands[:choose(op == spirv.OpCompositeExtract, 1, 2)]
	}
	if isSpecOp(op) && slices.ContainsFunc(ids, func(x id) bool { return g.opOf(x) == spirv.OpLoad }) {
		g.errorAt(g.pos, "a specialization constant that indexes this array by another")
	}
	g.computeWith(g.narrowKinds(typ))
	var buffer [8]uint32
	return g.declare(spirv.OpSpecConstantOp, typ, append(append(buffer[:0], uint32(op)), operands...)...)
}

// isSpecOp reports whether a shader may use op in OpSpecConstantOp.
func isSpecOp(op spirv.Op) bool {
	switch op {
	case spirv.OpSConvert, spirv.OpUConvert, spirv.OpFConvert, spirv.OpSNegate, spirv.OpIAdd, spirv.OpISub, spirv.OpIMul,
		spirv.OpUDiv, spirv.OpSDiv, spirv.OpUMod, spirv.OpSRem, spirv.OpSMod, spirv.OpVectorShuffle, spirv.OpCompositeExtract,
		spirv.OpCompositeInsert, spirv.OpQuantizeToF16, spirv.OpCooperativeMatrixLengthKHR, spirv.OpCooperativeMatrixLengthNV:
		return true
	default:
		return op >= spirv.OpLogicalEqual && op <= spirv.OpSLessThanEqual || op >= spirv.OpShiftRightLogical && op <= spirv.OpNot
	}
}

// ext emits an instruction of an extended set.
func (g *generator) ext(set string, instruction uint32, typ id, args ...id) id {
	var buffer [8]uint32
	return g.op(spirv.OpExtInst, typ, append(append(buffer[:0], g.importSet(set), instruction), args...)...)
}

func (g *generator) glsl(instruction spirv.GLSLstd450, typ id, args ...id) id {
	if g.options.NaNClamp || g.unit.Dialect.PreferNumbers {
		instruction = ignoringNaN(instruction)
	}
	return g.ext(spirv.ImportGLSLstd450, uint32(instruction), typ, args...)
}

func ignoringNaN(instruction spirv.GLSLstd450) spirv.GLSLstd450 {
	switch instruction {
	case spirv.GLSLstd450FMin:
		return spirv.GLSLstd450NMin
	case spirv.GLSLstd450FMax:
		return spirv.GLSLstd450NMax
	case spirv.GLSLstd450FClamp:
		return spirv.GLSLstd450NClamp
	default:
		return instruction
	}
}

func (g *generator) extract(typ, composite id, indices ...uint32) id {
	var buffer [8]uint32
	return g.op(spirv.OpCompositeExtract, typ, append(append(buffer[:0], composite), indices...)...)
}

// part extracts one member, element, column or component.
func (g *generator) part(composite id, i int) id {
	return g.extract(g.memberType(g.typeOf(composite), i), composite, uint32(i))
}

func (g *generator) construct(typ id, parts ...id) id {
	switch {
	case g.specMode:
		return g.composite(typ, slices.ContainsFunc(parts, g.isSpecConstant), parts)
	case g.replicates(typ, parts):
		return g.op(spirv.OpCompositeConstructReplicateEXT, typ, parts[0])
	default:
		return g.op(spirv.OpCompositeConstruct, typ, parts...)
	}
}

// replicates reports whether a composite is written as one repeated part.
func (g *generator) replicates(typ id, parts []id) bool {
	if !g.unit.Modes.UseReplicatedComposites && g.opOf(typ) != spirv.OpTypeVectorIdEXT || len(parts) == 0 {
		return false
	}
	for _, part := range parts {
		if part != parts[0] {
			return false
		}
	}
	g.feature(spirv.CapabilityReplicatedCompositesEXT, "SPV_EXT_replicated_composites")
	return true
}

func (g *generator) swizzle(typ, vector id, components []uint8) id {
	if len(components) == 1 {
		return g.extract(typ, vector, uint32(components[0]))
	}
	operands := append(make([]uint32, 0, 6), vector, vector)
	for _, c := range components {
		operands = append(operands, uint32(c))
	}
	return g.op(spirv.OpVectorShuffle, typ, operands...)
}

// repeated returns the parts of a vector whose components are all x.
func (g *generator) repeated(buffer []id, x, vector id) []id {
	n := 1
	if g.opOf(vector) == spirv.OpTypeVector {
		n = g.count(vector)
		g.charge(n)
	}
	for range min(n, maxInstructionWords) {
		buffer = append(buffer, x)
	}
	return buffer
}

// smear repeats a scalar to fill a vector type. With a scalar type it does nothing.
func (g *generator) smear(scalar, vector id) id {
	if g.isScalar(vector) {
		return scalar
	}
	return g.construct(vector, g.repeated(make([]id, 0, 4), scalar, vector)...)
}

// smearConst is smear for a constant.
func (g *generator) smearConst(scalar, vector id) id {
	if g.isScalar(vector) {
		return scalar
	}
	return g.compositeConst(vector, g.repeated(make([]id, 0, 4), scalar, vector)...)
}

// smearBeside smears whichever operand is a scalar beside a vector.
func (g *generator) smearBeside(p types.Precision, a, b id) (id, id) {
	ta, tb := g.typeOf(a), g.typeOf(b)
	switch {
	case ta == tb:
	case g.isScalar(ta) && g.isVector(tb):
		a = g.relax(g.smear(a, g.reshape(tb, ta)), p)
	case g.isScalar(tb) && g.isVector(ta):
		b = g.relax(g.smear(b, g.reshape(ta, tb)), p)
	}
	return a, b
}

func isRelaxed(p types.Precision) bool { return p == types.Low || p == types.Medium }

// relax marks x as computed at precision p, and returns it.
func (g *generator) relax(x id, p types.Precision) id {
	if isRelaxed(p) && x != 0 {
		g.decorate(x, spirv.DecorationRelaxedPrecision)
	}
	return x
}

func (g *generator) noContraction(x id, q types.Qualifier) id {
	if q.Has(types.Precise) && x != 0 {
		g.decorate(x, spirv.DecorationNoContraction)
	}
	return x
}

// nonUniform marks x if the flags say so. x may be 0, to declare only the capability.
func (g *generator) nonUniform(x id, flags types.Flags) id {
	if flags&types.NonUniform != 0 {
		g.markNonUniform(x)
	}
	return x
}

func (g *generator) markNonUniform(x id) {
	g.indexingCapability(spirv.CapabilityShaderNonUniform)
	if g.hasExtension("GL_EXT_descriptor_heap") || !g.heapViews.IsEmpty() {
		g.useHeaps() // which makes every access nonuniform
	} else if x != 0 {
		g.decorate(x, spirv.DecorationNonUniform)
	}
}

func (g *generator) indexingCapability(c spirv.Capability) {
	g.extensionBefore(5, "SPV_EXT_descriptor_indexing")
	g.capability(c)
}

// marks are the decorations of an operation's result.
type marks struct {
	precision types.Precision
	flags     types.Flags // Precise and NonUniform count
}

func marksOf(n *ast.Node) marks { return marks{n.Precision(), n.Qual.Flags} }

// exact returns the marks of an operation that cannot be contracted.
func (m marks) exact() marks { return marks{m.precision, m.flags &^ types.Precise} }

func (g *generator) mark(x id, m marks) id {
	if m.flags&(types.Precise|types.NonUniform) != 0 {
		g.nonUniform(g.noContraction(x, types.Qualifier{Flags: m.flags}), m.flags)
	}
	return g.relax(x, m.precision)
}

// decorated marks x as the result of the operation n.
func (g *generator) decorated(x id, n *ast.Node) id { return g.mark(x, marksOf(n)) }
