package glsl

// This file checks the functions of cooperative matrices, cooperative vectors and tensors.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// checkCooperative checks a call of an instance of a generic function, and gives
// the instance its result type. It reports whether that type could be told.
func (p *parser) checkCooperative(c builtinUse) bool {
	for i, param := range c.Func.Params {
		if param.Type.IsArray() && param.Qual.Has(types.Coherent) {
			p.checkCooperativeBuffer(c, c.args[i])
		}
	}
	switch op := spirv.Op(c.Func.Instruction.ID); op {
	case spirv.OpCreateTensorLayoutNV, spirv.OpCreateTensorViewNV:
		c.Func.Result = p.createdTensorType(c)
		return c.Func.Result != nil
	case spirv.OpCooperativeMatrixMulAddKHR, spirv.OpCooperativeMatrixMulAddNV:
		c.Func.Result = c.args[2].Type
		p.checkMulAdd(c)
	case spirv.OpCooperativeMatrixLoadKHR, spirv.OpCooperativeMatrixStoreKHR, spirv.OpCooperativeMatrixLoadNV, spirv.OpCooperativeMatrixStoreNV:
		p.specializableArguments(c, 4)
	case spirv.OpCooperativeVectorMatrixMulNV:
		p.specializableArguments(c, 2, 5, 6, 7, 8, 9)
	case spirv.OpCooperativeVectorMatrixMulAddNV:
		p.specializableArguments(c, 2, 5, 8, 9, 10, 11, 12)
	case spirv.OpCooperativeVectorOuterProductAccumulateNV:
		p.specializableArguments(c, 5, 6)
		if c.args[0].Type.Kind != c.args[1].Type.Kind {
			p.errorf(c.pos, "the two vectors of %s must have components of one type", c.name())
		}
	case spirv.OpCooperativeMatrixReduceEXT:
		p.checkReduce(c)
	case spirv.OpCooperativeMatrixTransposeNV, spirv.OpCooperativeMatrixConvertUseEXT:
		p.checkTranspose(c)
	case spirv.OpBitCastArrayQCOM, spirv.OpExtractSubArrayQCOM, spirv.OpCompositeConstructCoopMatQCOM, spirv.OpCompositeExtractCoopMatQCOM:
		p.checkArrayConversion(c, op)
	case spirv.OpCooperativeMatrixPerElementOpEXT:
		p.checkPerElement(c)
	case spirv.OpCooperativeMatrixLoadTensorNV:
		p.checkDecoders(c)
	case spirv.OpTensorReadARM, spirv.OpTensorWriteARM:
		p.checkTensorAccess(c, op == spirv.OpTensorWriteARM)
	case spirv.OpTensorQuerySizeARM:
		p.checkTensorSize(c)
	case spirv.OpFConvert:
		p.checkSaturatedConvert(c)
	default:
		if k := c.Func.Result.Kind; k == types.TensorLayout || k == types.TensorView {
			c.Func.Result = c.args[0].Type
			p.checkTensorSetter(c, op)
		}
	}
	return true
}

// specializableArguments checks arguments that must be constants or specialization constants.
func (p *parser) specializableArguments(c builtinUse, indices ...int) {
	for _, i := range indices {
		if !c.args[i].Qual.IsConstant() {
			p.errorf(c.pos, "argument %d of %s must be a constant expression", i+1, c.name())
		}
	}
}

func (p *parser) checkCooperativeBuffer(c builtinUse, array *ast.Node) {
	if !isInMemory(array) {
		p.errorf(c.pos, "the array that %s takes must be in a buffer or in shared memory", c.name())
	}
}

func (p *parser) createdTensorType(c builtinUse) *types.Type {
	params := make([]types.Length, len(c.args))
	for i, arg := range c.args {
		if arg.Op == ast.OpConvert {
			arg = arg.Args[0]
		}
		var ok bool
		if params[i], ok = constantLength(arg); arg.IsConstant() {
			params[i].N = int(arg.Values[0].Int())
		} else if !ok {
			p.errorf(c.pos, "the arguments of %s must be constant expressions", c.name())
			return nil
		}
	}
	return p.tensorAddressingType(c.pos, c.Func.Result.Kind, nil, params)
}

func (p *parser) checkTensorSetter(c builtinUse, op spirv.Op) {
	dimensions := c.args[0].Type.Params[0]
	want := choose(op == spirv.OpTensorLayoutSliceNV, 2, 1) * dimensions.N
	if c.Func.Variadic && dimensions.Spec == nil && len(c.args)-1 != want {
		p.errorf(c.pos, "%s takes %d values for %d dimensions, not %d", c.name(), want, dimensions.N, len(c.args)-1)
	}
}

// The parameters of a cooperative matrix's type.
const matrixScope, matrixRows, matrixColumns, matrixUse = 0, 1, 2, 3

var useA, useB, useAccumulator = types.Length{N: 0}, types.Length{N: 1}, types.Length{N: 2}

// differ reports whether two type parameters are known to differ before specialization.
func differ(x, y types.Length) bool { return x.Spec == nil && y.Spec == nil && x.N != y.N }

func (p *parser) checkTranspose(c builtinUse) {
	to, from := c.args[0].Type.Params, c.args[1].Type.Params
	switch {
	case differ(to[matrixScope], from[matrixScope]) || differ(to[matrixRows], from[matrixColumns]) || differ(to[matrixColumns], from[matrixRows]):
		p.errorf(c.pos, "the result of %s must have the same scope, and the rows and columns swapped", c.name())
	case differ(from[matrixUse], useAccumulator) || to[matrixUse] == useAccumulator:
		p.errorf(c.pos, "%s turns an accumulator into a matrix of another use", c.name())
	}
}

func (p *parser) checkReduce(c builtinUse) {
	p.constantArgument(c, 2, "reduction")
	component := types.Of(c.args[1].Type.Kind)
	if c.args[0].Type.Kind != component.Kind {
		p.errorf(c.pos, "the two matrices of %s must have components of one type", c.name())
	}
	p.checkCallback(c, c.args[3], component, component, component)
}

// checkArrayConversion checks the functions that turn an array of scalars into another, or into a matrix and back.
func (p *parser) checkArrayConversion(c builtinUse, op spirv.Op) {
	from, to := c.args[0].Type, c.args[len(c.args)-1].Type
	for _, t := range []*types.Type{from, to} {
		if t.IsArray() && (!t.Elem.IsScalar() || !t.Kind.IsNumeric() || t.IsUnsized()) {
			p.errorf(c.pos, "%s takes sized arrays of numbers, not %s", c.name(), t)
			return
		}
	}
	switch op {
	case spirv.OpBitCastArrayQCOM:
		if from.Len.Spec == nil && to.Len.Spec == nil && from.Len.N*from.Kind.Bits() != to.Len.N*to.Kind.Bits() {
			p.errorf(c.pos, "the two arrays of %s must have the same size in bytes", c.name())
		}
	case spirv.OpExtractSubArrayQCOM:
		if from.Kind != to.Kind {
			p.errorf(c.pos, "the two arrays of %s must have elements of one type", c.name())
		}
	default:
		if array := choose(from.IsArray(), from, to); from.Kind != to.Kind && array.Kind != types.Uint {
			p.errorf(c.pos, "the array of %s must hold uints or the matrix's components", c.name())
		}
	}
}

func (p *parser) checkMulAdd(c builtinUse) {
	if len(c.args) > 3 {
		p.constantArgument(c, 3, "last argument")
	}
	a, b, sum := c.args[0].Type.Params, c.args[1].Type.Params, c.args[2].Type.Params
	switch {
	case differ(a[matrixScope], b[matrixScope]) || differ(a[matrixScope], sum[matrixScope]):
		p.errorf(c.pos, "the matrices of %s must have one scope", c.name())
	case differ(a[matrixColumns], b[matrixRows]) || differ(a[matrixRows], sum[matrixRows]) || differ(b[matrixColumns], sum[matrixColumns]):
		p.errorf(c.pos, "%s takes matrices of the sizes MxK, KxN and MxN", c.name())
	case len(a) > matrixUse && (differ(a[matrixUse], useA) || differ(b[matrixUse], useB) || differ(sum[matrixUse], useAccumulator)):
		p.errorf(c.pos, "%s takes matrices of the uses A, B and accumulator, in that order", c.name())
	}
}

// checkCallback checks a function that a built-in calls. A nil type stands for any.
func (p *parser) checkCallback(c builtinUse, reference *ast.Node, result *types.Type, params ...*types.Type) {
	f := reference.Func
	fits := len(f.Params) == len(params) && (result == nil || types.Identical(f.Result, result))
	for i, param := range f.Params {
		if param.Qual.Storage != types.ReadOnly {
			p.errorf(c.pos, "the parameters of '%s' must be declared \"const in\", since %s calls it", f.Name, c.name())
			return
		}
		fits = fits && (params[i] == nil || types.Identical(param.Type, params[i]))
	}
	if !fits {
		p.errorf(c.pos, "%s %s is not the kind of function that %s calls", f.Result, f.Signature(), c.name())
	}
}

func (p *parser) checkPerElement(c builtinUse) {
	if !types.Identical(c.args[0].Type, c.args[1].Type) {
		p.errorf(c.pos, "the two matrices of %s must have the same type", c.name())
	}
	component := types.Of(c.args[1].Type.Kind)
	params := []*types.Type{types.UintType, types.UintType, component}
	for _, extra := range c.args[3:] {
		params = append(params, choose(extra.Type.IsCoopMatrix(), types.Of(extra.Type.Kind), extra.Type))
	}
	p.checkCallback(c, c.args[2], component, params...)
}

func (p *parser) checkDecoders(c builtinUse) {
	coordinates := types.ArrayOf(types.UintType, c.args[3].Type.Params[0])
	result := types.Of(c.args[0].Type.Kind)
	for _, arg := range c.args[4:] {
		if arg.Op != ast.OpFunctionRef {
			continue
		}
		if result == nil {
			p.requireExtension(c.pos, "a second decoding function", ext.NV_cooperative_matrix_decode_vector)
			p.checkVectorDecoder(c, arg.Func)
		}
		if params := arg.Func.Params; len(params) > 0 && !params[0].Type.IsReference() {
			p.errorf(c.pos, "the first parameter of the decoding function '%s' must be a buffer reference", arg.Func.Name)
		}
		p.checkCallback(c, arg, result, nil, coordinates, coordinates)
		result = nil
	}
}

func (p *parser) checkVectorDecoder(c builtinUse, f *ast.Func) {
	t := f.Result
	if n := t.Components(); t.Kind != c.args[0].Type.Kind || !t.IsVector() && !t.IsWideVector() || n != 2 && n != 4 && n != 8 {
		p.errorf(c.pos, "the decoding function '%s' must return 2, 4 or 8 of the matrix's components", f.Name)
	}
}

const tensorOutOfBoundsValue = int64(spirv.TensorOperandsOutOfBoundsValueARM)

func (p *parser) checkTensorAccess(c builtinUse, writes bool) {
	tensor, data := c.args[0].Type, c.args[2].Type
	if rank := tensor.Params[0]; rank.Spec == nil && c.args[1].Type.Len.N != rank.N {
		p.errorf(c.pos, "%s takes %d coordinates for a tensor of that rank", c.name(), rank.N)
	}
	if data.Kind != tensor.Kind || !data.Base().IsScalar() || data.Rank() > 1 {
		p.errorf(c.pos, "the data of %s must be a %s or an array of them", c.name(), tensor.Kind)
	}
	if len(c.args) < 4 {
		return
	}
	operands, ok := p.constantArgument(c, 3, "operands")
	switch outOfBounds := operands&tensorOutOfBoundsValue != 0; {
	case !ok:
	case outOfBounds && writes:
		p.errorf(c.pos, "gl_TensorOperandsOutOfBoundsValueARM is only for reading")
	case outOfBounds != (len(c.args) == 5):
		p.errorf(c.pos, "gl_TensorOperandsOutOfBoundsValueARM and the argument that gives the value go together")
	case outOfBounds && (c.args[4].Type != types.Of(tensor.Kind) || !c.args[4].Qual.IsConstant()):
		p.errorf(c.pos, "the out-of-bounds value must be a constant %s", tensor.Kind)
	}
}

func (p *parser) checkTensorSize(c builtinUse) {
	rank := c.args[0].Type.Params[0]
	if p.specializableArguments(c, 1); c.args[1].IsConstant() && rank.Spec == nil && c.args[1].Values[0].Int() >= int64(rank.N) {
		p.errorf(c.pos, "a tensor of rank %d has no dimension %s", rank.N, c.args[1].Values[0])
	}
}

func (p *parser) checkSaturatedConvert(c builtinUse) {
	to, from := c.args[0].Type, c.args[1].Type
	switch {
	case to.Kind != types.FloatE5M2 && to.Kind != types.FloatE4M3:
		p.errorf(c.pos, "the first argument of %s must be of an 8-bit float type", c.name())
	case !from.Kind.IsNumeric() || from.Kind == to.Kind || from.IsArray() || from.IsMatrix() ||
		from.Shape != to.Shape || from.Components() != to.Components():
		p.errorf(c.pos, "%s cannot convert %s to %s", c.name(), from, to)
	}
}
