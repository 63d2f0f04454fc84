package glsl

// This file holds the types that take parameters in angle brackets.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

const (
	maxTensorDimensions = 5
	maxVectorLength     = 16383 // each component may be an operand of one instruction
)

// takesParameters reports whether t is a keyword's type that still lacks its parameters.
func takesParameters(t *types.Type) bool {
	return t.Params == nil && (t.Shape > types.Array || t.Kind == types.TensorLayout || t.Kind == types.TensorView)
}

// parameterizedType parses any "<type, n, ...>" after the type generic.
func (p *parser) parameterizedType(pos source.Pos, generic *types.Type) *types.Type {
	component, params, ok := p.typeParameters()
	var t *types.Type
	switch {
	case !takesParameters(generic):
		p.errorf(pos, "%s takes no type parameters", generic)
		return generic
	case !ok:
	case generic.Shape == types.CoopMatrix:
		t = p.coopMatrixType(pos, component, params)
	case generic.Shape == types.CoopMatrixNV:
		t = p.coopMatrixNVType(pos, generic.Kind, component, params)
	case generic.Shape == types.Single:
		t = p.tensorAddressingType(pos, generic.Kind, component, params)
	default:
		t = p.oneLengthType(pos, generic.Shape, component, params)
	}
	if t == nil {
		return types.InvalidType
	}
	return t
}

func (p *parser) typeParameters() (component *types.Type, params []types.Length, ok bool) {
	if !p.accept(pp.Less) {
		return nil, nil, true
	}
	params, ok = p.b.Lengths(4)[:0], true
	more := true
	if p.atTypeOperand() {
		component = p.typeSpecifier()
		more = p.accept(pp.Comma)
	}
	for ; more; more = p.accept(pp.Comma) {
		pos, n := p.tok.Pos, p.inConstant(true, (*parser).unaryExpr)
		param, isConstant := constantLength(n)
		if (!isConstant || param.N < 0 || param.N > maxArrayLength) && !n.IsInvalid() {
			p.errorf(pos, "a type parameter must be a constant integer that is not negative")
		}
		ok = ok && isConstant && param.N >= 0
		params = append(params, param)
	}
	p.expect(pp.Greater)
	return component, params, ok
}

// atTypeOperand reports whether a type starts here, and not a call of its constructor.
func (p *parser) atTypeOperand() bool {
	return p.tok.Kind == kwSpirvType || p.atType() && p.peek(1).Kind != pp.LParen
}

func isNumber(t *types.Type) bool { return t != nil && t.IsScalar() && t.Kind.IsNumeric() }

func (p *parser) coopMatrixType(pos source.Pos, component *types.Type, params []types.Length) *types.Type {
	const uses = 3 // A, B and the accumulator
	switch {
	case component == nil || !isNumber(component) && component.Spirv == nil || len(params) != 4:
		p.errorf(pos, "write coopmat<numeric type, scope, rows, columns, use>")
	case params[3].Spec == nil && params[3].N >= uses:
		p.errorf(pos, "the use of a coopmat must be gl_MatrixUseA, gl_MatrixUseB or gl_MatrixUseAccumulator")
	default:
		t := p.b.Type(types.Parameterized(component.Kind, types.CoopMatrix, params))
		t.Spirv = component.Spirv
		return t
	}
	return nil
}

func (p *parser) coopMatrixNVType(pos source.Pos, class types.Kind, component *types.Type, params []types.Length) *types.Type {
	if component != nil || len(params) != 4 {
		p.errorf(pos, "a cooperative matrix of this extension takes <bits, scope, rows, columns>")
		return nil
	}
	for k := types.Int8; k <= types.Double; k++ {
		if k.Bits() == params[0].N && k.IsFloat() == class.IsFloat() && k.IsSigned() == class.IsSigned() && (k.IsFloat() || k.Bits() < 64) {
			return p.b.Type(types.Parameterized(k, types.CoopMatrixNV, params[1:]))
		}
	}
	p.errorf(pos, "this cooperative matrix has no components of %d bits", params[0].N)
	return nil
}

var tensorExtensions = [...]ext.ID{
	types.BFloat16: ext.ARM_tensors_bfloat16, types.FloatE5M2: ext.ARM_tensors_float_e5m2, types.FloatE4M3: ext.ARM_tensors_float_e4m3,
	types.Struct: ext.None,
}

// oneLengthType returns a cooperative vector, long vector or tensor.
func (p *parser) oneLengthType(pos source.Pos, shape types.Shape, component *types.Type, params []types.Length) *types.Type {
	what := "a vector's length"
	if shape == types.Tensor {
		what = "a tensor's rank"
	}
	switch {
	case component == nil || len(params) != 1:
		p.errorf(pos, "this type takes two parameters: the type of its components, and %s", what)
	case !isNumber(component) && (component != types.BoolType || shape == types.CoopVector):
		p.errorf(pos, "the components of this type cannot be %s", component)
	case params[0].N < 1 && params[0].Spec == nil:
		p.errorf(pos, "%s must be at least 1", what)
	case params[0].N > maxVectorLength:
		p.errorf(pos, "%s is too large: the limit is %d", what, maxVectorLength)
	default:
		if shape == types.Tensor && tensorExtensions[component.Kind] != ext.None {
			p.requireExtension(pos, "a tensor of "+component.String(), tensorExtensions[component.Kind])
		}
		return p.b.Type(types.Parameterized(component.Kind, shape, params))
	}
	return nil
}

// tensorAddressingType returns a tensorLayoutNV<dimensions, clamp mode> or a
// tensorViewNV<dimensions, has dimensions, permutation...>, with the defaults filled in.
func (p *parser) tensorAddressingType(pos source.Pos, k types.Kind, component *types.Type, params []types.Length) *types.Type {
	count := 2
	if k == types.TensorView {
		count += maxTensorDimensions
	}
	if component != nil || len(params) == 0 || len(params) > count {
		p.errorf(pos, "%s takes 1 to %d constant parameters", k, count)
		return nil
	}
	for i := len(params); i < count; i++ {
		params = append(params, types.Length{N: max(i-2, 0)})
	}
	return p.b.Type(types.Parameterized(k, types.Single, params))
}
