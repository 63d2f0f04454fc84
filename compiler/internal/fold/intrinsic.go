package fold

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Intrinsic returns the value of a built-in function, or nil if it is not folded.
func Intrinsic(op ast.Op, result *types.Type, args []*ast.Node) []ast.Value { return nil }
