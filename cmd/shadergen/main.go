// Shadergen compiles GLSL and HLSL shaders to SPIR-V and generates Go bindings
// for them.
//
// Usage:
//
//	shadergen [flags] shader...      generate Go bindings
//	shadergen compile [flags] file   compile to SPIR-V, with glslang's flags
//	shadergen glslc [flags] file     the same, with glslc's flags
//	shadergen dxc [flags] file       the same, with DXC's flags
//	shadergen reflect [-json] file   print a shader's interface
//
// Run shadergen -h for the flags.
package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Exit statuses.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	os.Exit(run(commandOf(os.Args), os.Stdin, os.Stdout, os.Stderr))
}

// commandOf returns the arguments of a process, after the subcommand that the program's name implies.
func commandOf(argv []string) []string {
	switch name := strings.TrimSuffix(strings.ToLower(filepath.Base(argv[0])), ".exe"); name {
	case "glslc", "dxc":
		return append([]string{name}, argv[1:]...)
	case "glslang", "glslangvalidator":
		return append([]string{"compile"}, argv[1:]...)
	}
	return argv[1:]
}

// run carries out one command line and returns its exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) > 0 {
		switch args[0] {
		case "compile":
			return runCompile(args[1:], stdin, stdout, stderr)
		case "glslc":
			return runGlslc(args[1:], stdin, stdout, stderr)
		case "dxc":
			return runDXC(args[1:], stdin, stdout, stderr)
		case "reflect":
			return runReflect(args[1:], stdout, stderr)
		}
	}
	return runGenerate(args, stdout, stderr)
}
