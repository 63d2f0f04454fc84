// Package computebench times package compute beside the same work written by hand on vkngwrapper.
package computebench

//go:generate go tool shadergen -compute -vulkan vkngwrapper ../../glow/glow.comp
