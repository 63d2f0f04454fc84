package compiler_test

import (
	"strings"
	"testing"
)

func TestLargeConstantsUsedOften(t *testing.T) {
	table := "#version 450\nconst float a[] = {" + strings.Repeat("1,", 50_000) + "};\n"
	for name, use := range map[string]string{"compared": "a == a;", "copied": "float[][](a, a, a, a);"} {
		t.Run(name, func(t *testing.T) {
			wantLimit(t, sourceOf("a.frag", table+"void main() {"+strings.Repeat(use, 50_000)+"}"))
		})
	}
}
