package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/go-shadergen/shadergen/reflect"
)

// Equal declarations have equal digests, by which they share a type, also with
// another directive's file.

func digest(parts ...any) string { return digestOf(fmt.Appendln(nil, parts...)) }

func digestOf(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}

// These bound the work of digests. A struct that goes past one gets a digest of
// its own, and so is not shared between shaders.
const (
	maxShared   = 256      // structs that it reaches
	maxDigested = 16 << 20 // bytes of text in all the digests of its shader
)

// layoutDigest stands for a struct and all that it reaches: names, offsets and types.
func (s *Shader) layoutDigest(root *reflect.Type) string {
	if d, ok := s.digests[root]; ok {
		return d
	}
	text := make([]byte, 0, 1024)
	structs, numbers := []*reflect.Type{root}, map[*reflect.Type]int{root: 0}
	for i := 0; i < len(structs); i++ {
		if i == maxShared || i > 0 && s.digested+len(text) > maxDigested {
			text = appendNumbers(append(text, s.Embed...), len(s.digests))
			break
		}
		facts := s.structFacts(structs[i])
		text = appendNumbers(append(text, s.goName(facts.Declaration, structs[i].Name)...), len(structs[i].Members))
		for j, m := range structs[i].Members {
			text = appendNumbers(append(text, s.goName(facts.members[j], m.Name)...), m.Offset, bit(facts.members[j].Boolean))
			if e := s.typedEnums[facts.members[j].Enum]; e != nil {
				text = append(text, s.enumKey(e)...)
			}
			text = s.appendBitFields(text, facts.members[j])
			var inner *reflect.Type
			if text, inner = s.appendShape(text, m.Type); inner == nil {
				continue
			}
			if _, ok := numbers[inner]; !ok {
				numbers[inner], structs = len(structs), append(structs, inner)
			}
			text = appendNumbers(text, numbers[inner])
		}
	}
	s.digested += len(text)
	s.digests[root] = digestOf(text)
	return s.digests[root]
}

// appendShape describes t up to the struct that it holds or points to, and returns that.
func (s *Shader) appendShape(text []byte, t *reflect.Type) (_ []byte, inner *reflect.Type) {
	for pointers := 0; t != nil && pointers < 2; t = t.Elem {
		switch t.Kind {
		case reflect.Struct:
			return text, t
		case reflect.Pointer:
			pointers++
		case reflect.Matrix:
			g := s.grid(t)
			text = appendNumbers(text, g.Columns, g.Rows, bit(g.ByRows))
		}
		text = appendNumbers(append(append(text, t.Kind...), t.Encoding...), t.Width, t.Len, bit(t.Spec != nil), t.Stride)
	}
	return text, nil
}

// appendNumbers ends a line of text with numbers.
func appendNumbers(text []byte, numbers ...int) []byte {
	for _, n := range numbers {
		text = strconv.AppendInt(append(text, ' '), int64(n), 10)
	}
	return append(text, '\n')
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
