package syntax

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/pp"
)

// keywordsOfType starts a type with the keywords before it.
func (p *Parser) keywordsOfType() *Type {
	p.countNode()
	t := p.types.New()
	t.Pos, t.Pack = p.tok.Pos, p.tok.pack
	for p.is(pp.Ident) {
		if p.atLayout() {
			t.Layouts = append(t.Layouts, p.layout()...)
			continue
		}
		word := p.tok.Text
		if p.peek(1).Kind != pp.Ident && !isReserved(word) { // it is then a name
			break
		}
		k := keywords()[word]
		if k == 0 || k >= Vertices && p.lookup(word).class&TypeName != 0 {
			break
		}
		if k.Has(RowMajor | ColumnMajor) {
			t.Keywords &^= RowMajor | ColumnMajor
		}
		t.Keywords |= k
		p.next()
	}
	return t
}

func (p *Parser) typeWithKeywords() *Type { return p.typeAfter(p.keywordsOfType()) }

func (p *Parser) typeWithDimensions() *Type {
	t := p.typeWithKeywords()
	t.Dims = p.dimensionList()
	return t
}

// typeAfter parses the rest of a type whose keywords have been parsed.
func (p *Parser) typeAfter(t *Type) *Type {
	defer p.restore(p.deepen(nestingCost))
	switch {
	case !p.is(pp.Ident) && !p.is(pp.ColonColon):
		p.expected("a type")
	case p.isWord("struct") || p.isWord("class") || p.isKeyword("interface"):
		t.Struct = p.structure()
	case p.isWord("enum"):
		t.Enum = p.enumeration()
	case p.isWord("void"):
		t.Name = p.implied("void")
	case p.isWord("unsigned"):
		t.Keywords |= Unsigned
		if t.Name = p.implied("int"); p.is(pp.Ident) && p.config.BuiltIn(p.tok.Text)&TypeName != 0 {
			t.Name = p.name()
		}
	case isReserved(p.tok.Text), Missing(p.tok.Text) != "" && p.lookup(p.tok.Text).class == 0:
		p.expected("a type")
	default:
		t.Name = p.name()
		if p.is(pp.Less) && !t.Name.HasArgs { // so that the checker can say what is wrong with the name
			p.templateArguments(t.Name)
		}
	}
	for p.acceptWord("const") {
		t.Keywords |= Const
	}
	return t
}

// implied consumes a word that stands for the name of a type.
func (p *Parser) implied(text string) *Name {
	n := p.names.New()
	n.Text, n.Pos = text, p.next()
	return n
}

// membersOf returns the scope of a struct that t names or defines, or nil.
func (p *Parser) membersOf(t *Type) *scope {
	switch {
	case t.Name != nil:
		return p.resolve(t.Name).members
	case t.Struct != nil && t.Struct.Name != nil:
		return p.resolve(t.Struct.Name).members
	}
	return nil
}

func (p *Parser) dimensionList() (list []Dimension) {
	for p.is(pp.LBracket) && p.peek(1).Kind != pp.LBracket {
		p.countNode()
		d := Dimension{Pos: p.next()}
		if !p.is(pp.RBracket) {
			d.Length = p.expression()
		}
		p.expect(pp.RBracket)
		list = extend(&p.dimensions, list, d)
	}
	return list
}

// structure parses a struct's definition, or its name after the keyword.
func (p *Parser) structure() *Struct {
	s := p.structs.New()
	s.IsInterface = p.isWord("interface")
	s.Pos = p.next()
	p.attributeList() // such as [raypayload], which means nothing to Vulkan
	if p.is(pp.Ident) {
		s.Name = p.name()
		s.Pos = s.Name.Pos
		p.noteDeclared(s.Name)
	}
	members := p.scopes.New()
	members.outer, s.HasBody = p.scope, p.is(pp.LBrace) || p.is(pp.Colon)
	switch {
	case s.Name == nil && !s.HasBody:
		p.expected("'{' and the members of the struct")
	case s.Name == nil:
	case s.Name.IsPlain() && (s.HasBody || p.lookup(s.Name.Text).class == 0):
		if in, _ := p.declaring(); in.names[s.Name.Text].members != nil { // a typedef may hold that of an earlier declaration
			earlier := in.names[s.Name.Text].members
			members.uses, earlier.uses = slices.Clone(earlier.uses), append(earlier.uses, members)
		}
		p.declareType(s.Name.Text, members)
	case s.HasBody: // the names of a specialization count among those of its template
		if declared := p.resolve(s.Name).members; declared != nil {
			declared.uses = append(declared.uses, members)
		}
		if s.Name.Outer != nil {
			members.uses = append(members.uses, p.resolve(s.Name.Outer).members)
		}
	}
	if !s.HasBody {
		return s
	}
	for more := p.accept(pp.Colon); more; more = p.accept(pp.Comma) {
		if p.peek(1).Kind == pp.Ident {
			p.acceptWord("public")
		}
		base := p.typeWithKeywords()
		s.Bases, members.uses = append(s.Bases, base), append(members.uses, p.membersOf(base))
	}
	p.scope = members
	s.Members = p.members(inStruct)
	p.pop()
	return s
}

func (p *Parser) enumeration() *Enum {
	e := &Enum{Pos: p.next()}
	e.Scoped = p.acceptWord("class") || p.acceptWord("struct")
	if p.is(pp.Ident) {
		e.Name = p.simpleName()
		e.Pos = e.Name.Pos
		p.noteDeclared(e.Name)
		p.declareType(e.Name.Text, nil)
	}
	if p.accept(pp.Colon) {
		e.Base = p.typeWithKeywords()
	}
	if e.HasBody = p.is(pp.LBrace) || e.Name == nil; !e.HasBody {
		return e
	}
	p.expect(pp.LBrace)
	for !p.is(pp.RBrace) {
		value := p.newDeclarator(p.simpleName())
		if p.accept(pp.Assign) {
			value.Init = p.assignment()
		}
		if !e.Scoped {
			p.declareValue(value.Name.Text, false)
		}
		if e.Values = p.declaratorPool.append(e.Values, value); !p.accept(pp.Comma) {
			break
		}
	}
	p.expect(pp.RBrace)
	return e
}
