package lower

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file gives resources their bindings, as DXC's manual of its SPIR-V mapping describes.

// A Register is what register(...) says.
type Register struct {
	Class         byte // 'b', 's', 't' or 'u'
	Number, Space types.Number
}

// A Slot is a place in a pipeline layout.
type Slot struct{ Set, Binding int }

// Bindings are the options that move bindings. See compiler.DXCOptions.
type Bindings struct {
	Shifts            []Shift
	ShiftUnregistered bool
	Registers         map[Register]Slot
	DefaultSpace      int

	Globals, ResourceHeap, SamplerHeap, CounterHeap *Slot
}

// A Shift adds Base to the registers of a class, in one space or if that is negative in all.
type Shift struct {
	Class       byte
	Space, Base int
}

// A resource takes one binding.
type resource struct {
	vars []*ast.Var // several for a descriptor heap, and none if that is not used
	Register
	fixed     *Slot    // from an option
	counterOf *ast.Var // the buffer whose set it shares
}

// bindAll first gives bindings to what has an attribute or a register. The rest take the lowest free ones, in order.
func bindAll(resources []resource, o *Bindings, diags *source.Diagnostics) {
	b := binder{Bindings: o, diags: diags, taken: map[Slot]bool{}, next: map[Slot]int{}}
	var open []*resource
	for _, counters := range [...]bool{false, true} { // a counter follows its buffer's set
		for i := range resources {
			if r := &resources[i]; len(r.vars) > 0 && counters == (r.counterOf != nil) {
				b.bindStated(r)
			}
		}
	}
	for i := range resources {
		if r := &resources[i]; len(r.vars) > 0 && !r.vars[0].Qual.Layout().Binding.IsSet() {
			open = append(open, r)
		}
	}
	for _, r := range open {
		start := Slot{Set: b.setOf(r)}
		if o.ShiftUnregistered {
			start.Binding = b.shift(r.Class, start.Set)
		}
		at := Slot{start.Set, max(start.Binding, b.next[start])}
		for b.taken[at] {
			at.Binding++
		}
		b.next[start] = at.Binding
		b.place(r, at, true)
	}
}

type binder struct {
	*Bindings
	diags *source.Diagnostics
	taken map[Slot]bool
	next  map[Slot]int // where the search from a slot last ended
}

func (b *binder) setOf(r *resource) int {
	if r.counterOf != nil {
		return r.counterOf.Qual.Layout().Set.Or(b.DefaultSpace)
	}
	return r.Space.Or(b.DefaultSpace)
}

func (b *binder) bindStated(r *resource) {
	v := r.vars[0]
	switch l := v.Qual.Layout(); {
	case r.fixed != nil:
		b.place(r, *r.fixed, false)
	case len(b.Registers) > 0 && r.Class != 0:
		at, found := b.Registers[Register{r.Class, r.Number, types.Some(r.Space.Int())}]
		if !found {
			b.diags.Errorf(v.Pos, "'%s' needs a register that -fvk-bind-register names", cmp.Or(blockName(v), v.Name))
		}
		b.place(r, at, false)
	case l.Binding.IsSet() && r.counterOf != nil:
		b.place(r, Slot{b.setOf(r), l.Binding.Int()}, false)
	case l.Binding.IsSet():
		b.place(r, Slot{l.Set.Or(b.DefaultSpace), l.Binding.Int()}, false)
	case r.Number.IsSet():
		b.place(r, Slot{b.setOf(r), r.Number.Int() + b.shift(r.Class, b.setOf(r))}, false)
	}
}

func blockName(v *ast.Var) string {
	if v.Anonymous {
		return v.Type.Record.Name
	}
	return ""
}

func (b *binder) shift(class byte, space int) (base int) {
	for _, s := range b.Shifts {
		if s.Class == class && (s.Space < 0 || s.Space == space) {
			base = s.Base
		}
	}
	return base
}

func (b *binder) place(r *resource, at Slot, chosen bool) {
	b.taken[at] = true
	for _, v := range r.vars {
		l := v.Qual.EditLayout()
		l.Set, l.Binding, v.AutoBound = types.Some(at.Set), types.Some(at.Binding), chosen
	}
}

// dropUnused removes the resources and outgoing payloads that the reached functions and the initializers of globals do not name.
func dropUnused(unit *ast.Unit, reached map[*ast.Func]bool) {
	used := map[*ast.Var]bool{}
	for _, n := range unit.Body {
		if n.Op != ast.OpFunction || reached[n.Func] {
			ast.Inspect(n, func(m *ast.Node) bool {
				if m.Op == ast.OpSymbol && isOptional(m.Qual.Storage) {
					used[m.Var] = true
				}
				return true
			})
		}
	}
	unit.Globals = slices.DeleteFunc(unit.Globals, func(v *ast.Var) bool { return isOptional(v.Qual.Storage) && !used[v] })
}

func isOptional(s types.Storage) bool {
	return s.IsUniformOrBuffer() || s == types.RayPayload || s == types.CallableData || s == types.HitAttribute
}
