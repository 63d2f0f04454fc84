package hlsl

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A function is an ast.Func with its declaration.
type function struct {
	*ast.Func
	result     declared // its name is the function's
	params     []parameter
	attributes []attribute
	owner      *record // of a method
	isConst    bool    // the method leaves its object as it is

	code   *syntax.Stmt // the body, until it is checked
	home   *namespace   // where that stands
	lazy   bool         // it is checked only if it is called, as all that comes from a template
	called bool
	origin *template // if it is an instance of one
}

type parameter struct {
	declared
	fallback *ast.Node // the default argument
	v        *ast.Var
}

func (param *parameter) isRead() bool {
	return !param.role.isStream() && (param.has(syntax.In) || !param.has(syntax.Out))
}

func (param *parameter) isWritten() bool { return param.has(syntax.Out) && !param.isShared() }

// isShared reports whether the parameter is the very object that is passed, and no copy.
func (param *parameter) isShared() bool {
	return param.typ.Kind == types.Block && param.isRead() || param.typ.Kind == types.RayQuery
}

// A body is the state within a function's definition.
type body struct {
	*function
	depth           int // of the scope around it
	loops, switches int
	returns         bool // some statement returns a value
}

func (p *program) signature(f *function) string {
	params := make([]string, len(f.params))
	for i := range f.params {
		params[i] = p.nameOf(f.params[i].typ, f.params[i].flavor)
	}
	return f.result.name + "(" + strings.Join(params, ", ") + ")"
}

// takesSame reports whether f and g are one function ([Overload.Decl]).
func (p *program) takesSame(f, g *function) bool {
	if len(f.params) != len(g.params) || f.result.name == syntax.Conversion && !sameType(f.result.typ, g.result.typ) {
		return false
	}
	for i := range f.params {
		a, b := &f.params[i], &g.params[i]
		if !sameType(a.typ, b.typ) || p.rules.ownTypes && (a.flavor != b.flavor || a.has(syntax.Out) != b.has(syntax.Out)) {
			return false
		}
	}
	return true
}

// sameType is types.Identical, but tells buffers apart by their access.
func sameType(a, b *types.Type) bool {
	return types.Identical(a, b) && (a.Kind != types.Block || a.Record == b.Record)
}

// functionHeader checks the parameters and the result's semantic.
func (p *program) functionHeader(result declared, v *syntax.Declarator, attributes []attribute, owner *record) *function {
	p.weigh(v.Pos, declaratorWeight)
	result.name, result.pos = v.Name.Text, v.Pos
	p.passAsStruct(&result)
	p.checkOperator(v, owner)
	f := keep(&p.functionSlab, function{result: result, attributes: attributes, owner: owner, isConst: v.Func.Const})
	f.code, f.home, f.params = v.Func.Body, p.namespace, p.parameterSlab.Make(len(v.Func.Params))
	for i, decl := range v.Func.Params {
		f.params[i] = p.parameter(decl)
		if i > 0 && f.params[i-1].fallback != nil && f.params[i].fallback == nil {
			p.errorf(f.params[i].pos, "this parameter needs a default value, since the one before it has one")
		}
	}
	p.applyAttributes(&f.result, attributes)
	p.applyTrailers(&f.result, v)
	return f
}

// passAsStruct makes a ConstantBuffer<T> that is not bound the T that it holds, which cannot change.
func (p *program) passAsStruct(d *declared) {
	if content := p.contents[d.typ.Record]; content != nil {
		d.typ, d.role = d.typ.WithBase(content), plain
	}
}

func (p *program) parameter(decl *syntax.Decl) parameter {
	attributes, v := p.attributes(decl.Attributes), decl.Declarators[0]
	param := parameter{declared: p.declarator(p.typeOf(decl.Type), v, attributes)}
	p.passAsStruct(&param.declared)
	if param.typ.IsUnsized() && !holdsResource(param.typ) {
		p.errorf(param.pos, "an array parameter needs a length")
	}
	if v.Init == nil {
		return param
	}
	n := p.initialValue(param.typ, types.Qualifier{Storage: types.ParamIn}, p.initializer(v.Init))
	switch {
	case n.IsInvalid():
	case !n.IsConstant() && (!p.rules.ownTypes || !isPlain(n, 256)):
		n = p.errorf(n.Pos, "a default argument must be a constant")
	case param.has(syntax.Out):
		n = p.errorf(n.Pos, "an 'out' parameter cannot have a default value")
	}
	param.fallback = n
	return param
}

// maxOverloads keeps the search among them cheap.
const maxOverloads = 1024

// makeFunction gives f its declaration in the tree.
func (p *program) makeFunction(f *function) {
	result := &f.result
	if result.typ.Kind == types.String {
		p.errorf(result.pos, "a function that returns a string is not supported")
	}
	p.noteValue(result.typ)
	f.Func = p.b.Func(ast.Func{Name: p.namespace.prefix + result.name, Pos: result.pos, Result: result.typ, ResultQual: result.qual.Temporary()})
	params := make([]*ast.Var, 0, 16)
	if result.has(syntax.Static) {
		f.ResultQual.Storage = types.Global
	} else if f.owner != nil {
		f.ImplicitThis = true
		params = append(params, p.b.Var(result.pos, "@this", f.owner.plain, types.Qualifier{}))
	}
	for i := range f.params {
		params = append(params, p.makeParameter(&f.params[i]))
	}
	f.Params = p.b.Params(params)
	p.applyFunctionAttributes(f)
	p.allFunctions = append(p.allFunctions, f)
}

// declareFunction returns f, or its earlier declaration brought up to date.
func (p *program) declareFunction(f *function) *function {
	p.makeFunction(f)
	key := f.Name
	if p.namespace.key != p.namespace.prefix {
		key = p.namespace.key + f.result.name
	}
	set := p.functions[key]
	for _, earlier := range set.functions {
		if p.takesSame(earlier, f) && earlier.isConst == f.isConst {
			p.redeclare(earlier, f)
			return earlier
		}
	}
	if len(set.functions) == maxOverloads {
		p.fatalf(f.Pos, "the function has too many overloads: the limit is %d", maxOverloads)
	}
	set.functions = extend(&p.overloadSlab, set.functions, f)
	p.functions[key] = set
	return f
}

func (p *program) redeclare(earlier, f *function) {
	differs := !types.Identical(earlier.Result, f.Result) || earlier.ImplicitThis != f.ImplicitThis
	for i := range f.params {
		param, old := &f.params[i], &earlier.params[i]
		differs = differs || param.isRead() != old.isRead() || param.isWritten() != old.isWritten()
		if param.fallback == nil {
			param.fallback = old.fallback
		}
	}
	switch {
	case differs:
		p.report(f.Pos, "'%s' was declared with another result, or other 'in' and 'out'", p.signature(f)).Notef(earlier.Pos, "declared here")
	case earlier.Definition == nil && earlier.code == nil:
		earlier.Params, earlier.params, earlier.result = f.Params, f.params, f.result
		earlier.attributes = append(earlier.attributes, f.attributes...)
		earlier.code, earlier.home = f.code, f.home
	case f.code != nil:
		p.report(f.code.Pos, "'%s' is already defined", p.signature(f)).Notef(earlier.result.pos, "defined here")
	}
}

func (p *program) makeParameter(param *parameter) *ast.Var {
	q := param.qual.Temporary()
	switch {
	case param.typ.Kind == types.Block && param.isShared():
		q = p.blockQualifier(&param.declared)
		p.sharedBlocks[param.typ.Record].nameless = p.rules.verbatim || !p.rules.dxcInterface
	case param.typ.Kind == types.String:
		p.errorf(param.pos, "a string as a parameter is not supported")
	case param.isWritten() && param.isRead():
		q.Storage = types.ParamInOut
	case param.isWritten():
		q.Storage = types.ParamOut
		p.noteValue(param.typ)
	case param.has(syntax.Uniform):
		q.Storage = types.Uniform
	case param.has(syntax.Const):
		q.Storage = types.ReadOnly
	default:
		q.Storage = types.ParamIn
	}
	if param.typ.Kind == types.Sampler {
		p.inheritLayout(&q, param.qual.Layout())
	}
	q.Flags |= param.qual.Flags & (types.SpirvByReference | types.SpirvLiteral)
	param.v = p.b.Var(param.pos, param.name, param.typ, q)
	p.noteFlavor(param.v, &param.declared)
	return param.v
}

// defineFunction checks the body of f, if it has one that has not been checked.
func (p *program) defineFunction(f *function) {
	code, outer := f.code, p.context
	if code == nil {
		return
	}
	f.code = nil
	f.Definition = p.b.Node(ast.OpFunction, code.Pos, f.Result, nil)
	f.Definition.Func, f.Definition.Qual = f.Func, f.ResultQual
	var wrapper *ast.Node
	if p.isEntry(f) {
		wrapper = p.wrapEntry(f, code.Pos)
	}

	p.namespace, p.fn = f.home, keep(&p.bodySlab, body{function: f, depth: p.variables.Depth()})
	uses := f.home.uses // a using directive in the body ends with it
	p.pushScope()
	p.declareParameters(f)
	f.Definition.Args[0] = p.sequence(source.NoPos, p.statements(code.List)...)
	p.popScope()
	if f.Result.Kind != types.Void && !p.fn.returns && !code.Cut {
		p.errorf(f.result.pos, "'%s' must return a %s", f.result.name, TypeName(f.Result))
	}
	p.context, f.home.uses = outer, uses
	if p.objectUses[f.Func] != nil { // it was assumed to use all while it had no body
		p.objectUses = nil
	}

	p.unit.Body = append(p.unit.Body, f.Definition)
	if wrapper != nil {
		p.unit.Body = append(p.unit.Body, wrapper)
	}
}

func (p *program) declareParameters(f *function) {
	for i := range f.params {
		if param := &f.params[i]; param.name != "" {
			p.declareVar(param.name, param.v)
			if param.role.isStream() {
				put(&p.streams, param.v, param.role)
			}
		}
	}
}

func (p *program) isParameter(v *ast.Var) bool { return p.fn != nil && slices.Contains(p.fn.Params, v) }

func (p *program) returnValue(pos source.Pos, value *ast.Node) *ast.Node {
	f := p.fn
	switch isVoid := f.Result.Kind == types.Void; {
	case value == nil && !isVoid:
		p.errorf(pos, "'%s' must return a %s", f.result.name, TypeName(f.Result))
	case value != nil && isVoid && value.Type.Kind == types.Void:
		return p.sequence(pos, value, p.b.Statement(ast.OpReturn, pos))
	case value != nil && isVoid && !value.IsInvalid():
		p.errorf(pos, "'%s' is void, and cannot return a value", f.result.name)
	case value != nil && p.convertible(pos, value, f.Result) && !isVoid:
		f.returns = true
		return p.b.Statement(ast.OpReturn, pos, p.convert(value, f.Result, f.ResultQual))
	}
	f.returns = true
	return p.b.Statement(ast.OpReturn, pos)
}
