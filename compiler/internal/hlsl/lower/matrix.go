package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file lowers the matrices that SPIR-V does not have. A row is HLSL's, and so a column of the tree's type.

// isForeignMatrix reports whether t is a matrix of integers or bools, or of one row or column.
func isForeignMatrix(t *types.Type) bool {
	return t.IsMatrix() && (isThin(t) || !t.Kind.IsFloat())
}

func isThin(t *types.Type) bool { return t.Rows == 1 || t.Cols == 1 }

// matrixForm returns the type that holds a matrix, as DXC's manual gives it.
func matrixForm(t *types.Type) *types.Type {
	switch {
	case isThin(t):
		return types.VectorOf(t.Kind, t.Components())
	case t.Kind.IsFloat():
		return t
	}
	return types.ArrayOf(t.Element(), types.Length{N: int(t.Cols)})
}

func computesWithForeignMatrix(n *ast.Node) bool {
	switch op := n.Op; {
	case op == ast.OpConstruct && !n.Type.IsBasic(), op == ast.OpAssign, op == ast.OpCopyObject:
		return false
	case op == ast.OpConstruct, op.IsUnary(), op.IsBinary(), op.IsAssignment(), op == ast.OpTranspose, op == ast.OpDeterminant:
		return isForeignMatrix(n.Type) || slices.ContainsFunc(n.Args, func(arg *ast.Node) bool { return isForeignMatrix(arg.Type) })
	}
	return false
}

// An operand is a lowered value that can be named again and again, with the type that it had.
type operand struct {
	*ast.Node
	was *types.Type
}

type matrixOperation struct {
	*lowering
	pos   source.Pos
	steps []*ast.Node
}

func (l *lowering) matrixOperation(n *ast.Node) *ast.Node {
	m := &matrixOperation{lowering: l, pos: n.Pos}
	args := make([]operand, len(n.Args))
	for i, arg := range n.Args {
		if i == 0 && (n.Op.IsAssignment() || n.Op.IsIncrement()) {
			args[i] = operand{l.pin(&m.steps, l.value(arg)), arg.Type}
		} else {
			args[i] = operand{l.save(&m.steps, l.value(arg)), arg.Type}
		}
	}
	value := m.compute(n, args)
	return l.then(n.Pos, m.steps, value)
}

func (m *matrixOperation) compute(n *ast.Node, args []operand) *ast.Node {
	a, b := args[0], args[len(args)-1]
	switch n.Op {
	case ast.OpConstruct:
		return m.construct(n.Type, args)
	case ast.OpTranspose:
		return m.byCell(n.Type, func(row, column int) *ast.Node { return m.cell(a, column, row) })
	case ast.OpDeterminant: // of one component
		return a.Node
	case ast.OpMatrixTimesVector:
		return m.combine(a, b)
	case ast.OpMatrixTimesMatrix:
		return m.byRow(n.Type, func(i int) *ast.Node { return m.combine(a, operand{m.row(b, i), b.was.Element()}) })
	case ast.OpVectorTimesMatrix:
		return m.byCell(n.Type, func(_, i int) *ast.Node { return m.dot(a.Node, m.row(b, i)) })
	case ast.OpConvert:
		return m.byRow(n.Type, func(i int) *ast.Node { return m.b.ConvertKind(m.row(a, i), n.Type.Kind) })
	}
	if n.Op.IsAssignment() || n.Op.IsIncrement() {
		return m.update(n, a, b)
	}
	return m.byRow(n.Type, func(i int) *ast.Node {
		if n.Op.IsUnary() {
			return m.b.Unary(m.pos, n.Op, m.row(a, i))
		}
		return m.binary(n.Op, m.row(a, i), m.row(b, i))
	})
}

func (m *matrixOperation) binary(op ast.Op, a, b *ast.Node) *ast.Node {
	if op == ast.OpMatrixTimesScalar || op == ast.OpVectorTimesScalar {
		op = ast.OpMul
	}
	return m.b.Binary(m.pos, op, a, b)
}

func (m *matrixOperation) update(n *ast.Node, target, value operand) *ast.Node {
	result := target.Node
	if n.Op == ast.OpPostIncrement || n.Op == ast.OpPostDecrement {
		result = m.save(&m.steps, result)
	}
	for i := range max(int(target.was.Cols), 1) {
		row := m.row(target, i)
		if n.Op.IsIncrement() {
			m.steps = append(m.steps, m.b.Unary(m.pos, n.Op, row))
		} else {
			m.steps = append(m.steps, m.b.Node(ast.OpAssign, m.pos, row.Type, row, m.binary(n.Op.Operation(), row, m.row(value, i))))
		}
	}
	return result
}

// row returns a row of a matrix, and anything else as it is.
func (m *matrixOperation) row(x operand, i int) *ast.Node {
	if !x.was.IsMatrix() || x.was.Cols == 1 {
		return x.Node
	}
	return m.part(x.Node, i)
}

func (m *matrixOperation) part(n *ast.Node, i int) *ast.Node {
	if n.Type.IsScalar() {
		return n
	}
	return m.b.Index(m.pos, n, m.b.Int(m.pos, i))
}

func (m *matrixOperation) cell(x operand, row, column int) *ast.Node {
	return m.part(m.row(x, row), column)
}

func (m *matrixOperation) byRow(t *types.Type, row func(i int) *ast.Node) *ast.Node {
	if !t.IsMatrix() || t.Cols == 1 {
		return row(0)
	}
	rows := make([]*ast.Node, t.Cols)
	for i := range rows {
		rows[i] = row(i)
	}
	return m.b.Aggregate(m.pos, matrixForm(t), types.Qualifier{}, rows...)
}

func (m *matrixOperation) byCell(t *types.Type, cell func(row, column int) *ast.Node) *ast.Node {
	return m.byRow(t, func(row int) *ast.Node {
		cells := make([]*ast.Node, t.Rows)
		for i := range cells {
			cells[i] = m.b.ConvertKind(cell(row, i), t.Kind)
		}
		if len(cells) == 1 {
			return cells[0]
		}
		return m.b.Aggregate(m.pos, types.VectorOf(t.Kind, len(cells)), types.Qualifier{}, cells...)
	})
}

// construct takes the upper left of one matrix, or else the components of the arguments in order.
func (m *matrixOperation) construct(t *types.Type, args []operand) *ast.Node {
	if from := args[0].was; len(args) == 1 && from.IsMatrix() && t.IsMatrix() && from.Rows >= t.Rows && from.Cols >= t.Cols {
		return m.byCell(t, func(row, column int) *ast.Node { return m.cell(args[0], row, column) })
	}
	var cells []*ast.Node
	for _, arg := range args {
		for i := range arg.was.Components() {
			cells = append(cells, m.cell(arg, i/int(arg.was.Rows), i%int(arg.was.Rows)))
		}
	}
	return m.byCell(t, func(row, column int) *ast.Node { return cells[(row*int(t.Rows)+column)%len(cells)] })
}

// combine returns the sum of a matrix's rows, each times its weight.
func (m *matrixOperation) combine(rows, weights operand) (sum *ast.Node) {
	for i := range int(rows.was.Cols) {
		if term := m.binary(ast.OpMul, m.row(rows, i), m.part(weights.Node, i)); sum == nil {
			sum = term
		} else {
			sum = m.binary(ast.OpAdd, sum, term)
		}
	}
	return sum
}

func (m *matrixOperation) dot(a, b *ast.Node) *ast.Node {
	if b.Type.Components() == 1 {
		return m.binary(ast.OpMul, m.part(a, 0), m.part(b, 0))
	}
	return m.b.Intrinsic(m.pos, ast.OpDot, types.Of(a.Type.Kind), a, b)
}
