package gen

// This file finds whether the sources mention a macro, in code that is compiled or skipped.

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"text/scanner"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// identifiers returns the words of a text that are outside its comments.
func identifiers(text string) map[string]bool {
	var s scanner.Scanner
	s.Init(strings.NewReader(text))
	s.Mode, s.Error = scanner.ScanIdents|scanner.ScanInts|scanner.ScanComments|scanner.SkipComments, func(*scanner.Scanner, string) {}
	words := map[string]bool{}
	for token := s.Scan(); token != scanner.EOF; token = s.Scan() {
		if token == scanner.Ident {
			words[s.TokenText()] = true
		}
	}
	return words
}

func (g *generator) fileMentions(file, word string) bool {
	if g.words[file] == nil {
		g.words[file] = identifiers(g.files.text(file))
	}
	return g.words[file][word]
}

// mentions reports whether a macro is in the files of any of the units, or in the value of one of their macros.
func (g *generator) mentions(units []*unit, macro string) bool {
	inValue := func(define string) bool {
		_, value, _ := strings.Cut(define, "=")
		return strings.Contains(value, macro) && identifiers(value)[macro]
	}
	inFile := func(file string) bool { return g.fileMentions(file, macro) }
	return slices.ContainsFunc(units, func(u *unit) bool {
		return !isModule(u.File) && (inFile(u.File) || slices.ContainsFunc(u.includes, inFile) ||
			slices.ContainsFunc(u.defines, inValue) || slices.ContainsFunc(g.Defines, inValue))
	})
}

func (g *generator) allDefines(groups []*group) []string {
	defines := slices.Clone(g.Defines)
	for _, group := range groups {
		defines = append(defines, group.defines...)
	}
	return defines
}

// warnUnmentioned warns of each macro that can have no effect, which is most often a slip in its name.
func (g *generator) warnUnmentioned(groups []*group, units []*unit) {
	warn := func(flag, define, whose string, units []*unit) {
		if macro, _, _ := strings.Cut(macroName(define), "("); !g.mentions(units, macro) {
			g.result.Warnings = append(g.result.Warnings, compiler.Diagnostic{
				Severity: compiler.SeverityWarning, Message: "no source" + whose + " mentions " + macro + "; correct or remove " + flag + macro,
			})
		}
	}
	for _, define := range g.Defines {
		warn("-D", define, "", units)
	}
	for _, axis := range g.axes {
		warn("-axis ", axis.Macro, "", units)
		g.warnUndefinedValues(axis, groups, units)
	}
	own := map[string][]*unit{}
	for _, group := range groups {
		for _, in := range group.inputs {
			own[group.name] = append(own[group.name], in.units...)
		}
	}
	for _, group := range groups {
		for _, define := range group.defines {
			warn("-D", define, " of pipeline "+group.name, own[group.name])
		}
	}
	g.result.Warnings = withoutRepeats(g.result.Warnings)
}

// warnUndefinedValues warns of a value that is a word but no macro, where #if compares its axis. The
// preprocessor reads such a word as 0, so the variant would get another one's code.
func (g *generator) warnUndefinedValues(axis *model.Axis, groups []*group, units []*unit) {
	words := slices.DeleteFunc(slices.Clone(axis.Values), func(value string) bool {
		given := func(define string) bool { return macroName(define) == value }
		isWord := token.IsIdentifier(value) && value != "true" && value != "false"
		return axis.Switch || !isWord || slices.ContainsFunc(g.allDefines(groups), given)
	})
	if len(words) == 0 {
		return
	}
	var files []string
	for _, u := range units {
		if !isModule(u.File) {
			files = append(append(files, u.File), u.includes...)
		}
	}
	slices.Sort(files)
	var text strings.Builder
	for _, file := range slices.Compact(files) {
		text.WriteString(g.files.text(file) + "\n")
	}
	hasDirective := func(pattern string) bool {
		return regexp.MustCompile(`(?m)^[ \t]*#[ \t]*` + pattern).MatchString(text.String())
	}
	if !hasDirective(fmt.Sprintf(`(el)?if\b[^/\n]*(\b%s[ \t]*[=!<>]|[=<>][ \t]*%[1]s\b)`, axis.Macro)) {
		return
	}
	for _, word := range words {
		if !hasDirective(`define[ \t]+` + word + `\b`) {
			g.result.Warnings = append(g.result.Warnings, compiler.Diagnostic{
				Severity: compiler.SeverityWarning,
				Message:  fmt.Sprintf("%s is no macro, so #if reads it as 0 under -axis %s; correct it, or #define it as a number", word, axis.Macro),
			})
		}
	}
}
