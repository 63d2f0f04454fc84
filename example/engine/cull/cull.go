// Package cull holds the compute pass that turns the objects in view into indirect draws.
package cull

//go:generate go tool shadergen -use ../common -I ../common -math mgl32 cull.comp

// Command is a VkDrawIndexedIndirectCommand. The mark holds the shader's struct to it.
//
//shadergen:layout Command strict
type Command struct {
	IndexCount, InstanceCount, FirstIndex uint32
	VertexOffset                          int32
	FirstInstance                         uint32
}
