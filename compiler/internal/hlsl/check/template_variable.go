package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// This file handles the templates of variables. Their names are kept with those of types.

func (t *template) isVariable() bool {
	return t.decl.Kind == syntax.Objects && len(t.decl.Declarators) > 0
}

func (c *checker) declareVariableTemplate(t *template) {
	name := t.declarator().Name
	if t.name = name.Text; name.HasArgs {
		c.addSpecialization(c.templateNamed(name, "variables"), t)
	} else {
		c.declareType(t.name, name.Pos, namedType{template: t})
	}
}

// variableInstance returns the variable that a name with arguments stands for, or nil if it is not of such a template.
func (c *checker) variableInstance(name *syntax.Name) *sema.Symbol {
	t := c.lookupTemplate(name)
	if t == nil || !t.isVariable() {
		return nil
	}
	in, _ := c.namedInstance(t, name)
	if in.pos == source.NoPos {
		in.pos = name.Pos
		c.instantiate(c.instanceName(t, in.args), name.Pos, t.home, func() {
			decl := c.enterSpecialization(t, in).decl
			d := c.declarator(c.typeOf(decl.Type), decl.Declarators[0], c.attributes(decl.Attributes))
			if !d.Has(lower.ModStatic | lower.ModConst | lower.ModGroupShared) {
				c.Fatalf(d.Pos, "a template of variables must be static or const")
			}
			d.Modifiers |= lower.ModStatic
			c.AddGlobalCode(c.declareVariable(&d, c.initializer(decl.Declarators[0].Init)))
			in.variable, t.made = c.symbolHere(&c.variables, d.Name), append(t.made, in)
			if in.variable != nil && in.variable.Kind == sema.Variable { // the facts tell instances apart by name
				in.variable.Var.Name = c.qualified(c.instanceName(t, in.args))
			}
		})
	}
	if in.variable == nil {
		c.Fatalf(name.Pos, "'%s' has no value here", c.instanceName(t, in.args))
	}
	return in.variable
}
