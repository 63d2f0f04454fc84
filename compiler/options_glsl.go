package compiler

// This file holds the options that change GLSL's own rules.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/glsl"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// RelaxedRules let GLSL that was written for OpenGL compile for Vulkan, as
// GL_EXT_vulkan_glsl_relaxed says. Loose uniforms are gathered in one uniform
// block, and the atomic counters of each binding in one storage block.
type RelaxedRules struct {
	// UniformBlock names the block of uniforms. Empty means gl_DefaultUniformBlock.
	UniformBlock string
	// Uniforms is where it is bound. Nil leaves that to [Options.AutoBindings].
	Uniforms *Binding

	// CounterBlock starts the names of the blocks of counters. Empty means gl_AtomicCounterBlock.
	CounterBlock string
	CounterSet   int
}

func (r *RelaxedRules) internal() *glsl.Relaxed {
	if r == nil {
		return nil
	}
	relaxed := &glsl.Relaxed{
		UniformBlock: cmp.Or(r.UniformBlock, "gl_DefaultUniformBlock"),
		CounterBlock: cmp.Or(r.CounterBlock, "gl_AtomicCounterBlock"), CounterSet: r.CounterSet,
	}
	if r.Uniforms != nil {
		relaxed.UniformSet, relaxed.UniformBinding = types.Some(r.Uniforms.Set), types.Some(r.Uniforms.Binding)
	}
	return relaxed
}

// DefaultLimits returns the resource limits that [Options.Limits] can name, with glslang's values.
func DefaultLimits() map[string]int { return builtin.StandardLimits() }

func (o *Options) validateGLSL() error {
	if _, ok := glsl.ParseVersion(o.GLSLVersion); !ok && o.GLSLVersion != "" {
		return fmt.Errorf("unknown GLSL version %q: write it as 450, 450core or 310es", o.GLSLVersion)
	}
	if r := o.Relaxed; r != nil && (o.Target > Vulkan1_4 || r.CounterSet < 0 || r.Uniforms != nil && min(r.Uniforms.Set, r.Uniforms.Binding) < 0) {
		return errors.New("the relaxed rules need a Vulkan target, and sets and bindings that are not negative")
	}
	if len(o.Limits) == 0 {
		return nil
	}
	standard := builtin.StandardLimits()
	for _, name := range slices.Sorted(maps.Keys(o.Limits)) {
		switch value, known := standard[name]; {
		case !known:
			return fmt.Errorf("there is no limit %q", name)
		case value != o.Limits[name] && slices.Contains(builtin.FixedLimits, name):
			return fmt.Errorf("the limit %s cannot be changed from %d", name, value)
		}
	}
	return nil
}
