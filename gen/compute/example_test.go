package compute_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"log"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/compute"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// scaleKernel compiles a shader at run time.
func scaleKernel() *compute.Kernel[compute.Args] {
	result := must(compiler.Compile(nil, compiler.Source{Name: "scale.comp", Text: []byte(`#version 450
		layout(binding = 0) buffer Numbers { double numbers[]; };
		layout(push_constant) uniform Push { float factor; };
		void main() { numbers[gl_GlobalInvocationID.x] *= factor; }`)}))
	return must(compute.Load(must(binary.Append(nil, binary.LittleEndian, result.SPIRV)), "main"))
}

func ExampleLoad() {
	ctx, kernel := context.Background(), scaleKernel()
	device := must(compute.Open(ctx, kernel))
	defer device.Close()

	numbers := must(compute.Upload(ctx, device, []float64{1, 2, 3}))
	args := compute.Args{compute.BindName("Numbers", numbers), compute.Push(float32(2))}
	if err := kernel.Run(ctx, device, args, numbers.Len(), 1, 1); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(must(numbers.Read(ctx)))
}

func ExampleKernel_Needs() {
	fmt.Println(must(scaleKernel().Needs()).Features)
	// Output: [shaderFloat64]
}
