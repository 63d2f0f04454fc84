package check

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file walks the declarations of the syntax tree.

// declaration checks any declaration, and returns the code that initializes its variables.
func (c *checker) declaration(decl *syntax.Decl) []*ast.Node {
	switch decl.Kind {
	case syntax.Objects:
		return c.objects(decl)
	case syntax.Typedef:
		c.typedef(decl)
	case syntax.CBuffer, syntax.TBuffer:
		c.block(decl)
	case syntax.Namespace:
		c.namespaceDecl(decl, c.globalDeclaration)
	case syntax.NamespaceAlias:
		c.namespaceAlias(decl)
	case syntax.ExportGroup:
		c.declarations(decl.Members, c.globalDeclaration)
	case syntax.Instantiation:
		c.explicitInstance(decl.Members[0])
	case syntax.UsingNamespace:
		c.usingNamespace(decl.Name)
	case syntax.Using:
		c.using(decl.Name)
	case syntax.Template:
		c.declareTemplate(decl)
	case syntax.StaticAssert:
		c.staticAssert(decl)
	}
	return nil
}

func (c *checker) staticAssert(decl *syntax.Decl) {
	args := c.exprs(decl.Args)
	switch {
	case len(args) == 0 || len(args) > 2 || len(args) == 2 && args[1].Op != ast.OpString:
		c.Errorf(decl.Pos, "static_assert takes a condition and a message")
	case !args[0].IsConstant():
		c.RequireInt(args[0], "the condition of static_assert")
	case args[0].Values[0].Bool():
	case len(args) == 2:
		c.Errorf(decl.Pos, "static_assert failed: %s", args[1].Detail.Text)
	default:
		c.Errorf(decl.Pos, "static_assert failed")
	}
}

func (c *checker) typedef(decl *syntax.Decl) {
	c.RequireOfSpirv(c.attributes(decl.Attributes))
	c.checkKeywords(decl.Type, asTypedef)
	base := c.mention(decl.Type)
	for _, v := range decl.Declarators {
		c.checkOneMeaning(v.Name.Text, v.Pos, aliasName)
		d := base
		d.Name, d.Pos, d.Type = v.Name.Text, v.Pos, c.arrayOf(d.Type, v.Dims)
		if earlier := c.declaredHere(d.Name); earlier == nil || earlier.Type == nil || !types.Identical(earlier.Type, d.Type) {
			c.declareType(d.Name, d.Pos, namedType{Declared: d})
		}
	}
}

func (c *checker) objects(decl *syntax.Decl) (steps []*ast.Node) {
	attributes := c.attributes(decl.Attributes)
	if c.isAuto(decl.Type) {
		return c.autoVariables(decl, attributes)
	}
	base := c.typeOf(decl.Type)
	for _, v := range decl.Declarators {
		switch {
		case v.Func != nil && v.Name.Outer == nil && c.declareForAnyLength(decl, v):
		case v.Name.Outer != nil:
			c.qualifiedDefinition(base, v, attributes)
		case v.Func != nil:
			f := c.functionHeader(base, v, attributes, nil)
			c.checkFunction(f, decl.Type)
			c.defineFunction(c.declareFunction(f))
		default:
			d, where := c.declarator(base, v, attributes), asVariable
			if c.fn != nil {
				where = asLocal
			}
			c.checkKeywords(decl.Type, where)
			c.checkPackOffset(&d, v, false)
			if step := c.declareVariable(&d, c.initializer(v.Init)); step != nil {
				steps = lower.Extend(&c.NodeSlab, steps, step)
			}
		}
	}
	if base.Has(lower.ModStatic) && c.fn != nil {
		return c.InitializeStatics(steps)
	}
	return steps
}

func (c *checker) isAuto(t *syntax.Type) bool {
	return t.Name != nil && t.Name.Text == "auto" && c.lookupType(t.Name) == nil
}

// autoVariables declares variables that have the types of their initializers.
func (c *checker) autoVariables(decl *syntax.Decl, attributes []lower.Attribute) (steps []*ast.Node) {
	for _, v := range decl.Declarators {
		if v.Init == nil || v.Init.Kind == syntax.Braces || v.Dims != nil {
			c.Fatalf(v.Pos, "'auto' needs a variable with a value to take its type from")
		}
		init, base := c.initializer(v.Init), c.keywordsOf(decl.Type)
		own := c.DeclaredAs(init.Value)
		c.Adopt(&base, &own)
		d := c.declarator(base, v, attributes)
		if step := c.declareVariable(&d, init); step != nil {
			steps = append(steps, step)
		}
	}
	if decl.Type.Keywords.Has(syntax.Static) && c.fn != nil {
		return c.InitializeStatics(steps)
	}
	return steps
}

// declarator returns what is declared of one variable, member or parameter.
func (c *checker) declarator(d lower.Declared, v *syntax.Declarator, attributes []lower.Attribute) lower.Declared {
	c.Weigh(v.Pos, declaratorWeight)
	if d.Pos = v.Pos; v.Name != nil {
		d.Name = v.Name.Text
	}
	d.Type = c.arrayOf(d.Type, v.Dims)
	c.ApplyAttributes(&d, attributes)
	c.applyTrailers(&d, v)
	if d.Flavor >= lower.FirstEnum {
		e := c.enums[d.Flavor-lower.FirstEnum]
		e.Uses = append(e.Uses, d.Pos)
	}
	if d.Type.Kind == types.Void {
		c.Errorf(d.Pos, "'%s' cannot be void", d.Name)
		d.Type = types.InvalidType
	}
	switch {
	case v.Effect != source.NoPos && c.Rules.NoLegacy:
		c.Errorf(v.Effect, "HLSL 202x has no annotations or state blocks")
	case v.HasState && d.Role != lower.SamplerState:
		c.Errorf(v.Effect, "expected '=' before this list")
	case v.HasState:
		c.Diags.Warnf(v.Effect, "sampler state in a shader is ignored; set it in the application")
	}
	return d
}

// qualifiedDefinition checks a function or a static member that is defined outside its struct or namespace.
func (c *checker) qualifiedDefinition(base lower.Declared, v *syntax.Declarator, attributes []lower.Attribute) {
	ns := c.ownerNamespace(v.Name)
	c.within(ns, func() { c.defineMember(ns, base, v, attributes) })
}

// ownerNamespace returns the namespace of a qualified name that is being defined.
func (c *checker) ownerNamespace(name *syntax.Name) *namespace {
	ns := c.qualifier(name)
	if ns == nil {
		c.bailIfLost(name.Outer)
		c.Fatalf(name.Pos, "'%s' is not a struct or a namespace", name.Outer)
	}
	return ns
}

// defineMember defines what ns has declared. The current namespace is ns, or one of template parameters within it.
func (c *checker) defineMember(ns *namespace, base lower.Declared, v *syntax.Declarator, attributes []lower.Attribute) {
	if v.Func == nil {
		c.defineStaticMember(ns, c.declarator(base, v, attributes), c.initializer(v.Init))
		return
	}
	f := c.functionHeader(base, v, attributes, ns.record)
	for _, earlier := range c.functions[ns.key+v.Name.Text].functions {
		if c.takesSame(earlier, f) && (earlier.IsConst == f.IsConst || !c.Rules.OwnTypes) {
			f.Returns.Modifiers |= earlier.Returns.Modifiers & lower.ModStatic
			c.makeFunction(f)
			c.redeclare(earlier, f)
			if !earlier.lazy || earlier.called {
				c.defineFunction(earlier)
			}
			return
		}
	}
	c.Fatalf(v.Pos, "'%s' declares no function '%s'", v.Name.Outer, c.signature(f))
}

func (c *checker) defineStaticMember(ns *namespace, d lower.Declared, init *lower.Initializer) {
	sym := c.lookupIn(&c.variables, ns, d.Name)
	if sym == nil || sym.Kind != sema.Variable || !types.Identical(sym.Var.Type, d.Type) {
		c.Fatalf(d.Pos, "'%s' has no static member '%s' of type %s", strings.TrimSuffix(ns.prefix, "::"), d.Name, lower.TypeName(d.Type))
	}
	switch v := sym.Var; {
	case init == nil:
	case v.Qual.IsConstant() || c.Rules.Strict && c.defined[v]:
		c.Errorf(init.Pos, "'%s' already has a value", v.Name)
	default:
		lower.Put(&c.defined, v, true)
		value := c.InitialValue(v.Type, v.Qual, init)
		if !v.Used && c.Constants[v] && c.makeConstant(v, value) {
			v.Qual.Flags &^= types.NullInit
			return
		}
		c.AddGlobalCode(c.Store(d.Pos, ast.OpAssign, c.B.Symbol(d.Pos, v), value))
	}
}

// block checks a cbuffer or tbuffer.
func (c *checker) block(decl *syntax.Decl) {
	own := decl.Declarators[0]
	d := c.keywordsOf(decl.Type)
	if d.Role, d.Pos = lower.ConstantBuffer, own.Pos; decl.Kind == syntax.TBuffer {
		d.Role = lower.TextureBuffer
	}
	if own.Name != nil {
		d.Name = own.Name.Text
	}
	if c.Rules.Strict && (own.Name == nil || len(decl.Declarators) > 1) { // [Decl.cbuffer]
		c.Errorf(decl.Declarators[len(decl.Declarators)-1].Pos, "a cbuffer has a name before its members, and none after them; for a variable, use ConstantBuffer<T>")
	}
	c.ApplyAttributes(&d, c.attributes(decl.Attributes))
	c.applyTrailers(&d, own)
	instance, t := "", types.BlockOf(&types.Record{Name: d.Name, Pos: d.Pos})
	if len(decl.Declarators) > 1 {
		instance, t = decl.Declarators[1].Name.Text, c.arrayOf(t, decl.Declarators[1].Dims)
	}
	b := c.OpenBlock(&d, t, instance)
	if instance != "" {
		c.declareVar(instance, b.Var)
	}
	c.declarations(decl.Members, func(member *syntax.Decl) { c.blockMembers(b, member) })
	c.checkAllPlaced(b.Var.Type.Record, decl)
	c.CloseBlock(b)
}

func (c *checker) blockMembers(b *lower.PendingBlock, decl *syntax.Decl) {
	if c.Rules.NoLegacy && (decl.Kind == syntax.Namespace || decl.Kind == syntax.CBuffer || decl.Kind == syntax.TBuffer) { // [Decl.cbuffer]
		c.Errorf(decl.Pos, "in HLSL 202x a cbuffer cannot hold a namespace or another cbuffer")
	}
	if decl.Kind == syntax.Namespace && c.Rules.DXCInterface {
		c.namespaceDecl(decl, func(member *syntax.Decl) { c.blockMembers(b, member) })
		return
	}
	if decl.Kind != syntax.Objects || slices.ContainsFunc(decl.Declarators, func(v *syntax.Declarator) bool { return v.Func != nil }) {
		c.AddGlobalCode(c.declaration(decl)...)
		return
	}
	attributes, base := c.attributes(decl.Attributes), c.typeOf(decl.Type)
	for _, v := range decl.Declarators {
		d := c.declarator(base, v, attributes)
		if d.Has(lower.ModStatic|lower.ModGroupShared) || lower.HoldsResource(d.Type) { // these take no room in the block
			c.AddGlobalCode(c.declareVariable(&d, c.initializer(v.Init)))
			continue
		}
		c.ignoreInitializer(v.Init)
		c.checkPackOffset(&d, v, true)
		if c.AddBlockMember(b, d); b.Var.Anonymous {
			c.declareMember(b.Var, b.Var.Type.Parts()-1)
		}
	}
}

func (c *checker) ignoreInitializer(e *syntax.Expr) {
	switch {
	case e == nil:
	case c.Rules.NoLegacy:
		c.Errorf(e.Pos, "in HLSL 202x a member cannot have an initializer")
	default:
		c.Diags.Warnf(e.Pos, "the initializer of a member is ignored")
		c.initializer(e)
	}
}
