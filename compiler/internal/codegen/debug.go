package codegen

import (
	"strings"
	"unicode/utf8"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// lineInfo tracks the OpLine instructions of Options.Debug. It is also enabled by Options.DebugInfo.
type lineInfo struct {
	enabled    bool
	file, line uint32 // of the last OpLine in the block
}

// declareSources gives each source file its OpString.
func (g *generator) declareSources() {
	g.lines.enabled = (g.options.Debug || g.options.DebugInfo) && !g.options.Strip
	switch {
	case !g.lines.enabled:
	case g.options.DebugInfo:
		g.beginDebugInfo()
	default:
		for _, f := range g.unit.Files.Files() {
			g.stringID(f.Name)
		}
	}
}

// noteLine says where the instruction that comes next is from.
func (g *generator) noteLine(next spirv.Op) {
	switch {
	case g.info == nil:
		g.fn.code = g.appendLine(g.fn.code, g.pos)
	case next == spirv.OpPhi: // nothing may stand before it
	case g.fn.current().merge == 0 || next == spirv.OpSelectionMerge || next == spirv.OpLoopMerge: // nor after these
		g.noteDebugPlace()
	}
}

// appendLine appends an OpLine if pos is on another line than the last one.
func (g *generator) appendLine(words []uint32, pos source.Pos) []uint32 {
	p := g.unit.Files.Line(pos)
	if p.Line <= 0 {
		return words
	}
	next := lineInfo{true, g.stringID(p.File), uint32(p.Line)}
	if g.options.Trace != nil {
		next.line = uint32(pos)
	}
	if next == g.lines {
		return words
	}
	g.lines = next
	return appendInstruction(words, spirv.OpLine, next.file, next.line, 0)
}

func (g *generator) appendDebugSection(words []uint32) []uint32 {
	language, version := g.unit.Dialect.SourceLanguage, uint32(g.unit.Version)
	if g.lines.enabled && g.info == nil {
		words = g.appendSources(words, language, version)
	} else {
		words = appendInstruction(words, spirv.OpSource, language, version)
	}
	for _, name := range g.unit.Extensions {
		words = appendWithText(words, spirv.OpSourceExtension, name)
	}
	return append(words, g.names...)
}

func (g *generator) appendSources(words []uint32, language, version uint32) []uint32 {
	seen := map[string]bool{}
	for _, f := range g.unit.Files.Files() {
		if seen[f.Name] {
			continue
		}
		seen[f.Name] = true
		part, rest := cutSource(strings.ReplaceAll(f.Text, "\x00", " "))
		words = appendWithText(words, spirv.OpSource, part, language, version, g.stringID(f.Name))
		for rest != "" {
			part, rest = cutSource(rest)
			words = appendWithText(words, spirv.OpSourceContinued, part)
		}
	}
	return words
}

// cutSource splits off as many whole characters as one instruction holds.
func cutSource(text string) (part, rest string) {
	const room = 4*(maxInstructionWords-4) - 1
	if len(text) <= room {
		return text, ""
	}
	n := room
	for n > room-utf8.UTFMax && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n], text[n:]
}
