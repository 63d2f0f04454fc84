package compute

// This file describes what ray queries traverse, and checks it against Vulkan's valid usage.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
	"github.com/go-shadergen/shadergen/reflect"
)

// A Scene is an acceleration structure for ray queries. It does not change.
type Scene struct {
	tracked
	storage *buffer
	levels  []vk.AccelerationStructureKHR // one for each mesh, and then that of the instances
}

// A Mesh holds either triangles or boxes. A hit's geometry index is a place in it.
type Mesh []Geometry

// A Geometry is a list of triangles, or of boxes that a shader intersects itself.
type Geometry struct {
	Vertices [][3]float32
	Indices  []uint32        // three for each triangle; if nil, the vertices are taken in order
	Boxes    [][2][3]float32 // the least and the greatest corner
	// NonOpaque makes each hit of a triangle a candidate, which the shader may confirm.
	NonOpaque bool
}

// An Instance places a mesh in a scene.
type Instance struct {
	Mesh      int           // an index of the scene's meshes
	Transform [3][4]float32 // the rows of an invertible matrix; all zeros leave the mesh in place
	ID        uint32        // of 24 bits: GLSL's custom index, and HLSL's InstanceID
	HitGroup  uint32        // of 24 bits: its offset in a shader binding table
	Hidden    uint8         // the bits of a ray's mask that do not see it

	TwoSided   bool // no ray's flags cull its triangles by their facing
	FlipFacing bool
}

// NewScene builds a scene. The device must have been opened for a kernel that uses one.
func NewScene(ctx context.Context, d *Device, meshes []Mesh, instances []Instance) (*Scene, error) {
	for i, mesh := range meshes {
		if err := mesh.check(); err != nil {
			return nil, fmt.Errorf("mesh %d: %w", i, err)
		}
	}
	for i, instance := range instances {
		if err := instance.check(len(meshes)); err != nil {
			return nil, fmt.Errorf("instance %d: %w", i, err)
		}
	}
	if err := within("instances", len(instances), "maxInstanceCount", max24Bits); err != nil {
		return nil, err
	}
	s := &Scene{tracked: tracked{device: d}}
	err := d.do(ctx, func() error {
		if !d.hasScenes() {
			return errorOf(ErrUnsupported, "the device was not opened for ray queries: give Open a kernel that uses them")
		}
		d.owned[s] = true
		err := s.build(ctx, meshes, instances)
		if err != nil {
			d.closeResource(s, &s.tracked)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Close frees the memory. [Device.Close] does that too.
func (s *Scene) Close() {
	if s != nil && s.device != nil {
		s.device.inTurn(func() { s.device.closeResource(s, &s.tracked) })
	}
}

func (s *Scene) destroy() {
	for _, level := range s.levels {
		s.device.calls.DestroyAccelerationStructureKHR(s.device.handle, level)
	}
	if s.storage != nil {
		s.storage.destroy()
	}
}

func (s *Scene) describe(d *Device, slot *slot) (descriptor, error) {
	switch {
	case slot.kind != reflect.AccelerationStructure:
		return descriptor{}, wrongKind("a scene", slot)
	case s == nil || s.device == nil:
		return descriptor{}, errors.New("the scene is nil, or was not made by NewScene")
	}
	return descriptor{owner: &s.tracked, scene: s.levels[len(s.levels)-1]}, s.usableOn(d, "scene")
}

func (d *Device) hasScenes() bool {
	_, ok := d.enabled.find("accelerationStructure", nil)
	return ok
}

// What every device allows, by "Required Limits" in the Vulkan specification.
const (
	max24Bits     uint32 = 1<<24 - 1
	maxPrimitives uint32 = 1<<29 - 1
)

func (g *Geometry) primitives() int {
	if g.Indices != nil {
		return len(g.Indices) / 3
	}
	return len(g.Vertices)/3 + len(g.Boxes)
}

func (m Mesh) check() error {
	primitives := 0
	for i, g := range m {
		if err := g.check(); err != nil {
			return fmt.Errorf("geometry %d: %w", i, err)
		}
		if (len(g.Boxes) > 0) != (len(m[0].Boxes) > 0) {
			return errors.New("it has both triangles and boxes")
		}
		primitives += g.primitives()
	}
	if len(m) == 0 {
		return errors.New("it has no geometry")
	}
	return errors.Join(within("geometries", len(m), "maxGeometryCount", max24Bits), within("primitives", primitives, "maxPrimitiveCount", maxPrimitives))
}

func (g *Geometry) check() error {
	insideOut := func(b [2][3]float32) bool { return b[0][0] > b[1][0] || b[0][1] > b[1][1] || b[0][2] > b[1][2] }
	switch {
	case len(g.Boxes) > 0 && (len(g.Vertices) > 0 || g.Indices != nil):
		return errors.New("it has both triangles and boxes")
	case slices.ContainsFunc(g.Boxes, insideOut):
		return fmt.Errorf("box %d ends before it starts", slices.IndexFunc(g.Boxes, insideOut))
	case len(g.Indices)%3 != 0 || g.Indices == nil && len(g.Vertices)%3 != 0:
		return errors.New("its last triangle has fewer than three corners")
	case g.primitives() == 0:
		return errors.New("it is empty")
	case g.Indices != nil && int(slices.Max(g.Indices)) >= len(g.Vertices):
		return fmt.Errorf("it has the index %d, and %d vertices", slices.Max(g.Indices), len(g.Vertices))
	}
	return nil
}

func (i *Instance) check(meshes int) error {
	m := i.matrix()
	minor := func(a, b int) float64 { return float64(m[1][a])*float64(m[2][b]) - float64(m[1][b])*float64(m[2][a]) }
	switch {
	case i.Mesh < 0 || i.Mesh >= meshes:
		return fmt.Errorf("it is of mesh %d, and there are %d", i.Mesh, meshes)
	case max(i.ID, i.HitGroup) > max24Bits:
		return fmt.Errorf("%d does not fit the 24 bits of an ID or a HitGroup", max(i.ID, i.HitGroup))
	case float64(m[0][0])*minor(1, 2)-float64(m[0][1])*minor(0, 2)+float64(m[0][2])*minor(0, 1) == 0:
		return errors.New("its transform has no inverse")
	}
	return nil
}

func (i *Instance) matrix() [3][4]float32 {
	if i.Transform == [3][4]float32{} {
		return [3][4]float32{{0: 1}, {1: 1}, {2: 1}}
	}
	return i.Transform
}
