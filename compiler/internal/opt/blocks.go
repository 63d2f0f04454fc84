package opt

// This file removes the constructs and the blocks that decide nothing.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// unwrap makes plain code of each loop that never repeats and each switch with one case, unless a break needs it.
func (m *module) unwrap(f *function) (changed bool) {
	for _, b := range f.Blocks {
		if b.Merge == nil || !b.Reached || !m.runsStraight(b) {
			continue
		}
		for _, last := range b.Merge.Preds {
			if last != b {
				m.Jump(last, b.Merge.Label)
			}
		}
		m.Jump(b, m.Targets(b)[0])
		changed = true
	}
	if changed {
		m.Analyze(f)
	}
	return changed
}

func (m *module) runsStraight(header *block) bool {
	if end := header.Terminator(); !header.IsLoop() {
		return end.Op == spirv.OpSwitch && len(end.Operands) == 2 && m.fallsInto(header, header.Merge)
	}
	return len(header.Preds) == 1 && m.fallsInto(header, header.Merge) && m.fallsInto(header, m.Block(header.Continue()))
}

// fallsInto reports whether at most one block leads to b, from the top level of a construct and without a choice.
func (m *module) fallsInto(header, b *block) bool {
	if len(b.Preds) != 1 {
		return len(b.Preds) == 0
	}
	from := b.Preds[0]
	deadBackEdge := len(header.Preds) == 1 && slices.Contains(m.Targets(from), header.Label)
	return from == header || from.Construct == header && from.Merge == nil && (from.Terminator().Op == spirv.OpBranch || deadBackEdge)
}

// joinBlocks appends each block to the one before it if nothing else leads to it.
func (m *module) joinBlocks(f *function) (again bool) {
	m.join(f, func(first, second *block) bool {
		return !first.IsLoop() && (second.Loop == nil || second.Label != second.Loop.Continue())
	})
	return false
}

// tightenLoops joins the test of each loop to its header, and its continue target to its body.
// It comes last, since the other passes count on a header that holds only phis.
func (m *module) tightenLoops(f *function) {
	m.join(f, func(first, second *block) bool {
		loop := second.Loop
		if loop == nil || second.Label != loop.Continue() {
			return first == loop && second.Merge == nil && m.Targets(second) != nil
		}
		if first == loop || first.Construct != loop || first.Header != nil {
			return false
		}
		loop.MergeInst().Operands[1] = first.Label
		return true
	})
}

// join joins the pairs of blocks that follow each other alone, where allowed agrees.
func (m *module) join(f *function, allowed func(first, second *block) bool) {
	kept := f.Blocks[:1]
	for _, b := range f.Blocks[1:] {
		last := kept[len(kept)-1]
		jump := last.Terminator()
		if len(b.Preds) != 1 || len(b.Phis) > 0 || b.Header != nil || b.IsLoop() || jump.Op != spirv.OpBranch || jump.Operands[0] != b.Label || !allowed(last, b) {
			kept = append(kept, b)
			continue
		}
		if last.IsLoop() {
			last.Append(b.Code[:b.Body()]...)
			last.End(b.Terminator())
		} else {
			last.End(b.Code...)
		}
		m.Replace(b.Label, last.Label)
	}
	if len(kept) < len(f.Blocks) {
		f.Blocks = kept
		m.Analyze(f)
	}
}
