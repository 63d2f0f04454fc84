//go:build linux

package sdltest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// inChild runs work in a new process, since the validation layer only prints. It returns whether the layer complained.
func inChild(t *testing.T, work func(g *gpu)) (complained bool, printed string) {
	const child = "SDLTEST_CHILD"
	prefix := os.Getenv("SHADERGEN_SDL3")
	switch {
	case prefix == "" && os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1":
		t.Skip("$SHADERGEN_SDL3 is not set")
	case os.Getenv(child) != "":
		work(openGPU(t, filepath.Join(prefix, "lib", "libSDL3.so.0")))
		t.SkipNow() // The parent judges. A failure still fails.
	}
	command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), child+"=1", "SDL_VIDEO_DRIVER=offscreen", "SDL_ASSERT=abort")
	out, err := command.CombinedOutput()
	if complained = strings.Contains(string(out), "VUID-"); err != nil && !complained {
		t.Fatalf("%v\n%s", err, out)
	}
	return complained, string(out)
}

func valid(t *testing.T, work func(g *gpu)) {
	if complained, printed := inChild(t, work); complained {
		t.Error(printed)
	}
}

func (g *gpu) push(stage string, slot uint32, value float32) {
	g.call("PushGPU"+stage+"UniformData", g.commands, slot, &[4]float32{value}, 16)
}

func TestDraw(t *testing.T) {
	valid(t, func(g *gpu) {
		p, slots := DigitsSDL, DigitsSDL.Slots
		pipeline := g.must("CreateGPUGraphicsPipeline", g.device, &graphicsPipelineInfo{
			vertex: g.shader(p.Vert), fragment: g.shader(p.Frag),
			buffers: &p.VertexBuffers[0], bufferCount: len(p.VertexBuffers), attributes: &p.VertexAttributes[0], attributeCount: len(p.VertexAttributes),
			targets: &[9]uint32{rgba32Float}, targetCount: 1,
		})
		small := [4]uint8{3: 7}
		vertices := g.buffer(bufferVertex, bytesOf([]DigitsVertex{
			{Position: [2]float32{-1, -1}, Small: small}, {Position: [2]float32{9, -1}, Small: small}, {Position: [2]float32{-1, 9}, Small: small},
		}...))
		stored := func(red float32) *uintptr { return new(g.texture(textureGraphicsRead, red)) }
		buffer := func(value float32) *uintptr { return new(g.buffer(bufferGraphicsRead, bytesOf(value))) }
		bindings := []struct {
			function string
			slot     uint32
			resource any
		}{
			{"VertexBuffers", DigitsPipeline.Vertices.Binding, &object{handle: vertices}},
			{"VertexBuffers", DigitsPipeline.Instances.Binding, &object{handle: g.buffer(bufferVertex, bytesOf[float32](1, 8, 1))}},
			{"VertexSamplers", slots.VertSampled, g.sampled(1)},
			{"VertexStorageTextures", slots.VertStored, stored(2)},
			{"VertexStorageBuffers", slots.VertBuffer, buffer(3)},
			{"FragmentSamplers", slots.First, g.sampled(6)},
			{"FragmentSamplers", slots.Second, g.sampled(5)},
			{"FragmentStorageTextures", slots.Stored, stored(4)},
			{"FragmentStorageBuffers", slots.Third, buffer(3)},
			{"FragmentStorageBuffers", slots.Fourth, buffer(2)},
		}
		target := g.texture(textureColorTarget, 0)
		pass := g.must("BeginGPURenderPass", g.commands, &object{handle: target}, 1, 0)
		g.call("BindGPUGraphicsPipeline", pass, pipeline)
		for _, b := range bindings {
			g.call("BindGPU"+b.function, pass, b.slot, b.resource, 1)
		}
		g.push("Vertex", slots.VertFirst, 4)
		g.push("Vertex", slots.VertSecond, 5)
		g.push("Fragment", slots.Last, 1)
		g.call("DrawGPUPrimitives", pass, 3, 2, 0, 0) // The second instance covers the first.
		g.call("EndGPURenderPass", pass)
		if got, want := g.finish(target), [4]float32{12345, 78, 654321, 1}; got != want {
			t.Errorf("drew %v, want %v", got, want)
		}
	})
}

func TestDispatch(t *testing.T) {
	// The two tables are of one type, since their resources have the same names.
	for _, name := range []string{"GLSL", "HLSL"} {
		table := GatherSDL
		if name == "HLSL" {
			table = TwinSDL
		}
		t.Run(name, func(t *testing.T) {
			valid(t, func(g *gpu) {
				slots := table.Slots
				if slots.Target != 0 || slots.Changed != 0 { // SDL takes these as lists.
					t.Fatalf("the slots are %+v", slots)
				}
				sampled, stored, target := g.sampled(1), g.texture(textureComputeRead, 2), g.texture(textureComputeWrite, 0)
				one, two := g.buffer(bufferComputeRead, bytesOf[float32](3)), g.buffer(bufferComputeRead, bytesOf[float32](4))
				changed := g.buffer(bufferComputeRead|bufferComputeWrite, bytesOf[float32](5))
				pass := g.must("BeginGPUComputePass", g.commands, &object{handle: target}, 1, &object{handle: changed}, 1)
				g.call("BindGPUComputePipeline", pass, g.computePipeline(table.Comp))
				g.call("BindGPUComputeSamplers", pass, slots.Sampled, sampled, 1)
				g.call("BindGPUComputeStorageTextures", pass, slots.Stored, &stored, 1)
				g.call("BindGPUComputeStorageBuffers", pass, slots.One, &one, 1)
				g.call("BindGPUComputeStorageBuffers", pass, slots.Two, &two, 1)
				g.push("Compute", slots.Given, 6)
				g.call("DispatchGPUCompute", pass, 1, 1, 1)
				g.call("EndGPUComputePass", pass)
				if got := g.finish(target); got[0] != 123456 || table.Comp.ThreadcountX != 2 || table.Comp.ThreadcountY != 3 {
					t.Errorf("got %v from %+v", got, table.Comp)
				}
			})
		})
	}
}

// TestWrongCountIsHeard shows that the layer would notice a wrong table.
func TestWrongCountIsHeard(t *testing.T) {
	if complained, printed := inChild(t, func(g *gpu) {
		wrong := GatherSDL.Comp
		wrong.NumSamplers++
		g.computePipeline(wrong)
	}); !complained {
		t.Errorf("the layer said nothing:\n%s", printed)
	}
}
