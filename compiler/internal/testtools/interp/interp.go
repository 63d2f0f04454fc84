// Package interp runs one invocation of a compute module, as far as the programs of package known need.
//
// It is a judge that needs no device, and a second opinion when a driver gives a wrong answer. It
// follows the SPIR-V specification, shares only the reader with the compiler, and refuses what is undefined.
// It takes every buffer to be packed 32-bit words, and does not round floats.
package interp

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A value lists the scalars of any type: an integer's bits with zeros above them, or
// those of a float64. A pointer is the part of its variable's list that it points to.
type value []uint64

type machine struct {
	code   []spirv.Instruction
	places []int // of each id's instruction in code
	values []value
	steps  int
}

// undefined fills what the module has not set, so that a use of it shows.
const undefined = 0x5b

const maxSteps = 1 << 20

// Run returns the storage buffer, which starts as zeros. Special is specialization constant 0.
func Run(words []uint32, push []int32, special int32) (buffer []uint32, err error) {
	module, err := spirv.Parse(words)
	if err != nil {
		return nil, err
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("interp: %v", fault)
		}
	}()
	m := &machine{code: module.Instructions, places: make([]int, module.Bound), values: make([]value, module.Bound)}
	for i, in := range m.code {
		m.places[in.Result] = i
	}
	var entry spirv.ID
	var storage value
	for _, in := range m.code[:slices.IndexFunc(m.code, func(in spirv.Instruction) bool { return in.Op == spirv.OpFunction })] {
		switch {
		case in.Op == spirv.OpEntryPoint:
			entry = in.Operands[1]
		case in.Op == spirv.OpSpecConstant:
			m.values[in.Result] = value{uint64(uint32(special))}
		case in.Type != 0:
			m.execute(in)
		}
		if in.Op != spirv.OpVariable {
			continue
		}
		switch v := m.values[in.Result]; spirv.StorageClass(in.Operands[0]) {
		case spirv.StorageClassPushConstant:
			for i := range v {
				v[i] = uint64(uint32(push[i]))
			}
		case spirv.StorageClassStorageBuffer:
			storage = v
			clear(v)
		}
	}
	m.call(entry, nil)
	for _, word := range storage {
		buffer = append(buffer, uint32(word))
	}
	return buffer, nil
}

func (m *machine) def(x spirv.ID) *spirv.Instruction { return &m.code[m.places[x]] }

// get panics if x has not been computed.
func (m *machine) get(x spirv.ID) value { return m.values[x][:max(len(m.values[x]), 1)] }

func (m *machine) call(function spirv.ID, args []spirv.ID) value {
	var from, block spirv.ID
	for at := m.places[function] + 1; ; at++ {
		if m.steps++; m.steps > maxSteps {
			panic("the program does not end")
		}
		switch in := m.code[at]; in.Op {
		case spirv.OpFunctionParameter:
			m.values[in.Result], args = m.get(args[0]), args[1:]
		case spirv.OpLabel:
			from, block = block, in.Result
			at += m.enter(m.code[at+1:], from)
		case spirv.OpBranch:
			at = m.places[in.Operands[0]] - 1
		case spirv.OpBranchConditional:
			at = m.places[in.Operands[2-m.get(in.Operands[0])[0]&1]] - 1
		case spirv.OpSwitch:
			at = m.places[in.Operands[1]] - 1
			for i := 2; i < len(in.Operands); i += 2 {
				if uint64(in.Operands[i]) == m.get(in.Operands[0])[0] {
					at = m.places[in.Operands[i+1]] - 1
				}
			}
		case spirv.OpReturn:
			return nil
		case spirv.OpReturnValue:
			return m.get(in.Operands[0])
		case spirv.OpStore:
			copy(m.get(in.Operands[0]), m.get(in.Operands[1]))
		case spirv.OpLoopMerge, spirv.OpSelectionMerge, spirv.OpLine, spirv.OpNoLine:
		default:
			m.execute(in)
		}
	}
}

// enter runs the phis at the start of code, all at once, and returns how many there are.
func (m *machine) enter(code []spirv.Instruction, from spirv.ID) int {
	var values []value
	for i := 0; code[i].Op == spirv.OpPhi; i++ {
		values = append(values, m.get(code[i].Operands[slices.Index(code[i].Operands, from)-1]))
	}
	for i, v := range values {
		m.values[code[i].Result] = v
	}
	return len(values)
}

func (m *machine) execute(in spirv.Instruction) {
	var v value
	switch args := in.Operands; in.Op {
	case spirv.OpConstant:
		v = value{m.constant(in.Type, args)}
	case spirv.OpConstantTrue:
		v = value{1}
	case spirv.OpConstantFalse, spirv.OpConstantNull:
		v = make(value, m.size(in.Type))
	case spirv.OpUndef:
		v = slices.Repeat(value{undefined}, m.size(in.Type))
	case spirv.OpSpecConstantOp:
		m.execute(spirv.Instruction{Op: spirv.Op(args[0]), Type: in.Type, Result: in.Result, Operands: args[1:]})
		return
	case spirv.OpVariable:
		if v = slices.Repeat(value{undefined}, m.size(m.def(in.Type).Operands[1])); len(args) > 1 {
			copy(v, m.get(args[1]))
		}
	case spirv.OpConstantComposite, spirv.OpSpecConstantComposite, spirv.OpCompositeConstruct, spirv.OpLoad, spirv.OpCopyObject, spirv.OpCopyLogical:
		for _, x := range args {
			v = append(v, m.get(x)...)
		}
	case spirv.OpAccessChain:
		v = m.part(m.get(args[0]), m.def(m.def(args[0]).Type).Operands[1], m.indices(args[1:]))
	case spirv.OpCompositeExtract:
		v = m.part(m.get(args[0]), m.def(args[0]).Type, args[1:])
	case spirv.OpVectorExtractDynamic:
		v = m.part(m.get(args[0]), m.def(args[0]).Type, m.indices(args[1:]))
	case spirv.OpCompositeInsert:
		v = slices.Clone(m.get(args[1]))
		copy(m.part(v, in.Type, args[2:]), m.get(args[0]))
	case spirv.OpVectorInsertDynamic:
		v = slices.Clone(m.get(args[0]))
		copy(m.part(v, in.Type, m.indices(args[2:])), m.get(args[1]))
	case spirv.OpVectorShuffle:
		both := slices.Concat(m.get(args[0]), m.get(args[1]))
		for _, i := range args[2:] {
			v = append(v, both[i])
		}
	case spirv.OpFunctionCall:
		v = m.call(args[0], args[1:])
	default:
		v = m.compute(in)
	}
	m.values[in.Result] = v
}

func (m *machine) constant(t spirv.ID, words []uint32) uint64 {
	bits := uint64(words[0])
	if len(words) > 1 {
		bits |= uint64(words[1]) << 32
	}
	switch width := m.width(t); {
	case m.def(t).Op == spirv.OpTypeInt:
		return bits << (64 - width) >> (64 - width)
	case width == 32:
		return math.Float64bits(float64(math.Float32frombits(words[0])))
	case width == 16:
		exponent, fraction := int(bits>>10&31), float64(bits&1023)
		if exponent > 0 {
			fraction += 1024
		}
		return bits>>15<<63 | math.Float64bits(math.Ldexp(fraction, max(exponent, 1)-25))
	}
	return bits
}

func (m *machine) indices(ids []spirv.ID) (path []uint32) {
	for _, x := range ids {
		path = append(path, uint32(m.get(x)[0]))
	}
	return path
}

// parts returns the types of the elements or the members of t.
func (m *machine) parts(t spirv.ID) []spirv.ID {
	switch def := m.def(t); def.Op {
	case spirv.OpTypeVector, spirv.OpTypeMatrix:
		return slices.Repeat(def.Operands[:1], int(def.Operands[1]))
	case spirv.OpTypeArray:
		return slices.Repeat(def.Operands[:1], int(m.get(def.Operands[1])[0]))
	case spirv.OpTypeStruct:
		return def.Operands
	}
	return nil
}

func (m *machine) size(types ...spirv.ID) (n int) {
	for _, t := range types {
		n += max(m.size(m.parts(t)...), 1)
	}
	return n
}

func (m *machine) part(v value, t spirv.ID, path []uint32) value {
	for _, i := range path {
		parts := m.parts(t)
		t = parts[i]
		v = v[m.size(parts[:i]...):][:m.size(t)]
	}
	return v
}

// width returns the bits of the scalars in t.
func (m *machine) width(t spirv.ID) uint32 {
	switch def := m.def(t); def.Op {
	case spirv.OpTypeBool:
		return 1
	case spirv.OpTypeInt, spirv.OpTypeFloat:
		return def.Operands[0]
	case spirv.OpTypeVector, spirv.OpTypeMatrix:
		return m.width(def.Operands[0])
	}
	return 64
}
