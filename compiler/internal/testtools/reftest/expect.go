package reftest

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A Report is one diagnostic, as [CheckReports] needs it.
type Report struct {
	Line    int
	Warning bool
	Text    string // the message, and its notes on further lines
}

var expectation = regexp.MustCompile("\\b(ERROR|WARNING) (\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`)")

// CheckReports compares diagnostics with the comments in a shader's text:
//
//	float x = y; // ERROR "'y' is not declared"
//
// The pattern is a regular expression in a Go string, and a line may hold
// several, or WARNING ones. Each must match a diagnostic of its line, and each
// error must match a pattern of its line. Warnings need none.
func CheckReports(t testing.TB, text string, reports []Report) {
	t.Helper()
	expected := make([]bool, len(reports))
	for i, line := range strings.Split(text, "\n") {
		for _, m := range expectation.FindAllStringSubmatch(line, -1) {
			pattern, found := compilePattern(t, m[2]), false
			for j, r := range reports {
				if r.Line == i+1 && r.Warning == (m[1] == "WARNING") && pattern.MatchString(r.Text) {
					expected[j], found = true, true
				}
			}
			if !found {
				t.Errorf("line %d: no %s matches %s", i+1, strings.ToLower(m[1]), m[2])
			}
		}
	}
	for j, r := range reports {
		if !expected[j] && !r.Warning {
			t.Errorf("line %d: unexpected error: %s", r.Line, r.Text)
		}
	}
}

func compilePattern(t testing.TB, quoted string) *regexp.Regexp {
	t.Helper()
	text, err := strconv.Unquote(quoted)
	if err != nil { // "\(" is what was meant, though it is no Go string
		text = quoted[1 : len(quoted)-1]
	}
	pattern, err := regexp.Compile(text)
	if err != nil {
		t.Fatal(err)
	}
	return pattern
}
