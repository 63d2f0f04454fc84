package compiler

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
)

// Facts are what a shader's source says and its module does not.
type Facts struct{}

func collectFacts(*ast.Unit, *pp.Record) *Facts { return &Facts{} }
