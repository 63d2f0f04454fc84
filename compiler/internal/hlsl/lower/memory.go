package lower

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Some matrices do not lie in a buffer as their lowered form would: one of integers that is column_major,
// and one whose every component takes a register. Such a misfit is an array of the vectors that are there,
// and reading or writing it converts.

// A misfit is the matrix behind such an array.
type misfit struct {
	matrix *types.Type
	byRows bool
}

// A placement is what decides where the components of a matrix lie.
type placement struct {
	order       types.MatrixOrder
	inRegisters bool
}

type placedRecord struct {
	record *types.Record
	placement
}

func (l *lowering) placementOf(q types.Qualifier) placement {
	packing := q.Layout().Packing
	return placement{q.Layout().Matrix, packing == types.RegisterPacking || packing == types.Std140 && l.unit.Dialect.RelaxedOffsets}
}

// inMemory returns the type of what is placed so in a buffer.
func (l *lowering) inMemory(t *types.Type, at placement) *types.Type {
	switch base, byRows := t.Base(), at.order == types.ColumnMajor; {
	case base.Record != nil:
		return rebased(t, l.recordInMemory(base, at))
	case !isForeignMatrix(base) || !l.matrices:
	case !isThin(base) && !byRows, isThin(base) && at.inRegisters && base.Components() > 1 && byRows == (base.Rows == 1):
		vectors, components := int(base.Rows), int(base.Cols)
		if byRows {
			vectors, components = components, vectors
		}
		array := types.ArrayOf(types.VectorOf(base.Kind, components), types.Length{N: vectors})
		l.misfits[array] = misfit{base, byRows}
		return rebased(t, array)
	}
	return l.typeOf(t)
}

func (l *lowering) recordInMemory(t *types.Type, at placement) *types.Type {
	key := placedRecord{t.Record, at}
	if known := l.stored[key]; known != nil {
		return known
	}
	holds := false
	stored := withFields(t, func(f *types.Field) *types.Type {
		field := l.inMemory(f.Type, placement{cmp.Or(f.Qual.Layout().Matrix, at.order), at.inRegisters})
		holds = holds || l.holdsMisfit(field)
		return field
	})
	if holds {
		l.holders[stored.Record] = true
	} else if t.Kind == types.Struct {
		stored = l.record(t)
	}
	l.stored[key] = stored
	return stored
}

func (l *lowering) holdsMisfit(t *types.Type) bool {
	for ; t.IsArray(); t = t.Elem {
		if l.misfits[t].matrix != nil {
			return true
		}
	}
	return l.holders[t.Record]
}

// block lowers the type of buffers that have the qualifier q.
func (l *lowering) block(t *types.Type, q types.Qualifier) *types.Type {
	known := l.records[t.Record]
	if known == nil {
		known = l.recordInMemory(t, l.placementOf(q))
		l.records[t.Record], l.records[known.Record] = known, known
	}
	if known.Record == t.Record {
		return t
	}
	return known
}

// loaded returns the value, of the lowered type t, of a place that may hold misfits.
func (l *lowering) loaded(place *ast.Node, t *types.Type) *ast.Node {
	m := &matrixOperation{lowering: l, pos: place.Pos}
	value := m.load(l.pin(&m.steps, place), t)
	return l.then(place.Pos, m.steps, value)
}

func (m *matrixOperation) load(place *ast.Node, t *types.Type) *ast.Node {
	if f := m.misfits[place.Type]; f.matrix != nil {
		return m.byCell(f.matrix, func(row, column int) *ast.Node {
			if f.byRows {
				row, column = column, row
			}
			return m.part(m.part(place, column), row)
		})
	}
	if !m.holdsMisfit(place.Type) || !m.mayCopy(t) {
		return place
	}
	parts := make([]*ast.Node, t.Parts())
	for i := range parts {
		if t.IsRecord() {
			parts[i] = m.load(m.b.Member(m.pos, place, i), t.Part(i))
		} else {
			parts[i] = m.load(m.part(place, i), t.Elem)
		}
	}
	return m.b.Node(ast.OpConstruct, m.pos, t, parts...)
}

// mayCopy accounts for the parts of a struct or array that are copied one by one.
func (m *matrixOperation) mayCopy(t *types.Type) bool {
	const limit = 1 << 16
	if m.loads += t.Parts(); m.loads > limit && m.loads-t.Parts() <= limit {
		m.diags.Errorf(m.pos, "the shader copies too many matrices into or out of buffers: the limit is %d parts", limit)
	}
	return m.loads <= limit
}
