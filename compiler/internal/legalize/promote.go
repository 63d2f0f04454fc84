package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// place is a variable at one end of a block.
type place struct {
	block    *block
	variable id
}

// promoter puts variables into SSA form. It looks for a load's value backwards from
// the load, and so makes phis only where one is read. fold removes the needless ones.
type promoter struct {
	*module
	atEnd, atStart map[place]id
	storedIn       map[id][]int // the indices of the blocks that store to each variable, in order
	unfilled       []unfilledPhi
}

type unfilledPhi struct {
	place
	phi *inst
}

// promote replaces the loads of each local variable that is only loaded and stored
// whole with the values stored.
func (m *module) promote(f *function) (changed bool) {
	p := &promoter{module: m, atEnd: map[place]id{}, atStart: map[place]id{}, storedIn: map[id][]int{}}
	uses := m.accesses(f)
	m.clearMarks()
	f.locals = slices.DeleteFunc(f.locals, func(v *inst) bool {
		a := uses[v.Result]
		if a.escapes || a.indexed || m.worthSplitting(m.pointee(v.Result), a) {
			return false
		}
		changed = true
		return m.mark(v.Result)
	})
	if !changed {
		return false
	}
	type openLoad struct {
		place
		result id
	}
	var open []openLoad
	m.rewrite(f, func(_ *rewriter, b *block, in *inst) bool {
		if in.Op != spirv.OpLoad && in.Op != spirv.OpStore || !m.marked(in.Operands[0]) {
			return true
		}
		at := place{b, in.Operands[0]}
		if in.Op == spirv.OpStore {
			p.atEnd[at], p.storedIn[at.variable] = in.Operands[1], append(p.storedIn[at.variable], b.index)
			return false
		}
		result := in.Result
		keep := m.decorated(result, spirv.DecorationNonUniform) && !m.handles[in.Type]
		if keep {
			result = m.newID()
			in.Op, in.Operands = spirv.OpCopyObject, []id{result}
		}
		if value, ok := p.atEnd[at]; ok {
			m.aliases[result] = value
		} else {
			open = append(open, openLoad{at, result})
		}
		return keep
	})
	for _, load := range open {
		value := p.valueAtStart(load.place)
		m.aliases[load.result] = value
	}
	p.fillPhis()
	return true
}

func (p *promoter) valueAtStart(at place) id {
	var passed []place
	value, ok := p.atStart[at]
	for !ok {
		source := p.source(at)
		if source == nil {
			break
		}
		passed = append(passed, at)
		at.block = source
		if value, ok = p.atEnd[at]; !ok {
			value, ok = p.atStart[at]
		}
	}
	if !ok {
		passed = append(passed, at)
		value = p.arrive(at)
	}
	for _, at := range passed {
		p.atStart[at] = value
	}
	return value
}

// source returns the one block at whose end a variable has the value that it starts
// another with, if there is one. It steps over constructs that leave the variable alone.
func (p *promoter) source(at place) *block {
	storedBetween := func(from, to int) bool {
		blocks := p.storedIn[at.variable]
		i, _ := slices.BinarySearch(blocks, from)
		return i < len(blocks) && blocks[i] < to
	}
	switch b := at.block; {
	case len(b.preds) == 0:
	case b.header != nil && !storedBetween(b.header.index+1, b.index) && !b.isLoop():
		return b.header
	case len(b.preds) == 1, b.isLoop() && b.header == nil && !storedBetween(b.index, b.merge.index):
		return b.preds[0]
	}
	return nil
}

// arrive returns a variable's value where the function starts or where paths meet.
func (p *promoter) arrive(at place) id {
	v, t := p.def(at.variable), p.pointee(at.variable)
	switch {
	case len(at.block.preds) > 0:
		phi := p.newInst(spirv.OpPhi, t)
		phi.origin = v.origin
		at.block.phis = append(at.block.phis, phi)
		p.unfilled = append(p.unfilled, unfilledPhi{at, phi})
		return phi.Result
	case len(v.Operands) > 1:
		return v.Operands[1]
	}
	return p.undef(t)
}

func (p *promoter) fillPhis() {
	for ; len(p.unfilled) > 0; p.unfilled = p.unfilled[1:] {
		u := p.unfilled[0]
		for _, from := range u.block.preds {
			value, ok := p.atEnd[place{from, u.variable}]
			if !ok {
				value = p.valueAtStart(place{from, u.variable})
			}
			u.phi.Operands = append(u.phi.Operands, value, from.label)
		}
	}
}
