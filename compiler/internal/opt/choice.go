package opt

// This file turns a choice between elements of one array of resources into a choice between their indices.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An element is a resource in a global array.
type element struct {
	array, pointerType id
	indices            []id
	loaded             bool // it is a texture or a sampler, and no pointer to a buffer
}

// elementOf returns the element that x is. Its array is 0 if x is none.
func (m *module) elementOf(x id) (e element) {
	def := m.Def(m.Resolve(x))
	for ; !def.Global; def = m.Def(m.Resolve(def.Operands[0])) {
		switch {
		case def.Op == spirv.OpLoad && m.IsHandle(def.Type) && e.pointerType == 0 && !e.loaded:
			e.loaded = true
		case def.IsChain():
			if e.indices = slices.Concat(def.Operands[1:], e.indices); e.pointerType == 0 {
				e.pointerType = def.Type
			}
		case def.Op != spirv.OpCopyObject:
			return element{}
		}
	}
	if def.Op == spirv.OpVariable && e.indices != nil && !slices.ContainsFunc(e.indices, func(i id) bool { return m.Width(m.TypeOf(i)) != 32 }) {
		e.array = def.Result
	}
	return e
}

// options returns the places of the operands that a phi or a select chooses between.
func options(in *inst) (places []int) {
	if in.Op == spirv.OpSelect {
		return []int{1, 2}
	}
	for i := 0; i < len(in.Operands); i += 2 {
		places = append(places, i)
	}
	return places
}

func (m *module) chooseIndices(f *function) {
	homes := map[*inst]*block{}
	var choices []*inst
	for _, b := range f.Blocks {
		b.Each(func(in *inst) {
			if (in.Op == spirv.OpPhi || in.Op == spirv.OpSelect) && m.IsResource(in.Type) {
				choices, homes[in] = append(choices, in), b
			}
		})
	}
	for _, choice := range choices {
		if homes[choice] == nil {
			continue
		}
		if web, like := m.webOf(choice, homes); like.array != 0 {
			m.replaceWeb(web, like, homes)
		} else if m.isChoice(choice) {
			break // the module is refused anyway
		}
	}
	f.Each(m.ResolveOperands)
}

// webOf returns the choices that lead to one, and an element of the one array that they all choose from.
func (m *module) webOf(choice *inst, homes map[*inst]*block) (web []*inst, like element) {
	web, seen := []*inst{choice}, map[*inst]bool{choice: true}
	for i := 0; i < len(web); i++ {
		for _, at := range options(web[i]) {
			def := m.Def(m.Resolve(web[i].Operands[at]))
			switch e := m.elementOf(def.Result); {
			case seen[def] || def.Op == spirv.OpUndef:
			case homes[def] != nil:
				seen[def], web = true, append(web, def)
			case e.array == 0 || like.array != 0 && (e.array != like.array || len(e.indices) != len(like.indices)):
				return nil, element{}
			default:
				like = e
			}
		}
	}
	return web, like
}

func (m *module) replaceWeb(web []*inst, like element, homes map[*inst]*block) {
	word, chosen := m.TypeOf(m.Index(0)), map[*inst][]*inst{}
	for _, in := range web {
		for range like.indices {
			chosen[in] = append(chosen[in], m.NewInst(in.Op, word, slices.Clone(in.Operands)...))
		}
	}
	resources := make([]id, len(web))
	for n, in := range web {
		w, b, chain := &rewriter{module: m, origin: in.Origin, place: in.Place}, homes[in], []id{like.array}
		for dimension, index := range chosen[in] {
			for _, at := range options(in) {
				switch def := m.Def(m.Resolve(in.Operands[at])); {
				case chosen[def] != nil:
					index.Operands[at] = chosen[def][dimension].Result
				case def.Op == spirv.OpUndef:
					index.Operands[at] = m.Index(0)
				case in.Op == spirv.OpPhi:
					before := &rewriter{module: m}
					index.Operands[at] = before.as(word, m.elementOf(def.Result).indices[dimension])
					m.Block(m.Resolve(in.Operands[at+1])).Append(before.emitted...)
				default:
					index.Operands[at] = w.as(word, m.elementOf(def.Result).indices[dimension])
				}
			}
			if chain = append(chain, index.Result); in.Op == spirv.OpPhi {
				b.Phis = append(b.Phis, index)
			} else {
				w.emitted = append(w.emitted, index)
			}
		}
		if resources[n] = w.emit(spirv.OpAccessChain, like.pointerType, chain...); like.loaded {
			resources[n] = w.emit(spirv.OpLoad, in.Type, resources[n])
		}
		if at := slices.Index(b.Code, in); at >= 0 {
			b.Code = slices.Replace(b.Code, at, at+1, w.emitted...)
		} else {
			b.Phis = slices.DeleteFunc(b.Phis, func(phi *inst) bool { return phi == in })
			b.Prepend(w.emitted...)
		}
	}
	for n, in := range web {
		m.Replace(in.Result, resources[n])
		delete(homes, in)
	}
}

// as returns the bits of x as a t.
func (w *rewriter) as(t, x id) id {
	if w.TypeOf(x) == t {
		return x
	}
	return w.emit(spirv.OpBitcast, t, x)
}
