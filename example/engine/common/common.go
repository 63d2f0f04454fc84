// Package common holds what all passes share: the sets, their types, the vertex
// layout, and the support types with the vkngwrapper adapter.
package common

import "github.com/go-gl/mathgl/mgl32"

//go:generate go tool shadergen -vulkan vkngwrapper -math mgl32 -strict-names -lean frame.glsl materials.glsl

// Vertex is the first vertex buffer. Each pass reads the part that it needs.
//
//shadergen:vertex
type Vertex struct {
	Position mgl32.Vec3
	Normal   [4]int8 `shadergen:"R8G8B8A8_SNORM"`
	UV       mgl32.Vec2
}

// Skin is the second vertex buffer, which only skinned variants read.
//
//shadergen:vertex
type Skin struct {
	Bones   [2]uint8 `shadergen:"R8G8_UINT"`
	Weights [2]uint8 `shadergen:"R8G8_UNORM"`
}

// MaxLamps is the number of lamps that a frame has room for.
//
//shadergen:const MAX_LAMPS
const MaxLamps = 8
