package compiler_test

import (
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

func TestComputedLengthWarnsOfOverlap(t *testing.T) {
	const head = "#version 450\nlayout(constant_id = 0) const int N = 3; const int M = N + 1; struct S { float a[N * 4]; };\n"
	for members, overlaps := range map[string]bool{
		"float a[N * 4]; float b;": true,
		"float a[M]; float b;":     true,
		"S s; float b;":            true,
		"S s[2];":                  true,
		"float a[N]; float b;":     false,
		"float b; float a[N * 4];": false,
		"float b; S s;":            false,
		"float a[N * 4]; layout(offset = 48) float b;": false,
	} {
		warnings, err := compiler.Check(nil, sourceOf("a.comp", head+"layout(std430, binding = 0) buffer B { "+members+" };"))
		if got := len(warnings) == 1 && strings.Contains(warnings[0].Message, "overlaps"); err != nil || got != overlaps {
			t.Errorf("%s gives %v, %v", members, warnings, err)
		}
	}
}
