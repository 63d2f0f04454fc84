package legalized

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/vkngwrapper/core/v3/core1_0"
)

// TestPixelShaders draws a slanted triangle with each pixel shader. The picture is
// multisampled, so that centroids and samples lie off the centers of the pixels.
func TestPixelShaders(t *testing.T) {
	for _, path := range shaders(t, "testdata/*.frag.hlsl") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			b := newBench(t)
			vertex := ours(t, "testdata/triangle.vert.hlsl")
			want, got := b.draw(t, vertex, glslang(t, path)), b.draw(t, vertex, ours(t, path))
			levels := map[uint8]bool{}
			for i, w := range want.Pix {
				levels[w] = true
				if g := got.Pix[i]; max(g, w)-min(g, w) > 1 {
					t.Fatalf("pixel %d, channel %d: got %d, and from glslang's module %d", i/4, i%4, g, w)
				}
			}
			if len(levels) < 20 {
				t.Fatal("the shader draws next to nothing")
			}
		})
	}
}

func (b *bench) draw(t *testing.T, vertex, pixel []uint32) *image.NRGBA {
	canvas, err := b.NewCanvas(image.Pt(16, 16))
	check(t, err)
	stages := []core1_0.PipelineShaderStageCreateInfo{b.stage(t, core1_0.StageVertex, vertex), b.stage(t, core1_0.StageFragment, pixel)}
	pipeline, err := canvas.NewPipeline(stages, &core1_0.PipelineVertexInputStateCreateInfo{}, b.layout)
	check(t, err)
	picture, err := canvas.Draw([4]float32{}, func(commands core1_0.CommandBuffer) {
		b.CmdBindPipeline(commands, core1_0.PipelineBindPointGraphics, pipeline)
		b.CmdBindDescriptorSets(commands, core1_0.PipelineBindPointGraphics, b.layout, 0, b.sets, nil)
		b.CmdDraw(commands, 3, 1, 0, 0)
	})
	check(t, err)
	return picture
}
