package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A signature is a declared function.
type signature struct {
	id, typ, result id
	label           id        // of the first block
	decl            *ast.Func // nil for the entry point
	paramCount      int
}

// param returns the id of a parameter. They come just before the function's own.
func (s *signature) param(i int) id { return s.id - id(s.paramCount-i) }

// A passing is how an argument reaches a function.
type passing uint8

const (
	byValue   passing = iota
	byCopy            // a pointer to a temporary, which the caller fills and reads back
	byPointer         // a pointer to the argument itself
)

func (g *generator) passingOf(f *ast.Func, p *ast.Var) passing {
	switch q := p.Qual; {
	case f.ImplicitThis && p == f.Params[0]:
		return byPointer
	case p.Type.Kind == types.Block, p.Type.Kind == types.RayQuery, !g.unit.Dialect.OpaqueValues && p.Type.ContainsOpaque():
		return byPointer
	case q.Storage == types.ReadOnly, q.Storage == types.Uniform:
		return byValue
	default:
		return byCopy
	}
}

func (g *generator) declareEntry() signature {
	s := signature{result: g.scalarType(types.Void)}
	s.typ = g.intern(spirv.OpTypeFunction, 0, s.result)
	s.id, s.label = g.newID(spirv.OpFunction, s.result), g.newLabel()
	g.name(s.id, g.unit.EntryName)
	return s
}

func (g *generator) declareFunction(f *ast.Func) signature {
	g.pos = f.Pos
	operands := make([]id, 1, 16)
	for _, p := range f.Params {
		t := g.qualifiedType(p.Type, p.Qual)
		g.computeWith(g.narrowKinds(t))
		switch g.passingOf(f, p) {
		case byPointer:
			t = g.pointerType(g.storageClass(p.Type, p.Qual), t)
		case byCopy:
			t = g.pointerType(spirv.StorageClassFunction, t)
		}
		operands = append(operands, t)
	}
	operands[0] = g.qualifiedType(f.Result, f.ResultQual)
	s := signature{result: operands[0], typ: g.intern(spirv.OpTypeFunction, 0, operands...), decl: f, paramCount: len(f.Params)}
	for _, t := range operands[1:] {
		g.newID(spirv.OpFunctionParameter, t)
	}
	s.id, s.label = g.relax(g.newID(spirv.OpFunction, s.result), f.ResultQual.Precision), g.newLabel()
	if !g.options.Strip {
		g.name(s.id, f.MangledName())
	}
	for i, p := range f.Params {
		g.declareParameter(p, s.param(i), g.passingOf(f, p))
	}
	return s
}

func (g *generator) declareParameter(p *ast.Var, x id, passing passing) {
	g.rememberVariable(p, variable{x, passing == byValue})
	g.name(g.relax(x, p.Qual.Precision), p.Name)
	to := target{g, x, wholeObject}
	to.memory(p.Qual)
	switch restrict := p.Qual.Has(types.Restrict); {
	case p.Type.Kind != types.Reference:
	case passing == byCopy:
		to.add(choose(restrict, spirv.DecorationRestrictPointer, spirv.DecorationAliasedPointer))
	case !restrict:
		to.add(spirv.DecorationAliased)
	}
}

func (g *generator) functionBody(n *ast.Node) {
	g.pos, g.fn.pos = n.Pos, n.Pos
	if body := n.Args[0]; body != nil {
		g.access(body) // and not as a statement, since its scope is the function's
	}
	g.pos = source.NoPos
	if result := g.fn.signature.result; g.opOf(result) == spirv.OpTypeVoid {
		g.endBlock(spirv.OpReturn)
	} else {
		g.endBlock(spirv.OpReturnValue, g.op(spirv.OpUndef, result))
	}
}

func (g *generator) signatureOf(n *ast.Node) *signature {
	s := g.knownFunction(n.Func)
	if s == nil && n.Func.Definition != nil {
		s = g.knownFunction(n.Func.Definition.Func)
	}
	if s == nil {
		g.errorAt(n.Pos, "a call of "+n.Func.Name+", which has no body or is the entry point,")
		return &g.entry
	}
	return s
}

func (g *generator) knownFunction(f *ast.Func) *signature {
	if int(f.Slot) < len(g.functions) && g.functions[f.Slot].decl == f {
		return &g.functions[f.Slot]
	}
	return nil
}

func (g *generator) call(n *ast.Node) id {
	s := g.signatureOf(n)
	if s.decl == nil {
		return g.nullConst(g.nodeType(n))
	}
	params := s.decl.Params
	args, inputs := make([]access, 0, 8), make([]access, 0, 8)
	for i, arg := range n.Args {
		a := g.access(arg)
		input := a
		if g.isReadAtOnce(n, s.decl, i) {
			input = rvalue(g.load(&input, arg))
		}
		args, inputs = append(args, a), append(inputs, input)
	}
	operands := append(make([]id, 0, 9), s.id)
	for i, arg := range n.Args {
		operands = append(operands, g.pass(inputs[i], arg, s, i))
	}
	result := g.nonUniform(g.relax(g.op(spirv.OpFunctionCall, s.result, operands...), n.Qual.Precision), n.Qual.Flags)
	for i, arg := range n.Args {
		if params[i].Qual.Storage.IsWrittenParam() && g.passingOf(s.decl, params[i]) == byCopy {
			g.store(&args[i], arg, g.nonUniform(g.loadPointer(operands[1+i]), arg.Qual.Flags))
		}
	}
	return result
}

// isReadAtOnce reports whether argument i is read at its turn, as GLSL 4.60, "Function Calling
// Conventions", has it. Where no later argument changes it, glslang's place after all of them is as good.
func (g *generator) isReadAtOnce(call *ast.Node, f *ast.Func, i int) bool {
	p := f.Params[i]
	if passing := g.passingOf(f, p); passing != byCopy {
		return passing == byValue
	}
	return p.Qual.Storage != types.ParamOut && g.isChangedBy(call.Args[i], call.Args[i+1:])
}

// pass returns the operand of a call for its argument i.
func (g *generator) pass(a access, arg *ast.Node, s *signature, i int) id {
	param, t := s.decl.Params[i], g.typeOf(s.param(i))
	switch g.passingOf(s.decl, param) {
	case byPointer:
		if a.descriptor != nil {
			g.errorAt(arg.Pos, "passing an element of a descriptor heap to a function")
		}
		return g.pointer(&a)
	case byValue:
		return g.adapt(a.base, arg, t, param.Qual.Precision, "arg")
	}
	temporary := lvalue(g.local(g.elemType(t), "param", param.Qual.Precision))
	if param.Qual.Storage != types.ParamOut {
		g.store(&temporary, arg, g.load(&a, arg))
	}
	return temporary.base
}

// adapt passes the value of n through a variable if it lacks the type t or the precision p.
func (g *generator) adapt(x id, n *ast.Node, t id, p types.Precision, name string) id {
	if g.typeOf(x) == t && isRelaxed(p) == isRelaxed(n.Qual.Precision) {
		return x
	}
	temporary := lvalue(g.local(t, name, p))
	g.store(&temporary, n, x)
	return g.relax(g.loadPointer(temporary.base), p)
}
