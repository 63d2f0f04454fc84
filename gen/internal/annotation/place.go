package annotation

// This file finds annotations that have no effect, which the compiler's facts do not show.

import (
	"slices"
	"strings"
	"text/scanner"
	"unicode"
)

// Hidden returns an annotation that is taken for prose because punctuation stands before it, as
// in "per draw,shadergen:dynamic". One in quotes is meant as prose.
func Hidden(prose string) Kind {
	before, after, found := strings.Cut(prose, tool+":")
	if !found || strings.TrimRight(before, openingQuotes) != before {
		return ""
	}
	kind := after[:strings.IndexFunc(after+" ", func(r rune) bool { return r != '-' && !unicode.IsLetter(r) })]
	if !slices.Contains(kinds[:], kind) {
		return ""
	}
	return Kind(kind)
}

// StructLines returns the numbers of the lines that a source's structs take, with the comments just above them.
func StructLines(text string) map[int]bool {
	var s scanner.Scanner
	s.Init(strings.NewReader(text))
	s.Mode, s.Error = scanner.ScanIdents|scanner.ScanInts|scanner.ScanComments, func(*scanner.Scanner, string) {}
	lines := map[int]bool{}
	var first, last, depth int // first is the line on which the declaration at hand begins, or 0
	var inStruct, afterEnum bool
	for token := s.Scan(); token != scanner.EOF; token = s.Scan() {
		if token == scanner.Comment && s.Line == last { // it ends the line of what came before
			continue
		}
		if first == 0 || !inStruct && s.Line > last+1 {
			first = s.Line
		}
		last = s.Pos().Line
		switch {
		case token == scanner.Ident && !afterEnum && (s.TokenText() == "struct" || s.TokenText() == "class"):
			inStruct = true
		case token == '{' && inStruct:
			depth++
		case token == '}' && depth > 0:
			depth--
		case depth == 0 && (token == ';' || token == '{' || token == '}'):
			for ; inStruct && first <= last; first++ {
				lines[first] = true
			}
			first, inStruct = 0, false
		}
		afterEnum = s.TokenText() == "enum"
	}
	return lines
}
