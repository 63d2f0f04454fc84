// Package storedtest checks on a device the Go types of what HLSL reads from memory without a type.
package storedtest

//go:generate go tool shadergen -compute -import -target vulkan1.2 -HV 2021 -enable-16bit-types stored.hlsl
