package opt

// This file puts variables into SSA form.

import (
	"math"
	"slices"
	"sort"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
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
func (m *module) promote(f *function, accesses []access) (changed bool) {
	var promoted []*inst
	m.ClearMarks()
	f.Locals = slices.DeleteFunc(f.Locals, func(v *inst) bool {
		if a := &accesses[v.Index]; a.escapes || a.indexed {
			return false
		}
		promoted = append(promoted, v)
		return m.Mark(v.Result)
	})
	if promoted == nil {
		return false
	}
	traffics := make([]traffic, len(accesses))
	m.rewrite(f, func(w *rewriter, b *block, in *inst) bool {
		if in.Op != spirv.OpLoad && in.Op != spirv.OpStore || !m.Marked(in.Operands[0]) {
			return !in.IsDebug() || !m.Marked(in.Operands[ir.Described])
		}
		i := m.Def(in.Operands[0]).Index
		if declaration := accesses[i].declaration; declaration != nil && in.Op == spirv.OpStore && !m.IsUndef(in.Operands[1]) {
			w.emitted = append(w.emitted, m.DescribeValue(declaration, in.Operands[1], in.Place))
		}
		if in.Op == spirv.OpLoad && m.Decorated(in.Result, spirv.DecorationNonUniform) && !m.IsResource(in.Type) {
			load := m.NewInst(spirv.OpLoad, in.Type, in.Operands[0])
			m.forward(&traffics[i], b, load)
			m.Become(in, spirv.OpCopyObject, load.Result) // which keeps the mark
			return true
		}
		m.forward(&traffics[i], b, in)
		return false
	})
	p := &promoter{module: m, frontiers: f.Frontiers(), sites: make([]site, len(f.Blocks))}
	for _, v := range promoted {
		if t := &traffics[v.Index]; t.loads != nil {
			p.variable, p.declaration = v, accesses[v.Index].declaration
			p.connect(t)
		}
	}
	if p.made {
		m.Analyze(f)
	}
	return true
}

// forward gives a load the value that its own block has stored, and notes the other accesses in t.
func (m *module) forward(t *traffic, b *block, in *inst) {
	last := len(t.stores) - 1
	switch storedHere := last >= 0 && t.stores[last].block == b; {
	case in.Op == spirv.OpLoad && storedHere:
		m.Replace(in.Result, t.stores[last].value)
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
	frontiers [][]*block
	made      bool // a phi, which needs an operand for each edge that is never taken too

	variable, declaration *inst
	sites                 []site   // by block index
	changing              []*block // those whose site is in use
	regions               []region
	unfilled              []*block // those whose phi has no operands yet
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
func (p *promoter) connect(t *traffic) {
	p.findSites(t.stores)
	p.findRegions()
	for _, load := range t.loads {
		value := p.valueAtStart(load.block)
		p.Replace(load.value, value)
	}
	for ; len(p.unfilled) > 0; p.unfilled = p.unfilled[1:] {
		b := p.unfilled[0]
		phi := p.sites[b.Index].phi
		phi.Operands = make([]id, 0, 2*len(b.Preds))
		for _, from := range b.Preds {
			phi.Operands = append(phi.Operands, p.valueAtEnd(from), from.Label)
		}
	}
	for _, b := range p.changing {
		p.sites[b.Index] = site{}
	}
}

// findSites finds the blocks that store, and their iterated dominance frontier.
func (p *promoter) findSites(stores []blockValue) {
	p.changing = p.changing[:0]
	for _, store := range stores {
		p.sites[store.block.Index].stored = store.value
		p.changing = append(p.changing, store.block)
	}
	for i := 0; i < len(p.changing); i++ {
		for _, b := range p.frontiers[p.changing[i].Index] {
			if p.sites[b.Index] == (site{}) {
				p.changing = append(p.changing, b)
			}
			p.sites[b.Index].joins = true
		}
	}
}

func (p *promoter) findRegions() {
	slices.SortFunc(p.changing, func(a, b *block) int { return a.Enter - b.Enter })
	p.regions = append(p.regions[:0], region{})
	open := []*block{nil}
	closeUpTo := func(enter int) {
		for n := len(open); n > 1 && open[n-1].Leave <= enter; n-- {
			p.regions = append(p.regions, region{open[n-1].Leave, open[n-2]})
			open = open[:n-1]
		}
	}
	for _, b := range p.changing {
		closeUpTo(b.Enter)
		open, p.regions = append(open, b), append(p.regions, region{b.Enter, b})
	}
	closeUpTo(math.MaxInt)
}

func (p *promoter) valueAtStart(b *block) id {
	switch parent := b.Dominator; {
	case p.sites[b.Index].joins:
		return p.phiOf(b)
	case parent != nil:
		return p.valueAtEnd(parent)
	}
	return p.initialValue()
}

func (p *promoter) valueAtEnd(b *block) id {
	after := sort.Search(len(p.regions), func(i int) bool { return p.regions[i].enter > b.Enter })
	switch nearest := p.regions[after-1].nearest; {
	case nearest == nil:
		return p.initialValue()
	case p.sites[nearest.Index].stored != 0:
		return p.sites[nearest.Index].stored
	default:
		return p.phiOf(nearest)
	}
}

func (p *promoter) initialValue() id {
	if len(p.variable.Operands) > 1 {
		return p.variable.Operands[1]
	}
	return p.Undef(p.Pointee(p.variable.Result))
}

func (p *promoter) phiOf(b *block) id {
	s := &p.sites[b.Index]
	if s.phi == nil {
		s.phi = p.NewInst(spirv.OpPhi, p.Pointee(p.variable.Result))
		s.phi.Origin, p.made = p.variable.Origin, true
		if p.Decorated(p.variable.Result, spirv.DecorationRelaxedPrecision) {
			p.Decorate(s.phi.Result, spirv.DecorationRelaxedPrecision)
		}
		if p.declaration != nil {
			b.Prepend(p.DescribeValue(p.declaration, s.phi.Result, nil))
		}
		b.Phis, p.unfilled = append(b.Phis, s.phi), append(p.unfilled, b)
	}
	return s.phi.Result
}
