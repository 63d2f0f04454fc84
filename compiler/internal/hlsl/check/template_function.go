package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file handles the templates of functions.

func (c *checker) declareFunctionTemplate(t *template) {
	ns := c.namespace
	if name := t.declarator().Name; name.HasArgs {
		c.Fatalf(name.Pos, "a function template cannot be specialized in part; overload it")
	} else if name.Outer != nil {
		ns = c.ownerNamespace(name)
		t.home = ns
	}
	c.addFunctionTemplate(ns, t)
}

func (c *checker) addFunctionTemplate(ns *namespace, t *template) {
	t.name = t.declarator().Name.Text
	c.hasOperators = c.hasOperators || operatorOf(t.name) != ""
	set := c.functions[ns.key+t.name]
	for _, earlier := range set.templates {
		if earlier.declarator().Func.Body == nil && earlier.outline() == t.outline() {
			c.defineFunctionTemplate(earlier, t)
			return
		}
	}
	if len(set.templates) == maxOverloads {
		c.Fatalf(t.decl.Pos, "the function has too many overloads: the limit is %d", maxOverloads)
	}
	t.owner, t.isStatic, t.order = ns.record, t.decl.Type.Keywords.Has(syntax.Static), t.declarator().Func.Order
	set.templates = append(slices.Clip(set.templates), t)
	c.functions[ns.key+t.name] = set
}

// defineFunctionTemplate gives a body to a template that had only a prototype, and to its instances.
func (c *checker) defineFunctionTemplate(t, definition *template) {
	t.redefine(definition)
	t.home = definition.home
	for _, in := range t.made {
		f := in.function
		if f.Definition != nil || f.code != nil {
			continue
		}
		c.within(c.bind(t.home, t.params, in.args), func() { c.redeclare(f, c.instanceHeader(t, t.decl)) })
		if f.called {
			c.require(f, f.Pos)
		}
	}
}

// outline spells the parameters of a function template so that its prototype and its definition agree.
func (t *template) outline() string {
	text := strconv.Itoa(len(t.params))
	var spell func(*syntax.Name)
	spell = func(name *syntax.Name) {
		if i := t.indexOf(name); i >= 0 {
			text += " " + strconv.Itoa(i)
		} else if name != nil {
			text += " " + name.Text
			for _, arg := range name.Args {
				spell(nameIn(arg))
			}
		}
	}
	for _, param := range t.declarator().Func.Params {
		spell(param.Type.Name)
		text += strings.Repeat("[]", len(param.Declarators[0].Dims)) + ","
	}
	return text
}

func (c *checker) instanceHeader(t *template, decl *syntax.Decl) *overload {
	result := c.typeOf(decl.Type)
	if t.isStatic {
		result.Modifiers |= lower.ModStatic
	}
	f := c.functionHeader(result, decl.Declarators[0], c.attributes(decl.Attributes), t.owner)
	f.lazy, f.origin = true, t
	c.makeFunction(f)
	return f
}

// functionInstance returns the instance of t whose parameters suit values of the given types, or nil. Its body waits for a call.
func (c *checker) functionInstance(t *template, name *syntax.Name, given []lower.Argument) (f *overload) {
	params := t.declarator().Func.Params
	if len(given) > len(params) {
		return nil
	}
	c.trial(func() {
		d := deduction{checker: c, template: t, args: c.writtenArguments(t, name), written: len(name.Args)}
		if d.call(params, given); d.conflict {
			return
		}
		ns := c.completeArguments(t, d.args, name.Pos)
		in, isNew := c.instanceOf(t, d.args, name.Pos)
		if isNew {
			c.within(ns, func() { f = c.instanceHeader(t, t.decl) })
			if c.Diags.ErrorCount() == 0 {
				f.Name = t.home.prefix + c.instanceName(t, d.args)
				in.function, t.made = f, append(t.made, in)
			}
		}
		f = in.function
	})
	return f
}

// specializeFunction gives one instance of a function template, or one member of a struct's instance, a body of its own.
func (c *checker) specializeFunction(s *template) {
	v, ns := s.declarator(), c.namespace
	if v.Name.Outer != nil {
		ns = c.ownerNamespace(v.Name)
	}
	c.within(ns, func() {
		result, attributes := c.typeOf(s.decl.Type), c.attributes(s.decl.Attributes)
		if v.Func == nil {
			c.forgetValue(c.lookupIn(&c.variables, ns, v.Name.Text))
			c.defineMember(ns, result, v, attributes)
			return
		}
		own := c.functionHeader(result, v, attributes, ns.record)
		f := c.specialized(own, v.Name, c.functionsIn(ns, v.Name.Text))
		if f.Definition != nil && !f.lazy {
			c.Fatalf(v.Pos, "'%s' is already specialized", f.Name)
		} else if f.Definition != nil {
			c.Fatalf(v.Pos, "this specialization comes after a use of '%s'", f.Name)
		}
		own.Returns.Modifiers |= f.Returns.Modifiers & lower.ModStatic
		c.makeFunction(own)
		f.code, f.lazy = nil, false
		c.redeclare(f, own)
		c.defineFunction(f)
	})
}

// forgetValue takes back the value that a template gave to a static member, which a specialization is about to give another.
func (c *checker) forgetValue(sym *sema.Symbol) {
	if sym == nil || !c.defined[sym.Var] || sym.Var.Used {
		return
	}
	if delete(c.defined, sym.Var); sym.Var.Qual.IsFolded() {
		sym.Var.Qual.Storage, sym.Var.Values = types.Global, nil
	}
}

// specialized returns the function of a set that own is a specialization of.
func (c *checker) specialized(own *overload, name *syntax.Name, set overloadSet) *overload {
	given := make([]lower.Argument, len(own.Parameters))
	for i := range given {
		given[i].Declared = own.Parameters[i].Declared
	}
	var best *overload
	for _, t := range set.templates {
		if f := c.functionInstance(t, name, given); f != nil && c.takesSame(f, own) && (best == nil || c.outranks(f, best)) {
			best = f
		}
	}
	for _, f := range set.functions {
		if best == nil && f.lazy && c.takesSame(f, own) {
			best = f
		}
	}
	if best == nil {
		c.bailIfLost(name)
		c.Fatalf(name.Pos, "no template of '%s' has this signature", name.Text)
	}
	return best
}

// outranks decides between functions that suit a call equally ([Overload.Res.Best]).
func (*checker) outranks(f, g *overload) bool {
	return g.origin != nil && (f.origin == nil || f.origin.specificityOfParameters() > g.origin.specificityOfParameters())
}

// require checks the body of a function that is called, if that has waited for a call.
func (c *checker) require(f *overload, pos source.Pos) {
	if f.called = true; f.lazy && f.code != nil {
		c.instantiate(f.Name, pos, f.home, func() { c.defineFunction(f) })
	}
}

// explicitInstance checks the instance that a declaration asks for. It is part of the module only if it is used.
func (c *checker) explicitInstance(decl *syntax.Decl) {
	result := c.typeOf(decl.Type)
	for _, v := range decl.Declarators {
		if v.Func == nil {
			c.Fatalf(v.Pos, "only a struct or a function can be instantiated")
		}
		set, own := c.lookupFunctions(v.Name), c.functionHeader(result, v, nil, nil)
		c.require(c.specialized(own, v.Name, set), v.Pos)
	}
}

// visible returns the functions of a set that were declared before the template that calls them, as in C++.
// Those of the namespaces of its arguments are added later.
func (c *checker) visible(set overloadSet) overloadSet {
	if c.fn == nil || !c.fn.lazy {
		return set
	}
	return overloadSet{
		without(set.functions, func(f *overload) bool { return f.Owner == nil && f.order > c.fn.horizon }),
		without(set.templates, func(t *template) bool { return t.owner == nil && t.order > c.fn.horizon }),
	}
}

func without[T any](list []T, drop func(T) bool) (kept []T) {
	if !slices.ContainsFunc(list, drop) {
		return list
	}
	for _, item := range list {
		if !drop(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
