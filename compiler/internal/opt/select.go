package opt

// This file turns small ifs into selections of values.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Both arms of a flattened if always run, so they may hold so many instructions: without a hint, and with [[flatten]].
const (
	maxSpeculated = 4
	maxFlattened  = 64
)

// flattenSelections flattens each if whose arms only compute, and skips the empty arm of any other.
func (m *module) flattenSelections(f *function) (changed bool) {
	for _, b := range f.Blocks {
		if b.MergeInst().Op == spirv.OpSelectionMerge && b.Terminator().Op == spirv.OpBranchConditional && b.Reached {
			changed = m.flatten(b) || m.skipEmptyArm(b) || changed
		}
	}
	if changed {
		m.Analyze(f)
	}
	return changed
}

// soleBlock returns an arm of an if that is one block and leads to the merge block, or nil.
func (m *module) soleBlock(header *block, label id) *block {
	b := m.Block(label)
	if end := b.Terminator(); b.Construct != header || b.Merge != nil || len(b.Preds) != 1 || len(b.Phis) > 0 ||
		end.Op != spirv.OpBranch || end.Operands[0] != header.Merge.Label {
		return nil
	}
	return b
}

func (m *module) flatten(header *block) bool {
	control, room := spirv.SelectionControl(header.MergeInst().Operands[1]), maxSpeculated
	if control&spirv.SelectionControlFlatten != 0 {
		room = maxFlattened
	}
	merge, branch := header.Merge, header.Terminator()
	if control&spirv.SelectionControlDontFlatten != 0 || len(merge.Preds) != 2 || slices.ContainsFunc(merge.Phis, m.cannotSelect) {
		return false
	}
	ends := [2]*block{header, header}
	var code []*inst
	for i, label := range m.Targets(header) {
		if label == merge.Label {
			continue
		}
		if ends[i] = m.soleBlock(header, label); ends[i] == nil {
			return false
		}
		for _, in := range ends[i].Code[:ends[i].Body()] {
			if in.IsDebug() { // it would no longer be true
				continue
			}
			if !m.canSpeculate(in) || len(code) == room || in.Op == spirv.OpExtInst && room == maxSpeculated {
				return false
			}
			code = append(code, in)
		}
	}
	w := &rewriter{module: m, emitted: code, place: branch.Place}
	for _, phi := range merge.Phis {
		m.Become(phi, spirv.OpSelect, w.conditionFor(phi.Type, branch.Operands[0]), m.Incoming(phi, ends[0]), m.Incoming(phi, ends[1]))
		phi.Place, w.emitted = branch.Place, append(w.emitted, phi)
	}
	merge.Phis = nil
	header.Append(w.emitted...)
	m.Jump(header, merge.Label)
	return true
}

func (m *module) cannotSelect(phi *inst) bool {
	return m.kindOf(m.ComponentType(phi.Type), asDeclared) == types.Invalid || m.Length(phi.Type) > 4
}

// conditionFor returns a condition that selects values of type t. Before SPIR-V 1.4 a vector needs a vector.
func (w *rewriter) conditionFor(t, condition id) id {
	n := w.Length(t)
	if n == 0 || w.Version >= spirv.Version1_4 {
		return condition
	}
	return w.emit(spirv.OpCompositeConstruct, w.Intern(spirv.OpTypeVector, 0, w.BoolType(), n), slices.Repeat([]id{condition}, int(n))...)
}

func (m *module) skipEmptyArm(header *block) bool {
	targets := m.Targets(header)
	for i, label := range targets {
		if arm := m.soleBlock(header, label); arm != nil && arm.Body() == 0 && targets[1-i] != header.Merge.Label {
			targets[i] = header.Merge.Label
			m.Replace(arm.Label, header.Label)
			return true
		}
	}
	return false
}
