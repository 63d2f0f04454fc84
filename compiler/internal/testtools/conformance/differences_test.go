package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachDifferenceHasItsTest(t *testing.T) {
	files, err := filepath.Glob("../../../*_test.go")
	if err != nil {
		t.Fatal(err)
	}
	var tests strings.Builder
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		tests.Write(text)
	}
	for _, d := range differences {
		if !strings.Contains(tests.String(), "func "+d.test+"(") {
			t.Errorf("package compiler has no %s for the rule %q", d.test, d.rule)
		}
	}
}

func TestOnlyTheListedDifferenceIsExcused(t *testing.T) {
	const listed = "glslang:   Capability Shader\nshadergen: Capability MultipleWaitQueuesQCOM"
	for _, c := range []struct {
		file, problem string
		excused       bool
	}{
		{"spv.qcom.multiple_wait_queues.comp", listed, true},
		{"spv.qcom.multiple_wait_queues.comp", "spirv-val: error", false},
		{"other.comp", listed, false},
	} {
		if v := excuse(testCase{args: []string{"-V", c.file}}, verdict{problem: c.problem}); (v.problem == "") != c.excused {
			t.Errorf("%s with %q gives %+v", c.file, c.problem, v)
		}
	}
}

func TestLinesAfterGlslangStopsAreNotCounted(t *testing.T) {
	want := outcome{Exit: 2, Text: "ERROR: a.vert:3: '' :  syntax error, unexpected SEMICOLON\n"}
	got := outcome{Exit: 2, Text: "a.vert:2:1: error: x\na.vert:3:1: error: x\na.vert:9:1: error: x\n"}
	if v := judgeErrors(want, got); v.gotLines != 2 || v.sharedLines != 1 {
		t.Errorf("got %+v, want 2 lines, of which 1 is shared", v)
	}
}
