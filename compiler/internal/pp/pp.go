// Package pp is the preprocessor of both languages. A parser pulls tokens
// from it as it goes, and hears of #version, #extension and #pragma through
// a [Handler] as they are passed.
package pp

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// The limits on hostile or runaway input.
const (
	MaxTokenLength    = 1024    // bytes in a name, number or string
	MaxIncludeDepth   = 200     // files open at once
	MaxIncludes       = 100_000 // #include directives obeyed
	MaxConditionDepth = 65      // open #if groups
	MaxNesting        = 200     // macro calls within arguments, and operators within an #if
	MaxTokens         = 1 << 22 // read, or produced or taken by macros, in all; it bounds the memory of every later pass
)

// Input is what to preprocess. A front end passes it on as it gets it.
type Input struct {
	Diags    *source.Diagnostics // its Set holds File
	File     *source.File
	Preamble string   // directives to read before File, such as those of -D
	Includer Includer // nil if there are no files to include
	Record   *Record  // nil to record nothing

	// ImplicitInclude turns GL_GOOGLE_include_directive on without an #extension line.
	ImplicitInclude bool
	// OnPragma, if set, is told of each #pragma as the [Handler] is.
	OnPragma func(pos source.Pos, tokens []Token)
}

// A Handler is the front end's part in preprocessing.
type Handler interface {
	// Version is told of a well-placed #version line.
	Version(pos source.Pos, number int, profile string)
	// Extension is told of a well-formed #extension line. It checks the name and behavior.
	Extension(pos source.Pos, name, behavior string)
	// Pragma is told of the unexpanded tokens after #pragma. It must not keep the slice.
	Pragma(pos source.Pos, tokens []Token)
	// Enabled reports whether an extension is on. The preprocessor decides
	// from that whether #include, strings and line continuation are allowed.
	Enabled(extension string) bool
	// Predefined returns the value of a predefined macro other than __LINE__,
	// __FILE__ and __VERSION__. It is asked only about VULKAN and names that
	// start with GL_ or two underscores.
	Predefined(name string) (value int, ok bool)
}

// An Includer finds the files that #include names.
type Includer interface {
	// Include returns the name and the decoded text of the file that the file
	// from asks for, with <name> if system is set and "name" if not.
	Include(name string, system bool, from *source.File) (resolved, text string, err error)
}

// A Preprocessor turns one source file into tokens.
type Preprocessor struct {
	Dialect
	in      Input
	diags   *source.Diagnostics
	handler Handler

	lexer         // of the file being read
	outer []lexer // of the files that it interrupts

	macros  macroTable
	history macroHistory
	expander

	conditions  []condition
	once        map[string]bool // files with #pragma once
	includes    int
	spent       int // counts toward MaxTokens
	versionSeen bool
	renumbered  bool // some #line gave a source string number
	stopped     bool
	printer     *printer // set while Print runs
}

// New returns a preprocessor at the start of in.
func New(in Input, dialect Dialect, handler Handler) *Preprocessor {
	p := new(Preprocessor)
	p.Start(in, dialect, handler)
	return p
}

// Reset makes p ready for [Preprocessor.Start] again. It keeps the room for a few macros.
func (p *Preprocessor) Reset() {
	const few = 64
	macros, spare, frames := p.macros.byName, p.spare, p.frames
	bodies := p.macros.bodies
	*p = Preprocessor{}
	if len(macros) > 0 && len(macros) <= few {
		clear(macros)
	}
	if len(macros) == 0 {
		p.macros.byName = macros
	}
	if cap(bodies) <= few*few {
		p.macros.bodies = bodies[:0]
	}
	if len(spare) <= few && cap(frames) <= few {
		p.spare, p.frames = slices.DeleteFunc(spare, func(b []Token) bool { return cap(b) > few }), frames[:0]
	}
}

// Start is [New] in place. The preprocessor must be zero, or have been reset.
func (p *Preprocessor) Start(in Input, dialect Dialect, handler Handler) {
	p.Dialect, p.in, p.diags, p.handler = dialect, in, in.Diags, handler
	p.lexer = newLexer(in.File)
	p.macros.expectPredefined()
	if in.Preamble != "" {
		p.enter(p.diags.Set.Add(PreambleName, in.Preamble, source.NoPos))
	}
}

// PreambleName is the file name under which Input.Preamble is reported.
const PreambleName = "<command line>"

// Next returns the next token. At the end it returns EOF, again and again.
func (p *Preprocessor) Next() Token {
	var t Token
	p.Scan(&t)
	return t
}

// Scan is Next into t, which spares a parser the copy.
func (p *Preprocessor) Scan(t *Token) {
	for !p.Stopped() {
		if len(p.frames) == 0 {
			p.scan(t)
		} else {
			p.read(t)
		}
		switch t.Kind {
		case Ident:
			if !p.macros.mayHold(t.Text) || !p.expand(t) {
				return
			}
		case hash, hashHash, apostrophe, StringLit, Illegal, EOF:
			if p.special(t) {
				return
			}
		default:
			return
		}
	}
	*t = Token{Kind: EOF, Pos: p.pos(p.offset)}
}

// Stopped reports whether an error ended the input early. A parser then has
// no need to complain of an unexpected end of file.
func (p *Preprocessor) Stopped() bool { return p.stopped || p.diags.Full() }

// special handles the rare tokens, and reports whether the parser gets t.
func (p *Preprocessor) special(t *Token) bool {
	switch t.Kind {
	case EOF:
		if len(p.outer) > 0 {
			p.leave()
			return false
		}
		p.finish(t.Pos)
		return true
	case StringLit:
		return p.allowString(t)
	case Illegal:
		if p.printer != nil {
			return true
		}
		p.illegal(*t)
	case apostrophe:
		p.diags.Errorf(t.Pos, "GLSL has no character literals")
	case hash:
		if t.flags&startsLine == 0 {
			p.stop(t.Pos, "a directive must be the first thing on its line")
			break
		}
		p.directive(t.Pos)
	case hashHash:
		p.diags.Errorf(t.Pos, "'##' can only join two tokens in the body of a macro")
	}
	return false
}

func (p *Preprocessor) illegal(t Token) {
	if t.Text == `\` {
		p.diags.Errorf(t.Pos, "a backslash can only be the last character of a line")
	} else {
		p.diags.Errorf(t.Pos, "the character %+q can only stand in a comment", t.Text)
	}
}

func (p *Preprocessor) allowString(t *Token) bool {
	if p.Strings || p.enabled("GL_EXT_debug_printf", "GL_EXT_spirv_intrinsics", "GL_EXT_abort") {
		return true
	}
	p.diags.Errorf(t.Pos, "a string needs the extension GL_EXT_debug_printf or GL_EXT_spirv_intrinsics")
	return false
}

func (p *Preprocessor) enabled(extensions ...string) bool {
	for _, name := range extensions {
		if p.handler.Enabled(name) || p.in.ImplicitInclude && strings.HasPrefix(name, "GL_GOOGLE_") {
			return true
		}
	}
	return false
}

// finish runs at the end of the input.
func (p *Preprocessor) finish(end source.Pos) {
	if n := len(p.conditions); n > 0 {
		p.diags.Errorf(end, "missing #endif at the end of the file").Notef(p.conditions[n-1].pos, "the group opens here")
		p.conditions = nil
	}
	if record := p.in.Record; record != nil {
		p.in.Record = nil
		p.recordMacros(record)
	}
}

// stop reports an error after which the input cannot be read further.
func (p *Preprocessor) stop(pos source.Pos, format string, args ...any) {
	if !p.stopped {
		p.diags.Errorf(pos, format, args...)
	}
	p.stopped = true
}

// spend counts n tokens toward the limit, and reports whether reading may go on.
func (p *Preprocessor) spend(n int, pos source.Pos) bool {
	if p.spent += n; p.spent > MaxTokens {
		p.stop(pos, "the shader is too long, or its macros expand too far: the limit is %d tokens", MaxTokens)
	}
	return !p.stopped
}
