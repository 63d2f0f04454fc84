// Cube draws a lit, textured cube without a window, and writes it to a PNG file.
package main

import (
	"bytes"
	"errors"
	"flag"
	"image/png"
	"log"
	"os"

	"github.com/go-shadergen/shadergen/example/internal/gpu"
)

//go:generate go tool shadergen -vulkan vkngwrapper cube.vert cube.frag
//go:generate go tool shadergen -vulkan vkngwrapper -o twin_gen.go twin=cube.hlsl

func main() {
	output := flag.String("o", "cube.png", "the `file` to write")
	hlsl := flag.Bool("hlsl", false, "draw with the HLSL shaders")
	flag.Parse()
	shaders := CubePipeline
	if *hlsl {
		shaders = TwinPipeline // this compiles only while both have the same interface
	}
	if err := run(shaders, *output); err != nil {
		log.Fatal(err)
	}
}

func run(shaders CubePipelineType, output string) error {
	device, err := gpu.Open(nil)
	if err != nil {
		return err
	}
	picture, err := render(device, shaders, newScene())
	if err = errors.Join(err, device.Close()); err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(output, encoded.Bytes(), 0o666)
}
