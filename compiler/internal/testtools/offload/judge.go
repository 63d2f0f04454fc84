package main

// This file runs one compiled compute test on a device.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/gen/compute"
	"github.com/go-shadergen/shadergen/reflect"
)

// A run is one test on a device.
type run struct {
	*description
	ctx       context.Context
	device    *compute.Device
	module    *reflect.Module
	args      compute.Args
	readBacks []func() error
}

// judge runs the test in dir, and returns the first difference from what it expects.
func judge(dir string) error {
	test, err1 := os.ReadFile(filepath.Join(dir, wholeTest))
	module, err2 := os.ReadFile(filepath.Join(dir, moduleFile))
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	line := runLine.FindSubmatch(test)
	if line == nil {
		return errors.New("no RUN line names the pipeline")
	}
	text, err := os.ReadFile(filepath.Join(dir, string(line[1])))
	if err != nil {
		return err
	}
	d, err := readDescription(text)
	if err != nil {
		return err
	}
	if len(d.Results) == 0 && !checkLine.Match(test) {
		return errors.New("the test expects nothing")
	}
	r := run{description: d, ctx: context.Background()}
	kernel, err := compute.Load(module, "")
	if err != nil {
		return err
	}
	if r.device, err = compute.Open(r.ctx, kernel); err != nil {
		return err
	}
	if err := errors.Join(r.dispatch(kernel, module), r.device.Close()); err != nil {
		return err
	}
	return cmp.Or(d.checkResults(), checkLines(string(test), d.listing()))
}

func (r *run) dispatch(kernel *compute.Kernel[compute.Args], module []byte) (err error) {
	if r.module, err = reflect.Read(module); err != nil {
		return err
	}
	errs := []error{r.addConstants()}
	for set, s := range r.Sets {
		for _, resource := range s.Resources {
			errs = append(errs, r.bind(set, resource))
		}
	}
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	groups := slices.Concat(r.Dispatch.Groups, []int{1, 1, 1})
	err = r.device.Run(r.ctx, kernel.Groups(r.args, groups[0], groups[1], groups[2]))
	for _, readBack := range r.readBacks {
		err = cmp.Or(err, readBack())
	}
	return err
}

// spareBytes follow what a test gives for a block, which may end before the block does.
const spareBytes = 256

func (r *run) addConstants() error {
	for _, c := range r.Shaders[0].Constants {
		bits, err := c.Type.parse(c.Value)
		if err != nil {
			return err
		}
		var value any = bits
		switch {
		case c.Type == "Bool":
			value = bits != 0
		case c.Type.isDecimal():
			value = c.Type.float(bits)
		case c.Type.is("Int"):
			value = int64(bits)
		}
		r.args = append(r.args, compute.Constant(c.ID, value))
	}
	for _, block := range r.PushConstants {
		data := make([]byte, spareBytes)
		for _, v := range block.Values {
			encoded, err := v.Format.encode(v.Data...)
			if err != nil {
				return err
			}
			copy(data[min(v.Offset, len(data)):], encoded)
		}
		r.args = append(r.args, compute.Push(data))
	}
	return nil
}

func (r *run) bind(set int, resource resource) error {
	if strings.HasPrefix(resource.Kind, "Sampler") {
		r.args = append(r.args, compute.Bind(set, resource.Vulkan.Binding, r.sampler(resource.Name)))
		return nil
	}
	if resource.Kind == "AccelerationStructure" {
		scenes, err := r.scenes(resource.Name)
		r.args = append(r.args, compute.Bind(set, resource.Vulkan.Binding, scenes...))
		return err
	}
	b, err := r.buffer(resource.Name)
	if err != nil {
		return err
	}
	for _, declared := range r.module.Bindings {
		if t := declared.Type.Base(); declared.Set == set && declared.Binding == resource.Vulkan.Binding && t.Kind == reflect.Image {
			b.texels = t.Elem.Kind
		}
	}
	var elements, counters []compute.Resource
	for i := range b.elements {
		element, err := r.upload(resource.Kind, b, b.elements[i])
		if err != nil {
			return err
		}
		elements = append(elements, element)
		if resource.Vulkan.Counter != nil {
			counter, err := compute.NewBuffer[uint32](r.ctx, r.device, 1)
			if err != nil {
				return err
			}
			counters = append(counters, counter)
			r.readBacks = append(r.readBacks, func() error {
				count := []uint32{0}
				err := counter.ReadInto(r.ctx, count)
				b.counters = append(b.counters, uint64(count[0]))
				return err
			})
		}
	}
	r.args = append(r.args, compute.Bind(set, resource.Vulkan.Binding, elements...))
	if counters != nil {
		r.args = append(r.args, compute.Bind(set, *resource.Vulkan.Counter, counters...))
	}
	return nil
}

// upload makes a resource of data, and arranges for data to be read back.
func (r *run) upload(kind string, b *buffer, data []byte) (compute.Resource, error) {
	switch {
	case kind == "ConstantBuffer":
		return compute.Value(slices.Concat(data, make([]byte, spareBytes))), nil
	case strings.Contains(kind, "Texture"):
		return r.uploadImage(kind, b, data)
	}
	memory, err := compute.Upload(r.ctx, r.device, data)
	if err != nil {
		return nil, err
	}
	r.readBacks = append(r.readBacks, func() error { return memory.ReadInto(r.ctx, data) })
	if kind == "Buffer" || kind == "RWBuffer" {
		return memory.Texels(b.texelFormat()), nil
	}
	return memory, nil
}

func (r *run) uploadImage(kind string, b *buffer, data []byte) (compute.Resource, error) {
	info := compute.ImageInfo{Format: b.texelFormat(), Width: b.Image.Width, Height: b.Image.Height, Levels: b.Image.Levels}
	if !strings.HasSuffix(kind, "2D") {
		return nil, fmt.Errorf("the runner does not know the kind %s", kind)
	}
	image, err := compute.NewImage(r.ctx, r.device, info)
	if err != nil {
		return nil, err
	}
	r.readBacks = append(r.readBacks, func() error {
		after, err := image.ReadBytes(r.ctx)
		copy(data, after)
		return err
	})
	if err := image.WriteBytes(r.ctx, data); err != nil || !strings.HasPrefix(kind, "Sampled") {
		return image, err
	}
	return compute.Texture{Image: image, Sampler: r.sampler(b.Name)}, nil
}

// texelFormats lists the formats of one to four channels.
var texelFormats = map[format][4]compute.Format{
	"Float16": {compute.R16F, compute.RG16F, 0, compute.RGBA16F},
	"Int16":   {compute.R16I, compute.RG16I, 0, compute.RGBA16I},
	"UInt16":  {compute.R16UI, compute.RG16UI, 0, compute.RGBA16UI},
	"Float32": {compute.R32F, compute.RG32F, compute.RGB32F, compute.RGBA32F},
	"Int32":   {compute.R32I, compute.RG32I, compute.RGB32I, compute.RGBA32I},
	"UInt32":  {compute.R32UI, compute.RG32UI, compute.RGB32UI, compute.RGBA32UI},
	"Int64":   {compute.R64I},
	"UInt64":  {compute.R64UI},
	"Depth32": {compute.Depth32F},
}

// texelFormat takes the sign of integers from the shader, since the tests are loose about it and Vulkan is not.
func (b *buffer) texelFormat() compute.Format {
	f := b.Format
	switch bits := format(strconv.Itoa(8 * f.size())); {
	case f.is("Float"), f.is("Depth"):
	case b.texels == reflect.Int:
		f = "Int" + bits
	default:
		f = "UInt" + bits
	}
	return texelFormats[f][min(max(b.Channels, 1), 4)-1]
}

var (
	edges       = map[string]compute.Edge{"Repeat": compute.Repeat, "Mirror": compute.Mirror, "Border": compute.Border}
	comparisons = map[string]compute.Compare{
		"Never": compute.Never, "Less": compute.Less, "Equal": compute.Equal, "LessEqual": compute.LessOrEqual,
		"Greater": compute.Greater, "NotEqual": compute.NotEqual, "GreaterEqual": compute.GreaterOrEqual, "Always": compute.Always,
	}
)

func (r *run) sampler(name string) compute.Sampler {
	var s sampler
	if i := slices.IndexFunc(r.Samplers, func(s sampler) bool { return s.Name == name }); i >= 0 {
		s = r.Samplers[i]
	}
	return compute.Sampler{Linear: s.MagFilter != "Nearest", Edge: edges[s.Address], Compare: comparisons[s.Compare]}
}
