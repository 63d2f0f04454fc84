package compute

import (
	"slices"
	"testing"
	"time"
	"unsafe"
)

const scaleSource = `
layout(local_size_x = 4) in;
layout(binding = 0) uniform Scale { float factor; } scale;
layout(binding = 1) readonly buffer In { float from[]; };
layout(set = 2, binding = 3) writeonly buffer Out { float to[]; };
layout(binding = 2) uniform sampler2D unused;
layout(push_constant) uniform Push { layout(offset = 4) float bias; };
void main() { uint i = gl_GlobalInvocationID.x; if (i < to.length()) to[i] = from[i] * scale.factor + bias; }`

func scaleArgs(from, to *Buffer[float32], factor, bias float32) Args {
	return Args{BindName("scale", Value(factor)), BindName("In", from), Bind(2, 3, to), Push([2]float32{1: bias})}
}

func TestRun(t *testing.T) {
	scale := load(t, scaleSource)
	bothMemories(t, func(t *testing.T, d *Device) {
		from, to := upload[float32](t, d, 1, 2, 3, 4, 5), zeros[float32](t, d, 5)
		holds(t, to, 0, 0, 0, 0, 0)
		ok(t, scale.Run(t.Context(), d, scaleArgs(from, to, 2, 1), 5, 1, 1))
		holds(t, to, 3, 5, 7, 9, 11)
		ok(t, d.Run(t.Context(), scale.Groups(scaleArgs(from, to, 3, 0), 1, 1, 1)))
		holds(t, to, 3, 6, 9, 12, 11)
		ok(t, scale.Run(t.Context(), d, scaleArgs(from, to, 0, 0), 0, 1, 1))
		holds(t, to, 3, 6, 9, 12, 11)

		args := scaleArgs(from, to, 0, 0)
		args[0], args[1] = Bind(0, 0, upload[float32](t, d, 10)), Bind(0, 1, Value([]float32{5, 4, 3, 2, 1}))
		ok(t, scale.Run(t.Context(), d, append(args, BindName[*Image]("unused", nil), Bind(7, 7, from)), 5, 1, 1))
		holds(t, to, 50, 40, 30, 20, 10)
	})
}

func TestManyDispatches(t *testing.T) {
	scale, d := load(t, scaleSource), open(t)
	a, b := upload[float32](t, d, 0), zeros[float32](t, d, 1)
	var chain []Dispatch
	for i := range 1500 { // more values than the first scratch buffer holds
		chain = append(chain, scale.Dispatch(scaleArgs(a, b, 1, float32(i)), 1, 1, 1))
		a, b = b, a
	}
	ok(t, d.Run(t.Context(), chain[:2]...))
	ok(t, d.Run(t.Context(), chain...))
	holds(t, a, 1+1499*1500/2)
}

// TestRepeatedSubmissions changes one thing at a time, since commands are recorded only if something has.
func TestRepeatedSubmissions(t *testing.T) {
	scale, d := load(t, scaleSource), open(t)
	from, other, to := upload[float32](t, d, 1, 1, 1, 1, 1), upload[float32](t, d, 2, 2, 2, 2, 2), zeros[float32](t, d, 5)
	run := func(args Args, n int, first, last float32) {
		t.Helper()
		ok(t, scale.Run(t.Context(), d, args, n, 1, 1))
		holds(t, to, first, first, first, first, last)
	}
	run(scaleArgs(from, to, 1, 0), 4, 1, 0)
	recorded := unsafe.SliceData(d.queue.steps)
	run(scaleArgs(from, to, 2, 0), 4, 2, 0)
	if to.buffer.mapped != nil && (recorded == nil || unsafe.SliceData(d.queue.steps) != recorded) {
		t.Error("the same commands were recorded again")
	}
	run(scaleArgs(from, to, 2, 1), 4, 3, 0)
	run(scaleArgs(other, to, 2, 1), 4, 5, 0)
	run(scaleArgs(other, to, 2, 1), 5, 5, 5)
	newTestImage[byte](t, d, ImageInfo{Format: R8, Width: 1})
	run(scaleArgs(other, to, 3, 1), 5, 7, 7)
	_, err := d.Time(t.Context(), scale.Dispatch(scaleArgs(other, to, 3, 1), 5, 1, 1))
	ok(t, err)
	run(scaleArgs(other, to, 4, 1), 5, 9, 9)
	scale.Release(d)
	run(scaleArgs(other, to, 5, 1), 5, 11, 11)
}

func TestBarriers(t *testing.T) {
	scale, d := load(t, scaleSource), open(t)
	var b [4]*Buffer[float32]
	for i := range b {
		b[i] = zeros[float32](t, d, 1)
	}
	for name, test := range map[string]struct {
		copies [][2]int // from, to
		want   []bool
	}{
		"apart":             {[][2]int{{0, 1}, {2, 3}}, []bool{false, false}},
		"read after read":   {[][2]int{{0, 1}, {0, 2}}, []bool{false, false}},
		"read after write":  {[][2]int{{0, 1}, {1, 2}}, []bool{false, true}},
		"write after read":  {[][2]int{{0, 1}, {2, 0}}, []bool{false, true}},
		"write after write": {[][2]int{{0, 1}, {2, 1}}, []bool{false, true}},
		"across another":    {[][2]int{{0, 1}, {0, 2}, {1, 3}}, []bool{false, false, true}},
		"once is enough":    {[][2]int{{0, 1}, {1, 2}, {1, 3}}, []bool{false, true, false}},
	} {
		var dispatches []Dispatch
		var got []bool
		for i, c := range test.copies {
			dispatches = append(dispatches, scale.Dispatch(scaleArgs(b[c[0]], b[c[1]], 1, 0), 1, 1, 1))
			ok(t, d.submission.add(d, &dispatches[i]))
			got = append(got, d.submission.steps[i].barrier)
		}
		d.submission.reset()
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: barriers are %v, want %v", name, got, test.want)
		}
		ok(t, d.Run(t.Context(), dispatches...))
	}
}

func TestPipelinesAreKeptUntilReleased(t *testing.T) {
	scale, d := load(t, scaleSource), open(t)
	from, to := upload[float32](t, d, 1), zeros[float32](t, d, 1)
	run := func() *pipeline {
		ok(t, scale.Run(t.Context(), d, scaleArgs(from, to, 2, 0), 1, 1, 1))
		holds(t, to, 2)
		// The next buffer may get the same handle, and its descriptor must still be written.
		to.Close()
		to = zeros[float32](t, d, 1)
		return d.variants[&scale.program][""].pipelines[0]
	}
	first := run()
	if run() != first {
		t.Error("the pipeline was made again")
	}
	if scale.Release(d); len(d.variants) != 0 {
		t.Error("the pipeline was not released")
	}
	run()
}

func TestSpecialization(t *testing.T) {
	kernel := load(t, `
		#extension GL_EXT_shader_explicit_arithmetic_types : require
		layout(local_size_x_id = 0) in;
		layout(constant_id = 1) const bool flag = false;
		layout(constant_id = 2) const float ratio = 1;
		layout(constant_id = 3) const int16_t small = 1s;
		layout(constant_id = 4) const int64_t large = 1;
		layout(constant_id = 5) const int count = 1;
		layout(binding = 0) buffer Out { int64_t results[5]; int64_t more[count * 2]; };
		void main() {
			results = int64_t[](gl_WorkGroupSize.x * gl_NumWorkGroups.x, int64_t(flag), int64_t(ratio * 4), small, large);
			more[count * 2 - 1] = 9;
		}`)
	d := open(t, kernel)
	out := zeros[int64](t, d, 9)
	ok(t, kernel.Run(t.Context(), d, Args{Bind(0, 0, out)}, 10, 1, 1))
	holds(t, out, 10, 0, 4, 1, 1, 0, 9, 0, 0)
	ok(t, kernel.Run(t.Context(), d, Args{
		Bind(0, 0, out), Constant(0, 8), ConstantName("flag", true), Constant(2, 2.5), Constant(3, -32768), Constant(4, -1<<40), Constant(5, uint8(2)), Constant(99, 1),
	}, 10, 1, 1))
	holds(t, out, 16, 1, 10, -32768, -1<<40, 0, 9, 0, 9)

	for text, arg := range map[string]Arg{
		"72 bytes are given, but the block takes 88": Constant(5, 3),
		"cannot be int(32768)":                       Constant(3, 32768),
		"cannot be int(-32769)":                      Constant(3, -32769),
		"cannot be int(-1)":                          Constant(0, -1),
		"cannot be int(1)":                           Constant(1, 1),
		"cannot be float64(1.5)":                     Constant(5, 1.5),
		"cannot be <nil>":                            Constant(2, nil),
		`is named "absent"`:                          ConstantName("absent", 1),
		"the workgroup is 0 by 1 by 1":               Constant(0, 0),
		"maxComputeWorkGroupSize":                    Constant(0, 1<<20),
	} {
		fails(t, kernel.Run(t.Context(), d, Args{Bind(0, 0, out), arg}, 1, 1, 1), nil, text)
	}
}

func TestArraysOfDescriptors(t *testing.T) {
	for name, length := range map[string]string{"fixed": "3", "unbounded": ""} {
		t.Run(name, func(t *testing.T) {
			kernel := load(t, `
				#extension GL_EXT_nonuniform_qualifier : require
				layout(binding = 0) buffer Cell { int value; } cells[`+length+`];
				layout(binding = 1) uniform Term { int value; } terms[2];
				layout(push_constant) uniform Push { int n; };
				void main() { for (int i = 0; i < n; i++) cells[i].value += terms[0].value * i + terms[1].value; }`)
			d := open(t, kernel)
			cells := []*Buffer[int32]{upload[int32](t, d, 1), upload[int32](t, d, 2), upload[int32](t, d, 3)}
			terms := Bind(0, 1, Values([]int32{10, 100})...)
			ok(t, kernel.Run(t.Context(), d, Args{Bind(0, 0, cells...), terms, Push(int32(3))}, 1, 1, 1))
			for i, want := range []int32{101, 112, 123} {
				holds(t, cells[i], want)
			}
			err := kernel.Run(t.Context(), d, Args{Bind(0, 0, cells[2]), terms, Push(int32(1))}, 1, 1, 1)
			if length != "" {
				fails(t, err, nil, "cells (set 0, binding 0) takes 3 resources, and not 1")
				return
			}
			ok(t, err)
			holds(t, cells[2], 223)
		})
	}
}

func TestBufferAddresses(t *testing.T) {
	kernel := load(t, `
		#extension GL_EXT_buffer_reference : require
		layout(buffer_reference, buffer_reference_align = 4) buffer Cell { int value; };
		layout(push_constant) uniform Push { Cell cells[2]; };
		void main() { cells[1].value += cells[0].value; }`)
	d := open(t, kernel)
	a, b := upload[int32](t, d, 1, 2), upload[int32](t, d, 10)
	add := func(from, to *Buffer[int32]) Dispatch {
		return kernel.Dispatch(Args{Push([2]uint64{from.Address(), to.Address()})}, 1, 1, 1)
	}
	ok(t, d.Run(t.Context(), add(a, b), add(b, a.Slice(1, 2))))
	holds(t, a, 1, 13)
	b.Close()
	fails(t, d.Run(t.Context(), add(a, b)), ErrClosed, "cells: element 1: the address")
}

func TestTexelBuffers(t *testing.T) {
	kernel, d := load(t, `
		layout(binding = 0) uniform textureBuffer colors;
		layout(binding = 1, r32ui) uniform uimageBuffer sums;
		void main() { int i = int(gl_GlobalInvocationID.x); imageStore(sums, i, uvec4(round(dot(texelFetch(colors, i), vec4(255))))); }`), open(t)
	colors, sums := upload(t, d, [4]uint8{1, 2, 3, 4}, [4]uint8{255, 255, 0, 7}), zeros[uint32](t, d, 2)
	run := func(colors, sums Resource) error {
		return kernel.Run(t.Context(), d, Args{Bind(0, 0, colors), Bind(0, 1, sums)}, 2, 1, 1)
	}
	ok(t, run(colors.Texels(RGBA8), sums))
	holds(t, sums, 10, 517)
	fails(t, run(colors, sums), nil, "declares no format")
	fails(t, run(colors.Texels(RGBA8UI), sums), nil, "the format is RGBA8UI, but the shader's texels are of type float")
	fails(t, run(colors.Texels(RGBA32F), sums), nil, "8 bytes are not one or more whole texels of RGBA32F")
	fails(t, run(colors.Texels(RGBA8), sums.Texels(RG16UI)), nil, "the format is RG16UI, but the shader declares R32UI")
	fails(t, run(colors.Texels(1000), sums), ErrUnsupported, "VkFormat 1000")
}

// spinSource takes time in proportion to its workgroups.
const spinSource = `
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { uint result; };
void main() { uint x = gl_GlobalInvocationID.x; for (int i = 0; i < 5000; i++) x = x * x + 1; atomicOr(result, x | 1); }`

func TestTime(t *testing.T) {
	spin, d := load(t, spinSource), open(t)
	args := Args{Bind(0, 0, zeros[uint32](t, d, 1))}
	start := time.Now()
	times, err := d.Time(t.Context(), spin.Groups(args, 50, 1, 1), spin.Groups(args, 50, 1, 1))
	ok(t, err)
	if wall := time.Since(start); len(times) != 2 || min(times[0], times[1]) < time.Microsecond || times[0]+times[1] > wall {
		t.Errorf("the times are %v, in a call of %v", times, wall)
	}
}

// TestDriverFindsMath crashes on lavapipe unless the C math library has been loaded for it.
func TestDriverFindsMath(t *testing.T) {
	kernel := load(t, `
		#extension GL_EXT_shader_explicit_arithmetic_types : require
		layout(binding = 0) buffer Out { float x; };
		void main() { x = round(100 * float(sin(float16_t(x)))); }`)
	d := open(t, kernel)
	out := upload[float32](t, d, 1)
	ok(t, kernel.Run(t.Context(), d, Args{Bind(0, 0, out)}, 1, 1, 1))
	holds(t, out, 84)
}
