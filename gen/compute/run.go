package compute

// This file turns dispatches into one submission. All are checked before any is recorded.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
)

// Run runs dispatches in one submission, and waits for them. Each sees what the
// earlier ones wrote; those that share nothing written may overlap. If one is faulty, none runs.
func (d *Device) Run(ctx context.Context, dispatches ...Dispatch) error {
	return d.do(ctx, func() error { return d.run(ctx, dispatches, 0) })
}

// Time is [Device.Run] with no overlap, and returns how long the device took for each dispatch.
func (d *Device) Time(ctx context.Context, dispatches ...Dispatch) ([]time.Duration, error) {
	stamps := make([]uint64, len(dispatches)+1)
	err := d.do(ctx, func() error {
		if d.timestampBits == 0 {
			return errorOf(ErrUnsupported, "%s has no timestamps", d.info.Name)
		}
		pool, err := create(d, "vkCreateQueryPool", d.calls.CreateQueryPool, &vk.QueryPoolCreateInfo{
			SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: uint32(len(stamps)),
		})
		if err != nil {
			return err
		}
		defer d.queue.whenIdle(func() { d.calls.DestroyQueryPool(d.handle, pool) })
		if err := d.run(ctx, dispatches, pool); err != nil {
			return err
		}
		return d.check("vkGetQueryPoolResults", d.calls.GetQueryPoolResults(d.handle, pool, 0, uint32(len(stamps)),
			uintptr(8*len(stamps)), unsafe.Pointer(&stamps[0]), 8, vk.QueryResult64Bit|vk.QueryResultWaitBit))
	})
	if err != nil {
		return nil, err
	}
	times := make([]time.Duration, len(dispatches))
	for i := range times {
		ticks := (stamps[i+1] - stamps[i]) & (1<<d.timestampBits - 1)
		times[i] = time.Duration(float64(ticks) * float64(d.limits.TimestampPeriod))
	}
	return times, nil
}

// A submission holds dispatches that have been checked. A device keeps one, to reuse its memory.
type submission struct {
	steps       []step
	descriptors []descriptor // of every step
	values      []placedValue
	valueBytes  int
	// touched holds the resources used since the last barrier, and whether they were written.
	touched map[*tracked]bool
	given   []*Arg // for each slot of the dispatch in hand
	counts  []int
}

type step struct {
	pipeline    *pipeline
	table       *table // nil if the pipeline has no slots
	first, last int    // of its descriptors
	push        []byte
	groups      [3]uint32
	barrier     bool // comes before it
}

func (s step) equal(other step) bool {
	return s.pipeline == other.pipeline && s.table == other.table && s.groups == other.groups && s.barrier == other.barrier &&
		slices.Equal(s.push, other.push)
}

// A placedValue is a [Value] with its place in the scratch buffer.
type placedValue struct {
	data               []byte
	offset, descriptor int
}

func (s *submission) reset() {
	for _, step := range s.steps {
		step.pipeline.taken = 0
	}
	clear(s.steps)
	clear(s.values)
	clear(s.touched)
	clear(s.given)
	s.steps, s.descriptors, s.values, s.valueBytes = s.steps[:0], s.descriptors[:0], s.values[:0], 0
}

func (d *Device) run(ctx context.Context, dispatches []Dispatch, timestamps vk.QueryPool) error {
	s := &d.submission
	defer s.reset()
	for i := range dispatches {
		dispatch := &dispatches[i]
		if dispatch.program == nil {
			return errNoKernel
		}
		if err := s.add(d, dispatch); err != nil {
			if len(dispatches) > 1 {
				return fmt.Errorf("dispatch %d, %s: %w", i, dispatch.program.name, err)
			}
			return fmt.Errorf("%s: %w", dispatch.program.name, err)
		}
	}
	if err := s.placeValues(d); err != nil {
		return err
	}
	for _, step := range s.steps {
		if step.table != nil {
			d.write(step.pipeline, step.table, s.descriptors[step.first:step.last])
		}
	}
	// A loop often repeats a submission, with only its buffers' contents and its values changed.
	if timestamps != 0 || len(s.steps) == 0 || !slices.EqualFunc(s.steps, d.queue.steps, step.equal) {
		if err := d.record(func(commands vk.CommandBuffer) { s.record(d, commands, timestamps) }); err != nil {
			return err
		}
		if timestamps == 0 {
			d.queue.steps = slices.Clone(s.steps)
		}
	}
	return d.submit(ctx)
}

func (s *submission) add(d *Device, dispatch *Dispatch) error {
	v, err := d.variant(dispatch.program, dispatch.args)
	if err != nil {
		return err
	}
	next := step{first: len(s.descriptors)}
	if next.groups, err = d.groups(dispatch, v.entry.Workgroup); err != nil {
		return err
	}
	if next.push, err = d.pushConstants(v.shape, dispatch.args); err != nil {
		return err
	}
	if err := s.bind(d, v.shape, dispatch.args); err != nil {
		return err
	}
	if next.pipeline, err = d.pipeline(v, s.counts); err != nil {
		return err
	}
	if next.last = len(s.descriptors); next.last > next.first {
		if next.table, err = d.takeTable(next.pipeline); err != nil {
			return err
		}
	}
	next.barrier = s.follow(&next)
	s.steps = append(s.steps, next)
	return nil
}

func (d *Device) groups(dispatch *Dispatch, workgroup [3]int) (groups [3]uint32, err error) {
	for axis, n := range dispatch.size {
		if n < 0 {
			return groups, fmt.Errorf("the size along %s is %d", axes[axis], n)
		}
		if !dispatch.inGroups && n > 0 {
			n = (n-1)/workgroup[axis] + 1
		}
		if limit := d.limits.MaxComputeWorkGroupCount[axis]; uint64(n) > uint64(limit) {
			return groups, within("workgroups along "+axes[axis], n, "maxComputeWorkGroupCount", limit)
		}
		groups[axis] = uint32(n)
	}
	return groups, nil
}

func (d *Device) pushConstants(s *shape, args Args) ([]byte, error) {
	if s.push == nil {
		return nil, nil
	}
	i := slices.IndexFunc(args, func(a Arg) bool { return a.kind == pushArg })
	if i < 0 {
		return nil, errors.New("the push constants are not given")
	}
	data, size := args[i].push.data, s.push.Range.End()
	switch {
	case args[i].push.err != nil:
		return nil, args[i].push.err
	case len(data) < s.push.Type.Size:
		return nil, shortError("%d bytes of push constants are given, but the block takes %d", len(data), s.push.Type.Size)
	case len(data) < size: // Vulkan takes whole words.
		data = slices.Concat(data, make([]byte, size-len(data)))
	}
	return data[:size], d.checkAddresses(s, s.push.Type, data)
}

// bind appends a dispatch's descriptors, and leaves the number in each slot in s.counts.
func (s *submission) bind(d *Device, shape *shape, args Args) error {
	s.given, s.counts = append(s.given[:0], make([]*Arg, len(shape.slots))...), s.counts[:0]
	for i := range args {
		if args[i].kind != bindingArg {
			continue
		}
		switch at, err := shape.slotFor(&args[i]); {
		case err != nil:
			return err
		case at >= 0 && s.given[at] != nil:
			return fmt.Errorf("%s is given twice", shape.slots[at].name)
		case at >= 0:
			s.given[at] = &args[i]
		}
	}
	for i, arg := range s.given {
		slot := &shape.slots[i]
		if arg == nil || len(arg.resources) == 0 {
			return fmt.Errorf("%s is not given", slot.name)
		}
		if slot.count != 0 && len(arg.resources) != slot.count {
			return fmt.Errorf("%s takes %d resources, and not %d", slot.name, slot.count, len(arg.resources))
		}
		for element, r := range arg.resources {
			if err := s.addDescriptor(d, shape, slot, r); err != nil {
				if slot.count != 1 {
					return fmt.Errorf("%s, element %d: %w", slot.name, element, err)
				}
				return fmt.Errorf("%s: %w", slot.name, err)
			}
		}
		s.counts = append(s.counts, len(arg.resources))
	}
	return nil
}

func (s *submission) addDescriptor(d *Device, shape *shape, slot *slot, r Resource) error {
	if r == nil {
		return errors.New("the resource is nil")
	}
	desc, err := r.describe(d, slot)
	if err != nil {
		return err
	}
	if v, ok := r.(value); ok {
		offset := roundUp(s.valueBytes, int(max(d.limits.MinUniformBufferOffsetAlignment, d.limits.MinStorageBufferOffsetAlignment)))
		s.values = append(s.values, placedValue{v.data, offset, len(s.descriptors)})
		s.valueBytes = offset + max(len(v.data), 1)
		err = d.checkAddresses(shape, slot.t, v.data)
	}
	s.descriptors = append(s.descriptors, desc)
	return err
}

// follow notes what a step touches, and reports whether it must wait for the steps before it.
func (s *submission) follow(next *step) (wait bool) {
	if len(s.steps) > 0 {
		wait = next.pipeline.addresses || s.steps[len(s.steps)-1].pipeline.addresses
	}
	each := func(visit func(t *tracked, writes bool)) {
		at := next.first
		for i, count := range next.pipeline.counts {
			for _, desc := range s.descriptors[at : at+count] {
				if desc.owner != nil {
					visit(desc.owner, next.pipeline.slots[i].written)
				}
			}
			at += count
		}
	}
	each(func(t *tracked, writes bool) {
		written, touched := s.touched[t]
		wait = wait || written || touched && writes
	})
	if wait {
		clear(s.touched)
	}
	each(func(t *tracked, writes bool) { s.touched[t] = s.touched[t] || writes })
	return wait
}

func (s *submission) placeValues(d *Device) error {
	if len(s.values) == 0 {
		return nil
	}
	if err := d.reserve(s.valueBytes); err != nil {
		return err
	}
	for _, v := range s.values {
		copy(d.scratch.mapped[v.offset:], v.data)
		desc := &s.descriptors[v.descriptor]
		desc.owner, desc.buffer.Buffer, desc.buffer.Offset = &d.scratch.tracked, d.scratch.handle, uint64(v.offset)
	}
	return nil
}

func (s *submission) record(d *Device, commands vk.CommandBuffer, timestamps vk.QueryPool) {
	calls := &d.calls
	if timestamps != 0 {
		calls.CmdResetQueryPool(commands, timestamps, 0, uint32(len(s.steps)+1))
		calls.CmdWriteTimestamp(commands, vk.PipelineStageBottomOfPipeBit, timestamps, 0)
	}
	for i, step := range s.steps {
		p := step.pipeline
		if step.barrier || timestamps != 0 && i > 0 {
			d.barrier()
		}
		if i == 0 || p != s.steps[i-1].pipeline {
			calls.CmdBindPipeline(commands, vk.PipelineBindPointCompute, p.handle)
		}
		if t := step.table; t != nil {
			calls.CmdBindDescriptorSets(commands, vk.PipelineBindPointCompute, p.layout, 0, uint32(len(t.sets)), &t.sets[0], 0, nil)
		}
		if len(step.push) > 0 {
			calls.CmdPushConstants(commands, p.layout, vk.ShaderStageComputeBit, 0, uint32(len(step.push)), unsafe.Pointer(&step.push[0]))
		}
		calls.CmdDispatch(commands, step.groups[0], step.groups[1], step.groups[2])
		if timestamps != 0 {
			calls.CmdWriteTimestamp(commands, vk.PipelineStageBottomOfPipeBit, timestamps, uint32(i+1))
		}
	}
}
