package compiler_test

import (
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// follow runs main, and returns the constants that it stores in trace before it returns or aborts.
// The module may hold only integers and booleans, in plain variables.
func follow(t *testing.T, m built) (trace []uint32, aborted bool) {
	t.Helper()
	values, memory := map[uint32]uint32{}, map[uint32]uint32{}
	for _, in := range m.all(spirv.OpConstant) {
		values[in.Result] = in.Operands[0]
	}
	for _, in := range m.all(spirv.OpConstantTrue) {
		values[in.Result] = 1
	}
	place := func(id uint32) int {
		return slices.IndexFunc(m.Instructions, func(in spirv.Instruction) bool { return in.Result == id })
	}
	number := map[bool]uint32{true: 1}
	for at, steps := place(m.named("main")[0])+1, 0; steps < 1000; at, steps = at+1, steps+1 {
		in := m.Instructions[at]
		operand := func(i int) uint32 { return values[in.Operands[i]] }
		switch in.Op {
		case spirv.OpLabel, spirv.OpVariable, spirv.OpLoopMerge, spirv.OpSelectionMerge, spirv.OpCompositeConstruct:
		case spirv.OpLoad:
			values[in.Result] = memory[in.Operands[0]]
		case spirv.OpStore:
			if memory[in.Operands[0]] = operand(1); in.Operands[0] == m.named("trace")[0] {
				trace = append(trace, operand(1))
			}
		case spirv.OpIAdd:
			values[in.Result] = operand(0) + operand(1)
		case spirv.OpSLessThan:
			values[in.Result] = number[operand(0) < operand(1)]
		case spirv.OpLogicalNot:
			values[in.Result] = 1 - operand(0)
		case spirv.OpBranch:
			at = place(in.Operands[0])
		case spirv.OpBranchConditional:
			at = place(in.Operands[2-operand(0)])
		case spirv.OpReturn, spirv.OpAbortKHR:
			return trace, in.Op == spirv.OpAbortKHR
		default:
			t.Fatalf("cannot follow %v", in.Op)
		}
	}
	t.Fatal("main does not end")
	return nil, false
}

func TestEndingInsideAnExpression(t *testing.T) {
	const head = "#extension GL_EXT_abort : require\n#define END (abortEXT(\"\"), true)\nint trace; void main() { int i = 0; "
	for _, c := range []struct {
		statements string
		trace      []uint32
		aborted    bool
	}{
		{"for (;; END) trace = 1;", []uint32{1}, true},
		{"for (; i < 0; END) trace = 1; trace = 2;", []uint32{2}, false},
		{"for (; i < 3; i++, i < 9 || END) { trace = i; continue; } trace = 7;", []uint32{0, 1, 2, 7}, false},
		{"for (; i < 3; i++, i < 2 || END) trace = i;", []uint32{0, 1}, true},
		{"for (; i < 2; i++) for (int j = 0;; END) { trace = i; break; }", []uint32{0, 1}, false},
		{"do trace = 1; while (END);", []uint32{1}, true},
		{"do trace = i++; while (i < 2 && (i < 9 || END)); trace = 7;", []uint32{0, 1, 7}, false},
		{"if (i < 0 && END) trace = 1; else trace = 2;", []uint32{2}, false},
		{"trace = 1; if (i < 1 && END) trace = 2;", []uint32{1}, true},
	} {
		trace, aborted := follow(t, build(t, "a.comp", head+c.statements+" }"))
		if !slices.Equal(trace, c.trace) || aborted != c.aborted {
			t.Errorf("%s stores %v and aborts: %v; want %v and %v", c.statements, trace, aborted, c.trace, c.aborted)
		}
	}
}

func TestClipInTheStepOfALoop(t *testing.T) {
	for _, step := range []string{"clip(x)", "cut(x)"} {
		m := build(t, "a.frag.hlsl", `void cut(float x) { clip(x); }
			float4 main(float x : X) : SV_Target { for (int i = 0; i < x; `+step+`) { i++; x -= 3; } return x; }`)
		if len(m.all(spirv.OpKill))+len(m.all(spirv.OpDemoteToHelperInvocation)) != 1 {
			t.Errorf("%s does not discard once", step)
		}
	}
}

func TestDontUnrollStandsAlone(t *testing.T) {
	m := build(t, "a.comp", `#extension GL_EXT_control_flow_attributes2 : require
		shared int n; void main() { [[unroll, dont_unroll, peel_count(2), partial_count(2)]] while (n > 0) n--; }`)
	if got := m.all(spirv.OpLoopMerge)[0].Operands[2:]; !slices.Equal(got, []uint32{uint32(spirv.LoopControlDontUnroll)}) {
		t.Errorf("the loop control is %v", got)
	}
}
