package lower

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// stageInterface holds what is known of the entry point and of what passes through it.
type stageInterface struct {
	Entry  *Function
	locals []*ast.Node // the wrapper's copy of each of its parameters

	ports           int
	distances       map[builtInKey]*distanceArray
	firstFreeTarget int

	Streams map[*ast.Var]Role // the parameters that are a geometry shader's output
	stream  *port
	emitted []*ast.Node // each Append, with its vertex in place of the copy

	patchConstants *Attribute
	inputs         []*port // of each parameter
	result         *port
	vertexUses     []vertexUse
	meshOutputs    map[*ast.Var]*port
	rayInterface
}

// WrapEntry returns the entry point that SPIR-V wants, which has no parameters.
// It copies the stage's inputs to locals, calls f, and copies to the outputs.
func (p *Program) WrapEntry(f *Function, pos source.Pos) *ast.Node {
	wrapper := p.B.Func(ast.Func{Name: f.Name, Pos: f.Pos, Result: types.VoidType})
	wrapper.Definition = p.B.Statement(ast.OpFunction, pos, nil)
	wrapper.Definition.Func = wrapper
	p.Entry, p.Unit.Entry = f, wrapper
	f.Name = "@" + f.Name
	p.applyEntryAttributes(f)
	if (mesh | amplification).Has(p.Opts.Stage) {
		p.bindMeshParameters(f)
	}
	if Rays.Has(p.Opts.Stage) {
		p.bindRayParameters(f)
		wrapper.Definition.Args[0] = p.Sequence(source.NoPos, p.B.Call(pos, p.Unit, wrapper, f.Func))
	} else {
		wrapper.Definition.Args[0] = p.Sequence(source.NoPos, p.callEntry(f, pos)...)
	}
	return wrapper.Definition
}

// entryPorts are the ports of the result and of each parameter. Most are nil.
type entryPorts struct {
	result  *port
	in, out []*port
}

func (p *Program) makeEntryPorts(f *Function) entryPorts {
	ports := entryPorts{in: make([]*port, len(f.Parameters)), out: make([]*port, len(f.Parameters))}
	if f.Result.Kind != types.Void {
		ports.result = p.makeOutputPort(f.Returns, "@entryPointOutput")
	}
	// A domain shader's control points come before its patch constants, as the hull shader writes them.
	for _, early := range []bool{true, false} {
		for i := range f.Parameters {
			param := &f.Parameters[i]
			if param.IsRead() && !isUniformParameter(param) && !p.isBound(param) && early == (param.Role == OutputPatch) {
				ports.in[i] = p.makePort(&param.Declared, param.Name, types.In, false)
			}
		}
	}
	for i := range f.Parameters {
		switch param := &f.Parameters[i]; {
		case param.Role.IsStream():
			p.makeStream(param)
		case param.IsWritten() && !isUniformParameter(param) && !p.isBound(param):
			ports.out[i] = p.makeOutputPort(param.Declared, param.Name)
		}
	}
	if !p.Rules.DXCInterface {
		p.assignLocations()
	}
	return ports
}

func isUniformParameter(param *Parameter) bool {
	return param.Has(ModUniform) || param.Type.IsOpaque() || param.Type.Kind == types.Block
}

// makeOutputPort gives a hull shader's output an element for each control point.
func (p *Program) makeOutputPort(d Declared, name string) *port {
	if p.Opts.Stage == ast.TessControl {
		d.Type = types.ArrayOf(d.Type, types.Length{N: max(p.Unit.Modes.Vertices.Int(), 1)})
	}
	return p.makePort(&d, name, types.Out, false)
}

func (p *Program) callEntry(f *Function, pos source.Pos) (s steps) {
	uniforms := make([]*Piece, len(f.Parameters))
	for i := range f.Parameters {
		if param := &f.Parameters[i]; isUniformParameter(param) {
			uniforms[i] = p.MakeUniform(&param.Declared, param.Name)
		}
	}
	ports := p.makeEntryPorts(f)
	p.inputs, p.result = ports.in, ports.result
	for i := range f.Parameters {
		param := &f.Parameters[i]
		local := p.temporary(source.NoPos, param.Name, param.Type)
		local.Var.Qual = param.Qual.Temporary()
		local.Qual = local.Var.Qual
		switch {
		case param.Type.Kind == types.Block:
			local = p.usePiece(pos, uniforms[i])
		case uniforms[i] != nil:
			s = p.copyPieces(s, pos, local, uniforms[i])
		case ports.in[i] != nil:
			p.add(&s, p.copyPort(pos, ports.in[i], local, nil))
		}
		p.locals = Extend(&p.NodeSlab, p.locals, local)
	}
	args := p.NodeSlab.Make(len(f.Params))[:0]
	for i, local := range p.locals {
		if !p.isBound(&f.Parameters[i]) {
			args = append(args, local)
		}
	}
	call := p.B.Call(pos, p.Unit, p.Unit.Entry, f.Func, args...)
	p.bufferCalls = append(p.bufferCalls, call)
	if ports.result == nil {
		p.add(&s, call)
	} else {
		p.add(&s, p.copyPort(pos, ports.result, call, p.outputVertex(source.NoPos)))
	}
	for i, out := range ports.out {
		if out != nil {
			p.add(&s, p.copyPort(pos, out, p.locals[i], p.outputVertex(source.NoPos)))
		}
	}
	return s
}

var neededAttributes = [...]struct {
	name   string
	stages ast.Stages
}{
	{"numthreads", groups}, {"maxvertexcount", geometry}, {"domain", hull | domain},
	{"outputcontrolpoints", hull}, {"patchconstantfunc", hull},
}

var stencilModes = sync.OnceValue(func() map[string]ast.StencilLayout {
	return map[string]ast.StencilLayout{
		"vk::stencil_ref_unchanged_front": ast.StencilUnchangedFront, "vk::stencil_ref_unchanged_back": ast.StencilUnchangedBack,
		"vk::stencil_ref_greater_equal_front": ast.StencilGreaterFront, "vk::stencil_ref_greater_equal_back": ast.StencilGreaterBack,
		"vk::stencil_ref_less_equal_front": ast.StencilLessFront, "vk::stencil_ref_less_equal_back": ast.StencilLessBack,
	}
})

func (p *Program) applyEntryAttributes(f *Function) {
	modes := &p.Unit.Modes
	for i := range f.Attributes {
		switch a := &f.Attributes[i]; a.Name {
		case "numthreads":
			p.applyThreads(a)
		case "earlydepthstencil":
			modes.EarlyFragmentTests = true
		case "maxvertexcount", "outputcontrolpoints":
			modes.Vertices = p.slot(a, 0)
		case "instance":
			modes.Invocations = p.slot(a, 0)
		case "vk::early_and_late_tests":
			modes.EarlyAndLateFragmentTests = true
		case "vk::post_depth_coverage":
			modes.PostDepthCoverage, modes.EarlyFragmentTests = true, true
		case "vk::depth_unchanged":
			modes.Depth = ast.DepthUnchanged
		case "vk::spvexecutionmode":
			modes.SpirvExecutionModes = append(modes.SpirvExecutionModes, p.spirvDecoration(a, false))
		default:
			modes.Stencil = cmp.Or(stencilModes()[a.Name], modes.Stencil)
			p.applyTessellationAttribute(a)
		}
	}
	p.RequireOfSpirv(f.Attributes)
	for _, needed := range neededAttributes {
		if p.Rules.Strict && needed.stages.Has(p.Opts.Stage) && !slices.ContainsFunc(f.Attributes, func(a Attribute) bool { return a.Name == needed.name }) {
			p.Errorf(f.Pos, "the entry point of a %s shader needs the attribute [%s]", stageName(p.Opts.Stage), needed.name)
		}
	}
	for i := range f.Parameters {
		if param := &f.Parameters[i]; param.Primitive != ast.NoPrimitive && p.Opts.Stage == ast.Geometry {
			if modes.InputPrimitive != ast.NoPrimitive && modes.InputPrimitive != param.Primitive {
				p.Errorf(param.Pos, "all inputs of a geometry shader must be of one kind of primitive")
			}
			modes.InputPrimitive = param.Primitive
		}
	}
}

func (p *Program) applyThreads(a *Attribute) {
	modes := &p.Unit.Modes
	if len(a.Args) == 0 || len(a.Args) > len(modes.LocalSize) {
		p.Fatalf(a.Pos, "numthreads takes three numbers")
	}
	for i, arg := range a.Args {
		if id := arg.Qual.Layout().ConstantID; id.IsSet() && arg.Type.Kind.IsInteger() {
			modes.LocalSize[i], modes.LocalSizeID[i] = types.Some(int(arg.Values[0].Int())), id
		} else if modes.LocalSize[i] = p.slot(a, i); modes.LocalSize[i].Int() == 0 && arg.IsConstant() {
			p.Errorf(arg.Pos, "a number of threads must be at least 1")
		}
	}
}

func (p *Program) makeStream(param *Parameter) {
	if p.stream != nil {
		p.Fatalf(param.Pos, "a geometry shader with several output streams is not supported")
	}
	p.stream = p.makePort(&param.Declared, param.Name, types.Out, false)
	p.Unit.Modes.OutputPrimitive = [...]ast.Primitive{ast.Points, ast.LineStrip, ast.TriangleStrip}[param.Role-pointStream]
}

func (p *Program) CallStreamMethod(pos source.Pos, stream *ast.Node, name string, args []*ast.Node) *ast.Node {
	isAppend := name == "Append" && len(args) == 1 && IsConvertible(args[0].Type, stream.Type)
	switch {
	case !isAppend && (name != "RestartStrip" || len(args) > 0):
		return nil
	case !p.RequireStage(pos, name, geometry):
		return p.filled(pos, types.FloatType, 0)
	case !isAppend:
		return p.B.Statement(ast.OpEndPrimitive, pos)
	}
	n := p.Sequence(pos, p.argument(args[0], stream.Type), p.B.Statement(ast.OpEmitVertex, pos))
	p.emitted = append(p.emitted, n)
	return n
}

// finishStreams copies each appended vertex to the outputs, which a function before the entry point cannot know.
func (p *Program) finishStreams() {
	var t *types.Type
	for i := 0; p.Entry != nil && i < len(p.Entry.Parameters); i++ {
		if param := &p.Entry.Parameters[i]; param.Role.IsStream() {
			t = param.Type
		}
	}
	for _, n := range p.emitted {
		if t != nil && types.Identical(n.Args[0].Type, t) { // the entry point cannot reach a stream of another type
			n.Args[0] = p.copyPort(n.Pos, p.stream, n.Args[0], nil)
		}
	}
}
