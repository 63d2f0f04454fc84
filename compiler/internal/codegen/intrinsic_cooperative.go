package codegen

// This file translates the functions of cooperative matrices, cooperative
// vectors and tensors, whose instructions do not take their operands in order.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A cooperativeCall is a call with its arguments evaluated.
type cooperativeCall struct {
	*ast.Node
	args   []id   // for an output or an array in memory, a pointer
	out    output // if the first or the last argument is one
	memory access // of the first array in memory
}

// cooperativeOrders holds the arguments that an instruction takes, where it is not all its inputs in order.
var cooperativeOrders = [...]struct {
	op    spirv.Op
	order []int
}{
	{spirv.OpCooperativeMatrixLoadKHR, []int{1, 4, 3}},
	{spirv.OpCooperativeMatrixStoreKHR, []int{1, 0, 4, 3}},
	{spirv.OpCooperativeMatrixLoadNV, []int{1, 3, 4}},
	{spirv.OpCooperativeMatrixStoreNV, []int{1, 0, 3, 4}},
	{spirv.OpCooperativeMatrixMulAddKHR, []int{0, 1, 2}},
	{spirv.OpCooperativeMatrixLoadTensorNV, []int{1, 0, 3}},
	{spirv.OpCooperativeMatrixStoreTensorNV, []int{1, 0, 3}},
	{spirv.OpCooperativeVectorStoreNV, []int{1, 2, 0}},
	{spirv.OpCooperativeVectorOuterProductAccumulateNV, []int{2, 3, 0, 1, 5, 6, 4}},
	{spirv.OpCooperativeVectorReduceSumAccumulateNV, []int{1, 2, 0}},
	{spirv.OpCreateTensorLayoutNV, []int{}},
	{spirv.OpCreateTensorViewNV, []int{}},
	{spirv.OpTensorReadARM, []int{0, 1}},
	{spirv.OpTensorWriteARM, []int{0, 1, 2}},
}

func (c *cooperativeCall) operands(op spirv.Op) []uint32 {
	operands := make([]uint32, 0, 16)
	for _, row := range &cooperativeOrders {
		if row.op == op {
			for _, i := range row.order {
				operands = append(operands, c.args[i])
			}
			return operands
		}
	}
	for i, x := range c.args {
		if c.Args[i] != c.out.node {
			operands = append(operands, x)
		}
	}
	return operands
}

// evaluateCooperative evaluates the arguments. A matrix's pointer into an array takes in the index that follows.
func (g *generator) evaluateCooperative(c *cooperativeCall) {
	n := c.Node
	for i := 0; i < len(n.Args); i++ {
		switch arg, param := n.Args[i], n.Func.Params[i]; {
		case param.Qual.Storage.IsWrittenParam() && n.Args[0].Type.Shape == types.Tensor:
			c.out = output{node: arg, place: g.access(arg)}
		case param.Qual.Storage.IsWrittenParam():
			c.out = g.output(arg)
			c.args[i] = c.out.pointer
		case param.Type.IsArray() && param.Qual.Has(types.Coherent):
			place := g.access(arg)
			at := i
			if n.Args[0].Type.IsCoopMatrix() {
				i++
				g.push(&place, g.value(n.Args[i]))
			}
			c.args[at] = g.pointer(&place)
			if i != at && isPure(n.Args[i]) {
				g.access(n.Args[i]) // glslang computes the index twice
			}
			if c.memory.base == 0 {
				c.memory = place.of(arg.Type, arg.Qual)
			}
		default:
			c.args[i] = g.value(arg)
		}
	}
}

// isPure reports whether evaluating n changes nothing.
func isPure(n *ast.Node) bool {
	pure := true
	ast.Inspect(n, func(n *ast.Node) bool {
		op := n.Op
		pure = pure && !op.IsAssignment() && !op.IsIncrement() && op != ast.OpCall && op != ast.OpSpirvInstruction &&
			(op < ast.OpInstruction || op >= ast.OpRadians && op <= ast.OpFindMSB && !writesArgument(n))
		return pure
	})
	return pure
}

func isCooperative(n *ast.Node) bool {
	return spirv.Op(n.Func.Instruction.ID) == spirv.OpFConvert || n.Type.Kind == types.TensorLayout || n.Type.Kind == types.TensorView ||
		slices.ContainsFunc(n.Args, func(arg *ast.Node) bool {
			return arg.Type.Shape > types.Array && arg.Type.Shape != types.LongVector || arg == n.Args[0] && arg.Type.IsArray()
		})
}

func (g *generator) cooperative(n *ast.Node, op spirv.Op) id {
	c := &cooperativeCall{Node: n, args: make([]id, len(n.Args))}
	g.evaluateCooperative(c)
	if op == spirv.OpCooperativeMatrixLoadTensorNV {
		c.args[0] = g.loadPointer(c.args[0])
	}
	operands := g.appendCooperativeOptions(c.operands(op), c, op)
	g.declareCooperative(c, op)
	switch {
	case op == spirv.OpFConvert:
		x := g.convert(c.args[1], n.Args[0].Type)
		g.decorate(x, spirv.DecorationSaturatedToLargestFloat8NormalConversionEXT)
		g.do(spirv.OpStore, c.out.pointer, x)
	case op == spirv.OpTensorReadARM:
		g.store(&c.out.place, c.out.node, g.op(op, g.typeID(c.out.node.Type), operands...))
	case c.out.node != nil:
		x := g.op(op, g.elemType(g.typeOf(c.out.pointer)), operands...)
		if op == spirv.OpCooperativeMatrixConvertUseEXT {
			g.decorate(x, spirv.DecorationCooperativeMatrixTransposeEXT)
		}
		g.do(spirv.OpStore, c.out.pointer, x)
	case op.HasResult():
		return g.op(op, g.nodeType(n), operands...)
	default:
		g.do(op, operands...)
	}
	g.finishOutput(&c.out)
	return 0
}

func (g *generator) declareCooperative(c *cooperativeCall, op spirv.Op) {
	name := c.Func.Name
	extension := choose(name[len(name)-2:] == "NV", "SPV_NV_cooperative_matrix2", "SPV_EXT_cooperative_matrix_maintenance1")
	switch op {
	case spirv.OpCooperativeMatrixReduceEXT, spirv.OpCooperativeMatrixPerElementOpEXT:
		g.feature(op.Requirements().Capabilities[0], extension)
	case spirv.OpCooperativeMatrixTransposeNV:
		g.feature(spirv.CapabilityCooperativeMatrixConversionsNV, extension)
	case spirv.OpCooperativeMatrixConvertUseEXT:
		g.feature(spirv.CapabilityCooperativeMatrixConversionsEXT, extension)
	case spirv.OpCooperativeMatrixLoadKHR, spirv.OpCooperativeMatrixStoreKHR:
		if layout := c.args[4]; g.isConstant(layout) && isInterleaved(g.constWord(layout)) {
			g.declareCapability(spirv.CapabilityCooperativeMatrixLayoutsARM)
		}
	default:
		g.declareInstruction(op, nil)
	}
}

func isInterleaved(layout uint32) bool {
	l := spirv.CooperativeMatrixLayout(layout)
	return l == spirv.CooperativeMatrixLayoutRowBlockedInterleavedARM || l == spirv.CooperativeMatrixLayoutColumnBlockedInterleavedARM
}

// appendCooperativeOptions appends the masks that end an instruction, with their operands.
func (g *generator) appendCooperativeOptions(operands []uint32, c *cooperativeCall, op spirv.Op) []uint32 {
	switch op {
	case spirv.OpCooperativeMatrixLoadKHR, spirv.OpCooperativeMatrixLoadNV, spirv.OpCooperativeVectorLoadNV:
		return g.appendBlockAccess(operands, c, false)
	case spirv.OpCooperativeMatrixStoreKHR, spirv.OpCooperativeMatrixStoreNV, spirv.OpCooperativeVectorStoreNV:
		return g.appendBlockAccess(operands, c, true)
	case spirv.OpCooperativeMatrixLoadTensorNV, spirv.OpCooperativeMatrixStoreTensorNV:
		return g.appendTensorAddressing(g.appendBlockAccess(operands, c, op == spirv.OpCooperativeMatrixStoreTensorNV), c)
	case spirv.OpCooperativeMatrixReduceEXT:
		operands[1] = g.constWord(operands[1])
	case spirv.OpCooperativeMatrixMulAddKHR:
		mask := signedness(c.Args[0], spirv.CooperativeMatrixOperandsMatrixASignedComponentsKHR) |
			signedness(c.Args[1], spirv.CooperativeMatrixOperandsMatrixBSignedComponentsKHR) |
			signedness(c.Args[2], spirv.CooperativeMatrixOperandsMatrixCSignedComponentsKHR) |
			signedness(c.Node, spirv.CooperativeMatrixOperandsMatrixResultSignedComponentsKHR)
		if len(c.args) > 3 {
			mask |= g.constWord(c.args[3])
		}
		return appendMask(operands, mask)
	case spirv.OpCooperativeVectorMatrixMulNV, spirv.OpCooperativeVectorMatrixMulAddNV:
		return appendMask(operands, signedness(c.Args[1], spirv.CooperativeMatrixOperandsMatrixBSignedComponentsKHR)|
			signedness(c.Args[0], spirv.CooperativeMatrixOperandsMatrixResultSignedComponentsKHR))
	case spirv.OpTensorReadARM, spirv.OpTensorWriteARM:
		if len(c.args) > 3 {
			return append(append(operands, g.constWord(c.args[3])), c.args[4:]...)
		}
	}
	return operands
}

func signedness(n *ast.Node, flag spirv.CooperativeMatrixOperands) uint32 {
	return bit(n.Type.Kind.IsSigned()) * uint32(flag)
}

func appendMask(operands []uint32, mask uint32) []uint32 {
	if mask == 0 {
		return operands
	}
	return append(operands, mask)
}

// appendBlockAccess appends memory operands, which are never left out. Such accesses are aligned to 16 bytes.
func (g *generator) appendBlockAccess(operands []uint32, c *cooperativeCall, isStore bool) []uint32 {
	options := g.appendMemoryOperands(nil, &c.memory, isStore)
	if len(options) == 0 {
		return append(operands, uint32(spirv.MemoryAccessNone))
	}
	if spirv.MemoryAccess(options[0])&spirv.MemoryAccessAligned != 0 {
		options[1] = 16
	}
	return append(operands, options...)
}

func (g *generator) appendTensorAddressing(operands []uint32, c *cooperativeCall) []uint32 {
	var mask spirv.TensorAddressingOperands
	for _, arg := range c.Args[4:] {
		switch {
		case arg.Op != ast.OpFunctionRef:
			mask |= spirv.TensorAddressingOperandsTensorView
		case mask&spirv.TensorAddressingOperandsDecodeFunc == 0:
			mask |= spirv.TensorAddressingOperandsDecodeFunc
			g.capability(spirv.CapabilityCooperativeMatrixBlockLoadsNV)
		default:
			mask |= spirv.TensorAddressingOperandsDecodeVectorFunc
			g.declareCapability(spirv.CapabilityCooperativeMatrixDecodeVectorNV)
		}
	}
	return append(append(operands, uint32(mask)), c.args[4:]...)
}
