//go:build linux

package sdltest

// This file binds as much of SDL_gpu.h as the tests need.

import (
	"reflect"
	"runtime"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Values of SDL_gpu.h.
const (
	initVideo   = 0x20
	formatSPIRV = 2
	rgba32Float = 32

	textureSampler, textureColorTarget, textureGraphicsRead, textureComputeRead, textureComputeWrite = 1, 2, 8, 16, 32
	bufferVertex, bufferGraphicsRead, bufferComputeRead, bufferComputeWrite                          = 1, 8, 16, 32
	transferUpload, transferDownload                                                                 = 0, 1
)

type shaderInfo struct {
	size             int
	code, entrypoint *byte
	numbers          [14]uint32 // the rest of either create-info
}

type graphicsPipelineInfo struct {
	vertex, fragment uintptr
	buffers          *SDLVertexBuffer
	bufferCount      int
	attributes       *SDLVertexAttribute
	attributeCount   int
	_                [1 + 7 + 3 + 11]uint32 // triangles, and the default rasterizer, multisample and depth states
	targets          *[9]uint32             // a format and a blend state
	targetCount      uint32
	_                [5]uint32
}

// An object is any struct that is an object and then numbers: a region, a binding or a target.
type object struct {
	handle  uintptr
	numbers [14]uint32
}

// A gpu is a device with a command buffer.
type gpu struct {
	t                         *testing.T
	library, device, commands uintptr
}

// call passes numbers and pointers to a function of SDL.
func (g *gpu) call(name string, args ...any) uintptr {
	address, err := purego.Dlsym(g.library, "SDL_"+name)
	if err != nil {
		g.t.Fatal(err)
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	words := make([]uintptr, len(args))
	for i, arg := range args {
		if v := reflect.ValueOf(arg); v.Kind() == reflect.Pointer {
			pins.Pin(arg)
			words[i] = v.Pointer()
		} else {
			words[i] = v.Convert(reflect.TypeFor[uintptr]()).Interface().(uintptr)
		}
	}
	result, _, _ := purego.SyscallN(address, words...)
	return result
}

// must is call for a function that returns an object, or null if it fails.
func (g *gpu) must(name string, args ...any) uintptr {
	result := g.call(name, args...)
	if result == 0 {
		var lastError func() string
		purego.RegisterLibFunc(&lastError, g.library, "SDL_GetError")
		g.t.Fatalf("SDL_%s: %s", name, lastError())
	}
	return result
}

func openGPU(t *testing.T, path string) *gpu {
	runtime.LockOSThread()
	library, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		t.Fatal(err)
	}
	g := &gpu{t: t, library: library}
	g.call("Init", initVideo)
	const debug = 1
	g.device = g.must("CreateGPUDevice", formatSPIRV, debug, 0)
	g.commands = g.must("AcquireGPUCommandBuffer", g.device)
	return g
}

func cString(s string) *byte { return &append([]byte(s), 0)[0] }

func (g *gpu) shader(s SDLShader) uintptr {
	return g.must("CreateGPUShader", g.device, &shaderInfo{len(s.Code), &s.Code[0], cString(s.Entrypoint), [14]uint32{
		s.Format, s.Stage, s.NumSamplers, s.NumStorageTextures, s.NumStorageBuffers, s.NumUniformBuffers,
	}})
}

func (g *gpu) computePipeline(s SDLComputePipeline) uintptr {
	return g.must("CreateGPUComputePipeline", g.device, &shaderInfo{len(s.Code), &s.Code[0], cString(s.Entrypoint), [14]uint32{
		s.Format, s.NumSamplers, s.NumReadonlyStorageTextures, s.NumReadonlyStorageBuffers, s.NumReadwriteStorageTextures,
		s.NumReadwriteStorageBuffers, s.NumUniformBuffers, s.ThreadcountX, s.ThreadcountY, s.ThreadcountZ,
	}})
}

func (g *gpu) mapped(transfer uintptr, size int) []byte {
	var mapBuffer func(device, transfer uintptr, cycle bool) *byte
	purego.RegisterLibFunc(&mapBuffer, g.library, "SDL_MapGPUTransferBuffer")
	return unsafe.Slice(mapBuffer(g.device, transfer, false), size)
}

func bytesOf[T any](values ...T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

func (g *gpu) upload(function string, to *object, data []byte) uintptr {
	transfer := g.must("CreateGPUTransferBuffer", g.device, &[3]uint32{transferUpload, uint32(len(data))})
	copy(g.mapped(transfer, len(data)), data)
	g.call("UnmapGPUTransferBuffer", g.device, transfer)
	pass := g.must("BeginGPUCopyPass", g.commands)
	g.call(function, pass, &object{handle: transfer}, to, 0)
	g.call("EndGPUCopyPass", pass)
	return to.handle
}

func (g *gpu) buffer(usage uint32, data []byte) uintptr {
	size := uint32(len(data))
	return g.upload("UploadToGPUBuffer", &object{g.must("CreateGPUBuffer", g.device, &[3]uint32{usage, size}), [14]uint32{0, size}}, data)
}

func onlyTexel(texture uintptr) *object { return &object{texture, [14]uint32{5: 1, 1, 1}} }

// texture returns a texture of one texel.
func (g *gpu) texture(usage uint32, red float32) uintptr {
	texture := g.must("CreateGPUTexture", g.device, &[9]uint32{0, rgba32Float, usage, 1, 1, 1, 1})
	return g.upload("UploadToGPUTexture", onlyTexel(texture), bytesOf(red, 0, 0, 0))
}

func (g *gpu) sampled(red float32) *[2]uintptr {
	return &[2]uintptr{g.texture(textureSampler, red), g.must("CreateGPUSampler", g.device, &[13]uint32{})}
}

// finish submits the commands, and returns a texture's texel.
func (g *gpu) finish(texture uintptr) (texel [4]float32) {
	transfer := g.must("CreateGPUTransferBuffer", g.device, &[3]uint32{transferDownload, 16})
	pass := g.must("BeginGPUCopyPass", g.commands)
	g.call("DownloadFromGPUTexture", pass, onlyTexel(texture), &object{handle: transfer})
	g.call("EndGPUCopyPass", pass)
	g.call("SubmitGPUCommandBuffer", g.commands)
	g.call("WaitForGPUIdle", g.device)
	copy(bytesOf(texel[:]...), g.mapped(transfer, 16))
	return texel
}
