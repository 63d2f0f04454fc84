package gen_test

import (
	"fmt"
	"log"
	"path/filepath"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen"
	"github.com/go-shadergen/shadergen/reflect"
)

func ExampleGenerate() {
	result, err := gen.Generate(gen.Config{Shaders: []string{"testdata/glow.frag"}, Output: "testdata/shaders_gen.go", Package: "shaders"})
	if err != nil {
		log.Fatal(err)
	}
	// result.Write() would put these on disk.
	for _, f := range result.Files {
		fmt.Println(filepath.ToSlash(f.Path))
	}
	code := string(result.Files[len(result.Files)-1].Data)
	fmt.Println(code[strings.Index(code, "type Glow "):strings.Index(code, "// Bytes")])
	// Output:
	// testdata/glow.frag.spv
	// testdata/shadergen_support_gen.go
	// testdata/shaders_gen.go
	// type Glow struct {
	// 	_        structs.HostLayout
	// 	Strength float32 // float, offset 0: from 0 to 1
	// 	_        [12]byte
	// 	Tint     [3]float32 // vec3, offset 16
	// 	_        [4]byte
	// }
}

func ExampleCompile() {
	result, err := gen.Compile(compiler.Options{EntryPoint: "PSMain"}, compiler.Source{
		Name: "lit.hlsl", Stage: compiler.Fragment,
		Text: []byte("Texture2D unused, albedo; float4 PSMain() : SV_Target { return albedo[uint2(0, 0)]; }"),
	})
	if err != nil {
		log.Fatal(err)
	}
	module, err := reflect.ReadWords(result.SPIRV)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range module.Bindings {
		fmt.Println(b.Binding, b.Name)
	}
	// Output:
	// 0 unused
	// 1 albedo
}

func ExampleResult_Check() {
	result, err := gen.Generate(gen.Config{Shaders: []string{"testdata/glow.frag"}, Package: "shaders"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Check())
	// Output:
	// glow.frag.spv is missing; run go generate
	// shadergen_support_gen.go is missing; run go generate
	// shaders_gen.go is missing; run go generate
}
