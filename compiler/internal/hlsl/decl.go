package hlsl

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file walks the declarations of the syntax tree.

// declaration checks any declaration, and returns the code that initializes its variables.
func (p *program) declaration(decl *syntax.Decl) []*ast.Node {
	switch decl.Kind {
	case syntax.Objects:
		return p.objects(decl)
	case syntax.Typedef:
		p.typedef(decl)
	case syntax.CBuffer, syntax.TBuffer:
		p.block(decl)
	case syntax.Namespace:
		p.namespaceDecl(decl)
	case syntax.UsingNamespace:
		if named := p.lookupType(decl.Name); named != nil && named.space != nil {
			p.namespace.uses = append(p.namespace.uses, named.space)
		} else {
			p.errorf(decl.Name.Pos, "'%s' is not a namespace", decl.Name)
		}
	case syntax.Using:
		p.using(decl.Name)
	case syntax.Template:
		p.declareTemplate(decl)
	case syntax.StaticAssert:
		p.staticAssert(decl)
	}
	return nil
}

// addGlobalCode adds initializers that run before the entry point.
func (p *program) addGlobalCode(steps ...*ast.Node) {
	if len(steps) > 0 && steps[0] != nil {
		p.unit.Body = append(p.unit.Body, p.sequence(steps[0].Pos, steps...))
	}
}

func (p *program) namespaceDecl(decl *syntax.Decl) {
	outer := p.namespace
	if decl.Name != nil {
		named := p.declaredHere(decl.Name.Text)
		if named == nil || named.space == nil {
			p.declareType(decl.Name.Text, decl.Name.Pos, namedType{space: p.newNamespace(decl.Name.Text)})
			named = p.namedTypes[len(p.namedTypes)-1]
		}
		p.namespace = named.space
	}
	for _, member := range decl.Members {
		p.addGlobalCode(p.declaration(member)...)
	}
	p.namespace = outer
}

// using declares in the current scope whatever a name means in another.
func (p *program) using(name *syntax.Name) {
	found := false
	for _, scopes := range []*sema.Scopes{&p.variables, &p.typeNames} {
		if sym := p.lookup(scopes, name); sym != nil {
			alias := *sym
			alias.Name, found = name.Text, true
			p.declare(scopes, alias)
		}
	}
	if more := p.lookupFunctions(name); !more.isEmpty() {
		set := p.functions[p.namespace.key+name.Text]
		set.add(more)
		p.functions[p.namespace.key+name.Text], found = set, true
	}
	if !found {
		p.errorf(name.Pos, "'%s' is not declared", name)
	}
}

func (p *program) staticAssert(decl *syntax.Decl) {
	args := p.exprs(decl.Args)
	switch {
	case len(args) == 0 || len(args) > 2 || len(args) == 2 && args[1].Op != ast.OpString:
		p.errorf(decl.Pos, "static_assert takes a condition and a message")
	case !args[0].IsConstant():
		p.requireInt(args[0], "the condition of static_assert")
	case args[0].Values[0].Bool():
	case len(args) == 2:
		p.errorf(decl.Pos, "static_assert failed: %s", args[1].Detail.Text)
	default:
		p.errorf(decl.Pos, "static_assert failed")
	}
}

func (p *program) typedef(decl *syntax.Decl) {
	p.requireOfSpirv(p.attributes(decl.Attributes))
	base := p.typeOf(decl.Type)
	for _, v := range decl.Declarators {
		d := base
		d.name, d.pos, d.typ = v.Name.Text, v.Pos, p.arrayOf(d.typ, v.Dims)
		if earlier := p.declaredHere(d.name); earlier == nil || earlier.typ == nil || !types.Identical(earlier.typ, d.typ) {
			p.declareType(d.name, d.pos, namedType{declared: d})
		}
	}
}

func (p *program) objects(decl *syntax.Decl) (steps []*ast.Node) {
	attributes := p.attributes(decl.Attributes)
	if p.isAuto(decl.Type) {
		return p.autoVariables(decl, attributes)
	}
	base := p.typeOf(decl.Type)
	for _, v := range decl.Declarators {
		switch {
		case v.Name.Outer != nil:
			p.qualifiedDefinition(base, v, attributes)
		case v.Func != nil:
			p.defineFunction(p.declareFunction(p.functionHeader(base, v, attributes, nil)))
		default:
			d := p.declarator(base, v, attributes)
			if step := p.declareVariable(&d, p.initializer(v.Init)); step != nil {
				steps = extend(&p.nodeSlab, steps, step)
			}
		}
	}
	if base.has(syntax.Static) && p.fn != nil {
		return p.initializeStatics(steps)
	}
	return steps
}

func (p *program) isAuto(t *syntax.Type) bool {
	return t.Name != nil && t.Name.Text == "auto" && p.lookupType(t.Name) == nil
}

// autoVariables declares variables that have the types of their initializers.
func (p *program) autoVariables(decl *syntax.Decl, attributes []attribute) (steps []*ast.Node) {
	for _, v := range decl.Declarators {
		if v.Init == nil || v.Init.Kind == syntax.Braces || v.Dims != nil {
			p.fatalf(v.Pos, "'auto' needs a variable with a value to take its type from")
		}
		init, base := p.initializer(v.Init), p.keywordsOf(decl.Type)
		own := p.declaredAs(init.value)
		p.adopt(&base, &own)
		d := p.declarator(base, v, attributes)
		if step := p.declareVariable(&d, init); step != nil {
			steps = append(steps, step)
		}
	}
	if decl.Type.Keywords.Has(syntax.Static) && p.fn != nil {
		return p.initializeStatics(steps)
	}
	return steps
}

// declarator returns what is declared of one variable, member or parameter.
func (p *program) declarator(d declared, v *syntax.Declarator, attributes []attribute) declared {
	p.weigh(v.Pos, declaratorWeight)
	if d.pos = v.Pos; v.Name != nil {
		d.name = v.Name.Text
	}
	d.typ = p.arrayOf(d.typ, v.Dims)
	p.applyAttributes(&d, attributes)
	p.applyTrailers(&d, v)
	if d.flavor >= firstEnum {
		e := p.enums[d.flavor-firstEnum]
		e.Uses = append(e.Uses, d.pos)
	}
	if d.typ.Kind == types.Void {
		p.errorf(d.pos, "'%s' cannot be void", d.name)
		d.typ = types.InvalidType
	}
	switch {
	case v.Effect != source.NoPos && p.rules.noLegacy:
		p.errorf(v.Effect, "HLSL 202x has no annotations or state blocks")
	case v.HasState && d.role != samplerState:
		p.errorf(v.Effect, "expected '=' before this list")
	case v.HasState:
		p.diags.Warnf(v.Effect, "sampler state in a shader is ignored; set it in the application")
	}
	return d
}

// qualifiedDefinition checks a function or a static member that is defined outside its struct or namespace.
func (p *program) qualifiedDefinition(base declared, v *syntax.Declarator, attributes []attribute) {
	ns := p.qualifier(v.Name)
	if ns == nil {
		p.fatalf(v.Pos, "'%s' is not a struct or a namespace", v.Name.Outer)
	}
	p.within(ns, func() { p.defineMember(ns, base, v, attributes) })
}

// defineMember defines what ns has declared. The current namespace is ns, or one of template parameters within it.
func (p *program) defineMember(ns *namespace, base declared, v *syntax.Declarator, attributes []attribute) {
	if v.Func == nil {
		p.defineStaticMember(ns, p.declarator(base, v, attributes), p.initializer(v.Init))
		return
	}
	f := p.functionHeader(base, v, attributes, ns.record)
	for _, earlier := range p.functions[ns.key+v.Name.Text].functions {
		if p.takesSame(earlier, f) {
			f.result.keywords |= earlier.result.keywords & syntax.Static
			p.makeFunction(f)
			p.redeclare(earlier, f)
			if !earlier.lazy || earlier.called {
				p.defineFunction(earlier)
			}
			return
		}
	}
	p.fatalf(v.Pos, "'%s' declares no function '%s'", v.Name.Outer, p.signature(f))
}

func (p *program) defineStaticMember(ns *namespace, d declared, init *initializer) {
	sym := p.lookupIn(&p.variables, ns, d.name)
	if sym == nil || sym.Kind != sema.Variable || !types.Identical(sym.Var.Type, d.typ) {
		p.fatalf(d.pos, "'%s' has no static member '%s' of type %s", strings.TrimSuffix(ns.prefix, "::"), d.name, TypeName(d.typ))
	}
	switch v := sym.Var; {
	case init == nil:
	case v.Qual.IsConstant():
		p.errorf(init.pos, "'%s' already has a value", v.Name)
	default:
		value := p.initialValue(v.Type, v.Qual, init)
		if !v.Used && p.constants[v] && p.makeConstant(v, value) {
			v.Qual.Flags &^= types.NullInit
			return
		}
		p.addGlobalCode(p.store(d.pos, ast.OpAssign, p.b.Symbol(d.pos, v), value))
	}
}

// block checks a cbuffer or tbuffer.
func (p *program) block(decl *syntax.Decl) {
	own := decl.Declarators[0]
	d := p.keywordsOf(decl.Type)
	if d.role, d.pos = constantBuffer, own.Pos; decl.Kind == syntax.TBuffer {
		d.role = textureBuffer
	}
	if own.Name != nil {
		d.name = own.Name.Text
	}
	p.applyAttributes(&d, p.attributes(decl.Attributes))
	p.applyTrailers(&d, own)
	instance, t := "", types.BlockOf(&types.Record{Name: d.name, Pos: d.pos})
	if len(decl.Declarators) > 1 {
		instance, t = decl.Declarators[1].Name.Text, p.arrayOf(t, decl.Declarators[1].Dims)
	}
	b := p.openBlock(&d, t, instance)
	for _, member := range decl.Members {
		p.blockMembers(b, member)
	}
	p.closeBlock(b)
}

func (p *program) blockMembers(b *openBlock, decl *syntax.Decl) {
	if decl.Kind != syntax.Objects || slices.ContainsFunc(decl.Declarators, func(v *syntax.Declarator) bool { return v.Func != nil }) {
		p.addGlobalCode(p.declaration(decl)...)
		return
	}
	attributes, base := p.attributes(decl.Attributes), p.typeOf(decl.Type)
	for _, v := range decl.Declarators {
		d := p.declarator(base, v, attributes)
		if d.has(syntax.Static|syntax.GroupShared) || holdsResource(d.typ) { // these take no room in the block
			p.addGlobalCode(p.declareVariable(&d, p.initializer(v.Init)))
			continue
		}
		p.ignoreInitializer(v.Init)
		p.addBlockMember(b, d)
	}
}

func (p *program) ignoreInitializer(e *syntax.Expr) {
	switch {
	case e == nil:
	case p.rules.noLegacy:
		p.errorf(e.Pos, "in HLSL 202x a member cannot have an initializer")
	default:
		p.diags.Warnf(e.Pos, "the initializer of a member is ignored")
		p.initializer(e)
	}
}
