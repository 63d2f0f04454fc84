package compiler_test

import (
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func TestConstantLongVectorOfDefaultLengthZero(t *testing.T) {
	result, err := compiler.Compile(nil, sourceOf("a.comp", `#version 450
#extension GL_EXT_long_vector : require
layout(constant_id = 0) const uint N = 0;
layout(binding = 0) buffer Data { int first; };
void main() { first = vector<int, N>(12345)[0]; }`))
	if err != nil {
		t.Fatal(err)
	}
	module, err := spirv.Parse(result.SPIRV)
	if err != nil {
		t.Fatal(err)
	}
	if listing := module.Listing(); !strings.Contains(listing, "Constant 12345") {
		t.Errorf("the component is not folded to its value:\n%s", listing)
	}
}
