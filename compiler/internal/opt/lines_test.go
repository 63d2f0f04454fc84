package opt_test

import (
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const linesShader = `#version 460
layout(binding = 0) buffer B { int a, b; };
int twice(int v) {
	int doubled = v * b;
	return doubled;
}
int outer(int v) { return twice(v); }
void main() {
	a = outer(a) -
		outer(7);
}`

func parse(t *testing.T, debug compiler.DebugLevel) (code []spirv.Instruction, defs map[spirv.ID]spirv.Instruction) {
	t.Helper()
	words := compile(t, compiler.Options{Optimize: compiler.OptimizeSpeed, Debug: debug}, "a.comp", []byte(linesShader))
	if reftest.Has(t, "spirv-val") {
		reftest.Validate(t, words, "vulkan1.0")
	}
	module, err := spirv.Parse(words)
	if err != nil {
		t.Fatal(err)
	}
	defs = map[spirv.ID]spirv.Instruction{}
	for _, in := range module.Instructions {
		defs[in.Result] = in
	}
	return module.Instructions, defs
}

func TestLinesSurvive(t *testing.T) {
	code, _ := parse(t, compiler.DebugSource)
	var line uint32
	var got []uint32
	for _, in := range code {
		switch in.Op {
		case spirv.OpLine:
			line = in.Operands[1]
		case spirv.OpIMul, spirv.OpISub:
			got = append(got, line)
		}
	}
	if want := []uint32{4, 4, 9}; !slices.Equal(got, want) {
		t.Errorf("the products and the difference are on lines %d, want %d", got, want)
	}
}

// A debugger finds the line of an inlined instruction, the calls that lead there, and the variable that has its value.
func TestCallStacksAndVariablesSurvive(t *testing.T) {
	code, defs := parse(t, compiler.DebugInfoSource)
	number := func(x spirv.ID) uint32 { return defs[x].Operands[0] }
	var line uint32
	var calls, stacks []uint32
	var names []string
	for _, in := range code {
		if in.Op == spirv.OpIMul {
			stacks = slices.Concat(stacks, []uint32{line}, calls)
		}
		if in.Op != spirv.OpExtInst {
			continue
		}
		switch args := in.Operands[2:]; spirv.DebugInfo(in.Operands[1]) {
		case spirv.DebugInfoDebugLine:
			line = number(args[1])
		case spirv.DebugInfoDebugScope:
			for calls, args = nil, args[1:]; len(args) > 0; args = defs[args[0]].Operands[4:] {
				calls = append(calls, number(defs[args[0]].Operands[2]))
			}
		case spirv.DebugInfoDebugValue:
			if name, _ := spirv.DecodeString(defs[defs[args[0]].Operands[2]].Operands); defs[args[1]].Op == spirv.OpIMul {
				names = append(names, name)
			}
		}
	}
	if want := []uint32{4, 7, 9, 4, 7, 10}; !slices.Equal(stacks, want) {
		t.Errorf("the products have the lines and callers %d, want %d", stacks, want)
	}
	if want := []string{"doubled", "doubled"}; !slices.Equal(names, want) {
		t.Errorf("the products are the values of %q, want %q", names, want)
	}
}
