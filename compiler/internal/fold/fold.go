// Package fold computes constant expressions. Every function takes folded
// operands whose types have been checked, and gives the same answer on every
// machine, also where C leaves it undefined.
package fold

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
)

// Part returns the values of element, column, component or member i of a constant.
func Part(n *ast.Node, i int) []ast.Value {
	if !n.Type.IsRecord() {
		size := n.Type.Element().Components()
		return n.Values[i*size : (i+1)*size : (i+1)*size]
	}
	start, fields := 0, n.Type.Record.Fields
	for _, f := range fields[:i] {
		start += f.Type.Components()
	}
	end := start + fields[i].Type.Components()
	return n.Values[start:end:end]
}
