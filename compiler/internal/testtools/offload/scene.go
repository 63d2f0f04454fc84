package main

// This file builds the acceleration structures that a test describes.

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/go-shadergen/shadergen/gen/compute"
)

type structures struct {
	Meshes []meshDescription `yaml:"BLAS"`
	Scenes []struct {
		Name      string    `yaml:"Name"`
		ArraySize int       `yaml:"ArraySize"`
		Instances yaml.Node `yaml:"Instances"`
	} `yaml:"TLAS"`
}

type meshDescription struct {
	Name      string `yaml:"Name"`
	Triangles []struct {
		Vertices    string    `yaml:"VertexBuffer"`
		Stride      int       `yaml:"VertexStride"`
		Count       int       `yaml:"VertexCount"`
		Indices     string    `yaml:"IndexBuffer"`
		IndexFormat string    `yaml:"IndexFormat"`
		IndexCount  int       `yaml:"IndexCount"`
		Transform   []float32 `yaml:"Transform"`
	} `yaml:"Triangles"`
	Boxes []struct {
		Buffer string `yaml:"AABBBuffer"`
		Stride int    `yaml:"AABBStride"`
		Count  int    `yaml:"AABBCount"`
	} `yaml:"AABBs"`
}

type instanceDescription struct {
	Mesh      string    `yaml:"BLAS"`
	Transform []float32 `yaml:"Transform"`
	ID        uint32    `yaml:"InstanceID"`
	HitGroup  uint32    `yaml:"InstanceContributionToHitGroupIndex"`
	Mask      *uint8    `yaml:"InstanceMask"`
	Flags     []string  `yaml:"InstanceFlags"`
}

// scenes returns the scene of that name, or the elements of that array.
func (r *run) scenes(name string) (scenes []*compute.Scene, err error) {
	meshes := make([]compute.Mesh, len(r.Structures.Meshes))
	for i, m := range r.Structures.Meshes {
		if meshes[i], err = r.mesh(m); err != nil {
			return nil, err
		}
	}
	lists := make([][]instanceDescription, 1)
	for _, s := range r.Structures.Scenes {
		if s.Name == name && s.ArraySize > 1 {
			err = s.Instances.Decode(&lists)
		} else if s.Name == name {
			err = s.Instances.Decode(&lists[0])
		}
	}
	if err != nil {
		return nil, err
	}
	for _, list := range lists {
		instances := make([]compute.Instance, len(list))
		for i, described := range list {
			if instances[i], err = r.instance(described); err != nil {
				return nil, err
			}
		}
		scene, err := compute.NewScene(r.ctx, r.device, meshes, instances)
		if err != nil {
			return nil, err
		}
		scenes = append(scenes, scene)
	}
	return scenes, nil
}

func (r *run) instance(d instanceDescription) (compute.Instance, error) {
	instance := compute.Instance{
		Mesh:      slices.IndexFunc(r.Structures.Meshes, func(m meshDescription) bool { return m.Name == d.Mesh }),
		Transform: rowsOf(d.Transform), ID: d.ID, HitGroup: d.HitGroup,
	}
	if d.Mask != nil {
		instance.Hidden = ^*d.Mask
	}
	for _, flag := range d.Flags {
		if instance.FlipFacing = true; flag != "TriangleFrontCounterclockwise" {
			return instance, fmt.Errorf("the runner does not know the flag %s", flag)
		}
	}
	return instance, nil
}

func (r *run) mesh(d meshDescription) (mesh compute.Mesh, err error) {
	for _, t := range d.Triangles {
		var g compute.Geometry
		if g.Vertices, err = items[[3]float32](r, t.Vertices, t.Count, t.Stride); err != nil {
			return nil, err
		}
		if t.Transform != nil {
			for i, v := range g.Vertices {
				for axis, row := range rowsOf(t.Transform) {
					g.Vertices[i][axis] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2] + row[3]
				}
			}
		}
		if t.Indices != "" {
			stride, mask := 4, uint32(math.MaxUint32)
			if t.IndexFormat == "Uint16" {
				stride, mask = 2, math.MaxUint16
			}
			if g.Indices, err = items[uint32](r, t.Indices, t.IndexCount, stride); err != nil {
				return nil, err
			}
			for i := range g.Indices {
				g.Indices[i] &= mask
			}
		}
		mesh = append(mesh, g)
	}
	for _, b := range d.Boxes {
		boxes, err := items[[2][3]float32](r, b.Buffer, b.Count, b.Stride)
		if err != nil {
			return nil, err
		}
		mesh = append(mesh, compute.Geometry{Boxes: boxes})
	}
	return mesh, nil
}

// items reads values from a buffer, and zeros past its end.
func items[T any](r *run, name string, count, stride int) ([]T, error) {
	b, err := r.buffer(name)
	if err != nil {
		return nil, err
	}
	list, data := make([]T, count), slices.Concat(b.elements[0], make([]byte, count*stride+spareBytes))
	for i := 0; i < count && err == nil; i++ {
		_, err = binary.Decode(data[i*stride:], binary.LittleEndian, &list[i])
	}
	return list, err
}

func rowsOf(numbers []float32) (rows [3][4]float32) {
	for i := range rows {
		copy(rows[i][:], numbers[min(4*i, len(numbers)):])
	}
	return rows
}
