package syntax

import "github.com/go-shadergen/shadergen/compiler/internal/pp"

// A Class is what the grammar needs to know of a name.
type Class uint8

const (
	TypeName     Class = 1 << iota
	TemplateName       // angle brackets after it hold arguments
	valueName
	namespaceName
)

// A scope holds the types, templates and namespaces of a block, struct or
// namespace, and only those other names that hide one.
type scope struct {
	outer    *scope
	names    map[string]entry
	uses     []*scope // bases, and the namespaces of using directives
	foreseen bool     // the rest of its struct has been looked over
	mark     int      // the last search that passed through
}

type entry struct {
	class   Class
	members *scope
}

func (p *Parser) push() {
	s := p.scopes.New()
	s.outer, p.scope = p.scope, s
}

func (p *Parser) pop() { p.scope = p.scope.outer }

func (s *scope) set(name string, e entry) {
	if s.names == nil {
		s.names = map[string]entry{}
	}
	s.names[name] = e
}

// declaring returns the scope that a declaration adds to, and the class that its names get.
func (p *Parser) declaring() (*scope, Class) {
	if p.scope == p.templateScope {
		return p.scope.outer, TemplateName
	}
	return p.scope, 0
}

func (p *Parser) declareType(name string, members *scope) {
	s, class := p.declaring()
	s.set(name, entry{class | TypeName, members})
}

// declareValue notes a variable or function. Within one scope, a function leaves a type or template as it is.
func (p *Parser) declareValue(name string, isFunction bool) {
	s, class := p.declaring()
	switch {
	case class != 0:
		s.set(name, entry{class: class})
	case isContextual(name), !isFunction && p.lookup(name).class&(TypeName|TemplateName) != 0:
		e := s.names[name]
		s.set(name, entry{valueName, e.members})
	}
}

func (p *Parser) lookup(name string) entry {
	p.searches++
	for s := p.scope; s != nil; s = s.outer {
		if e := p.find(s, name); e.class != 0 {
			return e
		}
	}
	return entry{class: p.config.BuiltIn(name)}
}

func (p *Parser) find(s *scope, name string) entry {
	if s == nil || s.mark == p.searches {
		return entry{}
	}
	s.mark = p.searches
	e := s.names[name]
	for i := 0; e.class == 0 && i < len(s.uses); i++ {
		p.spend()
		e = p.find(s.uses[i], name)
	}
	return e
}

// lookupIn finds a name after its qualifier, which is spelled outer.
func (p *Parser) lookupIn(s *scope, outer, name string) entry {
	p.searches++
	e := p.find(s, name)
	switch {
	case e.class != 0:
	case s == p.global:
		e.class = p.config.BuiltIn(name)
	case outer == "vk":
		e.class = p.config.BuiltIn("vk::" + name)
	}
	return e
}

// resolve returns what is known of a name that has been parsed.
func (p *Parser) resolve(n *Name) entry {
	switch {
	case n.Outer != nil:
		return p.lookupIn(p.resolve(n.Outer).members, n.Outer.Text, n.Text)
	case n.Global:
		return p.lookupIn(p.global, "", n.Text)
	}
	return p.lookup(n.Text)
}

// scanName looks over the name that starts n tokens ahead, and returns where it ends.
func (p *Parser) scanName(n int) (end int, e entry) {
	within, outer, qualified := p.global, "", p.peek(n).Kind == pp.ColonColon
	if qualified {
		n++
	}
	for start := n; p.peek(n).Kind == pp.Ident && n-start < maxLookahead; n++ {
		word := p.peek(n).Text
		if qualified {
			e = p.lookupIn(within, outer, word)
		} else {
			e = p.lookup(word)
		}
		if n++; p.opensArguments(n, e) {
			n = p.skipArguments(n)
		}
		if p.peek(n).Kind != pp.ColonColon {
			break
		}
		within, outer, qualified = e.members, word, true
	}
	return n, e
}

// opensArguments reports whether the token n places ahead opens the template arguments of a name.
// Even for an unknown name it does if a type stands there, which no comparison allows.
func (p *Parser) opensArguments(n int, e entry) bool {
	switch {
	case p.peek(n).Kind != pp.Less:
		return false
	case e.class&TemplateName != 0:
		return true
	case p.peek(n+1).Kind != pp.Ident:
		return false
	}
	after := p.peek(n + 2).Kind
	return (after == pp.Greater || after == pp.Shr || after == pp.Comma) && p.lookup(p.peek(n+1).Text).class&TypeName != 0
}

// maxLookahead bounds the tokens that are looked over to tell a type from an expression.
const maxLookahead = 512

// skipArguments returns the place after the template arguments that open n tokens ahead.
func (p *Parser) skipArguments(n int) int {
	angles, parens := 0, 0
	for limit := n + maxLookahead; n < limit; n++ {
		p.spend()
		switch kind := p.peek(n).Kind; {
		case kind == pp.Semicolon || kind == pp.EOF || kind == pp.LBrace:
			return n
		case kind == pp.LParen:
			parens++
		case kind == pp.RParen:
			parens--
		case parens > 0:
		case kind == pp.Less:
			angles++
		case kind == pp.Greater:
			angles--
		case kind == pp.Shr:
			angles -= 2
		}
		if angles <= 0 {
			return n + 1
		}
	}
	return n
}
