package legalize

import (
	"math"
	"slices"
	"sort"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A blockValue is a value that belongs to one block.
type blockValue struct {
	block *block
	value id
}

// traffic is what a variable carries from block to block.
type traffic struct {
	stores []blockValue // the last value that each block stores, in the order of the blocks
	loads  []blockValue // the loads that come before their block's first store
}

// promote replaces the loads of each local variable that is only loaded and stored
// whole with the values stored.
func (m *module) promote(f *function, uses map[id]*access) (changed bool) {
	var promoted []*inst
	m.clearMarks()
	f.locals = slices.DeleteFunc(f.locals, func(v *inst) bool {
		a := uses[v.Result]
		if a.escapes || a.indexed || m.worthSplitting(m.pointee(v.Result), a) {
			return false
		}
		promoted = append(promoted, v)
		return m.mark(v.Result)
	})
	if promoted == nil {
		return false
	}
	m.rewrite(f, func(_ *rewriter, b *block, in *inst) bool {
		if in.Op != spirv.OpLoad && in.Op != spirv.OpStore || !m.marked(in.Operands[0]) {
			return true
		}
		m.forward(&uses[in.Operands[0]].traffic, b, in)
		return false
	})
	p := &promoter{module: m, tree: dominators(f), sites: make([]site, len(f.blocks))}
	for _, v := range promoted {
		if t := &uses[v.Result].traffic; t.loads != nil {
			p.connect(v, t)
		}
	}
	return true
}

// forward gives a load the value that its own block has stored, and notes the other accesses in t.
func (m *module) forward(t *traffic, b *block, in *inst) {
	last := len(t.stores) - 1
	switch storedHere := last >= 0 && t.stores[last].block == b; {
	case in.Op == spirv.OpLoad && storedHere:
		m.aliases[in.Result] = t.stores[last].value
	case in.Op == spirv.OpLoad:
		t.loads = append(t.loads, blockValue{b, in.Result})
	case storedHere:
		t.stores[last].value = in.Operands[1]
	default:
		t.stores = append(t.stores, blockValue{b, in.Operands[1]})
	}
}

// A promoter puts one variable after another into SSA form. Its work on each follows the
// number of accesses, not the size of the function, and it makes only the phis that are read.
type promoter struct {
	*module
	tree []dominance

	variable *inst
	sites    []site   // by block index
	changing []*block // those whose site is in use
	regions  []region
	unfilled []*block // those whose phi has no operands yet
}

// A site is what one block does to the variable.
type site struct {
	joins  bool // different values may arrive
	phi    *inst
	stored id
}

// A region is a run of the dominator tree in which one block is the nearest to change the variable.
type region struct {
	enter   int
	nearest *block // nil if there is none
}

// connect gives each of the loads its value.
func (p *promoter) connect(v *inst, t *traffic) {
	p.variable = v
	p.findSites(t.stores)
	p.findRegions()
	for _, load := range t.loads {
		value := p.valueAtStart(load.block)
		p.aliases[load.value] = value
	}
	for ; len(p.unfilled) > 0; p.unfilled = p.unfilled[1:] {
		b := p.unfilled[0]
		phi := p.sites[b.index].phi
		for _, from := range b.preds {
			phi.Operands = append(phi.Operands, p.valueAtEnd(from), from.label)
		}
	}
	for _, b := range p.changing {
		p.sites[b.index] = site{}
	}
}

// findSites finds the blocks that store, and their iterated dominance frontier.
func (p *promoter) findSites(stores []blockValue) {
	p.changing = p.changing[:0]
	for _, store := range stores {
		p.sites[store.block.index].stored = store.value
		p.changing = append(p.changing, store.block)
	}
	for i := 0; i < len(p.changing); i++ {
		for _, b := range p.tree[p.changing[i].index].frontier {
			if p.sites[b.index] == (site{}) {
				p.changing = append(p.changing, b)
			}
			p.sites[b.index].joins = true
		}
	}
}

func (p *promoter) findRegions() {
	slices.SortFunc(p.changing, func(a, b *block) int { return p.tree[a.index].enter - p.tree[b.index].enter })
	p.regions = append(p.regions[:0], region{})
	open := []*block{nil}
	closeUpTo := func(enter int) {
		for n := len(open); n > 1 && p.tree[open[n-1].index].leave <= enter; n-- {
			p.regions = append(p.regions, region{p.tree[open[n-1].index].leave, open[n-2]})
			open = open[:n-1]
		}
	}
	for _, b := range p.changing {
		closeUpTo(p.tree[b.index].enter)
		open, p.regions = append(open, b), append(p.regions, region{p.tree[b.index].enter, b})
	}
	closeUpTo(math.MaxInt)
}

func (p *promoter) valueAtStart(b *block) id {
	switch parent := p.tree[b.index].parent; {
	case p.sites[b.index].joins:
		return p.phiOf(b)
	case parent != nil:
		return p.valueAtEnd(parent)
	}
	return p.initialValue()
}

func (p *promoter) valueAtEnd(b *block) id {
	after := sort.Search(len(p.regions), func(i int) bool { return p.regions[i].enter > p.tree[b.index].enter })
	switch nearest := p.regions[after-1].nearest; {
	case nearest == nil:
		return p.initialValue()
	case p.sites[nearest.index].stored != 0:
		return p.sites[nearest.index].stored
	default:
		return p.phiOf(nearest)
	}
}

func (p *promoter) initialValue() id {
	if len(p.variable.Operands) > 1 {
		return p.variable.Operands[1]
	}
	return p.undef(p.pointee(p.variable.Result))
}

func (p *promoter) phiOf(b *block) id {
	s := &p.sites[b.index]
	if s.phi == nil {
		s.phi = p.newInst(spirv.OpPhi, p.pointee(p.variable.Result))
		s.phi.origin = p.variable.origin
		b.phis, p.unfilled = append(b.phis, s.phi), append(p.unfilled, b)
	}
	return s.phi.Result
}
