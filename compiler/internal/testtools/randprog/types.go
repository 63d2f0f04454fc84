package randprog

import (
	"fmt"
	"slices"
)

// A kind converts implicitly to the numeric kinds after it.
type kind int

const (
	boolKind kind = iota
	intKind
	uintKind
	floatKind
	doubleKind
	structKind
	arrayKind
)

type typ struct {
	kind       kind
	rows, cols int // cols is 0 but for a matrix; rows is an array's length
	name       string
	fields     []variable
	elem       *typ
}

func scalar(k kind) *typ        { return vector(k, 1) }
func vector(k kind, n int) *typ { return &typ{kind: k, rows: n} }

func (t *typ) isBasic() bool   { return t.kind < structKind }
func (t *typ) isMatrix() bool  { return t.cols > 0 }
func (t *typ) isScalar() bool  { return t.isBasic() && t.rows == 1 }
func (t *typ) isVector() bool  { return t.isBasic() && !t.isMatrix() && t.rows > 1 }
func (t *typ) isInteger() bool { return t.kind == intKind || t.kind == uintKind }

func (t *typ) base() *typ {
	for t.kind == arrayKind {
		t = t.elem
	}
	return t
}

func (t *typ) hasMatrixMember() bool {
	return slices.ContainsFunc(t.base().fields, func(f variable) bool { return f.typ.base().isMatrix() || f.typ.hasMatrixMember() })
}

func (t *typ) withKind(k kind) *typ { return &typ{kind: k, rows: t.rows, cols: t.cols} }

func (t *typ) equals(u *typ) bool {
	return t.kind == u.kind && t.rows == u.rows && t.cols == u.cols && t.name == u.name && (t.elem == nil || t.elem.equals(u.elem))
}

func (t *typ) String() string {
	switch {
	case t.kind == structKind:
		return t.name
	case t.kind == arrayKind:
		text := t.base().String()
		for ; t.kind == arrayKind; t = t.elem {
			text += fmt.Sprintf("[%d]", t.rows)
		}
		return text
	case t.isScalar():
		return [...]string{"bool", "int", "uint", "float", "double"}[t.kind]
	}
	prefix := [...]string{"b", "i", "u", "", "d"}[t.kind]
	if t.isMatrix() {
		return fmt.Sprintf("%smat%dx%d", prefix, t.cols, t.rows)
	}
	return fmt.Sprintf("%svec%d", prefix, t.rows)
}

func (g *generator) floatKind() kind {
	if !g.es && g.chance(5) {
		return doubleKind
	}
	return floatKind
}

func (g *generator) numericKind() kind { return pick(g, intKind, uintKind, floatKind, g.floatKind()) }

func (g *generator) basicKind() kind {
	if g.chance(6) {
		return boolKind
	}
	return g.numericKind()
}

// size is that of a vector.
func (g *generator) size() int { return 2 + g.IntN(3) }

func (g *generator) anyType() *typ {
	switch n := g.IntN(20); {
	case n < 2 && len(g.structs) > 0:
		return pick(g, g.structs...)
	case n < 4:
		elem := g.anyType()
		if elem.kind == arrayKind && elem.base().isMatrix() {
			return elem // glslang folds an index into an array of arrays of matrices wrongly
		}
		return &typ{kind: arrayKind, rows: 1 + g.IntN(3), elem: elem}
	case n < 6:
		return &typ{kind: g.floatKind(), rows: g.size(), cols: g.size()}
	case n < 13:
		return vector(g.basicKind(), g.size())
	}
	return scalar(g.basicKind())
}

func (g *generator) blockMemberType() *typ {
	for {
		// glslang seldom converts the bools of a struct or array that comes from a block.
		if t := g.anyType(); !g.cautious || t.isBasic() || !holds(t, scalar(boolKind), false) {
			return t
		}
	}
}
