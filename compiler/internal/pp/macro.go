package pp

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

type macro struct {
	name           string
	pos            source.Pos // NoPos if predefined
	serial         int
	parameters     []string
	body           []Token
	takesArguments bool
	variadic       bool // the last parameter takes the rest
	joins          bool // the body holds # or ##
	busy           bool // it is being expanded
	counts         bool // its value rises by one at each use
}

type macroTable struct {
	byName  map[string]*macro // nil for a name that was undefined
	defined int
	bodies  []Token // backs the bodies, so that a macro costs one allocation

	// lengths has, for each first letter, a bit for each length of name.
	// It spares most identifiers a look-up.
	lengths [64]uint32
}

// expectPredefined lets the names for which mayBePredefined holds pass the filter.
func (mt *macroTable) expectPredefined() {
	mt.lengths['_'&63], mt.lengths['G'&63], mt.lengths['V'&63] = math.MaxUint32, math.MaxUint32, 1<<len("VULKAN")
}

func (mt *macroTable) mayHold(name string) bool { return mt.mayHoldLike(name[0], len(name)) }

func (mt *macroTable) mayHoldLike(first byte, length int) bool {
	return mt.lengths[first&63]&(1<<(length&31)) != 0
}

func mayBePredefined(name string) bool {
	return strings.HasPrefix(name, "__") || strings.HasPrefix(name, "GL_") || name == "VULKAN"
}

func (mt *macroTable) set(name string, m *macro) {
	if mt.byName == nil {
		mt.byName = map[string]*macro{}
	}
	mt.byName[name] = m
	mt.lengths[name[0]&63] |= 1 << (len(name) & 31)
}

func (mt *macroTable) keep(body []Token) []Token {
	if len(body) > cap(mt.bodies)-len(mt.bodies) {
		mt.bodies = make([]Token, 0, max(len(body), min(2*cap(mt.bodies), 4096), 32))
	}
	start := len(mt.bodies)
	mt.bodies = append(mt.bodies, body...)
	return slices.Clip(mt.bodies[start:])
}

// lookup returns the macro of that name, or nil.
func (p *Preprocessor) lookup(name string) *macro {
	m, known := p.macros.byName[name]
	if known || !mayBePredefined(name) {
		return m
	}
	if value, ok := p.handler.Predefined(name); ok {
		m = &macro{name: name, body: []Token{intToken(value)}}
		p.macros.set(name, m)
	} else if p.AsInC && name == "__COUNTER__" {
		m = &macro{name: name, body: []Token{intToken(0)}, counts: true}
		p.macros.set(name, m)
	}
	return m
}

func intToken(value int) Token {
	return Token{Kind: IntLit, Text: strconv.Itoa(value), Value: uint64(uint32(value))}
}

func isDynamic(name string) bool {
	return name == "__LINE__" || name == "__FILE__" || name == "__VERSION__"
}

// define reads the rest of a #define line.
func (p *Preprocessor) define() {
	name, ok := p.macroName("#define")
	if !ok {
		return
	}
	p.checkReserved(name, "#define")
	m := &macro{name: name.Text, pos: name.Pos, serial: p.macros.defined}
	p.macros.defined++

	var t Token
	p.scan(&t)
	if t.Kind == LParen && t.flags&afterSpace == 0 {
		if !p.parameters(m) {
			return
		}
		p.scan(&t)
	} else if t.Kind != newline && t.flags&afterSpace == 0 {
		p.diags.Warnf(t.Pos, "put a space between the name of a macro and its body")
	}
	p.body(m, t)

	if old := p.lookup(m.name); old != nil && !old.sameAs(m) {
		report := p.diags.Errorf
		if p.AsInC {
			report = p.diags.Warnf
		}
		d := report(m.pos, "macro '%s' is defined again, differently; #undef it first", m.name)
		if old.pos != source.NoPos {
			d.Notef(old.pos, "the earlier definition is here")
		}
	}
	p.macros.set(m.name, m)
	p.noteDefinition(m)
}

const maxParameters = 256

func (p *Preprocessor) parameters(m *macro) bool {
	m.takesArguments = true
	var t Token
	for {
		p.scan(&t)
		switch {
		case t.Kind == RParen && len(m.parameters) == 0:
			return true
		case m.variadic:
			p.diags.Errorf(t.Pos, "no macro parameter can follow '...'")
			return false
		case t.Kind == Ellipsis && p.AsInC:
			m.parameters, m.variadic = append(m.parameters, "__VA_ARGS__"), true
		case t.Kind == Ellipsis:
			p.diags.Errorf(t.Pos, "variadic macros are not supported")
			return false
		case t.Kind != Ident:
			p.diags.Errorf(t.Pos, "expected the name of a macro parameter, found %s", t)
			return false
		case len(m.parameters) == maxParameters:
			p.diags.Errorf(t.Pos, "too many macro parameters: the limit is %d", maxParameters)
			return false
		case slices.Contains(m.parameters, t.Text):
			p.diags.Errorf(t.Pos, "macro '%s' has two parameters named %s", m.name, t)
		default:
			m.parameters = append(m.parameters, t.Text)
		}
		if p.scan(&t); t.Kind == RParen {
			return true
		} else if t.Kind != Comma {
			p.diags.Errorf(t.Pos, "expected ',' or ')' after a macro parameter, found %s", t)
			return false
		}
	}
}

// body reads the replacement of m, which starts with t.
func (p *Preprocessor) body(m *macro, t Token) {
	body := p.buffer()
	for t.flags = 0; t.Kind != newline; p.scan(&t) {
		switch t.Kind {
		case Ident:
			if i := slices.Index(m.parameters, t.Text); i >= 0 {
				t.Kind, t.Value = parameter, uint64(i)
			}
		case hash, hashHash:
			m.joins = true
		}
		t.flags &^= startsLine
		body = append(body, t)
	}
	if m.joins {
		body = p.checkOperators(body)
	}
	m.body = p.macros.keep(body)
	p.release(body)
}

// checkOperators returns a body without the # and ## that are misplaced.
func (p *Preprocessor) checkOperators(body []Token) []Token {
	kept := body[:0]
	for i, t := range body {
		if (t.Kind == hash || t.Kind == hashHash) && !p.HashOperators && p.printer == nil {
			p.diags.Errorf(t.Pos, "the %s operator needs desktop GLSL 130 or later", t)
		}
		switch last := i == len(body)-1; {
		case t.Kind == hashHash && last:
			p.diags.Errorf(t.Pos, "'##' needs a token after it")
		case t.Kind == hash && (last || body[i+1].Kind != parameter):
			p.diags.Errorf(t.Pos, "'#' must be followed by a parameter of the macro")
		case t.Kind == hash && i > 0 && body[i-1].Kind == hashHash:
			p.diags.Errorf(t.Pos, "'##' cannot join the string that '#' makes")
		default:
			kept = append(kept, t)
		}
	}
	return kept
}

func (m *macro) sameAs(other *macro) bool {
	return m.takesArguments == other.takesArguments && slices.Equal(m.parameters, other.parameters) &&
		slices.EqualFunc(m.body, other.body, func(a, b Token) bool {
			return a.Kind == b.Kind && a.Text == b.Text && a.flags == b.flags
		})
}

// undef reads the rest of an #undef line.
func (p *Preprocessor) undef() {
	if name, ok := p.macroName("#undef"); ok {
		p.checkReserved(name, "#undef")
		p.macros.set(name.Text, nil)
		p.expectLineEnd("#undef")
	}
}

func (p *Preprocessor) macroName(directive string) (t Token, ok bool) {
	if p.scan(&t); t.Kind != Ident {
		p.diags.Errorf(t.Pos, "%s needs the name of a macro, found %s", directive, t)
	}
	return t, t.Kind == Ident
}

func (p *Preprocessor) checkReserved(name Token, directive string) {
	switch {
	case p.Reserved == NoNames:
	case name.Text == "defined":
		p.diags.Errorf(name.Pos, "cannot %s 'defined'", directive)
	case !strings.HasPrefix(name.Text, "GL_") && !strings.Contains(name.Text, "__"):
	case p.handler.Enabled("GL_EXT_spirv_intrinsics"):
	case strings.HasPrefix(name.Text, "GL_"):
		p.diags.Errorf(name.Pos, "cannot %s %s: names that start with GL_ are reserved", directive, name)
	case p.Reserved == UnderscoredNames, p.Reserved == PredefinedNames && isDynamic(name.Text):
		p.diags.Errorf(name.Pos, "cannot %s %s: names with two underscores in a row are reserved", directive, name)
	default:
		p.diags.Warnf(name.Pos, "names with two underscores in a row are reserved")
	}
}
