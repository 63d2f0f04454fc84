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
	"runtime/debug"

	_ "github.com/go-shadergen/shadergen/cmd/shadergen/internal/early" // carries out compile sooner
	"github.com/go-shadergen/shadergen/cmd/shadergen/internal/standin"
)

// Exit statuses.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	os.Exit(run(standin.Arguments(os.Args), os.Stdin, os.Stdout, os.Stderr))
}

// run carries out one command line and returns its exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) > 0 && subcommand(args[0]) != nil {
		debug.SetGCPercent(400) // most runs then end before a collection
		return runSubcommand(args, standin.Host{Stdin: stdin, Stdout: stdout, Stderr: stderr, ReadFile: os.ReadFile})
	}
	return runGenerate(args, stdout, stderr)
}

func runSubcommand(args []string, host standin.Host) int {
	host.Version = buildVersion
	return subcommand(args[0])(args[1:], host)
}

// subcommand returns the function that carries one out, or nil.
func subcommand(name string) func(args []string, host standin.Host) int {
	switch name {
	case "generate":
		return runGenerateAll
	case "watch":
		return runWatch
	case "compile":
		return standin.Compile
	case "glslc":
		return standin.Glslc
	case "dxc":
		return standin.DXC
	case "reflect":
		return runReflect
	}
	return nil
}
