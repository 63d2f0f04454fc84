// Package shadergen is the root of a tool that compiles GLSL and HLSL to SPIR-V
// and generates Go bindings for the result, with nothing to install but Go.
//
// Most programs need only one line, beside their shaders:
//
//	//go:generate go tool shadergen cube.vert cube.frag
//
// The command lives in cmd/shadergen. Its three stages are also libraries:
//
//   - [github.com/go-shadergen/shadergen/compiler] turns source into SPIR-V.
//   - [github.com/go-shadergen/shadergen/reflect] reads the interface of any SPIR-V module.
//   - [github.com/go-shadergen/shadergen/gen] writes the Go structs and descriptor helpers.
//
// Programs may also import these at run time:
//
//   - [github.com/go-shadergen/shadergen/gen/compute] runs compute shaders with no cgo.
//   - [github.com/go-shadergen/shadergen/gen/reload] hands over a shader's new code when it is saved.
//   - [github.com/go-shadergen/shadergen/gen/device] finds what a device lacks, and enables the rest.
//   - [github.com/go-shadergen/shadergen/gen/shader] holds the support types, which are otherwise copied.
package shadergen
