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
package shadergen
