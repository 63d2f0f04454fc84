package compute

// This file submits commands and waits for them. One submission runs at a time.

import (
	"context"
	"math"
	"runtime"
	"time"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
)

type queue struct {
	handle   vk.Queue
	pool     vk.CommandPool
	commands vk.CommandBuffer
	fence    vk.Fence
	// steps are what the commands hold, if those are dispatches and can be submitted again.
	steps []step
	// busy stays true after a call whose context ended, until a later call has waited.
	busy      bool
	afterward []func()
	// The arguments that every submission uses. They are here so that they are not allocated each time.
	begin   vk.CommandBufferBeginInfo
	barrier vk.MemoryBarrier
	submit  vk.SubmitInfo
	pins    runtime.Pinner
}

func (d *Device) createQueue() error {
	q := &d.queue
	d.calls.GetDeviceQueue(d.handle, d.family, 0, &q.handle)
	q.begin = vk.CommandBufferBeginInfo{SType: vk.StructureTypeCommandBufferBeginInfo}
	poolInfo := vk.CommandPoolCreateInfo{SType: vk.StructureTypeCommandPoolCreateInfo, QueueFamilyIndex: d.family}
	var err error
	if q.pool, err = create(d, "vkCreateCommandPool", d.calls.CreateCommandPool, &poolInfo); err != nil {
		return err
	}
	commandsInfo := vk.CommandBufferAllocateInfo{SType: vk.StructureTypeCommandBufferAllocateInfo, CommandPool: q.pool, CommandBufferCount: 1}
	if q.commands, err = create(d, "vkAllocateCommandBuffers", d.calls.AllocateCommandBuffers, &commandsInfo); err != nil {
		return err
	}
	q.submit = vk.SubmitInfo{SType: vk.StructureTypeSubmitInfo, CommandBufferCount: 1, PCommandBuffers: new(q.commands)}
	q.fence, err = create(d, "vkCreateFence", d.calls.CreateFence, &vk.FenceCreateInfo{SType: vk.StructureTypeFenceCreateInfo})
	return err
}

// create makes an object. The handle is zero if that fails, where Vulkan leaves it undefined.
func create[Info any, Handle ~uint64](d *Device, command string, call func(vk.Device, *Info, *Handle) vk.Result, info *Info) (Handle, error) {
	var handle Handle
	if err := d.check(command, call(d.handle, info, &handle)); err != nil {
		return 0, err
	}
	return handle, nil
}

func (d *Device) destroyQueue() {
	d.calls.DestroyFence(d.handle, d.queue.fence)
	d.calls.DestroyCommandPool(d.handle, d.queue.pool)
}

const (
	deviceStages = vk.PipelineStageComputeShaderBit | vk.PipelineStageTransferBit
	deviceWrites = vk.AccessShaderWriteBit | vk.AccessTransferWriteBit
	deviceAccess = deviceWrites | vk.AccessShaderReadBit | vk.AccessUniformReadBit | vk.AccessTransferReadBit
)

// barrier makes what was recorded so far finish, and be seen by later work and by the host.
func (d *Device) barrier() {
	q := &d.queue
	q.barrier = vk.MemoryBarrier{
		SType: vk.StructureTypeMemoryBarrier, SrcAccessMask: deviceWrites, DstAccessMask: deviceAccess | vk.AccessHostReadBit | vk.AccessHostWriteBit,
	}
	d.calls.CmdPipelineBarrier(q.commands, deviceStages, deviceStages|vk.PipelineStageHostBit, 0, 1, &q.barrier, 0, nil, 0, nil)
}

// execute submits what record records, and waits for it.
func (d *Device) execute(ctx context.Context, record func(vk.CommandBuffer)) error {
	if err := d.record(record); err != nil {
		return err
	}
	return d.submit(ctx)
}

func (d *Device) record(record func(vk.CommandBuffer)) error {
	q := &d.queue
	q.steps = nil
	if err := d.check("vkResetCommandPool", d.calls.ResetCommandPool(d.handle, q.pool, 0)); err != nil {
		return err
	}
	if err := d.check("vkBeginCommandBuffer", d.calls.BeginCommandBuffer(q.commands, &q.begin)); err != nil {
		return err
	}
	record(q.commands)
	d.barrier()
	if err := d.check("vkEndCommandBuffer", d.calls.EndCommandBuffer(q.commands)); err != nil {
		return err
	}
	return d.instance.log.take() // Invalid commands could crash the driver.
}

func (d *Device) submit(ctx context.Context) error {
	q := &d.queue
	if err := d.check("vkResetFences", d.calls.ResetFences(d.handle, 1, &q.fence)); err != nil {
		return err
	}
	q.pins.Pin(q.submit.PCommandBuffers)
	result := d.calls.QueueSubmit(q.handle, 1, &q.submit, q.fence)
	q.pins.Unpin()
	if err := d.check("vkQueueSubmit", result); err != nil {
		return err
	}
	q.busy = true
	return d.wait(ctx)
}

// wait returns when the device is idle, or the context has ended.
func (d *Device) wait(ctx context.Context) error {
	timeout := uint64(math.MaxUint64)
	if ctx.Done() != nil {
		timeout = uint64(10 * time.Millisecond)
	}
	for d.queue.busy {
		switch result := d.calls.WaitForFences(d.handle, 1, &d.queue.fence, 1, timeout); {
		case result == vk.Success:
			d.queue.finished()
		case result != vk.Timeout:
			return d.check("vkWaitForFences", result)
		case ctx.Err() != nil:
			return ctx.Err()
		}
	}
	return nil
}

// whenIdle destroys something now, or after the submission that may be using it.
func (q *queue) whenIdle(destroy func()) {
	if q.busy {
		q.afterward = append(q.afterward, destroy)
	} else {
		destroy()
	}
}

func (q *queue) finished() {
	for _, destroy := range q.afterward {
		destroy()
	}
	q.busy, q.afterward = false, nil
}
