// Package adaptertest tests the parts of the vkngwrapper adapter that the
// examples do not use.
package adaptertest

//go:generate go tool shadergen -vulkan vkngwrapper gather.comp bindless.frag sets.comp empty.comp
