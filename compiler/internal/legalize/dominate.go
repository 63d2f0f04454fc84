package legalize

import "slices"

// A dominance is a block's place in the dominator tree.
type dominance struct {
	parent       *block   // the immediate dominator
	enter, leave int      // a block dominates those whose enter lies from its own up to its leave
	frontier     []*block // where its dominance ends
}

// dominators returns the dominance of each block of an analyzed function, by index.
func dominators(f *function) []dominance {
	tree := make([]dominance, len(f.blocks))
	for _, b := range f.blocks {
		// A back edge changes nothing in structured code. The latest edge goes first, which keeps the climbs short.
		for _, pred := range slices.Backward(b.preds) {
			if pred.index < b.index {
				tree[b.index].parent = commonDominator(tree, tree[b.index].parent, pred)
			}
		}
	}
	numberTree(tree)
	for _, b := range f.blocks {
		for _, pred := range b.preds {
			for ; pred != tree[b.index].parent; pred = tree[pred.index].parent {
				frontier := &tree[pred.index].frontier
				if n := len(*frontier); n > 0 && (*frontier)[n-1] == b {
					break
				}
				*frontier = append(*frontier, b)
			}
		}
	}
	return tree
}

// commonDominator returns the nearest block that dominates both, or b if a is nil.
func commonDominator(tree []dominance, a, b *block) *block {
	for a != nil && a != b {
		if a.index > b.index {
			a = tree[a.index].parent
		} else {
			b = tree[b.index].parent
		}
	}
	return b
}

// numberTree sets enter and leave. A parent comes before its children.
func numberTree(tree []dominance) {
	sizes := make([]int, len(tree))
	for i, node := range slices.Backward(tree) {
		if sizes[i]++; node.parent != nil {
			sizes[node.parent.index] += sizes[i]
		}
	}
	for i := range tree {
		node := &tree[i]
		if node.parent != nil {
			parent := &tree[node.parent.index]
			node.enter = parent.leave
			parent.leave += sizes[i]
		}
		node.leave = node.enter + 1
	}
}
