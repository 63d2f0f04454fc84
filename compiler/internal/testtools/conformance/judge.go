package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/same"
)

// A verdict is how one case went. An empty problem is a pass.
type verdict struct {
	problem string
	skipped bool // glslang itself gives no usable answer
	crashed bool

	difference string // the rule by which the case passes, though it differs

	// Source lines with an error: glslang's, ours, and those in both.
	wantLines, gotLines, sharedLines int
}

var goPanic = regexp.MustCompile(`(?m)^goroutine \d+ |internal (compiler )?error`)

func judge(c testCase, reference oracle, subject string) verdict {
	want := reference.compile(c)
	rejects := strings.HasSuffix(c.suite, "errors")
	mustBeValid := c.suite != "hlsl" && c.suite != "hlsl-tree" && c.suite != "listing"
	if want.Exit < 0 || (want.Exit != 0) != rejects || (mustBeValid && want.Invalid != "") {
		return verdict{skipped: true, problem: "skipped, glslang fails here: " + head(want.Invalid+want.Text)}
	}

	got := compile(c, subject, "compile")
	switch {
	case got.Exit < 0 || goPanic.MatchString(got.Text):
		return verdict{crashed: true, problem: "crashed or hung: " + head(got.Text), wantLines: len(errorLines(want.Text))}
	case rejects:
		return judgeErrors(want, got)
	case got.Exit != 0:
		return verdict{problem: "rejected: " + head(got.Text)}
	case want.Invalid == "" && got.Invalid != "":
		return verdict{problem: head(got.Invalid)}
	}

	switch c.suite {
	case "hlsl-legal":
		return verdict{}
	case "tree", "hlsl-tree", "listing":
		return verdict{problem: same.Dump(want.Text, got.Text)}
	case "preprocess":
		return verdict{problem: same.Tokens(want.Text, got.Text)}
	default:
		return verdict{problem: same.Module(want.Module, got.Module)}
	}
}

// errorLine matches glslang's "ERROR: file:7:" and the usual "file:7:3: error:".
var errorLine = regexp.MustCompile(`(?m)^ERROR: [^:\n]*:(\d+):|^[^:\n]+:(\d+):\d+: error`)

var syntaxError = regexp.MustCompile(`(?m)^ERROR: [^:\n]*:(\d+):.*syntax error`)

func errorLines(text string) []string {
	var lines []string
	for _, m := range errorLine.FindAllStringSubmatch(text, -1) {
		if line := m[1] + m[2]; !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func judgeErrors(want, got outcome) verdict {
	wantLines, gotLines := errorLines(want.Text), errorLines(got.Text)
	if m := syntaxError.FindStringSubmatch(want.Text); m != nil { // where glslang stops, and has no opinion on the rest
		last, _ := strconv.Atoi(m[1])
		gotLines = slices.DeleteFunc(gotLines, func(line string) bool {
			n, _ := strconv.Atoi(line)
			return n > last && !slices.Contains(wantLines, line)
		})
	}
	v := verdict{wantLines: len(wantLines), gotLines: len(gotLines)}
	for _, line := range gotLines {
		v.sharedLines += count(slices.Contains(wantLines, line))
	}
	switch {
	case got.Exit == 0:
		v.problem = "accepted; glslang says: " + head(want.Text)
	case len(wantLines) > 0 && !slices.Contains(gotLines, wantLines[0]):
		v.problem = fmt.Sprintf("no error on line %s; glslang says: %s", wantLines[0], head(want.Text))
	}
	return v
}
