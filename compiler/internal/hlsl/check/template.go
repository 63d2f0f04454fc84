package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file declares templates and makes their instances. An instance is the
// template's syntax, checked in a namespace where its parameters are declared as its arguments.

// The limits on runaway templates.
const (
	maxInstanceDepth = 256     // templates within templates
	maxInstances     = 1 << 14 // in all
	maxInstanceName  = 1 << 12
	declaratorWeight = 32  // against maxWeight, for what a template may declare again and again
	bindingWeight    = 256 // for each use of a template argument
)

type templates struct {
	instances    int
	hasOperators bool                        // some operator is overloaded
	passed       map[*types.Record]*template // those that are arguments, by the type that stands for them
	typeIDs      map[*types.Record]int
}

// A template makes structs, aliases, variables or functions.
type template struct {
	name      string
	params    []syntax.TemplateParam
	decl      *syntax.Decl
	home      *namespace
	instances map[string]*instance
	made      []*instance // in order

	owner    *lower.Record // of a method
	isStatic bool
	order    int // of its first declaration, as in syntax.Func

	token *types.Type // stands for it as an argument

	specializations []*template // of a struct or variable
	members         []*template // those of a struct that are defined outside it
}

type instance struct {
	args        []lower.Argument
	pos         source.Pos // of its first use
	named       *namedType
	variable    *sema.Symbol
	function    *overload // nil if the arguments do not suit the signature
	specialized bool      // in full
	primary     bool      // it comes from no specialization
}

func (t *template) declarator() *syntax.Declarator { return t.decl.Declarators[0] }

// declaredName returns the name of what t makes, which in a specialization has the pattern as its arguments.
func (t *template) declaredName() *syntax.Name {
	switch {
	case len(t.decl.Declarators) > 0:
		return t.declarator().Name
	case t.decl.Type != nil && t.decl.Type.Struct != nil && t.decl.Type.Struct.Name != nil:
		return t.decl.Type.Struct.Name
	}
	return &syntax.Name{}
}

// isInInstance reports whether the current namespace lies within an instance.
func (c *checker) isInInstance() bool { return c.fn == nil && c.namespace.key != c.namespace.prefix }

func (c *checker) declareTemplate(decl *syntax.Decl) {
	c.requireModern(decl.Pos, "templates")
	t := &template{params: decl.Params, decl: decl.Members[0], home: c.namespace}
	if slices.ContainsFunc(t.decl.Declarators, func(v *syntax.Declarator) bool { return v.Name == nil }) {
		c.Fatalf(t.decl.Pos, "a template declares one struct, function, variable or alias")
	}
	c.checkTemplateParameters(t)
	switch inner := t.decl; {
	case inner.Kind == syntax.Typedef:
		t.name = t.declarator().Name.Text
		c.declareType(t.name, t.declarator().Pos, namedType{template: t})
	case inner.Kind == syntax.Template:
		c.declareMemberOutside(t, inner.Members[0])
	case inner.Kind != syntax.Objects || len(inner.Declarators) > 1:
		c.Fatalf(inner.Pos, "a template declares one struct, function, variable or alias")
	case len(inner.Declarators) == 0 && inner.Type.Struct != nil && inner.Type.Struct.Name != nil:
		c.declareStructTemplate(t, inner.Type.Struct)
	case len(inner.Declarators) == 0:
		c.Fatalf(inner.Pos, "a template declares one struct, function, variable or alias")
	case ownerOf(t.declarator().Name) != nil && len(t.params) > 0:
		c.declareMemberOutside(t, inner)
	case t.declarator().Func == nil && (len(t.params) > 0 || t.declarator().Name.HasArgs):
		c.declareVariableTemplate(t)
	case len(t.params) == 0:
		c.specializeFunction(t)
	default:
		c.declareFunctionTemplate(t)
	}
}

// lookupTemplate returns the template of types or variables that a name stands for, or nil.
func (c *checker) lookupTemplate(name *syntax.Name) *template {
	if sym := c.lookup(&c.typeNames, name); sym != nil {
		return c.namedTypes[sym.Index].template
	}
	return nil
}

// templateNamed returns a template of "structs" or of "variables".
func (c *checker) templateNamed(name *syntax.Name, of string) *template {
	t := c.lookupTemplate(name)
	if t == nil || t.decl.Kind != syntax.Objects || t.isVariable() != (of == "variables") {
		c.bailIfLost(name)
		c.Fatalf(name.Pos, "'%s' is not a template of %s", name, of)
	}
	return t
}

func (c *checker) declareStructTemplate(t *template, s *syntax.Struct) {
	if t.name = s.Name.Text; ownerOf(s.Name) != nil && !s.Name.HasArgs {
		c.Fatalf(s.Pos, "defining a struct outside the template that holds it is not supported; define it inside")
	}
	if s.Name.HasArgs {
		if primary := c.templateNamed(s.Name, "structs"); s.HasBody {
			c.addSpecialization(primary, t)
		}
		return
	}
	earlier := c.declaredHere(t.name)
	switch {
	case earlier == nil || earlier.template == nil || earlier.template.decl.Kind != syntax.Objects || earlier.template.isVariable() ||
		s.HasBody && earlier.template.decl.Type.Struct.HasBody || len(earlier.template.params) != len(t.params):
		c.declareType(t.name, s.Pos, namedType{template: t})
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

// ownerOf returns the part of a member's name that has template arguments, or nil.
func ownerOf(name *syntax.Name) *syntax.Name {
	for name != nil {
		if name = name.Outer; name != nil && name.HasArgs {
			break
		}
	}
	return name
}

// declareMemberOutside takes the definition of a member of a struct template, for its instances past and to come.
func (c *checker) declareMemberOutside(member *template, decl *syntax.Decl) {
	if decl.Kind != syntax.Objects || len(decl.Declarators) != 1 || ownerOf(decl.Declarators[0].Name) == nil {
		c.Fatalf(decl.Pos, "expected a member of a struct template")
	}
	if decl != member.decl && decl.Declarators[0].Func == nil {
		c.Fatalf(decl.Pos, "only a method that is a template can be defined outside its struct")
	}
	t := c.templateNamed(ownerOf(decl.Declarators[0].Name), "structs")
	t.members = append(t.members, member)
	for _, in := range t.made {
		c.defineMemberOutside(t, member, in)
	}
}

func (c *checker) defineMemberOutside(t, member *template, in *instance) {
	decl := member.decl
	if decl.Kind == syntax.Template {
		decl = decl.Members[0]
	}
	v, ns := decl.Declarators[0], c.namesOf(c.RecordOf(in.named.Type))
	owner := ownerOf(v.Name)
	args := c.matchPattern(t, member, owner, in.args)
	if args == nil || in.primary != (member.specificity(owner.Args) == 0) {
		return
	}
	if owner != v.Name.Outer { // it belongs to a struct within the instance
		c.within(c.bind(member.home, member.params, args), func() { ns = c.ownerNamespace(v.Name) })
	}
	c.within(c.bind(ns, member.params, args), func() {
		if inner := member.decl; inner.Kind == syntax.Template {
			c.addFunctionTemplate(ns, &template{params: inner.Params, decl: decl, home: c.namespace})
		} else {
			c.defineMember(ns, c.typeOf(decl.Type), v, c.attributes(decl.Attributes))
		}
	})
}

// bind returns a namespace within outer where parameters stand for the arguments that there are so far.
func (c *checker) bind(outer *namespace, params []syntax.TemplateParam, args []lower.Argument) *namespace {
	c.searches++
	ns := lower.Keep(&c.namespaceSlab, namespace{outer: outer, key: "#" + strconv.Itoa(c.searches) + "::", prefix: outer.prefix})
	for i := range args {
		c.bindOne(ns, &params[i], &args[i])
	}
	return ns
}

func (c *checker) bindOne(ns *namespace, param *syntax.TemplateParam, arg *lower.Argument) {
	c.Weigh(param.Pos, bindingWeight)
	c.within(ns, func() {
		switch {
		case param.Name == "":
		case param.IsTemplate:
			c.declareType(param.Name, param.Pos, namedType{template: c.passed[arg.Type.Record]})
		case arg.Value == nil:
			c.declareType(param.Name, param.Pos, namedType{Declared: arg.Declared})
		default:
			v := c.B.Var(param.Pos, param.Name, arg.Value.Type, types.Qualifier{Storage: types.Const})
			v.Values = arg.Value.Values
			c.NoteFlavor(v, &lower.Declared{Flavor: lower.FlavorOf(arg.Value)})
			c.declareVar(param.Name, v)
		}
	})
}

// writtenArguments checks the arguments in a name's angle brackets, and leaves the others unknown.
func (c *checker) writtenArguments(t *template, name *syntax.Name) []lower.Argument {
	if len(name.Args) > len(t.params) {
		c.Fatalf(name.Pos, "'%s' takes at most %d template arguments, not %d", t.name, len(t.params), len(name.Args))
	}
	args := make([]lower.Argument, len(t.params))
	for i, e := range name.Args {
		args[i] = c.templateArgument(&t.params[i], e)
	}
	return args
}

func (c *checker) templateArgument(param *syntax.TemplateParam, e *syntax.Expr) lower.Argument {
	switch name := nameIn(e); {
	case param.IsTemplate && (name == nil || name.HasArgs || c.lookupTemplate(name) == nil):
		c.Fatalf(e.Pos, "this argument must be a template that the shader declares")
	case param.IsTemplate:
		return c.asArgument(c.lookupTemplate(name))
	case param.Type == nil:
		return lower.Argument{Declared: c.mention(c.writtenType(e))}
	}
	n := c.expr(e)
	if !n.IsConstant() || !n.Type.IsScalar() || n.Type.Kind.IsFloat() {
		c.Fatalf(e.Pos, "this template argument must be a constant integer or bool")
	}
	return lower.Argument{Value: n}
}

func (c *checker) asArgument(t *template) lower.Argument {
	if t.token == nil {
		t.token = c.AddRecord(t.name, t.decl.Pos).Plain
		lower.Put(&c.passed, t.token.Record, t)
	}
	return lower.Argument{Declared: lower.Declared{Type: t.token}}
}

// namedInstance returns the instance that a name with arguments stands for, and the namespace that binds them.
func (c *checker) namedInstance(t *template, name *syntax.Name) (*instance, *namespace) {
	if !name.HasArgs {
		c.Fatalf(name.Pos, "the template '%s' needs arguments in angle brackets", t.name)
	}
	args := c.writtenArguments(t, name)
	ns := c.completeArguments(t, args, name.Pos)
	in, _ := c.instanceOf(t, args, name.Pos)
	return in, ns
}

// completeArguments fills in the defaults, gives each value its parameter's type, and returns the namespace that binds them.
func (c *checker) completeArguments(t *template, args []lower.Argument, pos source.Pos) *namespace {
	ns := c.bind(t.home, nil, nil)
	c.within(ns, func() {
		for i := range args {
			param, arg := &t.params[i], &args[i]
			if !arg.IsKnown() && param.Default == nil {
				c.Fatalf(pos, "'%s' needs an argument for its template parameter '%s'", t.name, param.Name)
			} else if !arg.IsKnown() {
				*arg = c.templateArgument(param, param.Default)
			}
			if (param.Type == nil) != (arg.Value == nil) || arg.Value == nil && param.IsTemplate != (c.passed[arg.Type.Record] != nil) {
				c.Fatalf(pos, "the argument for the template parameter '%s' is of the wrong kind", param.Name)
			}
			if param.Type != nil {
				d := c.typeOf(param.Type)
				if !d.Type.IsScalar() || !d.Type.Kind.IsBasic() || d.Type.Kind.IsFloat() {
					c.Fatalf(param.Pos, "a template parameter is a type, an integer or a bool, not %s", lower.TypeName(d.Type))
				}
				arg.Value = lower.Flavored(c.B.Copy(c.B.ConvertKind(arg.Value, d.Type.Kind)), d.Flavor)
			}
			c.bindOne(ns, param, arg)
		}
	})
	return ns
}

func (c *checker) argumentName(arg *lower.Argument) string {
	switch {
	case arg.Value == nil && arg.Has(lower.ModConst):
		return "const " + c.Spelling(&arg.Declared)
	case arg.Value == nil:
		return c.Spelling(&arg.Declared)
	case arg.Value.Type.Kind == types.Bool:
		return strconv.FormatBool(arg.Value.Values[0].Bool())
	}
	return strconv.FormatInt(arg.Value.Values[0].Int(), 10)
}

// instanceName is also the name in the module, such as "Stack<int, 2>".
func (c *checker) instanceName(t *template, args []lower.Argument) string {
	names := make([]string, len(args))
	for i := range args {
		names[i] = c.argumentName(&args[i])
	}
	name := t.name + "<" + strings.Join(names, ", ") + ">"
	if len(name) > maxInstanceName {
		c.GiveUp(t.decl.Pos, "the arguments of '%s' keep growing: the limit is %d characters for the name of an instance", t.name, maxInstanceName)
	}
	return name
}

// keyOf tells apart the arguments that instanceName may spell alike.
func (c *checker) keyOf(args []lower.Argument) string {
	var key []byte
	for i := range args {
		arg := &args[i]
		if key = append(key, c.argumentName(arg)...); arg.Value == nil {
			r := arg.Type.Record
			if own := c.Records[r]; own != nil {
				r = own.Plain.Record
			}
			if r != nil && c.typeIDs[r] == 0 {
				lower.Put(&c.typeIDs, r, len(c.typeIDs)+1)
			}
			key = fmt.Appendf(key, "#%d.%d.%d", c.typeIDs[r], arg.Flavor, arg.Qual.Precision)
		}
		key = append(key, ',')
	}
	return string(key)
}

// instanceOf returns the instance for complete arguments, and whether it is new and so empty.
func (c *checker) instanceOf(t *template, args []lower.Argument, pos source.Pos) (*instance, bool) {
	key := c.keyOf(args)
	if in := t.instances[key]; in != nil {
		return in, false
	}
	if c.instances++; c.instances > maxInstances {
		c.GiveUp(pos, "the shader has too many instances of templates: the limit is %d", maxInstances)
	}
	in := &instance{args: args}
	lower.Put(&t.instances, key, in)
	return in, true
}

// instantiate runs check in the namespace of an instance. An error there is real, even during a trial.
func (c *checker) instantiate(name string, pos source.Pos, ns *namespace, check func()) {
	if len(c.UnderWay) == maxInstanceDepth {
		c.GiveUp(pos, "templates are nested too deeply: the limit is %d levels", maxInstanceDepth)
	}
	diags := c.Diags
	c.Diags, c.UnderWay = c.ReportTo, append(c.UnderWay, lower.Instantiation{Name: name, Pos: pos})
	c.within(ns, check)
	c.Diags, c.UnderWay = diags, c.UnderWay[:len(c.UnderWay)-1]
}

// trial reports whether check finds no error. It reports none, as substitution failure is not an error.
func (c *checker) trial(check func()) bool {
	outer, diags, depth := c.context, c.Diags, c.Depth
	own := source.NewDiagnostics(diags.Set)
	c.Diags = own
	completed := c.Try(check)
	if !c.isOnTrial() { // the error was a real one
		panic(lower.Bailout{})
	}
	c.enter(outer)
	c.Diags, c.Depth = diags, depth
	return completed && own.ErrorCount() == 0
}

// requireModern reports what came with HLSL 2021, under an older version.
func (c *checker) requireModern(pos source.Pos, what string) {
	if c.Rules.NoTemplates {
		c.Fatalf(pos, "%s need HLSL 2021; use -HV 2021", what)
	}
}

// isOnTrial reports whether a signature is being tried, so that an error only rules it out.
func (c *checker) isOnTrial() bool { return c.Diags != c.ReportTo }
