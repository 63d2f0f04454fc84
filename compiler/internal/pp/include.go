package pp

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// include reads the rest of an #include line, and returns the file to enter, if any.
func (p *Preprocessor) include(pos source.Pos) *source.File {
	if !p.Strings && !p.enabled("GL_GOOGLE_include_directive", "GL_ARB_shading_language_include") {
		p.diags.Errorf(pos, "#include needs '#extension GL_GOOGLE_include_directive : require' before it")
	}
	name, system, ok := p.headerName()
	if !ok {
		return nil
	}
	var t Token
	if p.scan(&t); t.Kind != newline {
		p.diags.Errorf(t.Pos, "expected the end of the line after the file name, found %s", t)
		return nil
	}
	if p.in.Includer == nil {
		p.missing(pos, name, "no file system was given")
		return nil
	}
	resolved, text, err := p.in.Includer.Include(name, system, p.file)
	p.includes++
	switch {
	case err != nil:
		p.missing(pos, name, err.Error())
	case p.includes > MaxIncludes:
		p.stop(pos, "too many includes: the limit is %d", MaxIncludes)
	case p.once[resolved]:
	case len(p.outer) >= MaxIncludeDepth:
		p.stop(pos, "includes are nested too deeply: the limit is %d", MaxIncludeDepth)
	case p.diags.Set.Size()+len(text) > source.MaxSize:
		p.stop(pos, "too much source with %q included: the limit is %d MiB", name, source.MaxSize>>20)
	default:
		return p.diags.Set.Add(resolved, text, pos)
	}
	return nil
}

// missing reports a header that cannot be read. A parser would go on to miss all that
// it declares, so the input ends there, unless it is only being printed.
func (p *Preprocessor) missing(pos source.Pos, name, why string) {
	if p.diags.Errorf(pos, "cannot include %q: %s", name, why); p.printer == nil {
		p.diags.Halt()
	}
}

// headerName reads "name" or <name>, in which no character is special.
func (p *Preprocessor) headerName() (name string, system, ok bool) {
	p.skipSpace()
	line, _, _ := strings.Cut(p.text[p.offset:], "\n")
	switch at(line, 0) {
	case '"':
		name, _, ok = strings.Cut(line[1:], `"`)
	case '<':
		name, _, ok = strings.Cut(line[1:], ">")
		system = true
	}
	if !ok {
		p.diags.Errorf(p.pos(p.offset), `#include needs a file name, as "name" or <name>`)
		p.offset += len(line)
		return "", false, false
	}
	p.offset += len(name) + len(`""`)
	return name, system, true
}

// enter starts on another file. It keeps the source string number.
func (p *Preprocessor) enter(file *source.File) {
	if file.IncludedAt != source.NoPos {
		if p.renumbered {
			file.Renumber(0, 1, file.Name, p.diags.Set.Line(file.IncludedAt).Source)
		}
		p.printer.switchFile(file.IncludedAt, file.Name, 1)
	}
	p.outer = append(p.outer, p.lexer)
	p.lexer = newLexer(file)
}

// leave returns to the file that the current one interrupted.
func (p *Preprocessor) leave() {
	from, end := p.file.IncludedAt, p.pos(p.offset)
	n := len(p.outer) - 1
	p.lexer, p.outer = p.outer[n], p.outer[:n]
	if p.printer != nil && from != source.NoPos {
		back := p.diags.Set.Line(p.pos(p.offset))
		p.printer.switchFile(end, back.File, back.Line+1)
	}
}
