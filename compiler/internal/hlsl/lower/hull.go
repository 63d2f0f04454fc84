package lower

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func (p *Program) applyTessellationAttribute(a *Attribute) {
	modes := &p.Unit.Modes
	switch a.Name {
	case "domain":
		primitive := [...]ast.Primitive{ast.Triangles, ast.Quads, ast.Isolines}[p.choice(a, "tri", "quad", "isoline")]
		if p.Opts.Stage == ast.TessEvaluation {
			modes.InputPrimitive = primitive
		} else {
			modes.OutputPrimitive = primitive
		}
	case "partitioning":
		// Microsoft's reference says that pow2 is integer to the hardware, and leaves the rounding to the shader.
		spacings := [...]ast.Spacing{ast.EqualSpacing, ast.FractionalEvenSpacing, ast.FractionalOddSpacing, ast.EqualSpacing}
		modes.Spacing = spacings[p.choice(a, "integer", "fractional_even", "fractional_odd", "pow2")]
	case "outputtopology":
		if p.Opts.Stage == ast.Mesh {
			modes.OutputPrimitive = [...]ast.Primitive{ast.Points, ast.Lines, ast.Triangles}[p.choice(a, "point", "line", "triangle")]
			return
		}
		i := p.choice(a, "point", "line", "triangle_cw", "triangle_ccw")
		modes.PointMode = i == 0
		modes.Winding = [...]ast.Winding{2: ast.Clockwise, 3: ast.CounterClockwise}[i]
		modes.OutputPrimitive = cmp.Or(modes.OutputPrimitive, [...]ast.Primitive{1: ast.Isolines, 2: ast.Triangles, 3: ast.Triangles}[i])
	case "patchconstantfunc":
		p.text(a)
		p.patchConstants = a
	}
}

// outputVertex returns the index of the control point that a hull shader writes, and nil in other stages.
func (p *Program) outputVertex(pos source.Pos) *ast.Node {
	if p.Opts.Stage != ast.TessControl {
		return nil
	}
	v := p.builtInInput(pos, "InvocationId", types.BuiltInInvocationID, types.UintType)
	if !slices.Contains(p.Unit.Globals, v) {
		p.Unit.Globals = append(p.Unit.Globals, v)
	}
	return p.B.Use(pos, v)
}

// finishHull makes the first invocation call the patch constant function, which SPIR-V does not have.
func (p *Program) finishHull() {
	a := p.patchConstants
	if a == nil || p.Opts.Stage != ast.TessControl {
		return
	}
	f := p.resolver.OnlyFunction(p.text(a))
	if f == nil || f.ImplicitThis || f == p.Entry {
		p.Fatalf(a.Pos, "there must be exactly one function '%s', and not the entry point", p.text(a))
	}
	const pos = source.NoPos
	first := p.B.Node(ast.OpEqual, pos, types.BoolType, p.outputVertex(pos), p.B.Int(pos, 0))
	call := p.B.Statement(ast.OpSelect, pos, first, p.Sequence(pos, p.callPatchFunction(f)...), nil)
	body := p.Unit.Entry.Definition.Args[0]
	body.Args = append(body.Args, p.B.Statement(ast.OpBarrier, pos), call)
}

func (p *Program) callPatchFunction(f *Function) (s steps) {
	const pos = source.NoPos
	args := make([]*ast.Node, len(f.Parameters))
	outputs := make([]*port, len(f.Parameters))
	for i := range f.Parameters {
		param := &f.Parameters[i]
		args[i] = p.temporary(pos, param.Name, param.Type)
		switch {
		case param.Role == InputPatch && p.Rules.DXCInterface && !slices.ContainsFunc(p.Entry.Parameters, isInputPatch):
			p.add(&s, p.copyPort(pos, p.makePort(&param.Declared, param.Name, types.In, false), args[i], nil))
		case param.Role == InputPatch:
			args[i] = p.inputPatchOf(param)
		case param.Role == OutputPatch:
			s = p.fillOutputPatch(s, param, args[i])
		case param.IsWritten():
			outputs[i] = p.makePort(&param.Declared, param.Name, types.Out, true)
			if v := outputs[i].v; v != nil && v.Qual.BuiltIn != types.NotBuiltIn && types.Identical(v.Type, param.Type) {
				args[i], outputs[i] = p.B.Use(pos, v), nil
			}
		case p.builtInFor(&param.Declared, types.In) != types.NotBuiltIn && param.Type.IsBasic():
			args[i] = p.argument(p.B.Use(pos, p.makePort(&param.Declared, param.Name, types.In, false).v), param.Type)
		default:
			p.Fatalf(param.Pos, "a patch constant function takes patches, system values and out parameters")
		}
	}
	var result *port
	if f.Result.Kind != types.Void {
		result = p.makePort(&f.Returns, "@patchConstantOutput", types.Out, true)
	}
	if !p.Rules.DXCInterface {
		p.assignLocations()
	}
	call := p.B.Call(pos, p.Unit, p.Unit.Entry, f.Func, args...)
	if result == nil {
		p.add(&s, call)
	} else {
		value := p.save(&s, pos, "@patchConstantResult", call)
		p.add(&s, p.copyPort(pos, result, value, nil))
	}
	for i, out := range outputs {
		if out != nil {
			p.add(&s, p.copyPort(pos, out, args[i], nil))
		}
	}
	return s
}

func isInputPatch(param Parameter) bool { return param.Role == InputPatch }

// inputPatchOf returns the entry point's copy of the patch that a parameter asks for.
func (p *Program) inputPatchOf(param *Parameter) *ast.Node {
	for i := range p.Entry.Parameters {
		if own := &p.Entry.Parameters[i]; own.Role == InputPatch && types.Identical(own.Type, param.Type) {
			return p.locals[i]
		}
	}
	p.Fatalf(param.Pos, "the entry point must take the same InputPatch as its patch constant function")
	return nil
}

// fillOutputPatch reads the control points back. glslang's dialect calls the entry point again for each.
func (p *Program) fillOutputPatch(s steps, param *Parameter, patch *ast.Node) steps {
	const pos = source.NoPos
	if !types.Identical(param.Type.Elem, p.Entry.Result) || param.Type.Len.N != p.Unit.Modes.Vertices.Int() {
		p.Fatalf(param.Pos, "an OutputPatch must have the type and number of the control points that the entry point returns")
	}
	for point := range param.Type.Len.N {
		if p.Rules.DXCInterface {
			s = p.readBack(s, p.result, p.part(pos, patch, point), p.B.Int(pos, point))
			continue
		}
		args := slices.Clone(p.locals)
		for i := range p.Entry.Parameters {
			if own := &p.Entry.Parameters[i]; !own.IsWritten() && p.builtInFor(&own.Declared, types.In) == types.BuiltInInvocationID {
				args[i] = p.argument(p.B.Uint(pos, point), own.Type)
			}
		}
		call := p.B.Call(pos, p.Unit, p.Unit.Entry, p.Entry.Func, args...)
		p.bufferCalls = append(p.bufferCalls, call)
		p.add(&s, p.move(pos, p.part(pos, patch, point), call))
	}
	return s
}
