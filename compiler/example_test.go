package compiler_test

import (
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-shadergen/shadergen/compiler"
)

func ExampleCompile() {
	result, err := compiler.Compile(
		&compiler.Options{Target: compiler.Vulkan1_2, Defines: []string{"RED=0.5"}},
		compiler.Source{Name: "flat.frag", Text: []byte(`#version 450
			layout(location = 0) out vec4 color;
			void main() { color = vec4(RED, 0, 0, 1); }`)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: magic %#x, version %#x\n", result.Stage, result.SPIRV[0], result.SPIRV[1])
	// Output: frag: magic 0x7230203, version 0x10500
}

func ExampleCompileFS() {
	shaders := fstest.MapFS{ // or an embed.FS, or os.DirFS
		"shaders/size.glsl": {Data: []byte("layout(local_size_x = 64) in;")},
		"shaders/step.comp": {Data: []byte(`#version 450
			#extension GL_GOOGLE_include_directive : require
			#include "size.glsl"
			void main() {}`)},
	}
	result, err := compiler.CompileFS(nil, shaders, "shaders/step.comp")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Includes)
	// Output: [shaders/size.glsl]
}

func ExampleError() {
	_, err := compiler.Compile(nil, compiler.Source{Name: "a.vert", Text: []byte("#version 450\n#error not today")})
	var failed *compiler.Error
	if errors.As(err, &failed) {
		first := failed.Diagnostics[0]
		fmt.Println("line", first.Position.Line)
		fmt.Println(first)
	}
	// Output:
	// line 2
	// a.vert:2:2: error: #error not today
	//     2 | #error not today
	//       |  ^
}
