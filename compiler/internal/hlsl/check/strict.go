package check

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file holds what only DXC's dialect refuses in declarations. Each rule names its source: a section of the
// specification, one of its proposals, Microsoft's reference, or C++98, which is the base of HLSL (proposal 23).

// A place is where a declaration stands.
type place uint8

const (
	asVariable place = iota
	asLocal
	asMember
	asParameter
	asTypedef
)

var misplacedKeywords = [...]struct {
	keywords syntax.Keywords // all of them
	places   []place
	problem  string
}{
	{syntax.Extern | syntax.Static, []place{asVariable}, "a variable cannot be both 'extern' and 'static'"},            // "Variable Syntax"
	{syntax.Extern, []place{asLocal, asMember, asParameter, asTypedef}, "only a global variable can be 'extern'"},      // likewise
	{syntax.GroupShared, []place{asMember}, "a member of a struct cannot be 'groupshared'"},                            // [Basic.Storage]
	{syntax.Static, []place{asParameter, asTypedef}, "a parameter or a typedef cannot be 'static'"},                    // C++
	{syntax.Export, []place{asVariable, asLocal, asMember, asParameter, asTypedef}, "only a function can be exported"}, // [Decl.Spec.Fct]
}

func (c *checker) checkKeywords(t *syntax.Type, where place) {
	const checked = syntax.Extern | syntax.Static | syntax.GroupShared | syntax.Export
	if !t.Keywords.Has(checked) || !c.Rules.Strict {
		return
	}
	for _, m := range misplacedKeywords {
		if t.Keywords&m.keywords == m.keywords && slices.Contains(m.places, where) {
			c.Errorf(t.Pos, "%s", m.problem)
			return
		}
	}
}

func (c *checker) checkVariable(d *lower.Declared, hasValue bool) {
	if !c.Rules.Strict || d.Type.IsInvalid() {
		return
	}
	c.checkNotInterface(d)
	switch {
	case d.Has(lower.ModConst) && !d.Has(lower.ModStatic) && !hasValue && !c.atGlobal() && d.Type.Components() > 0: // "Variable Syntax"
		c.Errorf(d.Pos, "the constant '%s' needs an initializer", d.Name)
		d.Type = types.InvalidType
	case d.Has(lower.ModGroupShared) && lower.HoldsResource(d.Type): // [Basic.types.intangible]
		c.Errorf(d.Pos, "a groupshared variable cannot be or contain a resource")
	}
	c.checkOneMeaning(d.Name, d.Pos, variableName)
}

// A nameKind is what a name is declared as.
type nameKind uint8

const (
	variableName nameKind = iota
	memberName
	functionName
	aliasName // of a type, or a namespace
)

// checkOneMeaning reports a name that the current namespace has for something of another kind ([Overload]).
// As in C++, a variable or function may have the name of a struct or an enum.
func (c *checker) checkOneMeaning(name string, pos source.Pos, own nameKind) {
	if !c.Rules.Strict || !c.atGlobal() {
		return
	}
	earlier, found := source.NoPos, false
	if sym := c.symbolHere(&c.variables, name); sym != nil && own != variableName && !sym.Var.Type.IsInvalid() {
		earlier, found = sym.Pos, true
	}
	if sym := c.symbolHere(&c.typeNames, name); sym != nil && own != aliasName {
		if named := c.namedTypes[sym.Index]; named.space != nil || named.Name != "" && named.Type.Record == nil && named.Flavor < lower.FirstEnum {
			earlier, found = sym.Pos, true
		}
	}
	if own != functionName {
		if set := c.functions[c.namespace.key+name]; set.functions != nil {
			earlier, found = set.functions[0].Pos, true
		}
	}
	if found {
		c.Report(pos, "'%s' is already declared in this scope, as another kind of thing", name).Notef(earlier, "declared here")
	}
}

func (c *checker) checkFunction(f *overload, t *syntax.Type) {
	if !c.Rules.Strict {
		return
	}
	c.checkOneMeaning(f.Returns.Name, f.Returns.Pos, functionName)
	switch {
	case f.IsConst && (f.Owner == nil || f.Returns.Has(lower.ModStatic)): // proposal 7
		c.Errorf(f.Returns.Pos, "only a method that is not static can be const")
	case t.Keywords.Has(syntax.Export) && c.unnamedNamespaces > 0: // [Decl.Spec.Fct]
		c.Errorf(t.Pos, "a function in a namespace without a name cannot be exported")
	}
}

// checkDefinition comes before the body of a function, which needs complete types ([Expr.Post.Call]).
func (c *checker) checkDefinition(f *overload) {
	for i := 0; c.Rules.Strict && i < len(f.Parameters); i++ {
		d := &f.Parameters[i].Declared
		if r := c.Records[d.Type.Record]; r != nil && !r.Defined {
			c.RequireComplete(d)
		}
		c.checkNotInterface(d)
	}
}

// checkNotInterface reports an object of an interface (proposal 36).
func (c *checker) checkNotInterface(d *lower.Declared) {
	if d.Type.Record == nil {
		return
	}
	if ns := c.spaces[c.Records[d.Type.Record]]; ns != nil && ns.isInterface {
		c.Errorf(d.Pos, "an interface has no objects; use a template")
	}
}

// checkMembers comes at the end of a struct's members.
func (c *checker) checkMembers(r *lower.Record, s *syntax.Struct) {
	if !c.Rules.Strict {
		return
	}
	if s.IsInterface && c.Rules.NoLegacy { // proposal 36
		c.Errorf(s.Pos, "HLSL 202x has no interfaces; use a template")
	}
	for i := range r.Members {
		switch m := &r.Members[i]; {
		case i == 0 && r.Base != nil:
		case s.IsInterface:
			c.Errorf(m.Pos, "an interface has only methods")
		case m.Type.IsUnsized() && (c.Rules.NoLegacy || i < len(r.Members)-1 && !lower.HoldsResource(m.Type)): // proposal 42, [Basic.types]
			c.Errorf(m.Pos, "the array '%s' needs a length", m.Name)
		default:
			c.checkOneMeaning(m.Name, m.Pos, memberName)
		}
	}
}

// checkPackOffset applies the rules of the specification's section on constant buffers.
func (c *checker) checkPackOffset(d *lower.Declared, v *syntax.Declarator, inBlock bool) {
	i := slices.IndexFunc(v.Trailers, isPackOffset)
	if i < 0 || !c.Rules.Strict {
		return
	}
	pos, within := v.Trailers[i].Items[0].Pos, d.Qual.Layout().Offset.Int()%lower.RegisterSize
	switch t := d.Type; {
	case !inBlock:
		c.Errorf(pos, "only a member of a cbuffer can have a packoffset")
	case within <= 0 || t.IsInvalid():
	case !t.IsBasic() || t.IsMatrix() && min(t.Rows, t.Cols) > 1:
		c.Errorf(pos, "a struct, an array or a matrix must start at the component x of a register")
	case t.IsVector() && within+t.Components()*t.Kind.Bits()/8 > lower.RegisterSize:
		c.Errorf(pos, "a %s that starts here does not fit in its register", lower.TypeName(t))
	}
}

func isPackOffset(t syntax.Trailer) bool { return t.Kind == syntax.PackOffset }

// checkAllPlaced warns of a cbuffer in which only some members have an offset. The specification wants all or none.
func (c *checker) checkAllPlaced(block *types.Record, decl *syntax.Decl) {
	hasPackOffset := func(member *syntax.Decl) bool {
		return slices.ContainsFunc(member.Declarators, func(v *syntax.Declarator) bool { return slices.ContainsFunc(v.Trailers, isPackOffset) })
	}
	if !c.Rules.Strict || !slices.ContainsFunc(decl.Members, hasPackOffset) {
		return
	}
	if i := slices.IndexFunc(block.Fields, func(f types.Field) bool { return !f.Qual.Layout().Has(types.ExplicitOffset) }); i >= 0 {
		c.Diags.Warnf(block.Fields[i].Pos, "'%s' should have a packoffset, since another member of its cbuffer has one", block.Fields[i].Name)
	}
}

func (c *checker) checkTemplateParameters(t *template) {
	isFunction := len(t.decl.Declarators) > 0 && t.declarator().Func != nil
	for i, param := range t.params { // C++
		c.Weigh(param.Pos, i)
		switch {
		case param.Name != "" && slices.ContainsFunc(t.params[:i], func(other syntax.TemplateParam) bool { return other.Name == param.Name }):
			c.Fatalf(param.Pos, "the template already has a parameter '%s'", param.Name)
		case i > 0 && t.params[i-1].Default != nil && param.Default == nil && !isFunction && c.declaredHere(t.declaredName().Text) == nil:
			c.Errorf(param.Pos, "this parameter needs a default, since the one before it has one")
		case param.Type != nil && param.Type.Name != nil && param.Type.Name.IsPlain() && lookupNumber(param.Type.Name.Text).kind.IsFloat():
			c.Fatalf(param.Pos, "a template parameter is a type, an integer or a bool, not %s", param.Type.Name)
		}
	}
}
