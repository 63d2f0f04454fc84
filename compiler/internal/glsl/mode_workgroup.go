package glsl

// This file holds the size of a work group.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// meshVendor returns what the names of the mesh shader's limits end in.
func (p *parser) meshVendor() string { return choose(p.on(ext.NV_mesh_shader), "NV", "EXT") }

func (p *parser) declareLocalSize(s modeSetting, axis int) {
	limits := [3]int{builtin.MaxComputeWorkGroupSizeX, builtin.MaxComputeWorkGroupSizeY, builtin.MaxComputeWorkGroupSizeZ}
	switch {
	case p.stage == ast.Compute:
	case p.on(ext.EXT_mesh_shader):
		limits = [3]int{builtin.MaxMeshWorkGroupSizeXEXT, builtin.MaxMeshWorkGroupSizeYEXT, builtin.MaxMeshWorkGroupSizeZEXT}
	default:
		limits = [3]int{builtin.MaxMeshWorkGroupSizeXNV, builtin.MaxMeshWorkGroupSizeYNV, builtin.MaxMeshWorkGroupSizeZNV}
	}
	if p.stage != ast.Compute {
		p.require(s.pos, quote(s.word.name), meshGate)
	}
	if len(p.opts.Limits) > 0 {
		name := "WorkGroupSize" + "XYZ"[axis:axis+1]
		if p.stage == ast.Compute {
			name = "MaxCompute" + name
		} else {
			name = choose(p.stage == ast.Task, "MaxTask", "MaxMesh") + name + "_" + p.meshVendor()
		}
		limits[axis] = p.opts.Limits.Or(name, limits[axis])
	}
	if s.value > limits[axis] {
		p.errorf(s.pos, "'%s' can be at most %d", s.word.name, limits[axis])
	}
	if setOnce(p, s, &p.unit.Modes.LocalSize[axis], types.Some(s.value)) {
		p.updateWorkGroupSize()
	}
}

func (p *parser) hasLocalSize() bool {
	return p.unit.Modes.LocalSize != [3]types.Number{} || p.unit.Modes.LocalSizeID != [3]types.Number{}
}

// updateWorkGroupSize gives the constant gl_WorkGroupSize the local size declared so far.
func (p *parser) updateWorkGroupSize() {
	sym := p.lookup("gl_WorkGroupSize")
	if sym == nil || sym.Var == nil || !sym.Var.Predeclared {
		return
	}
	v, modes := sym.Var, &p.unit.Modes
	if v.Used = v.Used && p.hadLocalSize; v.Used { // an earlier use has its own error
		p.errorf(p.prev, "the size of the work group cannot change after gl_WorkGroupSize is used")
	}
	p.hadLocalSize = true
	p.adoptAndList(sym)
	v.Values = p.b.Values(len(modes.LocalSize))
	for axis, size := range modes.LocalSize {
		v.Values[axis] = ast.IntValue(types.Uint, int64(size.Or(1)))
	}
	if modes.LocalSizeID != [3]types.Number{} {
		v.Qual.Flags |= types.SpecConstant
	}
}

// checkDerivatives checks that the work group divides into the groups that derivatives are taken in.
func (p *parser) checkDerivatives(end source.Pos) {
	modes := &p.unit.Modes
	x, y, z := modes.LocalSize[0].Or(1), modes.LocalSize[1].Or(1), modes.LocalSize[2].Or(1)
	switch id, group := modes.LocalSizeID, modes.Derivatives; {
	case group == ast.DerivativeQuads && (x%2 != 0 && !id[0].IsSet() || y%2 != 0 && !id[1].IsSet()):
		p.errorf(end, "derivatives in quads need an even local_size_x and local_size_y")
	case group == ast.DerivativeLinear && x*y*z%4 != 0 && id == [3]types.Number{}:
		p.errorf(end, "linear derivatives need a work group whose size is a multiple of 4")
	case group == ast.NoDerivatives && p.requested.Has(ext.KHR_compute_shader_derivatives): // by name, not through "all"
		p.errorf(end, "%s needs \"layout(derivative_group_quadsKHR) in;\" or \"layout(derivative_group_linearKHR) in;\"", ext.KHR_compute_shader_derivatives)
	}
}
