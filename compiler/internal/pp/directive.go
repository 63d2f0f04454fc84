package pp

import (
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

var directiveNames = []string{
	"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif",
	"include", "line", "error", "pragma", "version", "extension",
}

// directive reads the line whose '#' is at pos, and any group that it skips.
func (p *Preprocessor) directive(pos source.Pos) {
	p.inDirective = true
	var name Token
	p.scan(&name)
	var included *source.File
	switch name.Text {
	case "define":
		p.define()
	case "undef":
		p.undef()
	case "if", "ifdef", "ifndef":
		p.openGroup(name)
	case "elif", "else", "endif":
		p.continueGroup(name)
	case "include":
		included = p.include(pos)
	case "line":
		p.lineDirective(pos)
	case "error":
		p.errorDirective(name.Pos)
	case "pragma":
		p.pragma(pos)
	case "version":
		p.version(pos)
	case "extension":
		p.extension(pos)
	default:
		p.unknownDirective(name)
	}
	p.endDirective()
	if included != nil {
		p.enter(included)
	}
	if p.skipping {
		p.skipGroups()
	}
}

func (p *Preprocessor) unknownDirective(name Token) {
	if name.Kind == newline {
		return
	}
	if name.Text == "warning" && p.AsInC {
		p.diags.Warnf(name.Pos, "#warning %s", p.message())
		return
	}
	p.diags.Suggest(p.diags.Errorf(name.Pos, "unknown directive %s", name), name.Text, slices.Values(directiveNames))
}

// endDirective discards what is left of the line.
func (p *Preprocessor) endDirective() {
	for len(p.frames) > 0 {
		p.pop()
	}
	var t Token
	for p.scan(&t); t.Kind != newline; {
		p.scan(&t)
	}
	p.inDirective, p.rawStrings = false, false
}

// restOfLine returns the unexpanded tokens up to the line end, in a buffer to release.
func (p *Preprocessor) restOfLine() []Token {
	tokens := p.buffer()
	var t Token
	for p.scan(&t); t.Kind != newline; p.scan(&t) {
		tokens = append(tokens, t)
	}
	return tokens
}

func (p *Preprocessor) expectLineEnd(directive string) {
	var t Token
	p.read(&t)
	p.checkLineEnd(t, directive)
}

func (p *Preprocessor) checkLineEnd(t Token, directive string) {
	switch {
	case t.Kind == newline:
	case p.LooseLineEnds:
		p.diags.Warnf(t.Pos, "%s after %s is ignored", t, directive)
	default:
		p.diags.Errorf(t.Pos, "expected the end of the line after %s, found %s", directive, t)
	}
}

func (p *Preprocessor) version(pos source.Pos) {
	if !p.VersionDirective {
		p.diags.Errorf(pos, "HLSL has no #version directive")
		return
	}
	if p.versionSeen || !p.versionComesFirst() {
		p.diags.Errorf(pos, "#version must come once, before everything else in the shader")
	}
	p.versionSeen = true

	var number, profile Token
	if p.scan(&number); number.Kind != IntLit || number.Suffix != NoSuffix {
		p.diags.Errorf(number.Pos, "#version needs a number, such as 450, found %s", number)
		return
	}
	p.scan(&profile)
	if profile.Kind != newline && profile.Text != "es" && profile.Text != "core" && profile.Text != "compatibility" {
		p.diags.Errorf(profile.Pos, "unknown profile %s: use es, core or compatibility", profile)
	}
	p.expectLineEnd("#version")
	p.handler.Version(pos, int(number.Value), profile.Text)
	p.printer.version(pos, number.Text, profile.Text)
}

func (p *Preprocessor) versionComesFirst() bool {
	v := ScanVersion(p.in.File.Text)
	return v.Number != 0 && !v.NotFirstToken && (!v.NotFirstLine || !p.VersionOnFirstLine)
}

func (p *Preprocessor) extension(pos source.Pos) {
	var parts [3]Token
	for i, want := range [...]Kind{Ident, Colon, Ident} {
		if p.scan(&parts[i]); parts[i].Kind != want {
			p.diags.Errorf(parts[i].Pos, "expected '#extension name : behavior', found %s", parts[i])
			return
		}
	}
	p.handler.Extension(pos, parts[0].Text, parts[2].Text)
	p.printer.directive(pos, "#extension", parts[0].Text, ":", parts[2].Text)
	p.expectLineEnd("#extension")
}

func (p *Preprocessor) pragma(pos source.Pos) {
	tokens := p.restOfLine()
	defer p.release(tokens)
	if len(tokens) == 1 && tokens[0].Text == "once" {
		if p.once == nil {
			p.once = map[string]bool{}
		}
		p.once[p.file.Name] = true
	} else {
		p.handler.Pragma(pos, tokens)
	}
	if p.in.OnPragma != nil {
		p.in.OnPragma(pos, tokens)
	}
	if p.printer != nil {
		p.printer.directive(pos, "#pragma", join(tokens))
	}
}

func (p *Preprocessor) errorDirective(pos source.Pos) { p.diags.Errorf(pos, "#error %s", p.message()) }

// message reads the rest of the line as free text.
func (p *Preprocessor) message() string {
	p.skipping, p.rawStrings = true, true
	tokens := p.restOfLine()
	defer p.release(tokens)
	p.skipping = false
	return join(tokens)
}

// lineDirective reads "#line number", with a source string number or a file name after it.
func (p *Preprocessor) lineDirective(pos source.Pos) {
	p.rawStrings = true
	e := p.newEvaluator()
	line := int(e.expression())
	if e.failed {
		return
	}
	here := p.diags.Set.Line(pos)
	name, number, shown := here.File, here.Source, ""
	switch e.token.Kind {
	case newline:
	case StringLit:
		if !p.Strings && !p.enabled("GL_GOOGLE_cpp_style_line_directive", "GL_ARB_shading_language_include") {
			p.diags.Errorf(pos, "a file name in #line needs the extension GL_GOOGLE_cpp_style_line_directive")
		}
		name, shown, p.numbered = e.token.Text, e.token.spelling(), false
		p.printer.noteFileName()
		p.read(&e.token)
	default:
		if value := e.expression(); !e.failed {
			name, number = p.file.Name, strconv.Itoa(int(value))
			shown, p.numbered, p.renumbered = number, true, true
		}
	}
	if !e.failed {
		p.checkLineEnd(e.token, "#line")
	}
	p.printer.directive(pos, "#line", strconv.Itoa(line), shown)
	if !p.LineNamesNext {
		line++
	}
	p.endDirective()
	p.inDirective = true
	if _, offset := p.diags.Set.Locate(p.pos(p.offset)); offset < len(p.file.Text) {
		p.file.Renumber(offset+1, line, name, number)
	}
	p.printer.renumber(line)
}
