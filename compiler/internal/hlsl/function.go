package hlsl

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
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
}

type parameter struct {
	declared
	fallback *ast.Node // the default argument
	v        *ast.Var
}

func (param *parameter) isRead() bool {
	return !param.role.isStream() && (param.has(modIn) || !param.has(modOut))
}

func (param *parameter) isWritten() bool { return param.has(modOut) && param.typ.Kind != types.Block }

// A body is the state within a function's definition.
type body struct {
	*function
	loops, switches int
	returns         bool // some statement returns a value
}

func (f *function) signature() string {
	params := make([]string, len(f.params))
	for i := range f.params {
		params[i] = TypeName(f.params[i].typ)
	}
	return f.result.name + "(" + strings.Join(params, ", ") + ")"
}

func (f *function) takesSame(g *function) bool {
	if len(f.params) != len(g.params) {
		return false
	}
	for i := range f.params {
		if !sameType(f.params[i].typ, g.params[i].typ) {
			return false
		}
	}
	return true
}

// sameType is types.Identical, but tells buffers apart by their access.
func sameType(a, b *types.Type) bool {
	return types.Identical(a, b) && (a.Kind != types.Block || a.Record == b.Record)
}

// maxOverloads keeps the search among them cheap.
const maxOverloads = 1024

// declareFunction returns f, or its earlier declaration brought up to date.
func (p *parser) declareFunction(f *function) *function {
	result := &f.result
	if result.typ.Kind == types.Block || result.typ.Kind == types.String {
		p.errorf(result.pos, "a function that returns a %s is not supported", TypeName(result.typ))
	}
	f.Func = p.b.Func(ast.Func{Name: p.namespace + result.name, Pos: result.pos, Result: result.typ, ResultQual: result.qual.Temporary()})
	params := make([]*ast.Var, 0, 16)
	if result.has(modStatic) {
		f.ResultQual.Storage = types.Global
	} else if f.owner != nil {
		f.ImplicitThis = true
		params = append(params, p.b.Var(result.pos, "@this", f.owner.plain, types.Qualifier{}))
	}
	for i := range f.params {
		params = append(params, p.makeParameter(&f.params[i]))
	}
	f.Params = p.b.Params(params)
	overloads := p.functions[f.Name]
	for _, earlier := range overloads {
		if earlier.takesSame(f) {
			p.redeclare(earlier, f)
			return earlier
		}
	}
	if len(overloads) == maxOverloads {
		p.fatalf(result.pos, "the function has too many overloads: the limit is %d", maxOverloads)
	}
	p.functions[f.Name] = extend(&p.overloadSlab, overloads, f)
	return f
}

func (p *parser) redeclare(earlier, f *function) {
	differs := !types.Identical(earlier.Result, f.Result) || earlier.ImplicitThis != f.ImplicitThis
	for i := range f.params {
		param, old := &f.params[i], &earlier.params[i]
		differs = differs || param.isRead() != old.isRead() || param.isWritten() != old.isWritten()
		if param.fallback == nil {
			param.fallback = old.fallback
		}
	}
	if differs {
		p.diags.Errorf(f.Pos, "'%s' was declared with another result, or other 'in' and 'out'", f.signature()).
			Notef(earlier.Pos, "declared here")
	} else if earlier.Definition == nil {
		earlier.Params, earlier.params, earlier.result = f.Params, f.params, f.result
		earlier.attributes = append(earlier.attributes, f.attributes...)
	}
}

func (p *parser) makeParameter(param *parameter) *ast.Var {
	if content := p.contents[param.typ.Record]; content != nil { // passed as the struct that it holds
		param.typ, param.role = param.typ.WithBase(content), plain
	}
	q := param.qual.Temporary()
	switch {
	case param.typ.Kind == types.Block:
		q = p.blockQualifier(&param.declared)
		p.sharedBlocks[param.typ.Record].nameless = true
	case param.typ.Kind == types.String:
		p.errorf(param.pos, "a string as a parameter is not supported")
	case param.isWritten() && param.isRead():
		q.Storage = types.ParamInOut
	case param.isWritten():
		q.Storage = types.ParamOut
	case param.has(modUniform):
		q.Storage = types.Uniform
	case param.has(modConst):
		q.Storage = types.ReadOnly
	default:
		q.Storage = types.ParamIn
	}
	if param.typ.Kind == types.Sampler {
		p.inheritLayout(&q, param.qual.Layout())
	}
	param.v = p.b.Var(param.pos, param.name, param.typ, q)
	p.noteBuffer(param.v, &param.declared)
	return param.v
}

// declareThis lets a method name the members of its object.
func (p *parser) declareThis(f *function) {
	if !f.ImplicitThis {
		return
	}
	this := f.Params[0]
	for i, field := range this.Type.Record.Fields {
		p.variables.Declare(sema.Symbol{Kind: sema.Member, Name: field.Name, Pos: field.Pos, Var: this, Index: i})
	}
}

func (p *parser) declareParameters(f *function) {
	for i := range f.params {
		if param := &f.params[i]; param.name != "" {
			p.declareVar(param.name, param.v)
			if param.role.isStream() {
				put(&p.streams, param.v, true)
			}
		}
	}
}

func (p *parser) isParameter(v *ast.Var) bool { return p.fn != nil && slices.Contains(p.fn.Params, v) }

func (p *parser) returnValue(pos source.Pos, value *ast.Node) *ast.Node {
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
