package ir

// This file checks the rules that every pass must keep. It is no validator for
// Vulkan: HLSL's modules pass it before they are legal.

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Verify returns the first broken rule, with the function that breaks it. It works on a copy.
func (m *Module) Verify() error {
	for _, f := range m.Functions {
		for _, b := range f.Blocks {
			if len(b.Code) == 0 || slices.IndexFunc(b.Code, func(in *Inst) bool { return IsTerminator(in.Op) }) != len(b.Code)-1 {
				return fmt.Errorf("block %%%d does not end with its only terminator\n%s", b.Label, m.Print(f))
			}
		}
	}
	written, err := Parse(m.Words())
	if err != nil {
		return err
	}
	defer written.Release()
	for _, f := range written.Functions {
		if len(f.Blocks) == 0 { // inlining has taken them
			continue
		}
		v := &verifier{Module: written, own: map[ID]bool{}, positions: map[*Inst]int{}}
		if v.function(f); v.problem != "" {
			return fmt.Errorf("%s\n%s", v.problem, written.Print(f))
		}
	}
	return nil
}

type verifier struct {
	*Module
	own       map[ID]bool // the function's ids
	positions map[*Inst]int
	problem   string
}

func (v *verifier) require(holds bool, in *Inst, problem string) {
	if !holds && v.problem == "" {
		v.problem = v.printInst(in) + ": " + problem
	}
}

func (v *verifier) define(in *Inst) {
	v.require(in.Result == 0 || v.Def(in.Result) == in, in, "the id is defined twice")
	v.own[in.Result], v.positions[in] = true, len(v.positions)
}

func (v *verifier) function(f *Function) {
	labels, given := map[ID]bool{}, map[*Inst][]uint32{}
	for _, b := range f.Blocks {
		labels[b.Label] = true
		for _, phi := range b.Phis {
			given[phi] = phi.Operands
		}
	}
	for _, b := range f.Blocks {
		for _, label := range v.Targets(b) {
			v.require(labels[label], b.Terminator(), "the target is no block of the function")
		}
	}
	if v.problem != "" {
		return
	}
	v.Analyze(f)
	for _, in := range slices.Concat(f.Params, f.Locals) {
		v.define(in)
	}
	for _, b := range f.Blocks {
		b.Each(func(in *Inst) {
			in.Block = b
			v.define(in)
		})
	}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for _, pred := range b.Preds {
				v.require(slices.Contains(given[phi], pred.Label), phi, "a predecessor has no value")
				v.operand(phi, v.Incoming(phi, pred), pred.Terminator())
				v.sameType(phi, phi.Type, v.TypeOf(v.Incoming(phi, pred)))
			}
		}
		for _, in := range b.Code {
			v.EachID(in, func(x *ID) {
				if !labels[*x] {
					v.operand(in, *x, in)
				}
			})
			v.types(in)
		}
	}
}

// operand checks that x, which in uses, is known at an instruction.
func (v *verifier) operand(in *Inst, x ID, at *Inst) {
	def := v.Def(x)
	if def.Global || def.Op == spirv.OpFunction {
		return
	}
	v.require(v.own[x], in, fmt.Sprintf("%%%d is not defined", x))
	v.require(def.Block == nil || def.Block.Dominates(at.Block) && v.positions[def] < v.positions[at], in, fmt.Sprintf("%%%d does not dominate this use", x))
}

func (v *verifier) types(in *Inst) {
	switch args := in.Operands; in.Op {
	case spirv.OpLoad:
		v.sameType(in, in.Type, v.Pointee(args[0]))
	case spirv.OpStore:
		v.sameType(in, v.TypeOf(args[1]), v.Pointee(args[0]))
	case spirv.OpSelect:
		v.sameType(in, in.Type, v.TypeOf(args[1]))
		v.sameType(in, in.Type, v.TypeOf(args[2]))
	case spirv.OpCompositeInsert:
		v.sameType(in, in.Type, v.TypeOf(args[1]))
	case spirv.OpBranchConditional:
		v.require(v.Def(v.TypeOf(args[0])).Op == spirv.OpTypeBool, in, "the condition is no bool")
	}
}

// sameType passes over aggregates and resources, whose types legalization brings into line at its end.
func (v *verifier) sameType(in *Inst, a, b ID) {
	v.require(a == b || b == 0 || v.IsResource(a) || v.Def(v.BaseType(a)).Op == spirv.OpTypeStruct, in, "the types differ")
}
