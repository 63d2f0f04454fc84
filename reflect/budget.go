package reflect

import "fmt"

// A module names a type, a function or a decoration once and may use it any number
// of times, so a small one can take very long to read or to describe. The budget
// counts every use, in about the bytes that its description takes.
const (
	maxCost = 64 << 20

	itemCost = 64 // a variable, a member, a location, or one level of their types
	stepCost = 8  // what is only looked at or copied
)

func errTooLarge() error {
	return fmt.Errorf("the interface is over the limit of %d MiB, counting what is shared once for each variable and entry point that has it", maxCost>>20)
}

type budget struct{ cost int }

// spend charges count things of one price, and reports whether the budget holds them.
func (b *budget) spend(count, price int) bool {
	b.cost = int(min(int64(b.cost)+int64(count)*int64(price), maxCost+1))
	return !b.exhausted()
}

func (b *budget) exhausted() bool { return b.cost > maxCost }

// A tally charges one list of resources with the types that they reach.
type tally struct {
	*budget
	round    int   // counts the variables and the targets of buffer references
	rounds   []int // by struct, the last that reached it
	followed map[*Type]bool
	pointees []*Type
}

func (r *reader) tally() tally {
	r.spend(len(r.module.Structs), 1)
	return tally{budget: &r.budget, rounds: make([]int, len(r.module.Structs)), followed: map[*Type]bool{}}
}

// chargeInputsAndOutputs also counts those that no entry point lists, since the module has their structs.
func (r *reader) chargeInputsAndOutputs() {
	costs := r.tally()
	for _, v := range r.globals {
		if v.isInputOrOutput() && v.isInterface() {
			costs.variable(v)
		}
	}
}

// variable charges each struct in v once. What buffer references lead to is charged once for the list.
func (l *tally) variable(v *variable) {
	l.round++
	l.item(len(v.name), v.def.Type, 0)
	for i := 0; i < len(l.pointees); i++ {
		l.round++
		l.item(0, l.pointees[i], 0)
	}
	l.pointees = l.pointees[:0]
}

func (l *tally) item(nameLength int, t *Type, depth int) {
	if l.exhausted() {
		return
	}
	switch base := l.spelling(nameLength+2*depth, t); {
	case base.Kind == Pointer && base.Elem != nil:
		l.spelling(0, base.Elem)
		if !l.followed[base.Elem] {
			l.followed[base.Elem], l.pointees = true, append(l.pointees, base.Elem)
		}
	case base.Kind == Struct && l.rounds[base.index] != l.round:
		l.rounds[base.index] = l.round
		for _, m := range base.Members {
			l.item(len(base.Name)+len(m.Name), m.Type, depth+1)
		}
	}
}

// spelling charges a name and the text of t and of each of its element types, and returns t's base.
func (b *budget) spelling(nameLength int, t *Type) *Type {
	levels := 1
	for ; t.Kind == Array; t = t.Elem {
		if levels++; t.Spec != nil {
			b.spend(len(t.Spec.IDs), stepCost)
		}
	}
	b.spend(levels, itemCost+levels*stepCost+len(t.Name))
	b.spend(nameLength, 1)
	return t
}
