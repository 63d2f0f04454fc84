package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file has mesh and amplification shaders. All invocations share a mesh
// shader's outputs and payload, so these are not copied as other parameters are.

const meshParameters = ModVertices | ModIndices | ModPrimitives | ModPayload

// isBound reports whether a parameter of the entry point is the stage's own variable.
func (p *Program) isBound(param *Parameter) bool {
	return p.Opts.Stage == ast.Mesh && param.Has(meshParameters)
}

func (p *Program) bindMeshParameters(f *Function) {
	p.useExtension("GL_EXT_mesh_shader")
	if !p.Opts.Target.AtLeastSPIRV(4) && p.Opts.Target.Client == ast.Vulkan {
		p.Errorf(f.Pos, "mesh and amplification shaders need SPIR-V 1.4; target Vulkan 1.2 or later")
	}
	if f.Result.Kind != types.Void || slices.ContainsFunc(f.Parameters, func(param Parameter) bool { return param.IsWritten() && !p.isBound(&param) }) {
		p.Fatalf(f.Pos, "this entry point is void, and its only outputs are a mesh shader's vertices, indices and primitives")
	}
	f.Params = f.Params[:0]
	for i := range f.Parameters {
		switch param := &f.Parameters[i]; {
		case !p.isBound(param):
			f.Params = append(f.Params, param.Var)
		case param.Has(ModPayload):
			param.Var.Qual = types.Qualifier{Storage: types.TaskPayload}
			Put(&p.Constants, param.Var, true)
			p.Unit.Globals = append(p.Unit.Globals, param.Var)
		default:
			Put(&p.meshOutputs, param.Var, p.makeMeshOutput(param))
		}
	}
	if modes := &p.Unit.Modes; p.Opts.Stage == ast.Mesh && (!modes.Vertices.IsSet() || !modes.Primitives.IsSet() || modes.OutputPrimitive == ast.NoPrimitive) {
		p.Fatalf(f.Pos, "a mesh shader needs [outputtopology], 'out vertices' and 'out indices'")
	}
}

func (p *Program) makeMeshOutput(param *Parameter) *port {
	modes, t := &p.Unit.Modes, param.Type
	if !t.IsSized() || !param.Has(ModOut) {
		p.Fatalf(param.Pos, "the vertices, indices and primitives of a mesh shader are 'out' arrays")
	}
	count := &modes.Primitives
	if param.Has(ModVertices) {
		count = &modes.Vertices
	}
	if count.Or(t.Len.N) != t.Len.N {
		p.Errorf(param.Pos, "the arrays of indices and of primitives must have one length")
	}
	if *count = types.Some(t.Len.N); !param.Has(ModIndices) {
		return p.makePort(&param.Declared, param.Name, types.Out, false)
	}
	corners := modes.OutputPrimitive.Vertices()
	if corners > 0 && t.Elem != types.VectorOf(types.Uint, corners) {
		p.Fatalf(param.Pos, "the indices of this topology are of type %s", TypeName(types.VectorOf(types.Uint, corners)))
	}
	builtIn := [...]types.BuiltIn{1: types.BuiltInPrimitivePointIndices, types.BuiltInPrimitiveLineIndices, types.BuiltInPrimitiveTriangleIndices}[corners]
	v := p.B.Var(param.Pos, param.Name, t, types.Qualifier{Storage: types.Out, BuiltIn: builtIn})
	p.Unit.Globals = append(p.Unit.Globals, v)
	return &port{storage: types.Out, v: v, indexed: true}
}

func (p *Program) meshOutputOf(n *ast.Node) *port {
	if p.meshOutputs == nil {
		return nil
	}
	return p.meshOutputs[n.Root().Var]
}

// assignMeshOutput writes to the outputs behind a vertex or primitive, or a part of one.
func (p *Program) assignMeshOutput(pos source.Pos, op ast.Op, target, value *ast.Node) *ast.Node {
	if op != ast.OpAssign || target.Op == ast.OpSymbol {
		return p.Errorf(pos, "the outputs of a mesh shader can only be assigned to, one element at a time")
	}
	c := portCopy{Program: p, pos: pos}
	path := pathOf(p.shareTarget(&c.steps, target))
	vertex := path[0].Args[1]
	o, path := p.meshOutputOf(target).follow(path[1:])
	if value = p.ConvertOrReport(value, target.Type, types.Qualifier{}); value.IsInvalid() {
		return value
	}
	switch value = p.share(&c.steps, value); {
	case len(path) == 0:
		c.copy(o, value, vertex)
	case o.span != nil && len(path) == 1 && path[0].Type.IsScalar() && path[0].Op != ast.OpSwizzle:
		distances := p.element(pos, p.B.Use(pos, p.distanceVariable(o.span.array)), vertex)
		c.add(&c.steps, p.move(pos, p.element(pos, distances, p.Binary(pos, ast.OpAdd, path[0].Args[1], p.B.Int(pos, o.span.offset))), value))
	case o.v == nil:
		return p.Errorf(pos, "this output of a mesh shader must be assigned as a whole")
	default:
		place := p.along(p.element(pos, p.B.Use(pos, o.v), vertex), path)
		if o.v.Qual.BuiltIn == types.BuiltInPosition && p.Opts.InvertY {
			signs := p.B.Construct(pos, fixedType('c'), types.Qualifier{}, p.B.Int(pos, 1), p.B.Int(pos, -1), p.B.Int(pos, 1), p.B.Int(pos, 1))
			c.add(&c.steps, p.move(pos, place, p.Binary(pos, ast.OpMul, value, p.along(p.save(&c.steps, pos, "signs", signs), path))))
			break
		}
		c.add(&c.steps, p.move(pos, place, value))
	}
	return p.then(pos, c.steps, value)
}

// finishMesh reports the uses of outputs that no assignment has replaced.
func (p *Program) finishMesh() {
	if p.meshOutputs == nil {
		return
	}
	ast.Inspect(p.Entry.Definition, func(n *ast.Node) bool {
		if n.Op == ast.OpSymbol && p.meshOutputs[n.Var] != nil {
			p.Errorf(n.Pos, "'%s' is an output of the mesh shader, which can only be assigned to", n.Var.Name)
		}
		return true
	})
}

func (p *Program) lowerSetMeshOutputCounts(s *site) *ast.Node {
	p.RequireStage(s.pos, s.name, mesh)
	return p.instruction(s.pos, spirv.OpSetMeshOutputsEXT, types.VoidType, s.args...)
}

// lowerDispatchMesh takes three counts and the payload. Like a barrier, it waits for the whole group.
func (p *Program) lowerDispatchMesh(s *site) *ast.Node {
	const payloadAt = 3
	if len(s.args) != payloadAt+1 || !IsData(s.args[payloadAt].Type) {
		return nil
	}
	if !p.RequireStage(s.pos, s.name, amplification) {
		return p.B.Int(s.pos, 0)
	}
	var all steps
	payload, counts := s.args[payloadAt], make([]*ast.Node, payloadAt)
	v := payload.Var
	if payload.Qual.Storage != types.Shared || payload.Op != ast.OpSymbol {
		v = p.B.Var(s.pos, "@payload", payload.Type, types.Qualifier{})
		p.add(&all, p.move(s.pos, p.B.Symbol(s.pos, v), payload))
	}
	p.WhenReached(func() {
		if v.Qual.Storage != types.TaskPayload && slices.ContainsFunc(p.Unit.Globals, func(g *ast.Var) bool { return g.Qual.Storage == types.TaskPayload }) {
			p.Errorf(s.pos, "every DispatchMesh of a shader must pass the same groupshared payload")
		}
		if v.Qual.Storage = types.TaskPayload; !slices.Contains(p.Unit.Globals, v) {
			p.Unit.Globals = append(p.Unit.Globals, v)
		}
	})
	p.add(&all, p.B.Statement(ast.OpWorkgroupMemoryBarrierWithGroupSync, s.pos))
	for i := range counts {
		counts[i] = p.argument(s.args[i], types.UintType)
	}
	return p.Sequence(s.pos, append(all, p.B.Statement(ast.OpEmitMeshTasks, s.pos, counts...))...)
}

// useExtension names the GLSL extension by which code generation tells the instructions of Khronos from a vendor's.
func (p *Program) useExtension(name string) {
	if i, found := slices.BinarySearch(p.Unit.Extensions, name); !found {
		p.Unit.Extensions = slices.Insert(p.Unit.Extensions, i, name)
	}
}

// requireDerivatives notes an operation that compares the invocations of a quad. Outside a pixel
// shader, the size of the group decides which those are (Shader Model 6.6).
func (p *Program) requireDerivatives(pos source.Pos, name string) {
	if !p.RequireStage(pos, name, Pixel|groups) || p.Opts.Stage == ast.Fragment {
		return
	}
	p.WhenReached(func() {
		modes := &p.Unit.Modes
		switch x, y, z := modes.LocalSize[0].Or(1), modes.LocalSize[1].Or(1), modes.LocalSize[2].Or(1); {
		case x%4 == 0 && y == 1 && z == 1:
			modes.Derivatives = ast.DerivativeLinear
		case x%2 == 0 && y%2 == 0:
			modes.Derivatives = ast.DerivativeQuads
		default:
			p.Errorf(pos, "'%s' needs quads of threads: even numbers in x and y, or a multiple of 4 in x alone", name)
		}
		p.useExtension("GL_KHR_compute_shader_derivatives")
	})
}
