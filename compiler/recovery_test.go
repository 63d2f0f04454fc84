package compiler_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/workload"
)

// errorsOf returns the errors of a fragment shader.
func errorsOf(text string) (found []compiler.Diagnostic) {
	_, err := compiler.Check(nil, sourceOf("a.frag", text))
	if failed := new(compiler.Error); errors.As(err, &failed) {
		for _, d := range failed.Diagnostics {
			if d.Severity != compiler.SeverityWarning {
				found = append(found, d)
			}
		}
	}
	return found
}

func TestOneLostTokenGivesOneError(t *testing.T) {
	text, isSyntax := workload.Uber(0, 1), regexp.MustCompile("^expected|no closing parenthesis")
	for _, at := range regexp.MustCompile(`[;)\]]`).FindAllStringIndex(text, -1) {
		start := strings.LastIndexByte(text[:at[0]], '\n') + 1
		before := text[start:at[0]]
		if strings.HasPrefix(before, "#") || strings.Contains(before, "//") {
			continue
		}
		found := errorsOf(text[:at[0]] + " " + text[at[1]:])
		syntax := 0
		for syntax < len(found) && !isSyntax.MatchString(found[syntax].Message) {
			syntax++ // what was read up to there may have been wrong too
		}
		if syntax != len(found)-1 {
			t.Errorf("without the %q after %q, the errors are %v", text[at[0]], before, found)
		}
	}
}

func TestSyntaxErrorsAreBounded(t *testing.T) {
	for n, want := range map[int]string{100: "expected an expression", 100_000: "too many syntax errors: the limit is 100"} {
		found := errorsOf("#version 450\nvoid main() {\n" + strings.Repeat("1 +;\n", n) + "}")
		if len(found) < 100 || len(found) > 102 || !strings.Contains(found[len(found)-1].Message, want) {
			t.Errorf("%d syntax errors give %d errors, and the last is not %q", n, len(found), want)
		}
	}
}
