package ir

// This file finds dominators.

import "slices"

// Dominates reports whether every path to other leads through b. Both must be reached.
func (b *Block) Dominates(other *Block) bool { return b.Enter <= other.Enter && other.Enter < b.Leave }

func dominate(f *Function) {
	for _, b := range f.Blocks {
		// A back edge changes nothing in structured code. The latest edge goes first, which keeps the climbs short.
		for _, pred := range slices.Backward(b.Preds) {
			if pred.Index < b.Index {
				b.Dominator = commonDominator(b.Dominator, pred)
			}
		}
	}
	// A dominator comes before the blocks below it. Leave first counts those, then gives them their numbers.
	for _, b := range slices.Backward(f.Blocks) {
		if b.Leave++; b.Dominator != nil {
			b.Dominator.Leave += b.Leave
		}
	}
	for _, b := range f.Blocks {
		if parent := b.Dominator; parent != nil {
			b.Enter = parent.Leave
			parent.Leave += b.Leave
		}
		b.Leave = b.Enter + 1
	}
}

// commonDominator returns the nearest block that dominates both, or b if a is nil.
func commonDominator(a, b *Block) *Block {
	for a != nil && a != b {
		if a.Index > b.Index {
			a = a.Dominator
		} else {
			b = b.Dominator
		}
	}
	return b
}

// Frontiers returns, by index, the blocks at which the dominance of each block ends.
func (f *Function) Frontiers() [][]*Block {
	frontiers := make([][]*Block, len(f.Blocks))
	for _, b := range f.Blocks {
		for _, pred := range b.Preds {
			for ; pred != b.Dominator; pred = pred.Dominator {
				frontier := &frontiers[pred.Index]
				if n := len(*frontier); n > 0 && (*frontier)[n-1] == b {
					break
				}
				*frontier = append(*frontier, b)
			}
		}
	}
	return frontiers
}
