// A program written against release 1. Neither it nor the files generated beside it may ever change.
package main

//go:generate shadergen -target vulkan1.2 lit.vert lit.frag fog=lit.vert,lit.frag,-DFOG=1
//go:generate shadergen -o post_gen.go step.comp tone.hlsl

import (
	"fmt"
	"hash/crc32"
	"log"
	"slices"
)

//shadergen:layout Forces
type Weather struct {
	Time float32
	_    [12]byte
	Wind [3]float32
	_    [4]byte
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func describe(p ShaderPipeline) {
	fmt.Println(p.Name, "draws to", p.ColorAttachments)
	for _, s := range p.Shaders {
		fmt.Printf("  stage %#x %s %#x\n", s.Stage, s.EntryPoint, s.Words()[0])
	}
	for _, b := range slices.Concat(p.Sets...) {
		fmt.Println("  binding", b.Set, b.Binding, uint32(b.Type), b.Count, uint32(b.Stages), b.Flags)
	}
	for _, r := range p.PushConstantRanges {
		fmt.Println("  push", uint32(r.Stages), r.Offset, r.Size)
	}
	for _, size := range p.PoolSizes(2) {
		fmt.Println("  pool", uint32(size.Type), size.Count)
	}
	fmt.Println("  vertices", p.VertexBindings, p.VertexAttributes)
	fmt.Println("  needs", p.Needs.APIVersion>>12&0x3ff >= 2, slices.Contains(p.Needs.Features, "runtimeDescriptorArray"))
}

func main() {
	for _, p := range []LitPipelineType{LitPipeline, FogPipeline} {
		describe(p.ShaderPipeline)
	}
	describe(StepPipeline.ShaderPipeline)
	describe(TonePipeline.ShaderPipeline)
	describe(LitPipeline.WithCount(LitPipeline.Textures.ShaderBinding, 5))

	mapped := make([]byte, 1024)
	written := func(what string, size int) {
		fmt.Printf("%s: %d bytes, %08x\n", what, size, crc32.ChecksumIEEE(mapped[:size]))
	}

	camera := Camera{Eye: [3]float32{1, 2, 3}, Fog: ShaderTrue, Lights: [MaxLights]Light{3: {Radius: 4}}}
	camera.SetBasis([9]float32{1, 2, 3, 4, 5, 6, 7, 8, 9})
	must(camera.SetWeights([]float32{0.5, 0.25}))
	var cameras ShaderBuffer[Camera] = LitPipeline.Camera
	must(cameras.Write(mapped, &camera))
	written("camera", cameras.Size())
	fmt.Println(camera == Camera{}, camera.Basis.Get(), LitPipeline.PerDraw.Stride(256), LitPipeline.Outputs.Shade.Location)

	must(LitPipeline.Vertices.Write(mapped, []LitVertex{{Position: [3]float32{1, 2, 3}, Color: [4]uint8{4, 5, 6, 7}}}))
	written("vertices", LitPipeline.Vertices.Size(1))

	must(StepPipeline.Particles.WriteHeader(mapped, &Particles{Count: 2}))
	must(StepPipeline.Particles.Write(mapped, []Particle{{Mass: 1}, {Velocity: [2]float32{2, 3}}}))
	written("particles", StepPipeline.Particles.Size(2))

	must(StepPipeline.Forces.Write(mapped, &Weather{Time: 1, Wind: [3]float32{0, 2, 0}}))
	written("forces", StepPipeline.Forces.Size())

	grade := Grade{Exposure: 2}
	grade.SetMix([12]float32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
	must(TonePipeline.Grade.Write(mapped, &grade))
	written("grade", TonePipeline.Grade.Size())

	constants := StepPipeline.Specialization.Defaults
	constants.Gravity++
	fmt.Println(StepPipeline.Specialization.Data(constants), LitPipeline.Push.Bytes(&Push{Jitter: [2]float32{1, 0}}))
	fmt.Println(StepPipeline.Push.Bytes(&StepPush{First: 7}))
	fmt.Println(StepPipeline.Workgroup.Groups(100, 1, 1))
}
