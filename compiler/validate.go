package compiler

// This file turns what is wrong with a module into errors at the source's lines.

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/codegen"
	"github.com/go-shadergen/shadergen/compiler/internal/opt"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/validate"
)

// validModule returns the module for a unit, or nil after reporting why it has no valid one.
func (c *compilation) validModule(unit *ast.Unit) []uint32 {
	words := c.bindableModule(unit)
	if words == nil || c.diags.ErrorCount() > 0 || unit.Dialect.NeedsLegalization && c.Unlegalized {
		return words
	}
	options := validate.Options{
		Vulkan:   unit.Target.Client == ast.Vulkan,
		Operands: unit.Dialect.NeedsLegalization || slices.Contains(unit.Extensions, "GL_EXT_spirv_intrinsics"),
	}
	faults := validate.Module(words, options)
	if faults == nil {
		return words
	}

	// Positions cost time, so only a second translation keeps them.
	diags, trace := c.diags, new(codegen.Trace)
	c.diags, c.trace = source.NewDiagnostics(&c.files), trace
	words = c.bindableModule(unit)
	c.diags, c.trace = diags, nil
	var traced []validate.Fault
	if words != nil {
		traced = validate.Module(words, options)
	}
	if traced == nil {
		traced = []validate.Fault{{Message: faults[0].Message}}
	}
	for _, f := range traced {
		var declared source.Pos
		if int(f.ID) < len(trace.IDs) {
			declared = trace.IDs[f.ID]
		}
		c.diags.Errorf(cmp.Or(source.Pos(f.Line), declared, trace.Needs[f.Need], startOf(unit)), "%s", f.Message)
	}
	return nil
}

// bindableModule gives each array of arrays of resources the one dimension that Vulkan can bind.
func (c *compilation) bindableModule(unit *ast.Unit) []uint32 {
	words := c.generate(unit)
	isGrid := func(v *ast.Var) bool { return v.Qual.Storage.IsUniformOrBuffer() && v.Type.Rank() > 1 }
	if words == nil || unit.Target.Client != ast.Vulkan || unit.Dialect.NeedsLegalization || !slices.ContainsFunc(unit.Globals, isGrid) {
		return words
	}
	words, _ = opt.Run(words, opt.Options{Goal: opt.Bindable})
	return words
}

// startOf returns the place for what concerns a whole stage.
func startOf(unit *ast.Unit) source.Pos {
	if unit.Entry != nil && unit.Entry.Pos != source.NoPos {
		return unit.Entry.Pos
	}
	return unit.Files.Files()[0].Pos(0)
}
