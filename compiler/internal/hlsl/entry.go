package hlsl

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// stageInterface holds what is known of the entry point and of what passes through it.
type stageInterface struct {
	entry  *function
	locals []*ast.Node // the wrapper's copy of each of its parameters

	ports           int
	distances       map[builtInKey]*distanceArray
	firstFreeTarget int

	streams map[*ast.Var]role // the parameters that are a geometry shader's output
	stream  *port
	emitted []*ast.Node // each Append, with its vertex in place of the copy

	patchConstants *attribute
	inputs         []*port // of each parameter
	meshOutputs    map[*ast.Var]*port
	rayInterface
}

func (p *program) isEntry(f *function) bool {
	if f.Name != p.opts.Entry || f.ImplicitThis || f.lazy || p.diags.ErrorCount() > 0 {
		return false
	}
	if p.entry != nil {
		p.diags.Errorf(f.result.pos, "the entry point '%s' cannot be overloaded", f.Name).Notef(p.entry.Pos, "defined here")
	}
	return p.entry == nil
}

// wrapEntry returns the entry point that SPIR-V wants, which has no parameters.
// It copies the stage's inputs to locals, calls f, and copies to the outputs.
func (p *program) wrapEntry(f *function, pos source.Pos) *ast.Node {
	wrapper := p.b.Func(ast.Func{Name: f.Name, Pos: f.Pos, Result: types.VoidType})
	wrapper.Definition = p.b.Statement(ast.OpFunction, pos, nil)
	wrapper.Definition.Func = wrapper
	p.entry, p.unit.Entry = f, wrapper
	f.Name = "@" + f.Name
	p.applyEntryAttributes(f)
	if (mesh | amplification).Has(p.opts.Stage) {
		p.bindMeshParameters(f)
	}
	if rays.Has(p.opts.Stage) {
		p.bindRayParameters(f)
		wrapper.Definition.Args[0] = p.sequence(source.NoPos, p.b.Call(pos, p.unit, wrapper, f.Func))
	} else {
		wrapper.Definition.Args[0] = p.sequence(source.NoPos, p.callEntry(f, pos)...)
	}
	return wrapper.Definition
}

// entryPorts are the ports of the result and of each parameter. Most are nil.
type entryPorts struct {
	result  *port
	in, out []*port
}

func (p *program) makeEntryPorts(f *function) entryPorts {
	ports := entryPorts{in: make([]*port, len(f.params)), out: make([]*port, len(f.params))}
	if f.Result.Kind != types.Void {
		ports.result = p.makeOutputPort(f.result, "@entryPointOutput")
	}
	// A domain shader's control points come before its patch constants, as the hull shader writes them.
	for _, early := range []bool{true, false} {
		for i := range f.params {
			param := &f.params[i]
			if param.isRead() && !isUniformParameter(param) && !p.isBound(param) && early == (param.role == outputPatch) {
				ports.in[i] = p.makePort(&param.declared, param.name, types.In, false)
			}
		}
	}
	for i := range f.params {
		switch param := &f.params[i]; {
		case param.role.isStream():
			p.makeStream(param)
		case param.isWritten() && !isUniformParameter(param) && !p.isBound(param):
			ports.out[i] = p.makeOutputPort(param.declared, param.name)
		}
	}
	if !p.rules.dxcInterface {
		p.assignLocations()
	}
	return ports
}

func isUniformParameter(param *parameter) bool {
	return param.has(syntax.Uniform) || param.typ.IsOpaque() || param.typ.Kind == types.Block
}

// makeOutputPort gives a hull shader's output an element for each control point.
func (p *program) makeOutputPort(d declared, name string) *port {
	if p.opts.Stage == ast.TessControl {
		d.typ = types.ArrayOf(d.typ, types.Length{N: max(p.unit.Modes.Vertices.Int(), 1)})
	}
	return p.makePort(&d, name, types.Out, false)
}

func (p *program) callEntry(f *function, pos source.Pos) (s steps) {
	uniforms := make([]*piece, len(f.params))
	for i := range f.params {
		if param := &f.params[i]; isUniformParameter(param) {
			uniforms[i] = p.makeUniform(&param.declared, param.name)
		}
	}
	ports := p.makeEntryPorts(f)
	p.inputs = ports.in
	for i := range f.params {
		param := &f.params[i]
		local := p.temporary(source.NoPos, param.name, param.typ)
		local.Var.Qual = param.qual.Temporary()
		local.Qual = local.Var.Qual
		switch {
		case param.typ.Kind == types.Block:
			local = p.usePiece(pos, uniforms[i])
		case uniforms[i] != nil:
			s = p.copyPieces(s, pos, local, uniforms[i])
		case ports.in[i] != nil:
			p.add(&s, p.copyPort(pos, ports.in[i], local, nil))
		}
		p.locals = extend(&p.nodeSlab, p.locals, local)
	}
	args := p.nodeSlab.Make(len(f.Params))[:0]
	for i, local := range p.locals {
		if !p.isBound(&f.params[i]) {
			args = append(args, local)
		}
	}
	call := p.b.Call(pos, p.unit, p.unit.Entry, f.Func, args...)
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

var stencilModes = map[string]ast.StencilLayout{
	"vk::stencil_ref_unchanged_front": ast.StencilUnchangedFront, "vk::stencil_ref_unchanged_back": ast.StencilUnchangedBack,
	"vk::stencil_ref_greater_equal_front": ast.StencilGreaterFront, "vk::stencil_ref_greater_equal_back": ast.StencilGreaterBack,
	"vk::stencil_ref_less_equal_front": ast.StencilLessFront, "vk::stencil_ref_less_equal_back": ast.StencilLessBack,
}

func (p *program) applyEntryAttributes(f *function) {
	modes := &p.unit.Modes
	for i := range f.attributes {
		switch a := &f.attributes[i]; a.name {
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
			modes.Stencil = cmp.Or(stencilModes[a.name], modes.Stencil)
			p.applyTessellationAttribute(a)
		}
	}
	p.requireOfSpirv(f.attributes)
	for _, needed := range neededAttributes {
		if p.rules.strict && needed.stages.Has(p.opts.Stage) && !slices.ContainsFunc(f.attributes, func(a attribute) bool { return a.name == needed.name }) {
			p.errorf(f.Pos, "the entry point of a %s shader needs the attribute [%s]", stageName(p.opts.Stage), needed.name)
		}
	}
	for i := range f.params {
		if param := &f.params[i]; param.primitive != ast.NoPrimitive && p.opts.Stage == ast.Geometry {
			if modes.InputPrimitive != ast.NoPrimitive && modes.InputPrimitive != param.primitive {
				p.errorf(param.pos, "all inputs of a geometry shader must be of one kind of primitive")
			}
			modes.InputPrimitive = param.primitive
		}
	}
}

func (p *program) applyThreads(a *attribute) {
	modes := &p.unit.Modes
	if len(a.args) == 0 || len(a.args) > len(modes.LocalSize) {
		p.fatalf(a.pos, "numthreads takes three numbers")
	}
	for i, arg := range a.args {
		if id := arg.Qual.Layout().ConstantID; id.IsSet() && arg.Type.Kind.IsInteger() {
			modes.LocalSize[i], modes.LocalSizeID[i] = types.Some(int(arg.Values[0].Int())), id
		} else if modes.LocalSize[i] = p.slot(a, i); modes.LocalSize[i].Int() == 0 && arg.IsConstant() {
			p.errorf(arg.Pos, "a number of threads must be at least 1")
		}
	}
}

func (p *program) makeStream(param *parameter) {
	if p.stream != nil {
		p.fatalf(param.pos, "a geometry shader with several output streams is not supported")
	}
	p.stream = p.makePort(&param.declared, param.name, types.Out, false)
	p.unit.Modes.OutputPrimitive = [...]ast.Primitive{ast.Points, ast.LineStrip, ast.TriangleStrip}[param.role-pointStream]
}

func (p *program) callStreamMethod(pos source.Pos, stream *ast.Node, name string, args []*ast.Node) *ast.Node {
	isAppend := name == "Append" && len(args) == 1 && isConvertible(args[0].Type, stream.Type)
	switch {
	case !isAppend && (name != "RestartStrip" || len(args) > 0):
		return nil
	case !p.requireStage(pos, name, geometry):
		return p.filled(pos, types.FloatType, 0)
	case !isAppend:
		return p.b.Statement(ast.OpEndPrimitive, pos)
	}
	n := p.sequence(pos, p.argument(args[0], stream.Type), p.b.Statement(ast.OpEmitVertex, pos))
	p.emitted = append(p.emitted, n)
	return n
}

// finishStreams copies each appended vertex to the outputs, which a function before the entry point cannot know.
func (p *program) finishStreams() {
	var t *types.Type
	for i := 0; p.entry != nil && i < len(p.entry.params); i++ {
		if param := &p.entry.params[i]; param.role.isStream() {
			t = param.typ
		}
	}
	for _, n := range p.emitted {
		if t != nil && types.Identical(n.Args[0].Type, t) { // the entry point cannot reach a stream of another type
			n.Args[0] = p.copyPort(n.Pos, p.stream, n.Args[0], nil)
		}
	}
}
