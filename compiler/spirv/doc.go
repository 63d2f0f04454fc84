// Package spirv holds the opcodes and enumerations of SPIR-V, reads and writes
// its binary form, and prints listings.
//
// Constants are named after the specification: an opcode as it is ([OpIAdd]),
// an enumerant after its enumeration ([CapabilityShader], [ImageOperandsLod]).
// They come from the Khronos grammar. To take up a newer one, run in this folder:
//
//	go run ./internal/mkgrammar path/to/include/spirv/unified1
package spirv
