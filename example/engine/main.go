// Engine draws a temple at sunset without a window, and writes it to a PNG file. Its
// passes are in five packages that share sets and types: docs/engine.md is the guide.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"os/signal"
	"runtime"
	"strings"

	"github.com/vkngwrapper/core/v3/core1_0"

	"github.com/go-shadergen/shadergen/example/engine/common"
	"github.com/go-shadergen/shadergen/example/engine/cull"
	"github.com/go-shadergen/shadergen/example/engine/lit"
	"github.com/go-shadergen/shadergen/example/engine/post"
	"github.com/go-shadergen/shadergen/example/engine/shadow"
	"github.com/go-shadergen/shadergen/example/internal/gpu"
	"github.com/go-shadergen/shadergen/gen/device"
)

func main() {
	output := flag.String("o", "engine.png", "the `file` to write")
	fog := flag.Bool("fog", true, "draw with the variants that have fog")
	watch := flag.Bool("watch", false, "keep running, and draw again whenever a shader is saved")
	flag.Parse()
	if err := run(*output, lit.LitKey{Fog: *fog, Lamps: lit.LitLamps8}, *watch); err != nil {
		log.Fatal(err)
	}
}

func run(output string, look lit.LitKey, watch bool) error {
	d, err := open()
	if err != nil {
		return err
	}
	r, err := newRenderer(d, newScene(image.Pt(1200, 600)), look)
	show := func() error { return r.drawTo(output) }
	if err == nil {
		err = show()
	}
	if err == nil && watch {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		err = r.follow(ctx, look, show)
	}
	return errors.Join(err, d.Close())
}

func (r *renderer) drawTo(output string) error {
	picture, err := r.draw()
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(output, encoded.Bytes(), 0o666)
}

var errUnsuited = errors.New("the device cannot run the engine")

// open opens a device with just what the pipelines need.
func open() (*gpu.Device, error) {
	needs := device.Merge(shadow.ShadowVariants.Needs, cull.CullPipeline.Needs, lit.LitVariants.Needs, lit.SkyPipeline.Needs, post.TonePipeline.Needs)
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return gpu.OpenWith(func(instance core1_0.CoreInstanceDriver, physical core1_0.PhysicalDevice, info *core1_0.DeviceCreateInfo) error {
		offer, err := common.ShaderOfferOf(instance, physical)
		if err != nil {
			return err
		}
		if lacking := device.Lacks(needs, offer); len(lacking) > 0 {
			return fmt.Errorf("%w: it lacks %s", errUnsuited, strings.Join(lacking, ", "))
		}
		info.EnabledExtensionNames = needs.Extensions
		info.Next = common.ShaderChain{First: device.FeatureChain(needs, &pinner)}
		return nil
	})
}
