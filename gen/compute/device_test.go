package compute

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/ebitengine/purego"
	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
	"github.com/go-shadergen/shadergen/reflect"
)

func TestChoice(t *testing.T) {
	newAdapter := func(index int, name string, kind DeviceKind, minor int, features ...string) *adapter {
		a := &adapter{info: DeviceInfo{Index: index, Name: name, Kind: kind}, offers: abilities{minor: minor, features: map[feature]bool{}}}
		for _, name := range features {
			a.offers.features[feature{name: name}] = true
		}
		return a
	}
	adapters := []*adapter{
		newAdapter(0, "Soft", CPU, 3, "shaderFloat64", "shaderInt8"),
		newAdapter(1, "Small", IntegratedGPU, 2, "shaderFloat64"),
		newAdapter(2, "Big 4090", DiscreteGPU, 1),
	}
	adapters[2].offers.refused = []string{"GroupNonUniformQuad"}
	for _, test := range []struct {
		choice string
		needs  Needs
		want   string
	}{
		{"", Needs{}, "Big 4090"},
		{"", Needs{Features: []string{"shaderFloat64"}}, "Small"},
		{"", Needs{Capabilities: []string{"GroupNonUniformQuad"}}, "Small"},
		{"", Needs{Extensions: []string{"VK_KHR_8bit_storage"}}, "Small"}, // whose version includes it
		{"", Needs{APIVersion: reflect.APIVersion(3)}, "Soft"},
		{"0", Needs{}, "Soft"},
		{"s", Needs{}, "Small"},
		{"4090", Needs{}, "Big 4090"},
		{"Tiny", Needs{}, `no Vulkan device matches "Tiny" among 0: Soft (CPU`},
		{
			"s", Needs{APIVersion: reflect.APIVersion(3), Extensions: []string{"VK_KHR_shader_clock"}, Features: []string{"shaderInt8"}},
			"no Vulkan device can run the shaders: Small lacks Vulkan 1.3, the extension VK_KHR_shader_clock, the feature shaderInt8; " +
				"Soft lacks the extension VK_KHR_shader_clock",
		},
	} {
		got := ""
		if a, err := choose(adapters, test.choice, test.needs); err != nil {
			got = err.Error()
		} else {
			got = a.info.Name
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%q with %+v: got %s, want %s", test.choice, test.needs, got, test.want)
		}
	}
}

func TestDevices(t *testing.T) {
	open(t)
	infos, err := Devices()
	ok(t, err)
	d, err := Options{Device: infos[0].Name}.Open(t.Context())
	ok(t, err)
	defer d.Close()
	if got := d.Info(); got != infos[0] || got.Memory == 0 || got.SubgroupSize == 0 || got.MaxGroups[2] < 65535 {
		t.Errorf("opened %#v, want %#v", got, infos[0])
	}
	_, err = Open(t.Context(), Needs{Features: []string{"timeTravel"}})
	fails(t, err, ErrUnsupported, "lacks the feature timeTravel")
}

func TestRareFeature(t *testing.T) {
	needs := Needs(reflect.Needs{}.With("accelerationStructure"))
	if len(rareStructs(needs)) != 1 {
		t.Fatalf("%+v is not rare", needs)
	}
	d := open(t)
	if len(d.offers.lacks(Needs{Extensions: needs.Extensions})) > 0 {
		t.Skip("the device has no acceleration structures")
	}
	d, err := Options{Validate: true}.Open(t.Context(), needs)
	ok(t, err)
	if missing := d.enabled.lacks(needs); len(missing) > 0 {
		t.Errorf("opened without %v", missing)
	}
	ok(t, d.Close())
}

const smallSource = `
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0, scalar) buffer Out { u8vec3 small[2]; };
void main() { small[1] = small[0] + u8vec3(1); }`

func TestOnlyWhatIsNeededIsEnabled(t *testing.T) {
	small := load(t, smallSource)
	d := open(t, small)
	out := upload[uint8](t, d, 1, 2, 3, 0, 0, 0)
	ok(t, small.Run(t.Context(), d, Args{Bind(0, 0, out)}, 1, 1, 1))
	holds(t, out, 1, 2, 3, 2, 3, 4)

	d = open(t, load(t, scaleSource))
	err := small.Run(t.Context(), d, Args{Bind(0, 0, zeros[uint8](t, d, 6))}, 1, 1, 1)
	fails(t, err, ErrUnsupported, "the feature storageBuffer8BitAccess: give this kernel to Open")
}

// TestWithoutVulkan runs itself again, since a process loads Vulkan once.
func TestWithoutVulkan(t *testing.T) {
	const mode = "COMPUTE_TEST_WITHOUT"
	if without := os.Getenv(mode); without != "" {
		if without == "loader" {
			library = func() (*vk.Library, error) { return vk.Load([]string{"libabsent.so"}) }
		}
		_, err := Open(t.Context())
		fails(t, err, ErrNoDevice, "no Vulkan device: install")
		if _, err := Devices(); !errors.Is(err, ErrNoDevice) || strings.Contains(err.Error(), "\n") {
			t.Errorf("Devices gave %v", err)
		}
		return
	}
	absent := filepath.Join(t.TempDir(), "absent.json")
	for _, without := range []string{"loader", "driver"} {
		command := exec.Command(os.Args[0], "-test.run=^TestWithoutVulkan$")
		command.Env = append(os.Environ(), mode+"="+without, "VK_DRIVER_FILES="+absent, "VK_ICD_FILENAMES="+absent)
		if out, err := command.CombinedOutput(); err != nil {
			t.Errorf("with no %s: %v\n%s", without, err, out)
		}
	}
}

func TestBadDispatches(t *testing.T) {
	scale, d := load(t, scaleSource), open(t)
	from, to, closed := upload[float32](t, d, 1), zeros[float32](t, d, 1), zeros[float32](t, d, 1)
	closed.Close()
	closed.Close()
	good := scaleArgs(from, to, 1, 0)
	with := func(i int, arg Arg) Dispatch {
		args := append(scaleArgs(from, to, 1, 0), Arg{})
		args[i] = arg
		return scale.Dispatch(args, 1, 1, 1)
	}
	for _, test := range []struct {
		dispatch Dispatch
		kind     error
		text     string
	}{
		{scale.Groups(good, 1, d.Info().MaxGroups[1]+1, 1), ErrLimit, "workgroups along y"},
		{scale.Dispatch(good, 1<<62, 1, 1), ErrLimit, "workgroups along x"},
		{scale.Dispatch(good, 1, 1, -1), nil, "the size along z is -1"},
		{with(0, Bind(0, 0, zeros[byte](t, d, 3))), io.ErrShortBuffer, "scale (set 0, binding 0): 3 bytes are given, but the block takes 4"},
		{with(0, Bind(0, 0, Value(1))), nil, "in place of int"},
		{with(1, Arg{}), nil, "In (set 0, binding 1) is not given"},
		{with(1, Bind(0, 1, closed)), ErrClosed, "In (set 0, binding 1): buffer: use after Close"},
		{with(1, Bind[*Buffer[float32]](0, 1, nil)), nil, "the buffer is nil"},
		{with(1, Bind[Resource](0, 1, nil)), nil, "the resource is nil"},
		{with(1, Bind(0, 1, upload[float32](t, open(t), 1))), nil, "belongs to another device"},
		{with(2, Bind(2, 3, Value(float32(0)))), nil, "the shader may write the block"},
		{with(3, Arg{}), nil, "the push constants are not given"},
		{with(3, Push(float32(0))), io.ErrShortBuffer, "4 bytes of push constants are given, but the block takes 8"},
		{with(4, BindName("Out", to)), nil, "Out (set 2, binding 3) is given twice"},
		{with(4, BindName("Ou", to)), nil, `no binding is named "Ou"`},
		{Dispatch{}, nil, "the kernel is nil"},
	} {
		fails(t, d.Run(t.Context(), scale.Dispatch(good, 1, 1, 1), test.dispatch), test.kind, test.text)
	}
	holds(t, to, 0) // The good dispatch beside a bad one has not run.
}

func TestBadModules(t *testing.T) {
	module := compile(t, "void main() {}")
	second := func(_ any, err error) error { return err }
	fails(t, second(Load(module, "other")), nil, `no compute shader "other"; its entry points: main (compute)`)
	fails(t, second(Load([]byte("#version 450\n"), "")), nil, "SPIR-V")
	fails(t, second(Load(module[:len(module)/2], "")), nil, "")
	fails(t, second(Load(compile(t, `
		#extension GL_ARM_tensors : require
		layout(binding = 0) uniform tensorARM<int, 1> weights;
		void main() { tensorSizeARM(weights, 0); }`), "")),
		ErrUnsupported, "weights (set 0, binding 0): package compute cannot bind any tensor")

	d := open(t)
	fails(t, load(t, "layout(local_size_x = 1024, local_size_y = 1024) in; void main() {}").Run(t.Context(), d, nil, 1, 1, 1),
		ErrLimit, "maxComputeWorkGroupInvocations")
	fails(t, load(t, "layout(set = 60, binding = 0) buffer B { int x; }; void main() { x = 1; }").Run(t.Context(), d, nil, 1, 1, 1),
		ErrLimit, "maxBoundDescriptorSets")
	fails(t, load(t, "layout(push_constant) uniform P { int x[5000]; }; shared int y; void main() { y = x[1]; }").Run(t.Context(), d, nil, 1, 1, 1),
		ErrLimit, "maxPushConstantsSize")
	tiled := load(t, `
		layout(constant_id = 0) const int tile = 1;
		struct Cell { vec2 a; int b[2]; };
		shared Cell cells[tile];
		shared int count;
		void main() { cells[0].b[1] = count; }`)
	ok(t, tiled.Run(t.Context(), d, nil, 1, 1, 1))
	fails(t, tiled.Run(t.Context(), d, Args{Constant(0, 100000)}, 1, 1, 1), ErrLimit, "bytes of shared memory: 1600004 is over")
	idle, err := load(t, "shared int used, idle[9]; void main() { used = 1; }").program.shape()
	if ok(t, err); sharedBytes(idle.words) != 4 {
		t.Errorf("memory that is not used was counted")
	}
}

func TestUseAfterClose(t *testing.T) {
	scale, d := load(t, scaleSource), open(t)
	b, m := upload[float32](t, d, 1), newTestImage[byte](t, d, ImageInfo{Format: R8, Width: 1})
	ok(t, d.Close())
	second := func(_ any, err error) error { return err }
	for _, err := range []error{
		second(b.Read(t.Context())), b.Write(t.Context(), nil), second(m.Read(t.Context())), second(NewBuffer[byte](t.Context(), d, 1)),
		scale.Run(t.Context(), d, scaleArgs(b, b, 1, 0), 1, 1, 1), second(d.Time(t.Context())),
	} {
		fails(t, err, ErrClosed, "device: use after Close")
	}
	b.Close()
	m.Close()
	scale.Release(d)
}

// TestValidationIsHeard shows that the other tests would notice a missing barrier, and a leak.
func TestValidationIsHeard(t *testing.T) {
	d := open(t)
	b := zeros[uint32](t, d, 1)
	fails(t, d.execute(t.Context(), func(commands vk.CommandBuffer) {
		d.calls.CmdFillBuffer(commands, b.buffer.handle, 0, 4, 1)
		d.calls.CmdFillBuffer(commands, b.buffer.handle, 0, 4, 2)
	}), ErrValidation, "WRITE_AFTER_WRITE")

	_, err := d.sampler(Sampler{})
	ok(t, err)
	clear(d.samplers)
	fails(t, d.Close(), ErrValidation, "VkSampler")
}

// answer returns a C function that returns result, to stand in for a failing driver.
func answer(result vk.Result) uintptr {
	return purego.NewCallback(func() uintptr { return uintptr(result) })
}

// TestOutOfMemory makes each command fail in turn. The device must go on working, and leak nothing.
func TestOutOfMemory(t *testing.T) {
	d, fail := open(t), answer(vk.ErrorOutOfDeviceMemory)
	d.mapping = false
	kernel := load(t, `
		layout(binding = 0) uniform sampler2D picture;
		layout(binding = 1, r32f) uniform imageBuffer texels;
		void main() { imageStore(texels, 0, texelFetch(picture, ivec2(0), 0) + 3); }`)
	var out *Buffer[float32]
	work := func() (err error) {
		defer kernel.Release(d)
		if out, err = NewBuffer[float32](t.Context(), d, 1); err != nil {
			return err
		}
		m, err := NewImage(t.Context(), d, ImageInfo{Format: R32F, Width: 1, Height: 1})
		if err == nil {
			_, err = d.Time(t.Context(), kernel.Dispatch(Args{Bind(0, 0, m), Bind(0, 1, out)}, 1, 1, 1))
		}
		return err
	}
	a := &d.calls.Addresses
	for i, address := range []*uintptr{
		&a.MapMemory, &a.CreateSampler, // first, since the device keeps what these make
		&a.CreateBuffer, &a.AllocateMemory, &a.BindBufferMemory, &a.CreateImage, &a.BindImageMemory, &a.CreateImageView, &a.CreateBufferView,
		&a.CreateDescriptorSetLayout, &a.CreatePipelineLayout, &a.CreateShaderModule, &a.CreateComputePipelines, &a.CreateDescriptorPool,
		&a.AllocateDescriptorSets, &a.CreateQueryPool, &a.ResetCommandPool, &a.BeginCommandBuffer, &a.EndCommandBuffer, &a.ResetFences, &a.QueueSubmit,
	} {
		working := *address
		*address = fail
		if err := work(); !errors.Is(err, ErrOutOfMemory) || errors.Is(err, ErrValidation) {
			t.Errorf("command %d: got %v", i, err)
		}
		*address = working
	}
	ok(t, work())
	holds(t, out, 3)
}

func TestLostDevice(t *testing.T) {
	scale, d := load(t, scaleSource), open(t)
	b := upload[float32](t, d, 1)
	d.calls.Addresses.WaitForFences = answer(vk.ErrorDeviceLost)
	fails(t, scale.Run(t.Context(), d, scaleArgs(b, b, 1, 0), 1, 1, 1), ErrDeviceLost, "the Vulkan device was lost (vkWaitForFences)")
	_, err := b.Read(t.Context())
	fails(t, err, ErrDeviceLost, "lost")
	b.Close()
}

func TestContextEndsDuringWork(t *testing.T) {
	scale, d := load(t, scaleSource), open(t)
	from, to := upload[float32](t, d, 4), zeros[float32](t, d, 1)
	// The work seems to go on until the context has ended.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	working := d.calls.Addresses.WaitForFences
	d.calls.Addresses.WaitForFences = purego.NewCallback(func() uintptr {
		cancel()
		return vk.Timeout
	})
	fails(t, scale.Run(ctx, d, scaleArgs(from, to, 2, 0), 1, 1, 1), context.Canceled, "")
	_, err := to.Read(ctx)
	fails(t, err, context.Canceled, "")

	before := d.allocations
	from.Close()
	scale.Release(d)
	if d.allocations != before {
		t.Error("a buffer was freed while in use")
	}
	d.calls.Addresses.WaitForFences = working
	holds(t, to, 8)
	if d.allocations != before-1 {
		t.Error("the closed buffer was not freed")
	}
}

func TestConcurrentUse(t *testing.T) {
	scale := load(t, scaleSource)
	bothMemories(t, func(t *testing.T, d *Device) {
		var group sync.WaitGroup
		var done atomic.Int32
		round := func(x float32) error {
			b, err := Upload(t.Context(), d, []float32{x})
			if err != nil {
				return err
			}
			defer b.Close()
			if err := scale.Run(t.Context(), d, scaleArgs(b, b, x, 1), 1, 1, 1); err != nil {
				return err
			}
			got, err := b.Read(t.Context())
			if err == nil && got[0] != x*x+1 {
				t.Errorf("%v gave %v", x, got)
			}
			return err
		}
		for i := range 8 {
			group.Go(func() {
				var err error
				for err == nil {
					err = round(float32(i))
					switch done.Add(1) {
					case 50:
						scale.Release(d)
					case 200: // while the others are at work
						err = d.Close()
					}
				}
				fails(t, err, ErrClosed, "device")
			})
		}
		group.Wait()
	})
}
