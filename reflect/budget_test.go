package reflect_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

// lines returns n lines, in which %[1]d is the line's number.
func lines(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i)
	}
	return b.String()
}

// Each module is read as it is, and refused once one of its instructions is there many times.
func TestWhatIsSharedCountsForEachUse(t *testing.T) {
	long := strings.Repeat("n", 1000)
	for name, test := range map[string]struct {
		text     string
		repeated spirv.Op
		times    int
	}{
		"entry points and resources": {lines("layout(binding = %[1]d) uniform sampler s%[1]d;", 1000), spirv.OpEntryPoint, 1000},
		"entry points and calls":     {"void f() {} void main() {" + strings.Repeat("f();", 3000) + "}", spirv.OpEntryPoint, 4000},
		"entry points and names":     {"struct S { float " + long + "[60]; }; layout(location = 0) in S " + long + ";", spirv.OpEntryPoint, 1000},
		"variables and members":      {"struct S {" + lines("int a%d;", 1000) + "}; layout(binding = 0) buffer B { S s; };", spirv.OpVariable, 1000},
		"entry points and pointers":  {"layout(buffer_reference) buffer R {" + lines("int a%d;", 1000) + "}; layout(binding = 0) buffer B { R r; };", spirv.OpEntryPoint, 1000},
		"computed constants": {
			lines("layout(constant_id = %[1]d) const int c%[1]d = 1;", 500) + "const int sum = " + lines("c%d +", 500) + "1;", spirv.OpSpecConstantOp, 100,
		},
	} {
		t.Run(name, func(t *testing.T) {
			words := compile(t, compiler.Options{}, "a.frag", test.text)
			readWords(t, words)
			_, err := reflect.ReadWords(edit(t, words, func(in spirv.Instruction) []spirv.Instruction {
				if in.Op == test.repeated {
					return slices.Repeat([]spirv.Instruction{in}, test.times)
				}
				return []spirv.Instruction{in}
			}))
			if err == nil || !strings.Contains(err.Error(), "over the limit of 64 MiB") {
				t.Errorf("want the limit, got %v", err)
			}
		})
	}
}

func TestOneDifferenceAmongManyMembers(t *testing.T) {
	block := func(middle string) string {
		return "layout(binding = 0) buffer B {" + lines("int a%d;", 8000) + middle + lines("int b%d;", 8000) + "};"
	}
	if _, err := pipelineOf(t, "a.vert", block("int x;"), "a.frag", block("int x;")); err != nil {
		t.Fatal(err)
	}
	_, err := pipelineOf(t, "a.vert", block("int x;"), "a.frag", block("float x;"))
	if found, _ := errors.AsType[reflect.Mismatches](err); len(found) != 1 || found[0].Places[0].Detail != "B has float x at offset 32000" {
		t.Errorf("got %v", err)
	}
}
