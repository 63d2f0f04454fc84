// Package legalized tests that legalization keeps an HLSL shader's meaning: it runs
// our module and glslang's on the same input, and compares what they write.
package legalized
