package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// exported returns a shader's name in Go style: view_proj and VIEW_PROJ become
// ViewProj, and UBO stays. It is empty if the name has no letter or digit.
func exported(name string) string {
	name = lastStep(name)
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if first, size := utf8.DecodeRuneInString(name); !strings.ContainsFunc(name, separates) { // as most are
		if unicode.IsUpper(first) {
			return name
		} else if 'a' <= first && first <= 'z' {
			return string(unicode.ToUpper(first)) + name[size:]
		}
	}
	words := strings.FieldsFunc(name, separates)
	shouted := len(words) > 1 && name == strings.ToUpper(name)
	var b strings.Builder
	for _, word := range words {
		if shouted {
			word = strings.ToLower(word)
		}
		first, size := utf8.DecodeRuneInString(word)
		if first = unicode.ToUpper(first); b.Len() == 0 && !unicode.IsUpper(first) {
			b.WriteByte('X')
		}
		b.WriteRune(first)
		b.WriteString(word[size:])
	}
	return b.String()
}

// lastStep drops the path that HLSL compilers put before a name, as in "input.Pos".
func lastStep(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func unexported(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

// A scope is the names that are taken.
type scope map[string]bool

// A request asks a scope for a name.
type request struct {
	name       *string
	candidates []string // best first
	suffix     string   // if set, the name with this suffix is needed too
	exact      bool     // the shader spells the first candidate just so
}

// assign gives each request the first of its candidates that is free and that no
// other request has at that rank. Those that cannot be told apart are numbered.
func (s scope) assign(requests []request) {
	for rank := 0; slices.ContainsFunc(requests, func(r request) bool { return rank < len(r.candidates) }); rank++ {
		demand := map[string]int{}
		for _, r := range requests {
			demand[r.candidate(rank)]++
		}
		requests = slices.DeleteFunc(requests, func(r request) bool {
			return demand[r.candidate(rank)] == 1 && s.grant(r, r.candidate(rank))
		})
	}
	slices.SortStableFunc(requests, func(a, b request) int { return cmp.Compare(a.priority(), b.priority()) })
	numbers := map[string]int{}
	for _, r := range requests {
		best := r.candidates[0]
		for name := best; !s.grant(r, name); name = best + "_" + strconv.Itoa(numbers[best]) {
			numbers[best] = max(numbers[best], 1) + 1
		}
	}
}

func (r request) candidate(rank int) string { return r.candidates[min(rank, len(r.candidates)-1)] }

func (r request) priority() int {
	if r.exact {
		return 0
	}
	return 1
}

func (s scope) grant(r request, name string) bool {
	if s[name] || s[name+r.suffix] {
		return false
	}
	s[name], s[name+r.suffix], *r.name = true, true, name
	return true
}

func scopeOf(names ...string) scope {
	s := scope{}
	for _, name := range names {
		s[name] = true
	}
	return s
}
