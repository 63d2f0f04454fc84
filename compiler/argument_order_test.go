package compiler_test

import (
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A machine runs modules that have no branches, and only whole numbers in scalars and arrays of them.
type machine struct {
	built
	t      *testing.T
	values map[uint32]uint32
	memory map[uint32]uint32 // by address: a variable's id, and in each lower byte an index
}

func (m *machine) call(function uint32, args []uint32) uint32 {
	start := slices.IndexFunc(m.Instructions, func(in spirv.Instruction) bool { return in.Result == function })
	for _, in := range m.Instructions[start+1:] {
		operand := func(i int) uint32 { return m.values[in.Operands[i]] }
		var x uint32
		switch in.Op {
		case spirv.OpLabel:
		case spirv.OpFunctionParameter:
			x, args = m.values[args[0]], args[1:]
		case spirv.OpVariable:
			x = in.Result << 16
		case spirv.OpAccessChain:
			x = operand(0)
			for i := 1; i < len(in.Operands); i++ {
				x |= operand(i) << (16 - 8*i)
			}
		case spirv.OpLoad:
			x = m.memory[operand(0)]
		case spirv.OpStore:
			m.memory[operand(0)] = operand(1)
		case spirv.OpIAdd:
			x = operand(0) + operand(1)
		case spirv.OpIMul:
			x = operand(0) * operand(1)
		case spirv.OpAtomicIAdd:
			x = m.memory[operand(0)]
			m.memory[operand(0)] += operand(3)
		case spirv.OpBitcast, spirv.OpConvertPtrToU, spirv.OpConvertUToPtr:
			x = operand(0)
		case spirv.OpFunctionCall:
			x = m.call(in.Operands[0], in.Operands[1:])
		case spirv.OpReturnValue:
			return operand(0)
		case spirv.OpReturn:
			return 0
		default:
			m.t.Fatalf("the machine cannot run %v", in.Op)
		}
		m.values[in.Result] = x
	}
	return 0
}

func TestArgumentsAreEvaluatedInTurn(t *testing.T) {
	const head = `buffer B { int stored; }; int global, result; layout(buffer_reference) buffer R { int x; };
		int digits(int tens, int ones) { return 10 * tens + ones; } int both(inout int tens, int ones) { return 10 * tens + ones; }
		int bump(inout int x) { x += 1; return x; } int direct() { global += 1; stored += 1; return 7; } int indirect() { return direct(); }
		void give(out int x, int y) { x = y; } void main() { int i = 1; global = 1; stored = 1; int a[3]; uint u[3]; `
	for statements, want := range map[string]uint32{
		"result = digits(i, i++)":                        11,
		"result = digits(i++, i)":                        12,
		"result = digits(i, i = 5)":                      15,
		"result = digits((global, i), ++i)":              12,
		"result = both(i, i++)":                          11,
		"result = digits(i, bump(i))":                    12,
		"result = digits(i, digits(0, i += 2))":          13,
		"result = digits(global, indirect())":            17,
		"result = digits(stored, indirect())":            17,
		"result = digits(stored, atomicAdd(stored, 3))":  11,
		"a[1] = 4; result = digits(a[i], a[1]++)":        44,
		"give(a[i], i += 1); result = a[1]":              2,
		"give(u[i], i += 1); result = int(u[1])":         2, // through a conversion
		"give(u[i++], i); result = digits(i, int(u[1]))": 22,
		"R list[3]; list[i++] += 1; result = i":          2,
	} {
		m := machine{build(t, "a.comp", head+statements+"; }"), t, map[uint32]uint32{}, map[uint32]uint32{}}
		for _, in := range m.all(spirv.OpVariable) {
			m.values[in.Result] = in.Result << 16
		}
		for _, in := range m.all(spirv.OpConstant) {
			m.values[in.Result] = in.Operands[0]
		}
		m.call(m.named("main")[0], nil)
		if got := m.memory[m.named("result")[0]<<16]; got != want {
			t.Errorf("%s gives %d, want %d", statements, got, want)
		}
	}
}
