// Package post holds the pass that maps the lit picture to the screen's range.
package post

//go:generate go tool shadergen -use ../common -I ../common -math mgl32 -vulkan vkngwrapper tone=../common/screen.vert,tone.frag
