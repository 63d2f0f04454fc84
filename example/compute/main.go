// Compute blurs a picture and sums an array on a Vulkan device, checks both
// against plain Go, and prints the times. It needs no cgo.
package main

//go:generate go tool shadergen -compute -import blur.comp reduce.comp

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"image"
	_ "image/jpeg"
	"image/png"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/go-shadergen/shadergen/gen/compute"
)

func main() {
	log.SetFlags(0)
	var options compute.Options
	flag.StringVar(&options.Device, "device", "", "a device's index, or part of its name")
	flag.BoolVar(&options.Validate, "validate", false, "turn on the validation layer")
	input := flag.String("i", "", "a PNG or JPEG `file` to blur, in place of a pattern")
	output := flag.String("o", "", "the PNG `file` for the blurred picture")
	flag.Parse()
	if err := run(context.Background(), os.Stdout, options, *input, *output); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, options compute.Options, input, output string) error {
	picture, err := readPicture(input)
	if err != nil {
		return err
	}
	device, err := options.Open(ctx, BlurKernel, ReduceKernel)
	if err != nil {
		return err
	}
	defer device.Close()
	fmt.Fprintln(out, "device:", device.Info())

	blurred, took, err := blur(ctx, device, picture)
	if err != nil {
		return err
	}
	start := time.Now()
	want := blurInGo(picture)
	fmt.Fprintf(out, "blur of %v pixels: %s\n", picture.Bounds().Size(), times(took, time.Since(start)))
	// Each of the two passes may round the other way.
	if off := difference(blurred, want); off > 2 {
		return fmt.Errorf("the blur is off by %d in 255", off)
	}

	terms := make([]uint32, 1<<22)
	for i := range terms {
		terms[i] = rand.Uint32N(1000)
	}
	sum, took, err := reduce(ctx, device, terms)
	if err != nil {
		return err
	}
	start = time.Now()
	wantSum := sumInGo(terms)
	fmt.Fprintf(out, "sum of %d numbers: %s\n", len(terms), times(took, time.Since(start)))
	if sum != wantSum {
		return fmt.Errorf("the sum is %d, and should be %d", sum, wantSum)
	}
	fmt.Fprintln(out, "both agree with plain Go")

	if output != "" {
		err = writePicture(output, blurred)
	}
	if err != nil {
		return err
	}
	return device.Close()
}

func times(onDevice, inGo time.Duration) string {
	return fmt.Sprintf("%v on the device, %v in plain Go", onDevice.Round(time.Microsecond), inGo.Round(time.Microsecond))
}

func readPicture(name string) (image.Image, error) {
	if name == "" {
		return pattern(640, 480), nil
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return picture, nil
}

func writePicture(name string, picture image.Image) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(name, encoded.Bytes(), 0o666)
}
