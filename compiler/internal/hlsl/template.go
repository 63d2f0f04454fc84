package hlsl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file declares templates and makes their instances. An instance is the
// template's syntax, checked in a namespace where its parameters are declared as its arguments.

type templates struct {
	underWay     []instantiation
	instances    int
	onTrial      bool // a signature is being tried, and an error only rules it out
	hasOperators bool // some operator is overloaded
	typeIDs      map[*types.Record]int
}

// An instantiation is an instance that is being checked, with the use that asked for it.
type instantiation struct {
	name string
	pos  source.Pos
}

// A template makes structs, aliases or functions.
type template struct {
	name      string
	params    []syntax.TemplateParam
	decl      *syntax.Decl
	home      *namespace
	instances map[string]*instance
	made      []*instance // in order

	owner    *record // of a method
	isStatic bool

	specializations []*template // of a struct
	members         []*template // those of a struct that are defined outside it
}

type instance struct {
	args     []argument
	named    *namedType
	function *function // nil if the arguments do not suit the signature
	primary  bool      // it comes from no specialization
}

// An argument is a type, or a constant. The zero value is one that is not yet known.
type argument struct {
	declared
	value *ast.Node
}

func (a *argument) isKnown() bool { return a.typ != nil || a.value != nil }

func (t *template) declarator() *syntax.Declarator { return t.decl.Declarators[0] }

// isInInstance reports whether the current namespace lies within an instance.
func (p *program) isInInstance() bool { return p.fn == nil && p.namespace.key != p.namespace.prefix }

func (p *program) declareTemplate(decl *syntax.Decl) {
	p.requireModern(decl.Pos, "templates")
	t := &template{params: decl.Params, decl: decl.Members[0], home: p.namespace}
	switch inner := t.decl; {
	case inner.Kind == syntax.Typedef:
		t.name = t.declarator().Name.Text
		p.declareType(t.name, t.declarator().Pos, namedType{template: t})
	case inner.Kind == syntax.Template:
		p.declareMemberOutside(t, inner.Members[0])
	case inner.Kind != syntax.Objects || len(inner.Declarators) > 1:
		p.fatalf(inner.Pos, "a template declares one struct, function or alias")
	case len(inner.Declarators) == 0 && inner.Type.Struct != nil && inner.Type.Struct.Name != nil:
		p.declareStructTemplate(t, inner.Type.Struct)
	case len(inner.Declarators) == 0:
		p.fatalf(inner.Pos, "a template declares one struct, function or alias")
	case t.declarator().Name.Outer != nil && t.declarator().Name.Outer.HasArgs && len(t.params) > 0:
		p.declareMemberOutside(t, inner)
	case t.declarator().Func == nil && len(t.params) > 0:
		p.fatalf(inner.Pos, "a template of a variable is not supported; use a static member of a struct template")
	case len(t.params) == 0:
		p.specializeFunction(t)
	default:
		p.declareFunctionTemplate(t)
	}
}

func (p *program) structTemplateOf(name *syntax.Name) *template {
	if sym := p.lookup(&p.typeNames, name); sym != nil {
		if t := p.namedTypes[sym.Index].template; t != nil && t.decl.Kind == syntax.Objects {
			return t
		}
	}
	p.fatalf(name.Pos, "'%s' is not a template of structs", name)
	return nil
}

func (p *program) declareStructTemplate(t *template, s *syntax.Struct) {
	t.name = s.Name.Text
	if s.Name.HasArgs {
		if primary := p.structTemplateOf(s.Name); s.HasBody {
			primary.specializations = append(primary.specializations, t)
			p.checkNotYetMade(primary, t)
		}
		return
	}
	earlier := p.declaredHere(t.name)
	switch {
	case earlier == nil || earlier.template == nil || earlier.template.decl.Kind != syntax.Objects ||
		s.HasBody && earlier.template.decl.Type.Struct.HasBody || len(earlier.template.params) != len(t.params):
		p.declareType(t.name, s.Pos, namedType{template: t})
	case s.HasBody:
		earlier.template.redefine(t)
	}
}

// redefine gives a template that was only declared its definition. The default arguments stay.
func (t *template) redefine(definition *template) {
	params := slices.Clone(definition.params)
	for i := range params {
		params[i].Default = cmp.Or(params[i].Default, t.params[i].Default)
	}
	t.params, t.decl = params, definition.decl
}

// checkNotYetMade reports a specialization that comes after a use that it would have changed.
func (p *program) checkNotYetMade(primary, specialization *template) {
	for _, in := range primary.made {
		if in.primary && p.matchSpecialization(primary, specialization, in.args) != nil {
			p.errorf(specialization.decl.Pos, "this specialization comes after a use of '%s'", p.instanceName(primary, in.args))
		}
	}
}

// declareMemberOutside takes the definition of a member of a struct template, for its instances past and to come.
func (p *program) declareMemberOutside(member *template, decl *syntax.Decl) {
	if decl.Kind != syntax.Objects || len(decl.Declarators) != 1 || decl.Declarators[0].Name.Outer == nil {
		p.fatalf(decl.Pos, "expected a member of a struct template")
	}
	t := p.structTemplateOf(decl.Declarators[0].Name.Outer)
	t.members = append(t.members, member)
	for _, in := range t.made {
		p.defineMemberOutside(t, member, in)
	}
}

func (p *program) defineMemberOutside(t, member *template, in *instance) {
	decl := member.decl
	if decl.Kind == syntax.Template {
		decl = decl.Members[0]
	}
	v, r := decl.Declarators[0], p.recordOf(in.named.typ)
	args := p.matchPattern(t, member, v.Name.Outer, in.args)
	if args == nil || in.primary != (p.specificity(member, v.Name.Outer.Args) == 0) {
		return
	}
	p.within(p.bind(r.space, member.params, args), func() {
		if inner := member.decl; inner.Kind == syntax.Template {
			p.addFunctionTemplate(r.space, &template{params: inner.Params, decl: decl, home: p.namespace})
		} else {
			p.defineMember(r.space, p.typeOf(decl.Type), v, p.attributes(decl.Attributes))
		}
	})
}

// bind returns a namespace within outer where parameters stand for the arguments that there are so far.
func (p *program) bind(outer *namespace, params []syntax.TemplateParam, args []argument) *namespace {
	p.searches++
	ns := keep(&p.namespaceSlab, namespace{outer: outer, key: "#" + strconv.Itoa(p.searches) + "::", prefix: outer.prefix})
	for i := range args {
		p.bindOne(ns, &params[i], &args[i])
	}
	return ns
}

func (p *program) bindOne(ns *namespace, param *syntax.TemplateParam, arg *argument) {
	p.weigh(param.Pos, bindingWeight)
	p.within(ns, func() {
		switch {
		case param.Name == "":
		case arg.value == nil:
			p.declareType(param.Name, param.Pos, namedType{declared: arg.declared})
		default:
			v := p.b.Var(param.Pos, param.Name, arg.value.Type, types.Qualifier{Storage: types.Const})
			v.Values = arg.value.Values
			p.noteFlavor(v, &declared{flavor: flavorOf(arg.value)})
			p.declareVar(param.Name, v)
		}
	})
}

// writtenArguments checks the arguments in a name's angle brackets, and leaves the others unknown.
func (p *program) writtenArguments(t *template, name *syntax.Name) []argument {
	if len(name.Args) > len(t.params) {
		p.fatalf(name.Pos, "'%s' takes at most %d template arguments, not %d", t.name, len(t.params), len(name.Args))
	}
	args := make([]argument, len(t.params))
	for i, e := range name.Args {
		args[i] = p.templateArgument(&t.params[i], e)
	}
	return args
}

func (p *program) templateArgument(param *syntax.TemplateParam, e *syntax.Expr) argument {
	if param.Type == nil {
		return argument{declared: p.typeArgument(e)}
	}
	n := p.expr(e)
	if !n.IsConstant() || !n.Type.IsScalar() || n.Type.Kind.IsFloat() {
		p.fatalf(e.Pos, "this template argument must be a constant integer or bool")
	}
	return argument{value: n}
}

// completeArguments fills in the defaults, gives each value its parameter's type, and returns the namespace that binds them.
func (p *program) completeArguments(t *template, args []argument, pos source.Pos) *namespace {
	ns := p.bind(t.home, nil, nil)
	p.within(ns, func() {
		for i := range args {
			param, arg := &t.params[i], &args[i]
			if !arg.isKnown() && param.Default == nil {
				p.fatalf(pos, "'%s' needs an argument for its template parameter '%s'", t.name, param.Name)
			} else if !arg.isKnown() {
				*arg = p.templateArgument(param, param.Default)
			}
			if (param.Type == nil) != (arg.value == nil) {
				p.fatalf(pos, "the argument for the template parameter '%s' is of the wrong kind", param.Name)
			}
			if param.Type != nil {
				d := p.typeOf(param.Type)
				if !d.typ.IsScalar() || !d.typ.Kind.IsBasic() || d.typ.Kind.IsFloat() {
					p.fatalf(param.Pos, "a template parameter is a type, an integer or a bool, not %s", TypeName(d.typ))
				}
				arg.value = flavored(p.b.Copy(p.b.ConvertKind(arg.value, d.typ.Kind)), d.flavor)
			}
			p.bindOne(ns, param, arg)
		}
	})
	return ns
}

func (p *program) argumentName(arg *argument) string {
	switch {
	case arg.value == nil:
		return p.spelling(&arg.declared)
	case arg.value.Type.Kind == types.Bool:
		return strconv.FormatBool(arg.value.Values[0].Bool())
	}
	return strconv.FormatInt(arg.value.Values[0].Int(), 10)
}

// instanceName is also the name in the module, such as "Stack<int, 2>".
func (p *program) instanceName(t *template, args []argument) string {
	names := make([]string, len(args))
	for i := range args {
		names[i] = p.argumentName(&args[i])
	}
	name := t.name + "<" + strings.Join(names, ", ") + ">"
	if len(name) > maxInstanceName {
		p.giveUp(t.decl.Pos, "the arguments of '%s' keep growing: the limit is %d characters for the name of an instance", t.name, maxInstanceName)
	}
	return name
}

// keyOf tells apart the arguments that instanceName may spell alike.
func (p *program) keyOf(args []argument) string {
	var key []byte
	for i := range args {
		arg := &args[i]
		if key = append(key, p.argumentName(arg)...); arg.value == nil {
			r := arg.typ.Record
			if own := p.records[r]; own != nil {
				r = own.plain.Record
			}
			if r != nil && p.typeIDs[r] == 0 {
				put(&p.typeIDs, r, len(p.typeIDs)+1)
			}
			key = fmt.Appendf(key, "#%d.%d.%d", p.typeIDs[r], arg.flavor, arg.qual.Precision)
		}
		key = append(key, ',')
	}
	return string(key)
}

// instanceOf returns the instance for complete arguments, and whether it is new and so empty.
func (p *program) instanceOf(t *template, args []argument, pos source.Pos) (*instance, bool) {
	key := p.keyOf(args)
	if in := t.instances[key]; in != nil {
		return in, false
	}
	if p.instances++; p.instances > maxInstances {
		p.giveUp(pos, "the shader has too many instances of templates: the limit is %d", maxInstances)
	}
	in := &instance{args: args}
	put(&t.instances, key, in)
	return in, true
}

// instantiate runs check in the namespace of an instance. An error there is real, even during a trial.
func (p *program) instantiate(name string, pos source.Pos, ns *namespace, check func()) {
	if len(p.underWay) == maxInstanceDepth {
		p.giveUp(pos, "templates are nested too deeply: the limit is %d levels", maxInstanceDepth)
	}
	diags, onTrial := p.diags, p.onTrial
	p.diags, p.onTrial, p.underWay = p.directives.diags, false, append(p.underWay, instantiation{name, pos})
	p.within(ns, check)
	p.diags, p.onTrial, p.underWay = diags, onTrial, p.underWay[:len(p.underWay)-1]
}

// trial reports whether check finds no error. It reports none, as substitution failure is not an error.
func (p *program) trial(check func()) bool {
	outer, diags, onTrial, depth := p.context, p.diags, p.onTrial, p.depth
	own := source.NewDiagnostics(diags.Set)
	p.diags, p.onTrial = own, true
	completed := p.try(check)
	if !p.onTrial { // the error was a real one
		panic(bailout{})
	}
	p.context, p.diags, p.onTrial, p.depth = outer, diags, onTrial, depth
	return completed && own.ErrorCount() == 0
}

func (p *program) instantiateType(t *template, name *syntax.Name) *namedType {
	if !name.HasArgs {
		p.fatalf(name.Pos, "the template '%s' needs arguments in angle brackets", t.name)
	}
	args := p.writtenArguments(t, name)
	ns := p.completeArguments(t, args, name.Pos)
	in, isNew := p.instanceOf(t, args, name.Pos)
	switch {
	case t.decl.Kind == syntax.Typedef && in.named == nil: // also if an earlier trial has failed here
		p.within(ns, func() { in.named = &namedType{declared: p.typeOf(t.decl.Type)} })
	case isNew:
		p.makeStruct(t, in, ns, name.Pos)
	case in.named == nil:
		p.fatalf(name.Pos, "which specialization of '%s' this is depends on itself", t.name)
	}
	return in.named
}

func (p *program) makeStruct(t *template, in *instance, ns *namespace, pos source.Pos) {
	name, s := p.instanceName(t, in.args), t.decl.Type.Struct
	p.instantiate(name, pos, ns, func() {
		chosen, args := p.chooseSpecialization(t, in.args, pos)
		if in.primary = chosen == nil; chosen != nil {
			p.namespace, s = p.bind(chosen.home, chosen.params, args), chosen.decl.Type.Struct
		}
		r := p.newRecord(name, s.Pos)
		r.origin, r.args = t, in.args
		in.named = &namedType{declared: declared{typ: r.plain}, template: t}
		p.declareType(t.name, s.Pos, *in.named) // within itself, its name needs no arguments
		if !s.HasBody {
			return
		}
		p.defineStruct(r, s)
		t.made = append(t.made, in)
		for _, member := range t.members {
			p.defineMemberOutside(t, member, in)
		}
	})
}

// chooseSpecialization returns the most specific one that matches, if any does, with its own arguments.
func (p *program) chooseSpecialization(t *template, args []argument, pos source.Pos) (best *template, own []argument) {
	highest, tied := -1, false
	for _, s := range t.specializations {
		deduced := p.matchSpecialization(t, s, args)
		switch rank := p.specificity(s, s.decl.Type.Struct.Name.Args); {
		case deduced == nil:
		case rank > highest:
			best, own, highest, tied = s, deduced, rank, false
		case rank == highest:
			tied = true
		}
	}
	if tied {
		p.fatalf(pos, "more than one specialization of '%s' suits these arguments", t.name)
	}
	return best, own
}

func (p *program) matchSpecialization(t, s *template, args []argument) []argument {
	return p.matchPattern(t, s, s.decl.Type.Struct.Name, args)
}

// matchPattern returns the arguments of s with which its pattern names the instance of t for args, or nil.
func (p *program) matchPattern(t, s *template, pattern *syntax.Name, args []argument) []argument {
	d := deduction{program: p, template: s, args: make([]argument, len(s.params))}
	for i, e := range pattern.Args[:min(len(pattern.Args), len(args))] {
		d.argument(e, &args[i])
	}
	same := false
	if d.conflict || slices.ContainsFunc(d.args, func(arg argument) bool { return !arg.isKnown() }) || !p.trial(func() {
		var named []argument
		p.within(p.completeArguments(s, d.args, pattern.Pos), func() { named = p.writtenArguments(t, pattern) })
		p.completeArguments(t, named, pattern.Pos)
		same = p.keyOf(named) == p.keyOf(args)
	}) || !same {
		return nil
	}
	return d.args
}
