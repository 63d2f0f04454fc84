package spirv_test

import (
	"fmt"
	"log"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func ExampleParse() {
	result, err := compiler.Compile(nil, compiler.Source{Name: "a.comp", Text: []byte(`#version 450
		shared double total;
		void main() { total = 1; }`)})
	if err != nil {
		log.Fatal(err)
	}
	module, err := spirv.Parse(result.SPIRV)
	if err != nil {
		log.Fatal(err)
	}
	for _, in := range module.Instructions {
		if in.Op == spirv.OpCapability {
			fmt.Println(spirv.Capability(in.Operands[0]))
		}
	}
	// Output:
	// Shader
	// Float64
}
