package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file says which implicit conversions a version has, how they rank in
// overload resolution, and which small types can only be stored.

// explicitTypeExtensions each bring the whole conversion table of explicit arithmetic types.
var explicitTypeExtensions = []ext.ID{
	ext.EXT_shader_explicit_arithmetic_types,
	ext.EXT_shader_explicit_arithmetic_types_int8, ext.EXT_shader_explicit_arithmetic_types_int16,
	ext.EXT_shader_explicit_arithmetic_types_int32, ext.EXT_shader_explicit_arithmetic_types_int64,
	ext.EXT_shader_explicit_arithmetic_types_float16, ext.EXT_shader_explicit_arithmetic_types_float32,
	ext.EXT_shader_explicit_arithmetic_types_float64, ext.NV_gpu_shader5,
}

func (p *parser) rules() sema.Rules {
	return sema.Rules{Converts: p.converts, HasArithmetic: p.hasArithmetic}
}

func (p *parser) converts(from, to types.Kind, _ ast.Op) bool {
	switch {
	case !p.atLeast(310, 120) || !widens(from, to):
		return false
	case from.IsStorageOnly():
		return from != types.FloatUE8M0 && !to.IsMicroscaling()
	case from == types.Int && to == types.Uint:
		return p.allows(since(0, 400, ext.ARB_gpu_shader5, ext.NV_gpu_shader5, ext.EXT_shader_implicit_conversions))
	case p.on(explicitTypeExtensions...):
		return true
	case p.es:
		return to == types.Float && from.Bits() == 32 && p.on(ext.EXT_shader_implicit_conversions)
	case to == types.Double && !p.allows(since(0, 400, ext.ARB_gpu_shader_fp64)):
		return false
	case from == types.Float16:
		return p.on(ext.AMD_gpu_shader_half_float)
	case from.IsUnsigned() && to.IsSigned():
		return false
	default:
		return from.Bits() > 16 || from.Bits() == 16 && p.on(ext.AMD_gpu_shader_int16)
	}
}

// widens reports whether any version or extension converts from to to implicitly.
func widens(from, to types.Kind) bool {
	switch {
	case from.IsInteger() && to.IsInteger():
		return from < to
	case from.IsInteger():
		return to.IsFloat() && !to.IsStorageOnly() && from.Bits() <= to.Bits()
	default:
		return from.IsFloat() && to.IsFloat() && from.Bits() < to.Bits()
	}
}

// A matching is GLSL's way to fit arguments to parameters.
type matching struct{ *parser }

func (p matching) Allows(c sema.Conversion) bool {
	from, to := c.From, c.To
	if from.IsBasic() && to.IsBasic() {
		return from.Shape == to.Shape && from.Rows == to.Rows && from.Cols == to.Cols && p.b.Converts(from.Kind, to.Kind, ast.OpCall)
	}
	if !p.b.Converts(from.Kind, to.Kind, ast.OpCall) {
		return false
	}
	return types.Identical(from, to) || sema.SameVector(from, to) ||
		from.Shape == types.LongVector && types.Identical(from.WithKind(to.Kind), to)
}

// Better follows GLSL 4.60, "Function Definitions", and the extensions that rank more types.
func (p matching) Better(x, y sema.Conversion) bool {
	a, b := kindChange{x.From.Kind, x.To.Kind}, kindChange{y.From.Kind, y.To.Kind}
	switch {
	case a.from == a.to || b.from == b.to:
		return b.from != b.to
	case p.on(ext.NV_gpu_shader5):
		if a.keepsSign() != b.keepsSign() {
			return a.keepsSign()
		}
		return a.to < b.to
	case p.on(explicitTypeExtensions...):
		return a.promotes() && !b.promotes()
	case p.allows(since(0, 400, ext.ARB_gpu_shader5, ext.ARB_gpu_shader_fp64)):
		floatToDouble := kindChange{types.Float, types.Double}
		return b != floatToDouble && (a == floatToDouble || a.to == types.Float && b.to == types.Double)
	default: // the first versions rank no conversion above another
		return false
	}
}

type kindChange struct{ from, to types.Kind }

func (c kindChange) keepsSign() bool { return c.from.IsUnsigned() == c.to.IsUnsigned() }

// promotes reports whether a conversion is of the kind that ranks above the others.
func (c kindChange) promotes() bool {
	return c.to == types.Int && c.from.IsInteger() || c.to == types.Double && c.from.IsFloat()
}

// arithmeticGate says where kind k can be computed with.
func arithmeticGate(k types.Kind) gate {
	switch k {
	case types.Int8, types.Uint8:
		return int8ArithmeticGate
	case types.Int16, types.Uint16:
		return int16ArithmeticGate
	case types.Float16:
		return float16ArithmeticGate
	default:
		return always
	}
}

func (p *parser) hasArithmetic(k types.Kind) bool {
	return k.Bits() >= 32 || p.allows(arithmeticGate(k))
}

// requireArithmetic reports the use, in what, of a type that holds a kind that can only be stored.
func (p *parser) requireArithmetic(pos source.Pos, what string, t *types.Type) bool {
	if t.Record == nil && t.Kind.Bits() >= 32 {
		return true
	}
	return !t.Contains(func(u *types.Type) bool {
		return !p.hasArithmetic(u.Kind) && !p.require(pos, "using "+u.Kind.String()+" in "+what, arithmeticGate(u.Kind))
	})
}

// checkAggregateCopy reports the copy of a struct or array of kinds that can only be stored.
func (p *parser) checkAggregateCopy(pos source.Pos, t *types.Type) {
	if t.IsArray() || t.Record != nil {
		p.requireArithmetic(pos, "a copy of a struct or array", t)
	}
}
