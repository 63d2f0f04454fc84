package fold

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Construct fills out, which has room for a t, as t's constructor does.
func Construct(out []ast.Value, t *types.Type, args []*ast.Node) {
	if t.IsArray() || t.Record != nil { // a struct of HLSL's may be empty
		concatenate(out, args)
		return
	}
	first := args[0]
	switch {
	case len(args) == 1 && t.IsMatrix() && (first.Type.IsMatrix() || len(first.Values) == 1):
		constructMatrix(out, t, first)
	case len(args) == 1 && len(first.Values) == 1:
		for i := range out {
			out[i] = first.Values[0]
		}
	default:
		concatenate(out, args)
	}
	for i, v := range out {
		out[i] = Convert(v, t.Kind)
	}
}

func concatenate(out []ast.Value, args []*ast.Node) {
	for _, arg := range args {
		out = out[copy(out, arg.Values):]
	}
}

// constructMatrix puts a scalar on the diagonal, or a matrix over the identity.
func constructMatrix(out []ast.Value, t *types.Type, from *ast.Node) {
	diagonal := from.Values[0]
	cols, rows := 0, 0
	if from.Type.IsMatrix() {
		diagonal = ast.IntValue(types.Int, 1)
		cols, rows = int(from.Type.Cols), int(from.Type.Rows)
	}
	for i := range out {
		switch c, r := i/int(t.Rows), i%int(t.Rows); {
		case c < cols && r < rows:
			out[i] = from.Values[c*rows+r]
		case c == r:
			out[i] = diagonal
		default:
			out[i] = ast.IntValue(types.Int, 0)
		}
	}
}
