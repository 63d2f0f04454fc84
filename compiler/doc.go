// Package compiler compiles GLSL and HLSL to SPIR-V, in pure Go.
//
// [Compile] takes sources in memory, and [CompileFS] takes them from a file
// system such as an embed.FS. Both give the module that glslang gives. A
// failure is an [*Error], whose diagnostics hold positions and notes.
//
// Every function may be called from many goroutines at once: a compilation
// shares no state with any other, and does not change its arguments.
package compiler
