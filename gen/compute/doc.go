// Package compute runs compute shaders on a Vulkan device, with no cgo.
//
// A [Kernel] is a shader. With -compute, shadergen declares one with typed
// arguments for each compute pipeline; [Load] makes one of any SPIR-V module.
//
//	device, err := compute.Open(ctx, GlowKernel)
//	defer device.Close()
//	pixels, err := compute.Upload(ctx, device, colors)
//	err = GlowKernel.Run(ctx, device, GlowArgs{Glow: Glow{Strength: 0.5}, Pixels: pixels}, len(colors), 1, 1)
//	colors, err = pixels.Read(ctx)
//
// Everything is safe for concurrent use. The calls on one device take turns,
// and each returns when its work is done, or when its context ends. Vulkan
// cannot stop work that has begun: it goes on, and the next call waits for it.
package compute
