// Package shadow holds the pass that draws depth as the sun sees it.
package shadow

//go:generate go tool shadergen -use ../common -I ../common -math mgl32 -vertex common.Vertex,common.Skin -axis SKINNED shadow.vert
