package compiler

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// This file hands the options to each pass.

func (c *compilation) parse(in pp.Input, _ Source) *ast.Unit {
	c.diags.Errorf(in.File.Pos(0), "this language is not supported yet")
	return &ast.Unit{Target: c.target()}
}

func (c *compilation) preprocessSource(in pp.Input, _ Source) string {
	c.diags.Errorf(in.File.Pos(0), "this language is not supported yet")
	return ""
}

func (c *compilation) link(units []*ast.Unit) ([]*ast.Unit, error) {
	c.diags.Errorf(source.NoPos, "linking is not supported yet")
	return units, c.failure(true)
}

func (c *compilation) generate(*ast.Unit) []uint32 {
	c.diags.Errorf(source.NoPos, "code generation is not supported yet")
	return nil
}
