package opt

// This file converts between SPIR-V's constants and the values of package fold.

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// kindOf returns the kind of a boolean, integer or IEEE 754 type, and Invalid for any other.
func (m *module) kindOf(t id, reads reading) types.Kind {
	switch def := m.Def(t); {
	case def.Op == spirv.OpTypeBool:
		return types.Bool
	case def.Op == spirv.OpTypeInt && def.Operands[0] >= 8:
		return types.IntegerKind(int(def.Operands[0]), reads == asSigned || reads == asDeclared && def.Operands[1] == 1)
	case def.Op != spirv.OpTypeFloat || len(def.Operands) > 1:
		return types.Invalid
	case def.Operands[0] == 16:
		return types.Float16
	case def.Operands[0] == 32:
		return types.Float
	}
	return types.Double
}

// bitsOf returns the bits of a scalar constant, with zeros above its width.
func (m *module) bitsOf(x id) (bits uint64, ok bool) {
	switch def := m.Def(x); def.Op {
	case spirv.OpConstantTrue:
		return 1, true
	case spirv.OpConstantFalse:
		return 0, true
	case spirv.OpConstantNull:
		return 0, m.kindOf(def.Type, asDeclared) != types.Invalid
	case spirv.OpConstant:
		if bits = uint64(def.Operands[0]); len(def.Operands) > 1 {
			bits |= uint64(def.Operands[1]) << 32
		}
		return bits & ones(m.Width(def.Type)), true
	}
	return 0, false
}

func ones(width uint32) uint64 { return math.MaxUint64 >> (64 - width) }

// component returns component i of a constant vector, or a scalar itself.
func (m *module) component(x id, i int) id {
	if m.Def(m.TypeOf(x)).Op != spirv.OpTypeVector {
		return x
	}
	return m.element(x, uint32(i))
}

// splat returns the bits of a constant scalar, or those that every component of a constant vector has.
func (m *module) splat(x id) (bits uint64, ok bool) {
	if !m.IsConstant(x) {
		return 0, false
	}
	bits, ok = m.bitsOf(m.component(x, 0))
	for i := 1; ok && i < int(m.Length(m.TypeOf(x))); i++ {
		next, known := m.bitsOf(m.component(x, i))
		ok = known && next == bits
	}
	return bits, ok
}

// The layout of a 16-bit float. Its normal numbers are those of a double with fewer bits.
const (
	halfFraction, doubleFraction = 10, 52
	halfRebias                   = (1023 - 15) << halfFraction
	halfMin, halfMax             = 0x1p-14, 65504
)

// isOrdinary reports whether f is zero or a normal number of its kind.
func isOrdinary(kind types.Kind, f float64) bool {
	least, most := 0x1p-1022, math.MaxFloat64
	switch kind {
	case types.Float16:
		least, most = halfMin, halfMax
	case types.Float:
		least, most = 0x1p-126, math.MaxFloat32
	}
	return f == 0 || math.Abs(f) >= least && math.Abs(f) <= most
}

func floatFromBits(kind types.Kind, bits uint64) float64 {
	switch magnitude := bits & 0x7fff; {
	case kind == types.Double:
		return math.Float64frombits(bits)
	case kind == types.Float:
		return float64(math.Float32frombits(uint32(bits)))
	case magnitude == 0:
		return math.Float64frombits(bits << 48)
	default: // which takes the numbers that are not ordinary to others that are not
		return math.Float64frombits(bits>>15<<63 | (magnitude+halfRebias)<<(doubleFraction-halfFraction))
	}
}

// values appends the components of a constant scalar or short vector. It returns nil for any other, and for a float that is not ordinary.
func (m *module) values(values []ast.Value, x id, reads reading) []ast.Value {
	t := m.TypeOf(x)
	kind := m.kindOf(m.ComponentType(t), reads)
	if kind == types.Invalid || m.Length(t) > 4 || kind.IsFloat() && m.strictFloats {
		return nil
	}
	for i := range max(int(m.Length(t)), 1) {
		switch bits, ok := m.bitsOf(m.component(x, i)); {
		case !ok:
			return nil
		case kind == types.Bool:
			values = append(values, ast.BoolValue(bits != 0))
		case kind.IsInteger():
			values = append(values, ast.IntValue(kind, int64(bits)))
		case isOrdinary(kind, floatFromBits(kind, bits)):
			values = append(values, ast.FloatValue(kind, floatFromBits(kind, bits)))
		default:
			return nil
		}
	}
	return values
}

// scalarOf returns v as a constant of type t, or 0. A 16-bit float must be exact, since devices round those either way.
func (m *module) scalarOf(t id, v ast.Value) id {
	kind := m.kindOf(t, asDeclared)
	if !kind.IsFloat() {
		return m.withBits(t, v.Uint())
	}
	f := v.Float()
	bits := math.Float64bits(f)
	switch {
	case m.strictFloats || !isOrdinary(kind, f):
		return 0
	case kind == types.Float:
		bits = uint64(math.Float32bits(float32(f)))
	case kind == types.Float16 && f == 0:
		bits >>= 48
	case kind == types.Float16:
		if bits = bits>>63<<15 | (bits<<1>>1>>(doubleFraction-halfFraction) - halfRebias); floatFromBits(kind, bits) != f {
			return 0
		}
	}
	return m.withBits(t, bits)
}

// withBits returns a scalar constant, or 0 if the module may only load and store that type.
func (m *module) withBits(t id, bits uint64) id {
	switch kind := m.kindOf(t, asDeclared); {
	case kind == types.Bool:
		return m.Boolean(bits != 0)
	case kind == types.Invalid, kind == types.Float16 && !m.Has(spirv.CapabilityFloat16),
		kind.IsInteger() && (kind.Bits() == 8 && !m.Has(spirv.CapabilityInt8) || kind.Bits() == 16 && !m.Has(spirv.CapabilityInt16)):
		return 0
	case kind.Bits() == 64:
		return m.Intern(spirv.OpConstant, t, uint32(bits), uint32(bits>>32))
	case kind.IsInteger(): // a narrow signed one fills its word with its sign
		return m.Intern(spirv.OpConstant, t, uint32(ast.IntValue(kind, int64(bits)).Int()))
	}
	return m.Intern(spirv.OpConstant, t, uint32(bits))
}

// constantOf returns a scalar or a vector of the components that scalar gives, or 0 if one of them is.
func (m *module) constantOf(t id, scalar func(t id, i int) id) id {
	if m.Def(t).Op != spirv.OpTypeVector {
		return scalar(t, 0)
	}
	components := make([]id, 0, 4)
	for i := range int(m.Length(t)) {
		if components = append(components, scalar(m.ComponentType(t), i)); components[i] == 0 {
			return 0
		}
	}
	return m.Intern(spirv.OpConstantComposite, t, components...)
}

// filled returns the scalar or vector whose components all have these bits, or 0.
func (m *module) filled(t id, bits uint64) id {
	return m.constantOf(t, func(scalar id, _ int) id { return m.withBits(scalar, bits) })
}
