// Package shader holds the types that generated bindings are made of: typed
// buffers, descriptor sets, and the tables of a pipeline.
//
// By default shadergen copies this code into the package that it writes, which
// then needs only the standard library. With -import, generated code imports it
// instead, so that one function can take the pipelines of any package. The names
// are the same either way, which is why each begins with Shader.
package shader

import "embed"

// Source holds the files that shadergen copies.
//
//go:embed pipeline.go memory.go values.go member.go set.go variant.go
var Source embed.FS
