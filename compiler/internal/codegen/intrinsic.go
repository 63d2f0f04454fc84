package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (g *generator) intrinsic(n *ast.Node) id {
	return g.unsupported(n, "the built-in function "+n.Op.String())
}

func (g *generator) builtIn(b types.BuiltIn, _ bool) (spirv.BuiltIn, bool) { return b.SPIRV() }

func (g *generator) useBuiltInMember(types.BuiltIn) {}
