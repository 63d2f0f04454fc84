package check

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
)

// This file chooses among the specializations of a template, and among templates of functions.

func (c *checker) addSpecialization(primary, s *template) {
	pattern := s.declaredName()
	if len(s.params) == 0 {
		in, _ := c.namedInstance(primary, pattern)
		if in.specialized {
			c.Fatalf(pattern.Pos, "'%s' is already specialized", c.instanceName(primary, in.args))
		}
		in.specialized = true
	}
	primary.specializations = append(primary.specializations, s)
	for _, in := range primary.made {
		if in.primary && c.matchPattern(primary, s, pattern, in.args) != nil {
			c.Errorf(s.decl.Pos, "this specialization comes after a use of '%s'", c.instanceName(primary, in.args))
		}
	}
}

// enterSpecialization returns the most specific one that matches an instance, or else t. Its parameters are then in scope.
func (c *checker) enterSpecialization(t *template, in *instance) *template {
	best, args, highest, tied := t, in.args, -1.0, false
	for _, s := range t.specializations {
		deduced := c.matchPattern(t, s, s.declaredName(), in.args)
		switch rank := s.specificity(s.declaredName().Args); {
		case deduced == nil:
		case rank > highest:
			best, args, highest, tied = s, deduced, rank, false
		case rank == highest:
			tied = true
		}
	}
	if tied {
		c.Fatalf(in.pos, "more than one specialization of '%s' suits these arguments", t.name)
	}
	in.primary, c.namespace = best == t, c.bind(best.home, best.params, args)
	return best
}

// A ranking says how specific a pattern is. Replacing a parameter of its template with anything else raises it.
type ranking struct {
	template *template
	seen     []bool
}

// The ranks of the parts of a pattern. A parameter's first use has 0.
const repeated, fixed = 1.0 / 64, 1.0

// wrapped returns the rank of a type that is made of something of the given rank.
func wrapped(rank float64) float64 { return (fixed + rank) / 2 }

func (t *template) specificity(pattern []*syntax.Expr) float64 {
	return ranking{t, make([]bool, len(t.params))}.arguments(pattern)
}

func (t *template) specificityOfParameters() (sum float64) {
	r := ranking{t, make([]bool, len(t.params))}
	for _, param := range t.declarator().Func.Params {
		sum += r.array(r.name(param.Type.Name), param.Declarators[0].Dims)
	}
	return sum
}

func (r ranking) arguments(args []*syntax.Expr) (sum float64) {
	for _, e := range args {
		rank := r.name(nameIn(e))
		if e.Kind == syntax.TypeArg {
			if rank = r.array(rank, e.Type.Dims); e.Type.Keywords.Has(syntax.Const) {
				rank = wrapped(rank)
			}
		}
		sum += rank
	}
	return sum
}

func (r ranking) array(rank float64, dims []syntax.Dimension) float64 {
	for _, dim := range dims {
		length := fixed
		if dim.Length != nil {
			length = r.name(nameIn(dim.Length))
		}
		rank = wrapped((rank + length) / 2)
	}
	return rank
}

func (r ranking) name(name *syntax.Name) float64 {
	switch i := r.template.indexOf(name); {
	case i >= 0 && !r.seen[i]:
		r.seen[i] = true
		return 0
	case i >= 0:
		return repeated
	case name == nil || len(name.Args) == 0:
		return fixed
	}
	rank := wrapped(r.arguments(name.Args) / float64(len(name.Args)))
	if r.template.indexOf(&syntax.Name{Text: name.Text, Outer: name.Outer}) >= 0 {
		rank -= repeated
	}
	return rank
}

// matchPattern returns the arguments of s with which its pattern names the instance of t for args, or nil.
func (c *checker) matchPattern(t, s *template, pattern *syntax.Name, args []lower.Argument) []lower.Argument {
	d := deduction{checker: c, template: s, args: make([]lower.Argument, len(s.params))}
	for i, e := range pattern.Args[:min(len(pattern.Args), len(args))] {
		d.argument(e, &args[i])
	}
	same := false
	if d.conflict || slices.ContainsFunc(d.args, func(arg lower.Argument) bool { return !arg.IsKnown() }) || !c.trial(func() {
		var named []lower.Argument
		c.within(c.completeArguments(s, d.args, pattern.Pos), func() { named = c.writtenArguments(t, pattern) })
		c.completeArguments(t, named, pattern.Pos)
		same = c.keyOf(named) == c.keyOf(args)
	}) || !same {
		return nil
	}
	return d.args
}
