package reflect_test

import (
	"fmt"
	"log"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/reflect"
)

// load compiles and reflects a shader.
func load(name, text string) reflect.Shader {
	result, err := compiler.Compile(nil, compiler.Source{Name: name, Text: []byte("#version 450\n" + text)})
	if err != nil {
		log.Fatal(err)
	}
	module, err := reflect.ReadWords(result.SPIRV)
	if err != nil {
		log.Fatal(err)
	}
	return reflect.Shader{Name: name, Module: module, Entry: module.EntryPoints[0]}
}

func Example() {
	shader := load("cube.vert", `
		layout(set = 1, binding = 2) uniform Camera { float time; vec3 eye; };
		void main() { gl_Position = vec4(eye, time); }`)
	for _, b := range shader.Module.Bindings {
		fmt.Println(b.Set, b.Binding, b.Descriptor, b.Type, b.Type.Layout)
		for _, m := range b.Type.Members {
			fmt.Println(m.Offset, m.Type, m.Name)
		}
	}
	// Output:
	// 1 2 uniform buffer Camera std140
	// 0 float time
	// 16 vec3 eye
}

func ExampleNewPipeline() {
	_, err := reflect.NewPipeline(
		load("cube.vert", "layout(location = 0) out vec3 normal; void main() { normal = vec3(1); }"),
		load("cube.frag", "layout(location = 0) in vec4 normal; void main() {}"),
	)
	fmt.Println(err)
	// Output:
	// location 0 has different types in two stages
	//	cube.frag: input vec4 normal at location 0
	//	cube.vert: output vec3 normal at location 0
}

func ExamplePipeline_Fits() {
	pipeline := func(text string) *reflect.Pipeline {
		p, err := reflect.NewPipeline(load("step.comp", text))
		if err != nil {
			log.Fatal(err)
		}
		return p
	}
	signature := pipeline("layout(binding = 0) buffer State { float heat; }; void main() { heat += 1; }").Signature()

	fmt.Println(pipeline("layout(binding = 0) buffer State { float heat; }; void main() { heat *= 2; }").Fits(signature))
	fmt.Println(pipeline("layout(binding = 0) buffer State { uint heat; }; void main() { heat++; }").Fits(signature))
	// Output:
	// <nil>
	// set 0 binding 0 offset 0 was float heat and is now uint heat
}
