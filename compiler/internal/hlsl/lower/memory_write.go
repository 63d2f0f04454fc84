package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file writes to misfits. In a buffer that can be written, each is an array of its columns.
// Only the components that the source names are stored, since other invocations may store the rest.

// isWideForeign reports whether t is a matrix of integers or bools with several rows and columns.
func isWideForeign(t *types.Type) bool { return isForeignMatrix(t) && !isThin(t) }

// mayLieInMisfit reports whether a place holds such a matrix, or is a part of one.
func mayLieInMisfit(n *ast.Node) bool {
	return n.Type.Contains(isWideForeign) || slices.ContainsFunc(pathOf(n), func(step *ast.Node) bool { return isWideForeign(step.Args[0].Type) })
}

// storedType returns the lowered type of a place in a structured buffer or behind a pointer, and nil for any other.
func (l *lowering) storedType(n *ast.Node) *types.Type {
	if n.Op != ast.OpMember && n.Op != ast.OpIndex && n.Op != ast.OpIndexIndirect {
		return nil
	}
	whole := n.Args[0].Type
	switch stored := l.storedType(n.Args[0]); {
	case whole.IsReference():
		return l.reference(whole).Referent.Block.Part(0)
	case IsBuffer(whole):
		return l.handle(whole).Referent.Block.Part(0)
	case stored == nil || whole.IsBasic():
		return nil
	case n.Op == ast.OpMember:
		return stored.Part(bitPlaces(whole.Record)[n.FieldIndex()].field)
	default:
		return stored.Elem
	}
}

// misfitAround returns the misfit that a place is a part of, the place itself if it holds any, or else nil.
func (l *lowering) misfitAround(n *ast.Node) *ast.Node {
	if len(l.misfits) == 0 || l.isMisfitCell(n) {
		return nil
	}
	for n.Op.IsAccess() && n.Args[0].Type.IsBasic() {
		n = n.Args[0]
	}
	if n.Type.IsScalarOrVector() {
		return nil
	}
	if t := l.storedType(n); t != nil && l.holdsMisfit(t) {
		return n
	}
	return nil
}

// isMisfitCell reports whether n is matrix[row][column] of a misfit, with indices whose order does not matter.
func (l *lowering) isMisfitCell(n *ast.Node) bool {
	if n.Op != ast.OpIndex && n.Op != ast.OpIndexIndirect {
		return false
	}
	row := n.Args[0]
	if !row.Op.IsAccess() || !isWideForeign(row.Args[0].Type) || l.misfits[l.storedType(row.Args[0])].matrix == nil {
		return false
	}
	return row.Op == ast.OpIndex || n.Op == ast.OpIndex || !mayHaveEffect(row.Args[1]) && !mayHaveEffect(n.Args[1])
}

func (l *lowering) cellOf(columns, row, column *ast.Node) *ast.Node {
	return l.b.Index(row.Pos, l.b.Index(row.Pos, columns, column), row)
}

// updateMisfit lowers an assignment, increment or decrement, which works on a copy of the value.
func (l *lowering) updateMisfit(n *ast.Node) *ast.Node {
	m, holder := &matrixOperation{lowering: l, pos: n.Pos}, l.misfitAround(n.Args[0])
	place := l.pin(&m.steps, l.place(holder))
	if n.Op == ast.OpAssign && holder == n.Args[0] {
		value := l.save(&m.steps, l.value(n.Args[1]))
		m.store(place, value)
		return l.then(n.Pos, m.steps, value)
	}
	copied := l.b.Symbol(n.Pos, l.b.Var(n.Pos, "saved", holder.Type, types.Qualifier{}))
	update, path := l.b.Copy(n), pathOf(n.Args[0])[len(pathOf(holder)):]
	update.Args[0] = copied
	for i := range path {
		if path[i] = l.b.Copy(path[i]); path[i].Op == ast.OpIndexIndirect {
			path[i].Args[1] = l.save(&m.steps, l.value(path[i].Args[1]))
		}
		path[i].Args[0], update.Args[0] = update.Args[0], path[i]
	}
	if n.Op.IsAssignment() { // first, since it may change the matrix
		update.Args[1] = l.b.Symbol(n.Pos, l.b.Var(n.Pos, "saved", n.Args[1].Type, types.Qualifier{}))
		m.steps = append(m.steps, l.value(l.b.Node(ast.OpAssign, n.Pos, n.Args[1].Type, update.Args[1], n.Args[1])))
	}
	rows := l.value(copied)
	m.assign(rows, m.load(place, rows.Type))
	result := l.save(&m.steps, l.value(update))
	if len(path) == 0 {
		m.store(place, rows)
		return l.then(n.Pos, m.steps, result)
	}
	row := path[0].Args[1]
	for column := range holder.Type.Rows {
		if len(path) == 1 || path[1].Op != ast.OpSwizzle || slices.Contains(path[1].Swizzle.Index[:path[1].Swizzle.Len], column) {
			m.assign(l.cellOf(place, row, l.b.Int(n.Pos, int(column))), m.part(l.b.Index(n.Pos, rows, row), int(column)))
		}
	}
	return l.then(n.Pos, m.steps, result)
}

func (m *matrixOperation) assign(place, value *ast.Node) {
	m.steps = append(m.steps, m.b.Node(ast.OpAssign, m.pos, place.Type, place, value))
}

// store is the reverse of load.
func (m *matrixOperation) store(place, value *ast.Node) {
	switch t := place.Type; {
	case m.misfits[t].matrix != nil:
		for column := range t.Parts() {
			for row := range value.Type.Parts() {
				m.assign(m.part(m.part(place, column), row), m.part(m.part(value, row), column))
			}
		}
	case !m.holdsMisfit(t):
		m.assign(place, value)
	case m.mayCopy(t):
		for i := range t.Parts() {
			if t.IsRecord() {
				m.store(m.b.Member(m.pos, place, i), m.b.Member(m.pos, value, i))
			} else {
				m.store(m.part(place, i), m.part(value, i))
			}
		}
	}
}
