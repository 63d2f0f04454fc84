package compiler

// This file hands modules to the pipelines of package opt.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/opt"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// legalize makes a module valid for Vulkan. Positions holds the place of each id.
func (c *compilation) legalize(words []uint32, positions []source.Pos) []uint32 {
	words, faults := opt.Run(words, opt.Options{Goal: opt.Legal, KeepInterface: c.KeepInterface})
	for _, f := range faults {
		c.diags.Errorf(positions[f.ID], "%s", f.Message)
	}
	return words
}

// optimize returns the module that Options.Optimize asks for. It leaves words as they are.
func (c *compilation) optimize(words []uint32) []uint32 {
	if c.Optimize == OptimizeNone || words == nil {
		return words
	}
	options := opt.Options{Goal: opt.Speed, KeepBindings: c.KeepBindings, KeepInterface: c.KeepInterface}
	if c.Optimize == OptimizeSize {
		options.Goal = opt.Size
	}
	words, _ = opt.Run(words, options)
	return words
}
