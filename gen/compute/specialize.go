package compute

// This file applies specialization constants. They are written into a copy of the
// module, which is reflected anew, since they can set the size of a workgroup, of
// a block or of an array of descriptors.

import (
	"encoding/binary"
	"fmt"
	"math"
	goreflect "reflect"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

// constantValues returns eight bytes for each of the module's constants, or nothing if all have their defaults.
func (s *shape) constantValues(args Args) ([]byte, error) {
	constants := s.module.SpecConstants
	var values []byte
	changed := false
	for i := range args {
		arg := &args[i]
		if arg.kind != constantArg {
			continue
		}
		at := slices.IndexFunc(constants, func(c reflect.SpecConstant) bool { return c.ID == arg.number || arg.name != "" && c.Name == arg.name })
		if at < 0 && arg.name != "" {
			return nil, fmt.Errorf("no specialization constant is named %q", arg.name)
		} else if at < 0 {
			continue
		}
		c := constants[at]
		bits, ok := constantBits(c.Type, goreflect.ValueOf(arg.constant))
		if !ok {
			return nil, fmt.Errorf("the specialization constant %s (id %d) is of type %v, and cannot be %T(%[4]v)", c.Name, c.ID, c.Type, arg.constant)
		}
		if values == nil {
			for _, c := range constants {
				values = binary.LittleEndian.AppendUint64(values, c.Bits)
			}
		}
		binary.LittleEndian.PutUint64(values[8*at:], bits)
		changed = changed || bits != c.Bits
	}
	if !changed {
		return nil, nil
	}
	return values, nil
}

// constantBits converts a value as [reflect.SpecConstant] holds one.
func constantBits(t *reflect.Type, v goreflect.Value) (bits uint64, ok bool) {
	mask := uint64(math.MaxUint64) >> (64 - t.Width)
	switch {
	case t.Kind == reflect.Bool:
		if v.Kind() == goreflect.Bool && v.Bool() {
			bits = 1
		}
		return bits, v.Kind() == goreflect.Bool
	case t.Kind == reflect.Float && t.Width >= 32:
		if !v.CanFloat() && !v.CanInt() && !v.CanUint() {
			return 0, false
		}
		number := v.Convert(goreflect.TypeFor[float64]()).Float()
		if t.Width == 32 {
			return uint64(math.Float32bits(float32(number))), true
		}
		return math.Float64bits(number), true
	case v.CanInt() && v.Int() < 0:
		return uint64(v.Int()) & mask, t.Kind == reflect.Int && uint64(^v.Int()) <= mask>>1
	case v.CanInt():
		bits = uint64(v.Int())
	case v.CanUint():
		bits = v.Uint()
	default:
		return 0, false
	}
	return bits, bits <= mask>>1 || bits <= mask && t.Kind != reflect.Int
}

// specialize returns s with the values of constantValues as its defaults.
func (s *shape) specialize(values []byte) (*shape, error) {
	if len(values) == 0 {
		return s, nil
	}
	const header = 5
	words := slices.Clone(s.words)
	index := map[uint32]int{} // of SpecConstants, by result id
	for at := header; at < len(words); at += int(words[at] >> 16) {
		in := words[at : at+int(words[at]>>16)] // reflection has checked the lengths
		op := spirv.Op(in[0])
		if op == spirv.OpDecorate && len(in) == 4 && spirv.Decoration(in[2]) == spirv.DecorationSpecId {
			index[in[1]] = slices.IndexFunc(s.module.SpecConstants, func(c reflect.SpecConstant) bool { return c.ID == int(in[3]) })
		}
		if op != spirv.OpSpecConstant && op != spirv.OpSpecConstantTrue && op != spirv.OpSpecConstantFalse {
			continue
		}
		i, ok := index[in[2]]
		if !ok || i < 0 {
			continue
		}
		bits, t := binary.LittleEndian.Uint64(values[8*i:]), s.module.SpecConstants[i].Type
		switch {
		case op == spirv.OpSpecConstant:
			if t.Kind == reflect.Int { // A narrow literal is sign-extended.
				bits = uint64(int64(bits<<(64-t.Width)) >> (64 - t.Width))
			}
			copy(in[3:], []uint32{uint32(bits), uint32(bits >> 32)})
		case bits != 0:
			in[0] = in[0]&^0xffff | uint32(spirv.OpSpecConstantTrue)
		default:
			in[0] = in[0]&^0xffff | uint32(spirv.OpSpecConstantFalse)
		}
	}
	special, err := newShape(words, s.entry.Name)
	if err != nil {
		return nil, fmt.Errorf("with these specialization constants: %w", err)
	}
	return special, nil
}
