package main

// This file does the work on the device.

import (
	"context"
	"image"
	"time"

	"github.com/go-shadergen/shadergen/gen/compute"
)

const radius, sigma = 8, 3.0

// blur goes across into a second image, and down again into the first, in one submission.
func blur(ctx context.Context, device *compute.Device, picture image.Image) (image.Image, time.Duration, error) {
	first, err := compute.UploadImage(ctx, device, picture, compute.RGBA8)
	if err != nil {
		return nil, 0, err
	}
	defer first.Close()
	second, err := compute.NewImage(ctx, device, first.Info())
	if err != nil {
		return nil, 0, err
	}
	defer second.Close()

	pass := func(from, to *compute.Image, axis [2]int32) compute.Dispatch {
		return BlurKernel.Dispatch(BlurArgs{
			Source:         compute.Texture{Image: from},
			Target:         to,
			Pass:           Pass{Axis: axis, Sigma: sigma},
			Specialization: &BlurSpecialization{Radius: radius},
		}, to.Info().Width, to.Info().Height, 1)
	}
	took, err := device.Time(ctx, pass(first, second, [2]int32{1, 0}), pass(second, first, [2]int32{0, 1}))
	if err != nil {
		return nil, 0, err
	}
	blurred, err := first.Read(ctx)
	return blurred, took[0] + took[1], err
}

func reduce(ctx context.Context, device *compute.Device, numbers []uint32) (uint32, time.Duration, error) {
	terms, err := compute.Upload(ctx, device, numbers)
	if err != nil {
		return 0, 0, err
	}
	defer terms.Close()
	total, err := compute.NewBuffer[Total](ctx, device, 1)
	if err != nil {
		return 0, 0, err
	}
	defer total.Close()

	const termsPerInvocation = 256
	took, err := device.Time(ctx, ReduceKernel.Dispatch(ReduceArgs{Terms: terms, Total: total}, len(numbers)/termsPerInvocation+1, 1, 1))
	if err != nil {
		return 0, 0, err
	}
	result, err := total.Read(ctx)
	if err != nil {
		return 0, 0, err
	}
	return result[0].Sum, took[0], nil
}
