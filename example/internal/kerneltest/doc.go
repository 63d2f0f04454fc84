// Package kerneltest runs a generated kernel that has every form of argument.
package kerneltest

//go:generate go tool shadergen -compute -import -target vulkan1.2 every.comp
