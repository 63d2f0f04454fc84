package hlsl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// This file handles the templates of functions.

func (p *program) declareFunctionTemplate(t *template) {
	ns := p.namespace
	if name := t.declarator().Name; name.HasArgs {
		p.fatalf(name.Pos, "a function template cannot be specialized in part; overload it")
	} else if name.Outer != nil {
		if ns = p.qualifier(name); ns == nil {
			p.fatalf(name.Pos, "'%s' is not a struct or a namespace", name.Outer)
		}
		t.home = ns
	}
	p.addFunctionTemplate(ns, t)
}

func (p *program) addFunctionTemplate(ns *namespace, t *template) {
	t.name = t.declarator().Name.Text
	set := p.functions[ns.key+t.name]
	for _, earlier := range set.templates {
		if earlier.declarator().Func.Body == nil && earlier.outline() == t.outline() {
			p.defineFunctionTemplate(earlier, t)
			return
		}
	}
	if len(set.templates) == maxOverloads {
		p.fatalf(t.decl.Pos, "the function has too many overloads: the limit is %d", maxOverloads)
	}
	t.owner, t.isStatic = ns.record, t.decl.Type.Keywords.Has(syntax.Static)
	set.templates = append(slices.Clip(set.templates), t)
	p.functions[ns.key+t.name] = set
}

// defineFunctionTemplate gives a body to a template that had only a prototype, and to its instances.
func (p *program) defineFunctionTemplate(t, definition *template) {
	t.redefine(definition)
	t.home = definition.home
	for _, in := range t.made {
		f := in.function
		if f.Definition != nil || f.code != nil {
			continue
		}
		p.within(p.bind(t.home, t.params, in.args), func() { p.redeclare(f, p.instanceHeader(t, t.decl)) })
		if f.called {
			p.require(f, f.Pos)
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

func (p *program) instanceHeader(t *template, decl *syntax.Decl) *function {
	result := p.typeOf(decl.Type)
	if t.isStatic {
		result.keywords |= syntax.Static
	}
	f := p.functionHeader(result, decl.Declarators[0], p.attributes(decl.Attributes), t.owner)
	f.lazy, f.origin = true, t
	p.makeFunction(f)
	return f
}

// functionInstance returns the instance of t whose parameters suit values of the given types, or nil. Its body waits for a call.
func (p *program) functionInstance(t *template, name *syntax.Name, given []argument) (f *function) {
	params := t.declarator().Func.Params
	if len(given) > len(params) {
		return nil
	}
	p.trial(func() {
		d := deduction{program: p, template: t, args: p.writtenArguments(t, name), written: len(name.Args)}
		if d.call(params, given); d.conflict {
			return
		}
		ns := p.completeArguments(t, d.args, name.Pos)
		in, isNew := p.instanceOf(t, d.args, name.Pos)
		if isNew {
			p.within(ns, func() { f = p.instanceHeader(t, t.decl) })
			if p.diags.ErrorCount() == 0 {
				f.Name = t.home.prefix + p.instanceName(t, d.args)
				in.function, t.made = f, append(t.made, in)
			}
		}
		f = in.function
	})
	return f
}

// specializeFunction gives one instance of a function template, or one member of a struct's instance, a body of its own.
func (p *program) specializeFunction(s *template) {
	v, ns := s.declarator(), p.namespace
	if v.Name.Outer != nil {
		if ns = p.qualifier(v.Name); ns == nil {
			p.fatalf(v.Pos, "'%s' is not a struct or a namespace", v.Name.Outer)
		}
	}
	p.within(ns, func() {
		result, attributes := p.typeOf(s.decl.Type), p.attributes(s.decl.Attributes)
		if v.Func == nil {
			p.defineMember(ns, result, v, attributes)
			return
		}
		own := p.functionHeader(result, v, attributes, ns.record)
		f := p.specialized(own, v.Name, p.functionsIn(ns, v.Name.Text))
		if f.Definition != nil {
			p.fatalf(v.Pos, "this specialization comes after a use of '%s'", f.Name)
		}
		own.result.keywords |= f.result.keywords & syntax.Static
		p.makeFunction(own)
		f.code, f.lazy = nil, false
		p.redeclare(f, own)
		p.defineFunction(f)
	})
}

// specialized returns the function of a set that own is a specialization of.
func (p *program) specialized(own *function, name *syntax.Name, set overloadSet) *function {
	given := make([]argument, len(own.params))
	for i := range given {
		given[i].declared = own.params[i].declared
	}
	var best *function
	for _, t := range set.templates {
		if f := p.functionInstance(t, name, given); f != nil && p.takesSame(f, own) && (best == nil || p.outranks(f, best)) {
			best = f
		}
	}
	for _, f := range set.functions {
		if best == nil && f.lazy && p.takesSame(f, own) {
			best = f
		}
	}
	if best == nil {
		p.fatalf(name.Pos, "no template of '%s' has this signature", name.Text)
	}
	return best
}

// outranks decides between functions that suit a call equally ([Overload.Res.Best]).
func (p *program) outranks(f, g *function) bool {
	rank := func(t *template) (n int) {
		seen := make([]bool, len(t.params))
		for _, param := range t.declarator().Func.Params {
			n += t.rankOf(param.Type.Name, seen) + len(param.Declarators[0].Dims)
		}
		return n
	}
	return g.origin != nil && (f.origin == nil || rank(f.origin) > rank(g.origin))
}

// require checks the body of a function that is called, if that has waited for a call.
func (p *program) require(f *function, pos source.Pos) {
	if f.called = true; f.lazy && f.code != nil {
		p.instantiate(f.Name, pos, f.home, func() { p.defineFunction(f) })
	}
}
