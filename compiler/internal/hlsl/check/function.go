package check

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An overload is a function with what is still to be checked of it.
type overload struct {
	lower.Function

	code   *syntax.Stmt // the body, until it is checked
	home   *namespace   // where that stands
	lazy   bool         // it is checked only if it is called, as all that comes from a template
	called bool
	origin *template // if it is an instance of one

	order, horizon int // of its first declaration and of its definition, as in syntax.Func

	byAddress bool        // it has groupshared parameters,
	bound     []*overload // and these forms without them,
	aliases   []alias     // which each have these in their place
}

// A body is the state within a function's definition.
type body struct {
	*overload
	depth           int // of the scope around it
	loops, switches int
	returns         bool // some statement returns a value
}

func (c *checker) signature(f *overload) string {
	params := make([]string, len(f.Parameters))
	for i := range f.Parameters {
		params[i] = c.NameOf(f.Parameters[i].Type, f.Parameters[i].Flavor)
	}
	return f.Returns.Name + "(" + strings.Join(params, ", ") + ")"
}

// takesSame reports whether f and g are one function ([Overload.Decl]).
func (c *checker) takesSame(f, g *overload) bool {
	if len(f.Parameters) != len(g.Parameters) || f.Returns.Name == syntax.Conversion && !lower.SameType(f.Returns.Type, g.Returns.Type) {
		return false
	}
	for i := range f.Parameters {
		a, b := &f.Parameters[i], &g.Parameters[i]
		if !lower.SameType(a.Type, b.Type) || c.Rules.OwnTypes && (a.Flavor != b.Flavor || (a.Modifiers^b.Modifiers)&(lower.ModOut|lower.ModGroupShared) != 0) {
			return false
		}
	}
	return true
}

// functionHeader checks the parameters and the result's semantic.
func (c *checker) functionHeader(result lower.Declared, v *syntax.Declarator, attributes []lower.Attribute, owner *lower.Record) *overload {
	c.Weigh(v.Pos, declaratorWeight)
	if result.Name, result.Pos = v.Name.Text, v.Pos; v.Dims != nil {
		result.Type = c.arrayOf(result.Type, v.Dims)
	}
	if result.Type.IsUnsized() && (v.Dims != nil || c.Rules.Strict) {
		c.Fatalf(v.Pos, "the array that '%s' returns needs a length", result.Name)
	}
	c.PassAsStruct(&result)
	f := lower.Keep(&c.functionSlab, overload{Function: lower.Function{Returns: result, Attributes: attributes, Owner: owner, IsConst: v.Func.Const}})
	f.code, f.home, f.Parameters = v.Func.Body, c.namespace, c.parameterSlab.Make(len(v.Func.Params))
	f.order, f.horizon = v.Func.Order, v.Func.Order
	for i, decl := range v.Func.Params {
		f.Parameters[i] = c.parameter(decl)
		f.byAddress = f.byAddress || c.isByAddress(&f.Parameters[i])
		if i > 0 && f.Parameters[i-1].Fallback != nil && f.Parameters[i].Fallback == nil {
			f.Parameters[i].Fallback = c.Errorf(f.Parameters[i].Pos, "this parameter needs a default value, since the one before it has one")
		}
	}
	c.checkOperator(f)
	c.ApplyAttributes(&f.Returns, attributes)
	c.applyTrailers(&f.Returns, v)
	return f
}

func (c *checker) parameter(decl *syntax.Decl) lower.Parameter {
	attributes, v := c.attributes(decl.Attributes), decl.Declarators[0]
	param := lower.Parameter{Declared: c.declarator(c.typeOf(decl.Type), v, attributes)}
	c.PassAsStruct(&param.Declared)
	c.checkKeywords(decl.Type, asParameter)
	c.checkPackOffset(&param.Declared, v, false)
	if param.Type.IsUnsized() && (!lower.HoldsResource(param.Type) || c.Rules.NoLegacy) { // proposal 42
		c.Errorf(param.Pos, "an array parameter needs a length")
	}
	if v.Init != nil {
		param.Fallback = c.defaultArgument(&param, v.Init)
	}
	return param
}

// maxOverloads keeps the search among them cheap.
const maxOverloads = 1024

// makeFunction gives f its declaration in the tree.
func (c *checker) makeFunction(f *overload) {
	result := &f.Returns
	if result.Type.Kind == types.String {
		c.Errorf(result.Pos, "a function that returns a string is not supported")
	}
	c.NoteValue(result.Type)
	f.Func = c.B.Func(ast.Func{Name: c.namespace.prefix + result.Name, Pos: result.Pos, Result: result.Type, ResultQual: result.Qual.Temporary()})
	params := make([]*ast.Var, 0, 16)
	if result.Has(lower.ModStatic) {
		f.ResultQual.Storage = types.Global
	} else if f.Owner != nil {
		f.ImplicitThis = true
		params = append(params, c.B.Var(result.Pos, "@this", f.Owner.Plain, types.Qualifier{}))
	}
	for i := range f.Parameters {
		params = append(params, c.MakeParameter(&f.Parameters[i]))
	}
	f.Params = c.B.Params(params)
	c.AddFunction(&f.Function, f.code != nil)
}

// declareFunction returns f, or its earlier declaration brought up to date.
func (c *checker) declareFunction(f *overload) *overload {
	c.makeFunction(f)
	key := f.Name
	if c.namespace.key != c.namespace.prefix {
		key = c.namespace.key + f.Returns.Name
	}
	set := c.functions[key]
	for i, earlier := range set.functions {
		switch {
		case !c.takesSame(earlier, f) || earlier.IsConst != f.IsConst && earlier.ImplicitThis == f.ImplicitThis:
		case earlier.Owner != f.Owner: // it came from a base, by a using declaration
			set.functions = slices.Clone(set.functions)
			set.functions[i] = f
			c.functions[key] = set
			return f
		default:
			c.redeclare(earlier, f)
			return earlier
		}
	}
	if len(set.functions) == maxOverloads {
		c.Fatalf(f.Pos, "the function has too many overloads: the limit is %d", maxOverloads)
	}
	set.functions = lower.Extend(&c.overloadSlab, set.functions, f)
	c.functions[key] = set
	return f
}

func (c *checker) redeclare(earlier, f *overload) {
	differs := !types.Identical(earlier.Result, f.Result)
	for i := range f.Parameters {
		param, old := &f.Parameters[i], &earlier.Parameters[i]
		differs = differs || param.IsRead() != old.IsRead() || param.IsWritten() != old.IsWritten()
		if param.Fallback == nil {
			param.Fallback = old.Fallback
		} else if old.Fallback != nil && c.Rules.Strict && !earlier.lazy && earlier.origin == nil { // [Overload.Res.Best]
			c.Report(param.Fallback.Pos, "this parameter already has a default value").Notef(old.Pos, "given here")
		}
	}
	switch {
	case earlier.ImplicitThis != f.ImplicitThis:
		c.Report(f.Pos, "a static method and another cannot both be '%s'", c.signature(f)).Notef(earlier.Pos, "declared here")
	case differs:
		c.Report(f.Pos, "'%s' was declared with another result, or other 'in' and 'out'", c.signature(f)).Notef(earlier.Pos, "declared here")
	case earlier.Definition == nil && earlier.code == nil:
		earlier.Params, earlier.Parameters, earlier.Returns = f.Params, f.Parameters, f.Returns
		earlier.Attributes = append(earlier.Attributes, f.Attributes...)
		earlier.code, earlier.home, earlier.horizon = f.code, f.home, f.horizon
	case f.code != nil:
		c.Report(f.code.Pos, "'%s' is already defined", c.signature(f)).Notef(earlier.Returns.Pos, "defined here")
	}
}

// defineFunction checks the body of f, if it has one that has not been checked.
func (c *checker) defineFunction(f *overload) {
	code, outer := f.code, c.context
	if code == nil || f.byAddress {
		return
	}
	c.checkDefinition(f)
	f.code = nil
	f.Definition = c.B.Node(ast.OpFunction, code.Pos, f.Result, nil)
	f.Definition.Func, f.Definition.Qual = f.Func, f.ResultQual
	var wrapper *ast.Node
	if c.isEntry(f) {
		wrapper, c.entryHome = c.WrapEntry(&f.Function, code.Pos), f.home
		if lower.Rays.Has(c.Opts.Stage) { // it has lost its parameters
			delete(c.functions, c.Opts.Entry)
		}
	}

	c.enter(context{f.home, lower.Keep(&c.bodySlab, body{overload: f, depth: c.variables.Depth()}), c.baseDepth})
	c.pushScope()
	c.declareParameters(f)
	f.Definition.Args[0] = c.Sequence(source.NoPos, c.statements(code.List)...)
	c.popScope()
	if f.Result.Kind != types.Void && !c.fn.returns && !code.Cut {
		c.Errorf(f.Returns.Pos, "'%s' must return a %s", f.Returns.Name, lower.TypeName(f.Result))
	}
	c.enter(outer)
	c.NoteDefined(&f.Function)

	c.Unit.Body = append(c.Unit.Body, f.Definition)
	if wrapper != nil {
		c.Unit.Body = append(c.Unit.Body, wrapper)
	}
}

func (c *checker) declareParameters(f *overload) {
	for _, a := range f.aliases {
		if a.name != "" {
			c.declareVar(a.name, a.variable)
		}
	}
	for i := range f.Parameters {
		if param := &f.Parameters[i]; param.Name != "" {
			c.declareVar(param.Name, param.Var)
			if param.Role.IsStream() {
				lower.Put(&c.Streams, param.Var, param.Role)
			}
		}
	}
}

func (c *checker) returnValue(pos source.Pos, value *ast.Node) *ast.Node {
	f := c.fn
	switch isVoid := f.Result.Kind == types.Void; {
	case value == nil && !isVoid:
		c.Errorf(pos, "'%s' must return a %s", f.Returns.Name, lower.TypeName(f.Result))
	case value != nil && isVoid && value.Type.Kind == types.Void:
		return c.Sequence(pos, value, c.B.Statement(ast.OpReturn, pos))
	case value != nil && isVoid && !value.IsInvalid():
		c.Errorf(pos, "'%s' is void, and cannot return a value", f.Returns.Name)
	case value != nil && c.Convertible(pos, value, f.Result) && !isVoid:
		f.returns = true
		return c.B.Statement(ast.OpReturn, pos, c.Convert(value, f.Result, f.ResultQual))
	}
	f.returns = true
	return c.B.Statement(ast.OpReturn, pos)
}

func (c *checker) isEntry(f *overload) bool {
	if f.Name != c.Opts.Entry || f.ImplicitThis || f.lazy || c.Diags.ErrorCount() > 0 {
		return false
	}
	if c.Entry != nil {
		c.Diags.Errorf(f.Returns.Pos, "the entry point '%s' cannot be overloaded", f.Name).Notef(c.Entry.Pos, "defined here")
	}
	return c.Entry == nil
}
