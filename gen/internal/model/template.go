package model

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

var instanceWords = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\w+::)*([-\[]?\w+)`) })

// instanceName returns the Go name of a template's instance: Stack<int, 2> gives StackInt2,
// and Stack<float3, 2> gives StackFloat3_2.
func instanceName(spelled string) (name string) {
	for _, match := range instanceWords().FindAllStringSubmatch(spelled, -1) {
		word := strings.NewReplacer("-", "Minus", "[", "Array").Replace(strings.TrimSuffix(match[1], "_t"))
		switch last, _ := utf8.DecodeLastRuneInString(name); {
		case word == "" || name == "" || !unicode.IsDigit(rune(word[0])):
			name += exported(word)
		case unicode.IsDigit(last):
			name += "_" + word
		default:
			name += word
		}
	}
	return name
}
