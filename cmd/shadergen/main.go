// Shadergen compiles GLSL and HLSL shaders to SPIR-V and generates Go bindings
// for them.
//
// Usage:
//
//	shadergen [flags] shader...      generate Go bindings
//	shadergen compile [flags] file   compile to SPIR-V, with glslang's flags
//	shadergen reflect [-json] file   print a shader's interface
//
// Run shadergen -h for the flags.
package main

import (
	"io"
	"os"
)

// Exit statuses.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run carries out one command line and returns its exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) > 0 {
		switch args[0] {
		case "compile":
			return runCompile(args[1:], stdin, stdout, stderr)
		case "reflect":
			return runReflect(args[1:], stdout, stderr)
		}
	}
	return runGenerate(args, stdout, stderr)
}
