package fold

// This file folds transpose, determinant and inverse.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A square is a matrix of n columns, one after another.
type square struct {
	n     int
	cells vector
}

// minor returns m without one column and one row.
func (m square) minor(column, row int) square {
	rest := square{n: m.n - 1}
	for i, x := range m.cells {
		if i/m.n != column && i%m.n != row {
			rest.cells = append(rest.cells, x)
		}
	}
	return rest
}

func (m square) cofactor(column, row int) float64 {
	d := m.minor(column, row).determinant()
	if (column+row)%2 != 0 {
		return 0 - d // and not -d, which would turn a zero negative
	}
	return d
}

func (m square) determinant() float64 {
	if m.n == 0 {
		return 1
	}
	sum := 0.0
	for row, x := range m.cells[:m.n] {
		sum += float64(x * m.cofactor(0, row))
	}
	return sum
}

func matrixFunction(op ast.Op, k types.Kind, matrix *ast.Node) []ast.Value {
	cols, rows := int(matrix.Type.Cols), int(matrix.Type.Rows)
	out := make([]ast.Value, len(matrix.Values))
	switch {
	case !matrix.Type.IsMatrix():
		return nil
	case op == ast.OpTranspose:
		for i, v := range matrix.Values {
			out[i%rows*cols+i/rows] = v
		}
		return out
	case cols != rows || !k.IsFloat():
		return nil
	}
	m := square{cols, vectorOf(matrix)}
	determinant := m.determinant()
	if op == ast.OpDeterminant {
		return []ast.Value{floatValue(k, determinant)}
	}
	for i := range out {
		out[i] = floatValue(k, m.cofactor(i%rows, i/rows)/determinant)
	}
	return out
}
