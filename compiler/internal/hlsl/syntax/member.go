package syntax

import "github.com/go-shadergen/shadergen/compiler/internal/pp"

// The body of a method sees its whole struct. This file finds the types and templates that are declared after it.

// foresee declares those of the struct's remaining members, from the body of a method on.
func (p *Parser) foresee(members *scope) {
	if members.foreseen {
		return
	}
	members.foreseen = true
	declare := func(name string, class Class) {
		if members.names[name].class == 0 {
			members.set(name, entry{class: class})
		}
	}
	var class Class // what a template makes of the next name
	for n, open, inTypedef := 0, 0, false; open >= 0 && p.peek(n).Kind != pp.EOF; n++ {
		p.spend()
		t, next := *p.peek(n), *p.peek(n + 1)
		switch {
		case t.Kind == pp.LBrace:
			open++
		case t.Kind == pp.RBrace:
			open--
		case open > 0:
		case t.Kind == pp.Semicolon:
			class, inTypedef = 0, false
		case t.Kind != pp.Ident:
		case t.Text == "template" && next.Kind == pp.Less:
			class, n = TemplateName, p.skipArguments(n+1)-1
		case t.Text == "typedef":
			inTypedef = true
		case (t.Text == "struct" || t.Text == "class" || t.Text == "enum" || t.Text == "using") && next.Kind == pp.Ident:
			if after := p.peek(n + 2).Kind; after == pp.LBrace || after == pp.Colon || after == pp.Assign {
				declare(next.Text, class|TypeName)
				class = 0
			}
		case inTypedef && next.Kind == pp.Less:
			n = p.skipArguments(n+1) - 1
		case inTypedef && (next.Kind == pp.Semicolon || next.Kind == pp.Comma || next.Kind == pp.LBracket):
			declare(t.Text, TypeName)
		case class != 0 && next.Kind == pp.LParen:
			declare(t.Text, class)
			p.memberTemplates[t.Text], class = true, 0
		}
	}
}
