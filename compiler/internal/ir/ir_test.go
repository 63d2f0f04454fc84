package ir_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// sample returns an if and an else with a phi after them.
func sample(t *testing.T) (*ir.Module, *ir.Function) {
	t.Helper()
	const text = `#version 460
		layout(binding = 0) buffer B { int a, b; };
		void main() { int v; if (a > 0) v = a / 2; else v = b / 3; a = v; }`
	result, err := compiler.Compile(&compiler.Options{Optimize: compiler.OptimizeSpeed}, compiler.Source{Name: "a.comp", Text: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	m, err := ir.Parse(result.SPIRV)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(m.Words(), result.SPIRV) {
		t.Error("the module is not written as it was read")
	}
	m.Analyze(m.Functions[0])
	return m, m.Functions[0]
}

func TestStructureAndUses(t *testing.T) {
	m, f := sample(t)
	head, yes, no, merge := f.Blocks[0], f.Blocks[1], f.Blocks[2], f.Blocks[3]
	if head.Merge != merge || yes.Construct != head || merge.Dominator != head || yes.Dominates(merge) || !head.Dominates(no) ||
		!slices.Equal(f.Frontiers()[no.Index], []*ir.Block{merge}) {
		t.Errorf("wrong structure in\n%s", m.Print(f))
	}
	m.FindUses(f, func(*ir.Inst) bool { return true })
	var users []spirv.Op
	for user := range m.Uses(m.Def(m.Incoming(merge.Phis[0], yes))) {
		users = append(users, user.Op)
	}
	if !slices.Equal(users, []spirv.Op{spirv.OpPhi}) {
		t.Errorf("the quotient is used by %v", users)
	}
}

func TestVerify(t *testing.T) {
	if m, _ := sample(t); m.Verify() != nil {
		t.Fatal(m.Verify())
	}
	for want, damage := range map[string]func(m *ir.Module, yes, merge *ir.Block){
		"does not dominate": func(m *ir.Module, yes, merge *ir.Block) {
			m.Replace(merge.Phis[0].Result, m.Incoming(merge.Phis[0], yes))
		},
		"is not defined":             func(_ *ir.Module, yes, _ *ir.Block) { yes.Code = yes.Code[yes.Body():] },
		"defined twice":              func(m *ir.Module, yes, _ *ir.Block) { yes.Append(yes.Code[0]) },
		"a predecessor has no value": func(_ *ir.Module, _, merge *ir.Block) { merge.Phis[0].Operands = merge.Phis[0].Operands[:2] },
		"the types differ":           func(m *ir.Module, _, merge *ir.Block) { merge.Phis[0].Operands[0] = m.Boolean(true) },
		"its only terminator":        func(_ *ir.Module, yes, _ *ir.Block) { yes.End() },
		"no block of the function":   func(m *ir.Module, yes, _ *ir.Block) { m.Jump(yes, m.NewID()) },
	} {
		m, f := sample(t)
		damage(m, f.Blocks[1], f.Blocks[3])
		if err := m.Verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
