package compute

// This file opens and closes a device, and makes calls take turns.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
)

// Options say how to open a device.
type Options struct {
	// Device is an index of [Devices], or part of a device's name. If it is empty, any will do.
	Device string
	// Validate turns on Khronos's validation layer, with its checks of
	// synchronization. A call then returns the messages that it drew, as [ErrValidation].
	Validate bool
}

// A Device is an open Vulkan device. It owns the buffers, images and pipelines made on it.
type Device struct {
	*adapter
	instance *instance
	calls    vk.DeviceCalls
	handle   vk.Device
	enabled  abilities

	// turn holds a token while a call runs. It guards all that follows, and the resources.
	turn    chan struct{}
	broken  error // once the device is closed or lost
	queue   queue
	mapping bool // buffers may live in memory that the host maps
	scratch *buffer
	owned   map[resource]bool
	// allocations counts blocks of memory, of which a device has a limited number.
	allocations int
	variants    map[*program]map[string]*variant
	samplers    map[Sampler]vk.Sampler
	formats     map[Format]*vk.FormatProperties
	submission  submission
}

// A resource is a buffer, an image or a scene.
type resource interface{ destroy() }

// Open opens the best device that can run the kernels, and enables what they
// need. A discrete GPU is best. With no kernels it enables all that the best
// device offers to compute shaders but ray queries, which suits shaders that are loaded later.
func Open(ctx context.Context, kernels ...Needer) (*Device, error) {
	return Options{}.Open(ctx, kernels...)
}

// Open is the function [Open], with options.
func (o Options) Open(ctx context.Context, kernels ...Needer) (*Device, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	needs, err := mergeNeeds(kernels)
	if err != nil {
		return nil, err
	}
	in, err := newInstance(o.Validate)
	if err != nil {
		return nil, err
	}
	d := &Device{
		instance: in, turn: make(chan struct{}, 1), mapping: true,
		owned: map[resource]bool{}, variants: map[*program]map[string]*variant{}, samplers: map[Sampler]vk.Sampler{},
		formats: map[Format]*vk.FormatProperties{}, submission: submission{touched: map[*tracked]bool{}},
	}
	adapters, err := in.adapters(needs)
	if err == nil {
		d.adapter, err = choose(adapters, o.Device, needs)
	}
	if err == nil {
		if len(kernels) == 0 {
			needs = d.offers.everything()
		}
		err = errors.Join(d.create(needs), in.log.take())
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Device) create(needs Needs) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	d.enabled = d.offers.subset(needs)
	features, _ := d.enabled.chain(&pins)
	extensions := slices.Sorted(maps.Keys(d.enabled.extensions))
	var handle vk.Device
	result := d.instance.CreateDevice(d.adapter.handle, &vk.DeviceCreateInfo{
		SType: vk.StructureTypeDeviceCreateInfo, PNext: unsafe.Pointer(features),
		QueueCreateInfoCount: 1,
		PQueueCreateInfos: vk.Pin(&pins, &vk.DeviceQueueCreateInfo{
			SType: vk.StructureTypeDeviceQueueCreateInfo, QueueFamilyIndex: d.family, QueueCount: 1, PQueuePriorities: vk.Pin(&pins, new(float32(1))),
		}),
		EnabledExtensionCount: uint32(len(extensions)), PpEnabledExtensionNames: vk.PinStrings(&pins, extensions),
	}, &handle)
	if err := check("vkCreateDevice", result); err != nil {
		return fmt.Errorf("opening %s: %w", d.info.Name, err)
	}
	d.handle = handle
	d.calls.Load(func(name string) uintptr {
		if name == "vkGetBufferDeviceAddress" && d.enabled.minor < 2 {
			name += "KHR"
		}
		return d.instance.GetDeviceProcAddr(d.handle, vk.CString(name))
	})
	return d.createQueue()
}

// Info describes the device.
func (d *Device) Info() DeviceInfo { return d.info }

// Close waits for work that has begun, and frees all that was made on the
// device. Its error holds the validation messages that no call has returned.
func (d *Device) Close() error {
	if d == nil || d.turn == nil {
		return nil
	}
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	if errors.Is(d.broken, ErrClosed) {
		return nil
	}
	d.broken = fmt.Errorf("device: %w", ErrClosed)
	if d.handle != 0 {
		d.calls.DeviceWaitIdle(d.handle) // Even if the device is lost, its objects must be destroyed.
		d.queue.finished()
		for p := range d.variants {
			d.release(p)
		}
		for r := range d.owned {
			r.destroy()
		}
		for _, sampler := range d.samplers {
			d.calls.DestroySampler(d.handle, sampler)
		}
		d.destroyQueue()
		d.calls.DestroyDevice(d.handle)
	}
	d.instance.destroy()
	return d.instance.log.take()
}

// do runs work when it is the caller's turn and the device is idle.
func (d *Device) do(ctx context.Context, work func() error) error {
	if d == nil || d.turn == nil {
		return errors.New("the device is not open")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case d.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-d.turn }()
	if d.broken != nil {
		return d.broken
	}
	err := d.wait(ctx)
	if err == nil {
		err = work()
	}
	if messages := d.instance.log.take(); messages != nil {
		err = errors.Join(err, messages)
	}
	return err
}

// inTurn runs work that need not wait for the device, unless the device is closed.
func (d *Device) inTurn(work func()) {
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	if !errors.Is(d.broken, ErrClosed) {
		work()
	}
}

// check is the function check, and remembers that the device was lost.
func (d *Device) check(command string, result vk.Result) error {
	err := check(command, result)
	if result == vk.ErrorDeviceLost {
		d.broken = err
	}
	return err
}
