// Shadergen compiles GLSL and HLSL shaders to SPIR-V and generates Go bindings
// for them.
//
// Usage:
//
//	shadergen [flags] shader...      generate Go bindings
//	shadergen generate [packages]    run every directive of a module
//	shadergen watch [packages]       and run each again when its files change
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
	if len(args) > 0 && subcommand(args[0]) != nil {
		return subcommand(args[0])(args[1:], stdin, stdout, stderr)
	}
	return runGenerate(args, stdout, stderr)
}

// subcommand returns the function that carries one out, or nil.
func subcommand(name string) func(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	switch name {
	case "generate":
		return runGenerateAll
	case "watch":
		return runWatch
	case "compile":
		return runCompile
	case "glslc":
		return runGlslc
	case "dxc":
		return runDXC
	case "reflect":
		return func(args []string, _ io.Reader, stdout, stderr io.Writer) int {
			return runReflect(args, stdout, stderr)
		}
	}
	return nil
}
