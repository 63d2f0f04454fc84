package compute

// This file builds a scene's acceleration structures, all in one buffer and one submission.

import (
	"context"
	"runtime"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
)

// sceneAlignment is that of a structure in its buffer, and the most that a device asks of scratch memory or of inputs.
const sceneAlignment = 256

// A level is one structure that is to be built.
type level struct {
	info   vk.AccelerationStructureBuildGeometryInfoKHR
	ranges []vk.AccelerationStructureBuildRangeInfoKHR
	sizes  vk.AccelerationStructureBuildSizesInfoKHR
}

// packedInstance is a VkAccelerationStructureInstanceKHR, whose bit-fields the specification lays out.
type packedInstance struct {
	transform                   [3][4]float32
	idAndMask, hitGroupAndFlags uint32
	mesh                        uint64
}

// inputs hands out the aligned parts of a mapped buffer.
type inputs struct {
	*buffer
	used int
}

func (in *inputs) add(data []byte) (address uint64) {
	start := int(roundUp(in.address+uint64(in.used), sceneAlignment) - in.address)
	in.used = start + copy(in.mapped[start:], data)
	return in.address + uint64(start)
}

func (s *Scene) build(ctx context.Context, meshes []Mesh, instances []Instance) error {
	d := s.device
	var pins runtime.Pinner
	defer pins.Unpin()
	size := len(instances)*sizeOf[packedInstance]() + sceneAlignment
	for _, mesh := range meshes {
		for _, g := range mesh {
			size += len(bytesOf(g.Vertices)) + len(bytesOf(g.Indices)) + len(bytesOf(g.Boxes)) + 2*sceneAlignment
		}
	}
	staged, err := d.newBuffer(size, hostMemory)
	if err != nil {
		return err
	}
	defer d.closeResource(staged, &staged.tracked)
	in := &inputs{buffer: staged}

	var levels []*level
	for _, mesh := range meshes {
		var geometries []vk.AccelerationStructureGeometryKHR
		var counts []uint32
		for _, g := range mesh {
			geometries, counts = append(geometries, g.stage(in)), append(counts, uint32(g.primitives()))
		}
		levels = append(levels, d.newLevel(&pins, vk.AccelerationStructureTypeBottomLevelKHR, geometries, counts))
	}
	top, placed := newGeometry(vk.GeometryTypeInstancesKHR, vk.AccelerationStructureGeometryInstancesDataKHR{
		SType: vk.StructureTypeAccelerationStructureGeometryInstancesDataKHR,
	})
	levels = append(levels, d.newLevel(&pins, vk.AccelerationStructureTypeTopLevelKHR, unsafe.Slice(top, 1), []uint32{uint32(len(instances))}))
	if err := s.create(levels); err != nil {
		return err
	}
	placed.Data.DeviceAddress = in.add(bytesOf(s.pack(instances)))
	return d.buildLevels(ctx, &pins, levels)
}

// newGeometry returns a geometry whose union holds data, and the place of that.
func newGeometry[T any](kind uint32, data T) (*vk.AccelerationStructureGeometryKHR, *T) {
	g := &vk.AccelerationStructureGeometryKHR{SType: vk.StructureTypeAccelerationStructureGeometryKHR, GeometryType: kind}
	member := (*T)(unsafe.Pointer(&g.Geometry))
	*member = data
	return g, member
}

func (g *Geometry) stage(in *inputs) vk.AccelerationStructureGeometryKHR {
	place := func(data []byte) vk.DeviceOrHostAddressConstKHR {
		return vk.DeviceOrHostAddressConstKHR{DeviceAddress: in.add(data)}
	}
	var staged *vk.AccelerationStructureGeometryKHR
	if len(g.Boxes) > 0 {
		staged, _ = newGeometry(vk.GeometryTypeAabbsKHR, vk.AccelerationStructureGeometryAabbsDataKHR{
			SType: vk.StructureTypeAccelerationStructureGeometryAabbsDataKHR, Data: place(bytesOf(g.Boxes)), Stride: 24,
		})
	} else {
		triangles := vk.AccelerationStructureGeometryTrianglesDataKHR{
			SType: vk.StructureTypeAccelerationStructureGeometryTrianglesDataKHR, IndexType: vk.IndexTypeNoneKHR,
			VertexFormat: uint32(RGB32F), VertexData: place(bytesOf(g.Vertices)), VertexStride: 12, MaxVertex: uint32(len(g.Vertices) - 1),
		}
		if g.Indices != nil {
			triangles.IndexType, triangles.IndexData = vk.IndexTypeUint32, place(bytesOf(g.Indices))
		}
		staged, _ = newGeometry(vk.GeometryTypeTrianglesKHR, triangles)
	}
	if staged.Flags = vk.GeometryOpaqueBitKHR; g.NonOpaque {
		staged.Flags = vk.GeometryNoDuplicateAnyHitInvocationBitKHR
	}
	return *staged
}

func (d *Device) newLevel(pins *runtime.Pinner, kind uint32, geometries []vk.AccelerationStructureGeometryKHR, counts []uint32) *level {
	l := &level{
		info: vk.AccelerationStructureBuildGeometryInfoKHR{
			SType: vk.StructureTypeAccelerationStructureBuildGeometryInfoKHR, Type: kind, Flags: vk.BuildAccelerationStructurePreferFastTraceBitKHR,
			GeometryCount: uint32(len(geometries)), PGeometries: vk.PinSlice(pins, geometries),
		},
		sizes: vk.AccelerationStructureBuildSizesInfoKHR{SType: vk.StructureTypeAccelerationStructureBuildSizesInfoKHR},
	}
	for _, n := range counts {
		l.ranges = append(l.ranges, vk.AccelerationStructureBuildRangeInfoKHR{PrimitiveCount: n})
	}
	d.calls.GetAccelerationStructureBuildSizesKHR(d.handle, vk.AccelerationStructureBuildTypeDeviceKHR, &l.info, &counts[0], &l.sizes)
	return l
}

// create makes the structures, which are still empty.
func (s *Scene) create(levels []*level) (err error) {
	d, offsets := s.device, []uint64{0}
	for i, l := range levels {
		offsets = append(offsets, roundUp(offsets[i]+l.sizes.AccelerationStructureSize, sceneAlignment))
	}
	if s.storage, err = d.newBuffer(int(offsets[len(levels)]), localMemory); err != nil {
		return err
	}
	delete(d.owned, s.storage) // it must outlive the structures
	for i, l := range levels {
		l.info.DstAccelerationStructure, err = create(d, "vkCreateAccelerationStructureKHR", d.calls.CreateAccelerationStructureKHR, &vk.AccelerationStructureCreateInfoKHR{
			SType: vk.StructureTypeAccelerationStructureCreateInfoKHR, Type: l.info.Type,
			Buffer: s.storage.handle, Offset: offsets[i], Size: l.sizes.AccelerationStructureSize,
		})
		if err != nil {
			return err
		}
		s.levels = append(s.levels, l.info.DstAccelerationStructure)
	}
	return nil
}

func (s *Scene) pack(instances []Instance) []packedInstance {
	d, packed := s.device, make([]packedInstance, len(instances))
	for i, instance := range instances {
		var flags uint32
		if instance.TwoSided {
			flags |= vk.GeometryInstanceTriangleFacingCullDisableBitKHR
		}
		if instance.FlipFacing {
			flags |= vk.GeometryInstanceTriangleFlipFacingBitKHR
		}
		mesh := d.calls.GetAccelerationStructureDeviceAddressKHR(d.handle, &vk.AccelerationStructureDeviceAddressInfoKHR{
			SType: vk.StructureTypeAccelerationStructureDeviceAddressInfoKHR, AccelerationStructure: s.levels[instance.Mesh],
		})
		packed[i] = packedInstance{instance.matrix(), instance.ID | uint32(^instance.Hidden)<<24, instance.HitGroup | flags<<24, mesh}
	}
	return packed
}

// buildLevels builds one level after another, so that they can share scratch memory.
func (d *Device) buildLevels(ctx context.Context, pins *runtime.Pinner, levels []*level) error {
	var size uint64
	for _, l := range levels {
		size = max(size, l.sizes.BuildScratchSize)
	}
	scratch, err := d.newBuffer(int(size)+sceneAlignment, localMemory)
	if err != nil {
		return err
	}
	defer d.closeResource(scratch, &scratch.tracked)
	const stage, write = vk.PipelineStageAccelerationStructureBuildBitKHR, vk.AccessAccelerationStructureWriteBitKHR
	built := vk.MemoryBarrier{SType: vk.StructureTypeMemoryBarrier, SrcAccessMask: write, DstAccessMask: write | vk.AccessAccelerationStructureReadBitKHR}
	return d.execute(ctx, func(commands vk.CommandBuffer) {
		for _, l := range levels {
			l.info.ScratchData.DeviceAddress = roundUp(scratch.address, sceneAlignment)
			d.calls.CmdBuildAccelerationStructuresKHR(commands, 1, &l.info, new(vk.PinSlice(pins, l.ranges)))
			d.calls.CmdPipelineBarrier(commands, stage, stage|vk.PipelineStageComputeShaderBit, 0, 1, &built, 0, nil, 0, nil)
		}
	})
}
