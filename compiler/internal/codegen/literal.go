package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file translates what GL_EXT_spirv_intrinsics lets a shader say in SPIR-V's own terms.

func (g *generator) declareSpirvRequirements(m *ast.Modes) {
	for _, name := range m.SpirvExtensions {
		g.extension(name)
	}
	for _, c := range m.SpirvCapabilities {
		g.capability(spirv.Capability(c))
	}
	for _, mode := range m.SpirvExecutionModes {
		op := choose(takesIDs(mode), spirv.OpExecutionModeId, spirv.OpExecutionMode)
		g.modeAs(op, spirv.ExecutionMode(mode.ID), g.spirvOperands(mode.Operands))
	}
}

func takesIDs(d types.SpirvDecoration) bool { return len(d.Operands) > 0 && d.Operands[0].IsID }

func (t target) spirvDecoration(d types.SpirvDecoration) {
	whole, member := spirv.OpDecorate, spirv.OpMemberDecorate
	if takesIDs(d) {
		whole = spirv.OpDecorateId
	} else if len(d.Operands) > 0 && d.Operands[0].Value.(*ast.Node).Op == ast.OpString {
		whole, member = spirv.OpDecorateString, spirv.OpMemberDecorateString
	}
	t.addAs(whole, member, spirv.Decoration(d.ID), t.g.spirvOperands(d.Operands))
}

func (g *generator) spirvOperands(all []types.SpirvOperand) []uint32 {
	var words []uint32
	for _, operand := range all {
		switch n, _ := operand.Value.(*ast.Node); {
		case operand.Type != nil:
			words = append(words, g.typeID(operand.Type))
		case operand.IsID && n.Op == ast.OpSymbol:
			words = append(words, g.variable(n.Var).id)
		case operand.IsID:
			words = append(words, g.specValue(n))
		default:
			words = g.appendLiteralNode(words, n)
		}
	}
	g.charge(len(words))
	return words
}

func (g *generator) appendLiteralNode(words []uint32, n *ast.Node) []uint32 {
	switch {
	case n.Op == ast.OpString:
		return spirv.AppendString(words, n.Detail.Text)
	case len(n.Values) == 0:
		g.errorAt(n.Pos, "a literal operand that is not a constant")
		return words
	default:
		return appendLiteral(words, n.Type.Kind, n.Values[0])
	}
}

func (g *generator) spirvType(spec *types.SpirvTypeSpec) id {
	op, operands := spirv.Op(spec.Instruction.ID), g.spirvOperands(spec.Operands)
	if !g.isWellFormedType(op, operands) {
		g.errorAt(g.pos, "a spirv_type whose operands do not suit "+op.String())
		return g.scalarType(types.Uint)
	}
	if k := kindOfScalar(op, operands); k != types.Invalid {
		return g.scalarType(k)
	}
	return g.intern(op, 0, operands...)
}

// isWellFormedType checks as much of a type as the translation relies on.
func (g *generator) isWellFormedType(op spirv.Op, operands []uint32) bool {
	if op.Known() && (op.HasType() || !op.HasResult() || op == spirv.OpLabel) {
		return false
	}
	valid := true
	in := spirv.Instruction{Op: op, Operands: operands}
	in.EachOperand(false, func(kind spirv.OperandKind, words []uint32) {
		valid = valid && (!kind.IsID() || int(words[0]) < len(g.ids))
	})
	_, err := spirv.Parse(appendInstruction([]uint32{spirv.Magic, 0, 0, 2, 0}, op, append([]uint32{1}, operands...)...))
	return valid && err == nil
}

func kindOfScalar(op spirv.Op, operands []uint32) types.Kind {
	for k := types.Bool; k <= types.Double; k++ {
		width := uint32(k.Bits())
		switch {
		case k == types.Bool && op == spirv.OpTypeBool,
			k.IsInteger() && op == spirv.OpTypeInt && slices.Equal(operands, []uint32{width, bit(k.IsSigned())}),
			k.IsFloat() && op == spirv.OpTypeFloat && slices.Equal(operands, []uint32{width}):
			return k
		}
	}
	return types.Invalid
}

func (g *generator) spirvInstruction(n *ast.Node) id {
	var operands []uint32
	var swizzles []output
	for i, arg := range n.Args {
		var q types.Qualifier
		if i < len(n.Func.Params) {
			q = n.Func.Params[i].Qual
		}
		switch {
		case q.Has(types.SpirvLiteral):
			operands = g.appendLiteralNode(operands, arg)
		case q.Has(types.SpirvByReference):
			out := output{node: arg, place: g.access(arg)}
			if out.place.isSwizzled() {
				from := out.place
				out.pointer, out.temporary = g.local(g.typeID(arg.Type), "swizzleTemp", types.NoPrecision), isWritable(arg)
				g.do(spirv.OpStore, out.pointer, g.load(&from, arg))
				swizzles = append(swizzles, out)
			} else {
				out.pointer = g.pointer(&out.place)
			}
			operands = append(operands, out.pointer)
		default:
			operands = append(operands, g.value(arg))
		}
	}
	result := g.emitAsDeclared(n, operands)
	for i := range swizzles {
		g.finishOutput(&swizzles[i])
	}
	return result
}

// isWritable reports whether n is a part of a variable that the shader may write.
func isWritable(n *ast.Node) bool {
	for ; !n.Qual.Has(types.NonWritable) && n.Op.IsAccess(); n = n.Args[0] {
		if n.Args[0].Type.IsReference() {
			return true
		}
	}
	s := n.Qual.Storage
	return n.Op == ast.OpSymbol && !n.Qual.Has(types.NonWritable) && !n.Qual.IsConstant() && !s.IsInput() && s != types.Uniform && s != types.ReadOnly
}

func (g *generator) emitAsDeclared(n *ast.Node, operands []uint32) id {
	switch in := n.Func.Instruction; {
	case in.Set != "":
		return g.decorated(g.ext(in.Set, uint32(in.ID), g.nodeType(n), operands...), n)
	case n.Type.Kind == types.Void:
		g.do(spirv.Op(in.ID), operands...)
		return 0
	default:
		result := g.op(spirv.Op(in.ID), g.nodeType(n), operands...)
		if !g.specMode { // whatever its opcode, the result is an ordinary value
			g.ids[result].op = spirv.OpUndef
		}
		return g.decorated(result, n)
	}
}
