package glsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file resolves and checks function calls.

// A callSite is a call as it was written.
type callSite struct {
	name    string
	namePos source.Pos
	pos     source.Pos // of the closing parenthesis, where the tree places a call
	args    []*ast.Node
}

func (c callSite) String() string {
	names := make([]string, len(c.args))
	for i, arg := range c.args {
		names[i] = arg.Type.String()
	}
	return c.name + "(" + strings.Join(names, ", ") + ")"
}

// call resolves a call. Sym is the innermost meaning of its name, if it has one.
func (p *parser) call(c callSite, sym *sema.Symbol) *ast.Node {
	if sym != nil && sym.Kind != sema.Functions && p.version != 110 { // which keeps the names of functions apart
		p.errorf(c.pos, "'%s' is not a function here", c.name).Notef(sym.Pos, "this declaration hides any function of that name")
		return p.b.Invalid(c.pos)
	}
	if ast.AnyInvalid(c.args...) {
		return p.b.Invalid(c.pos)
	}
	var declared []*ast.Func // of the innermost scope that has any: only they take conversions
	for ; sym != nil; sym = sym.Outer {
		p.chargeOverloads(c.pos, len(sym.Funcs), len(c.args))
		if i := sema.Exact(sym.Funcs, c.args); i >= 0 {
			return p.callDeclared(c, sym.Funcs[i])
		}
		if declared == nil {
			declared = sym.Funcs
		}
	}
	if o := p.env.Exact(c.name, c.args); o != nil {
		return p.callOverload(c, o)
	}
	if f := p.pick(c, declared); f >= 0 {
		return p.callDeclared(c, declared[f])
	}
	overloads := p.env.Functions(c.name)
	if instance := p.genericInstance(overloads, c.args); instance != nil {
		return p.callGeneric(c, instance)
	}
	candidates := funcsOf(overloads)
	if i := p.pick(c, candidates); i >= 0 {
		return p.callOverload(c, overloads[i])
	}
	p.reportNoMatch(c, slices.Concat(declared, candidates))
	return p.b.Invalid(c.pos)
}

// maxComparisons bounds the product of overloads and calls.
const maxComparisons = 1 << 24

// chargeOverloads counts a search among the shader's functions of one name.
func (p *parser) chargeOverloads(pos source.Pos, overloads, arguments int) {
	if p.comparisons += overloads * max(arguments, 1); p.comparisons > maxComparisons {
		p.fatalf(pos, "the shader calls functions with many overloads too often: the limit is %d comparisons of arguments", maxComparisons)
	}
}

func funcsOf(overloads []*builtin.Overload) []*ast.Func {
	funcs := make([]*ast.Func, len(overloads))
	for i, o := range overloads {
		funcs[i] = o.Func
	}
	return funcs
}

// pick returns the index of the candidate that fits best through implicit conversions, or -1.
func (p *parser) pick(c callSite, candidates []*ast.Func) int {
	best, rival := sema.Resolve(matching{p}, candidates, c.args)
	if rival >= 0 {
		p.errorf(c.pos, "the call %s is ambiguous", c).
			Notef(candidates[best].Pos, "it could mean %s", candidates[best].Signature()).
			Notef(candidates[rival].Pos, "or %s", candidates[rival].Signature())
	}
	return best
}

const maxListedCandidates = 6

func (p *parser) reportNoMatch(c callSite, candidates []*ast.Func) {
	if len(candidates) == 0 {
		pos := c.namePos
		if p.unit.Files.Line(pos) != p.unit.Files.Line(c.pos) {
			pos = c.pos
		}
		p.explainUnknown(p.errorf(pos, "there is no function '%s'", c.name), c.name)
		return
	}
	d := p.errorf(c.pos, "no overload fits the call %s", c)
	slices.SortStableFunc(candidates, func(f, g *ast.Func) int { return distance(f, c.args) - distance(g, c.args) })
	for _, f := range candidates[:min(len(candidates), maxListedCandidates)] {
		d.Notef(f.Pos, "there is %s %s", f.Result, f.Signature())
	}
	if more := len(candidates) - maxListedCandidates; more > 0 {
		d.Notef(source.NoPos, "and %d more", more)
	}
}

// distance says how unlike the arguments f's parameters are, so that the nearest candidates are listed.
func distance(f *ast.Func, args []*ast.Node) int {
	d := 3 * max(len(f.Params)-len(args), len(args)-len(f.Params))
	for i, arg := range args[:min(len(args), len(f.Params))] {
		switch t := f.Params[i].Type; {
		case types.Identical(t, arg.Type):
		case t.IsOpaque():
			d += 4
		case t.Kind == arg.Type.Kind || t.Rows == arg.Type.Rows:
			d++
		default:
			d += 2
		}
	}
	return d
}

func (p *parser) callDeclared(c callSite, f *ast.Func) *ast.Node {
	p.passArguments(c.pos, f, c.args)
	for i, param := range f.Params[:min(len(f.Params), len(c.args))] {
		p.checkImageFormat(c.args[i], param)
		if f.Instruction == nil {
			p.checkSamplerConstructorUse(c.args[i])
		}
	}
	if f.Instruction != nil {
		n := p.b.Node(ast.OpSpirvInstruction, c.pos, f.Result, c.args...)
		n.Func, n.Qual = f, f.ResultQual
		return p.b.ConvertOutputs(n, f)
	}
	if p.fn == nil {
		p.require(c.pos, "a call of your own function outside a function", since(0, anyDesktop, ext.EXT_shader_non_constant_global_initializers))
	}
	return p.b.ConvertOutputs(p.b.Call(c.pos, p.unit, p.fn, f, c.args...), f)
}

func (p *parser) callOverload(c callSite, o *builtin.Overload) *ast.Node {
	for _, arg := range c.args {
		p.requireArithmetic(arg.Pos, "a built-in function", arg.Type)
	}
	p.passArguments(c.pos, o.Func, c.args)
	n := p.builtinCall(c.pos, o, c.args)
	if len(n.Args) != len(o.Func.Params) {
		return n
	}
	return p.b.ConvertOutputs(n, o.Func)
}

// passArguments checks each argument against its parameter, and converts those that go in.
func (p *parser) passArguments(pos source.Pos, f *ast.Func, args []*ast.Node) {
	for i, param := range f.Params[:min(len(f.Params), len(args))] {
		if param.Qual.Has(types.SpirvLiteral) {
			args[i] = p.b.Demand(args[i])
		}
		arg, q := args[i], &param.Qual
		if q.Storage.IsWrittenParam() && (!arg.Type.IsOpaque() || arg.Type.Kind == types.Sampler) {
			p.checkWritable(arg.Pos, arg)
		}
		if q.Has(types.SpirvLiteral) && !arg.IsConstant() {
			p.errorf(pos, "argument %d of '%s' is a spirv_literal, so it must be a constant", i+1, f.Name)
		}
		// GL_EXT_nonuniform_qualifier: inside a function, the parameter's declaration alone decides.
		if f.Pos != source.NoPos && arg.Qual.Has(types.NonUniform) && !q.Has(types.NonUniform) && arg.Type.ContainsOpaque() {
			p.warnf(arg.Pos, "argument %d of '%s' is nonuniform, but its parameter is not, so using it is undefined: declare that nonuniformEXT", i+1, f.Name)
		}
		if arg.Qual.Has(types.MemoryFlags) && (arg.Type.ContainsOpaque() || arg.Type.IsReference()) {
			p.checkMemoryQualifiers(pos, arg, param)
		} else if q.Storage != types.ParamOut && (f.Pos != source.NoPos || !q.Has(types.MemoryFlags) && !arg.Type.IsOpaque()) {
			p.warnOfWriteOnly(arg)
		}
		if !q.Storage.IsWrittenParam() && arg.Type != param.Type {
			args[i] = cmp.Or(p.b.Convert(ast.OpCall, arg, param.Type), arg)
		}
	}
}

func (p *parser) checkMemoryQualifiers(pos source.Pos, arg *ast.Node, param *ast.Var) {
	dropped := arg.Qual.Flags &^ param.Qual.Flags & types.MemoryFlags &^ (types.Restrict | types.NonPrivate)
	if param.Qual.Has(types.CoherenceFlags) {
		dropped &^= types.CoherenceFlags
	}
	if dropped != 0 {
		p.errorf(pos, "%s is%s, and the parameter that takes it is not", describeOperand(arg), dropped)
	}
}

func (p *parser) checkImageFormat(arg *ast.Node, param *ast.Var) {
	have, want := arg.Qual.Layout().Format, param.Qual.Layout().Format
	unchecked := param.Qual.Has(types.NonReadable) && (have == types.NoFormat || want == types.NoFormat)
	if have != want && !unchecked && arg.Type.Kind == types.Sampler {
		p.errorf(arg.Pos, "the image %s and the parameter that takes it must have the same format", describeOperand(arg))
	}
}
