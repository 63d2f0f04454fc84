package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file has mesh and amplification shaders. All invocations share a mesh
// shader's outputs and payload, so these are not copied as other parameters are.

const meshParameters = syntax.Vertices | syntax.Indices | syntax.Primitives | syntax.Payload

// isBound reports whether a parameter of the entry point is the stage's own variable.
func (p *program) isBound(param *parameter) bool {
	return p.opts.Stage == ast.Mesh && param.has(meshParameters)
}

func (p *program) bindMeshParameters(f *function) {
	p.useExtension("GL_EXT_mesh_shader")
	if !p.opts.Target.AtLeastSPIRV(4) && p.opts.Target.Client == ast.Vulkan {
		p.errorf(f.Pos, "mesh and amplification shaders need SPIR-V 1.4; target Vulkan 1.2 or later")
	}
	f.Params = f.Params[:0]
	for i := range f.params {
		switch param := &f.params[i]; {
		case !p.isBound(param):
			f.Params = append(f.Params, param.v)
		case param.has(syntax.Payload):
			param.v.Qual = types.Qualifier{Storage: types.TaskPayload}
			put(&p.constants, param.v, true)
			p.unit.Globals = append(p.unit.Globals, param.v)
		default:
			put(&p.meshOutputs, param.v, p.makeMeshOutput(param))
		}
	}
	if modes := &p.unit.Modes; p.opts.Stage == ast.Mesh && (!modes.Vertices.IsSet() || !modes.Primitives.IsSet() || modes.OutputPrimitive == ast.NoPrimitive) {
		p.fatalf(f.Pos, "a mesh shader needs [outputtopology], 'out vertices' and 'out indices'")
	}
}

func (p *program) makeMeshOutput(param *parameter) *port {
	modes, t := &p.unit.Modes, param.typ
	if !t.IsSized() || !param.has(syntax.Out) {
		p.fatalf(param.pos, "the vertices, indices and primitives of a mesh shader are 'out' arrays")
	}
	count := &modes.Primitives
	if param.has(syntax.Vertices) {
		count = &modes.Vertices
	}
	if count.Or(t.Len.N) != t.Len.N {
		p.errorf(param.pos, "the arrays of indices and of primitives must have one length")
	}
	if *count = types.Some(t.Len.N); !param.has(syntax.Indices) {
		return p.makePort(&param.declared, param.name, types.Out, false)
	}
	corners := modes.OutputPrimitive.Vertices()
	if corners > 0 && t.Elem != types.VectorOf(types.Uint, corners) {
		p.fatalf(param.pos, "the indices of this topology are of type %s", TypeName(types.VectorOf(types.Uint, corners)))
	}
	builtIn := [...]types.BuiltIn{1: types.BuiltInPrimitivePointIndices, types.BuiltInPrimitiveLineIndices, types.BuiltInPrimitiveTriangleIndices}[corners]
	v := p.b.Var(param.pos, param.name, t, types.Qualifier{Storage: types.Out, BuiltIn: builtIn})
	p.unit.Globals = append(p.unit.Globals, v)
	return &port{storage: types.Out, v: v, indexed: true}
}

func (p *program) meshOutputOf(n *ast.Node) *port {
	if p.meshOutputs == nil {
		return nil
	}
	return p.meshOutputs[n.Root().Var]
}

// assignMeshOutput writes to the outputs behind a vertex or primitive, or a part of one.
func (p *program) assignMeshOutput(pos source.Pos, op ast.Op, target, value *ast.Node) *ast.Node {
	if op != ast.OpAssign || target.Op == ast.OpSymbol {
		return p.errorf(pos, "the outputs of a mesh shader can only be assigned to, one element at a time")
	}
	c := portCopy{program: p, pos: pos}
	path := pathOf(p.shareTarget(&c.steps, target))
	vertex := path[0].Args[1]
	o, path := p.meshOutputOf(target).follow(path[1:])
	if value = p.convertOrReport(value, target.Type, types.Qualifier{}); value.IsInvalid() {
		return value
	}
	switch value = p.share(&c.steps, value); {
	case len(path) == 0:
		c.copy(o, value, vertex)
	case o.v == nil:
		return p.errorf(pos, "this output of a mesh shader must be assigned as a whole")
	default:
		place := p.element(pos, p.b.Use(pos, o.v), vertex)
		for _, step := range path {
			step = p.b.Copy(step)
			step.Args[0], step.Type = place, step.Type.WithKind(place.Type.Kind)
			place = step
		}
		if place.Type.Kind == types.Float && o.v.Qual.BuiltIn == types.BuiltInPosition && p.opts.InvertY {
			return p.errorf(pos, "to invert y, assign the position of a mesh shader's vertex as a whole")
		}
		c.add(&c.steps, p.move(pos, place, value))
	}
	return p.then(pos, c.steps, value)
}

// finishMesh reports the uses of outputs that no assignment has replaced.
func (p *program) finishMesh() {
	if p.meshOutputs == nil {
		return
	}
	ast.Inspect(p.entry.Definition, func(n *ast.Node) bool {
		if n.Op == ast.OpSymbol && p.meshOutputs[n.Var] != nil {
			p.errorf(n.Pos, "'%s' is an output of the mesh shader, which can only be assigned to", n.Var.Name)
		}
		return true
	})
}

func (p *program) lowerSetMeshOutputCounts(s *site) *ast.Node {
	p.requireStage(s.pos, s.name, mesh)
	return p.instruction(s.pos, spirv.OpSetMeshOutputsEXT, types.VoidType, s.args...)
}

// lowerDispatchMesh takes three counts and the payload. Like a barrier, it waits for the whole group.
func (p *program) lowerDispatchMesh(s *site) *ast.Node {
	const payloadAt = 3
	if len(s.args) != payloadAt+1 || !isData(s.args[payloadAt].Type) {
		return nil
	}
	if !p.requireStage(s.pos, s.name, amplification) {
		return p.b.Int(s.pos, 0)
	}
	var all steps
	payload, counts := s.args[payloadAt], make([]*ast.Node, payloadAt)
	v := payload.Var
	if payload.Qual.Storage != types.Shared || payload.Op != ast.OpSymbol {
		v = p.b.Var(s.pos, "@payload", payload.Type, types.Qualifier{})
		p.add(&all, p.move(s.pos, p.b.Symbol(s.pos, v), payload))
	}
	p.whenReached(func() {
		if v.Qual.Storage != types.TaskPayload && slices.ContainsFunc(p.unit.Globals, func(g *ast.Var) bool { return g.Qual.Storage == types.TaskPayload }) {
			p.errorf(s.pos, "every DispatchMesh of a shader must pass the same groupshared payload")
		}
		if v.Qual.Storage = types.TaskPayload; !slices.Contains(p.unit.Globals, v) {
			p.unit.Globals = append(p.unit.Globals, v)
		}
	})
	p.add(&all, p.b.Statement(ast.OpWorkgroupMemoryBarrierWithGroupSync, s.pos))
	for i := range counts {
		counts[i] = p.argument(s.args[i], types.UintType)
	}
	return p.sequence(s.pos, append(all, p.b.Statement(ast.OpEmitMeshTasks, s.pos, counts...))...)
}

// useExtension names the GLSL extension by which code generation tells the instructions of Khronos from a vendor's.
func (p *program) useExtension(name string) {
	if i, found := slices.BinarySearch(p.unit.Extensions, name); !found {
		p.unit.Extensions = slices.Insert(p.unit.Extensions, i, name)
	}
}

// requireDerivatives notes an operation that compares the invocations of a quad. Outside a pixel
// shader, the size of the group decides which those are (Shader Model 6.6).
func (p *program) requireDerivatives(pos source.Pos, name string) {
	if !p.requireStage(pos, name, pixel|groups) || p.opts.Stage == ast.Fragment || p.rules.verbatim {
		return
	}
	p.whenReached(func() {
		modes := &p.unit.Modes
		switch x, y, z := modes.LocalSize[0].Or(1), modes.LocalSize[1].Or(1), modes.LocalSize[2].Or(1); {
		case x%4 == 0 && y == 1 && z == 1:
			modes.Derivatives = ast.DerivativeLinear
		case x%2 == 0 && y%2 == 0:
			modes.Derivatives = ast.DerivativeQuads
		default:
			p.errorf(pos, "'%s' needs quads of threads: even numbers in x and y, or a multiple of 4 in x alone", name)
		}
		p.useExtension("GL_KHR_compute_shader_derivatives")
	})
}
