package hlsl

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func (p *program) applyTessellationAttribute(a *attribute) {
	modes := &p.unit.Modes
	switch a.name {
	case "domain":
		primitive := [...]ast.Primitive{ast.Triangles, ast.Quads, ast.Isolines}[p.choice(a, "tri", "quad", "isoline")]
		if p.opts.Stage == ast.TessEvaluation {
			modes.InputPrimitive = primitive
		} else {
			modes.OutputPrimitive = primitive
		}
	case "partitioning":
		spacings := [...]ast.Spacing{ast.EqualSpacing, ast.FractionalEvenSpacing, ast.FractionalOddSpacing}
		modes.Spacing = spacings[p.choice(a, "integer", "fractional_even", "fractional_odd")]
	case "outputtopology":
		if p.opts.Stage == ast.Mesh {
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
func (p *program) outputVertex(pos source.Pos) *ast.Node {
	if p.opts.Stage != ast.TessControl {
		return nil
	}
	v := p.builtInInput(pos, "InvocationId", types.BuiltInInvocationID, types.UintType)
	if !slices.Contains(p.unit.Globals, v) {
		p.unit.Globals = append(p.unit.Globals, v)
	}
	return p.b.Use(pos, v)
}

// finishHull makes the first invocation call the patch constant function, which SPIR-V does not have.
func (p *program) finishHull() {
	a := p.patchConstants
	if a == nil || p.opts.Stage != ast.TessControl {
		return
	}
	overloads := p.functions[p.entry.home.key+p.text(a)].functions
	if len(overloads) != 1 || overloads[0].ImplicitThis || overloads[0] == p.entry {
		p.fatalf(a.pos, "there must be exactly one function '%s', and not the entry point", p.text(a))
	}
	const pos = source.NoPos
	first := p.b.Node(ast.OpEqual, pos, types.BoolType, p.outputVertex(pos), p.b.Int(pos, 0))
	call := p.b.Statement(ast.OpSelect, pos, first, p.sequence(pos, p.callPatchFunction(overloads[0])...), nil)
	body := p.unit.Entry.Definition.Args[0]
	body.Args = append(body.Args, p.b.Statement(ast.OpBarrier, pos), call)
}

func (p *program) callPatchFunction(f *function) (s steps) {
	const pos = source.NoPos
	args := make([]*ast.Node, len(f.params))
	outputs := make([]*port, len(f.params))
	for i := range f.params {
		param := &f.params[i]
		args[i] = p.temporary(pos, param.name, param.typ)
		switch {
		case param.role == inputPatch:
			args[i] = p.inputPatchOf(param)
		case param.role == outputPatch:
			s = p.recomputeControlPoints(s, param, args[i])
		case param.isWritten():
			outputs[i] = p.makePort(&param.declared, param.name, types.Out, true)
			if v := outputs[i].v; v != nil && v.Qual.BuiltIn != types.NotBuiltIn && types.Identical(v.Type, param.typ) {
				args[i], outputs[i] = p.b.Use(pos, v), nil
			}
		case p.builtInFor(&param.declared, types.In) != types.NotBuiltIn && param.typ.IsBasic():
			args[i] = p.argument(p.b.Use(pos, p.makePort(&param.declared, param.name, types.In, false).v), param.typ)
		default:
			p.fatalf(param.pos, "a patch constant function takes patches, system values and out parameters")
		}
	}
	var result *port
	if f.Result.Kind != types.Void {
		result = p.makePort(&f.result, "@patchConstantOutput", types.Out, true)
	}
	if !p.rules.dxcInterface {
		p.assignLocations()
	}
	call := p.b.Call(pos, p.unit, p.unit.Entry, f.Func, args...)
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

// inputPatchOf returns the entry point's copy of the patch that a parameter asks for.
func (p *program) inputPatchOf(param *parameter) *ast.Node {
	for i := range p.entry.params {
		if own := &p.entry.params[i]; own.role == inputPatch && types.Identical(own.typ, param.typ) {
			return p.locals[i]
		}
	}
	p.fatalf(param.pos, "the entry point must take the same InputPatch as its patch constant function")
	return nil
}

// recomputeControlPoints fills an OutputPatch by calling the entry point for each control point.
func (p *program) recomputeControlPoints(s steps, param *parameter, patch *ast.Node) steps {
	const pos = source.NoPos
	if !types.Identical(param.typ.Elem, p.entry.Result) || param.typ.Len.N != p.unit.Modes.Vertices.Int() {
		p.fatalf(param.pos, "an OutputPatch must have the type and number of the control points that the entry point returns")
	}
	for point := range param.typ.Len.N {
		args := slices.Clone(p.locals)
		for i := range p.entry.params {
			if own := &p.entry.params[i]; !own.isWritten() && p.builtInFor(&own.declared, types.In) == types.BuiltInInvocationID {
				args[i] = p.argument(p.b.Uint(pos, point), own.typ)
			}
		}
		call := p.b.Call(pos, p.unit, p.unit.Entry, p.entry.Func, args...)
		p.bufferCalls = append(p.bufferCalls, call)
		p.add(&s, p.move(pos, p.part(pos, patch, point), call))
	}
	return s
}
