package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/go-shadergen/shadergen/gen"
)

const generateUsage = `Shadergen compiles GLSL and HLSL shaders, and generates Go bindings for them.
Put this line in a Go file beside the shaders, and run go generate:

	//go:generate go tool shadergen cube.vert cube.frag

Usage:

	shadergen [flags] shader...      generate Go bindings
	shadergen generate [packages]    run every directive of a module
	shadergen watch [packages]       and run each again when its files change
	shadergen compile [flags] file   compile to SPIR-V, with glslang's flags
	shadergen glslc [flags] file     the same, with glslc's flags
	shadergen dxc [flags] file       the same, with DXC's flags
	shadergen reflect [-json] file   print a shader's interface

Shaders:

	cube.vert cube.frag              files that share a stem form one pipeline
	shaders/*                        a glob; it passes over includes
	lit.vert.hlsl  lit.hlsl  a.spv   HLSL by stage or with several entry points, or SPIR-V
	lit.hlsl:Shade:frag              one entry point, and its stage
	blur=screen.vert,blur.frag       a pipeline by name
	fog=lit.vert,lit.frag,-DFOG=1    a variant, with macros of its own
	frame.glsl                       an include alone: its types and sets, shared
	@lit.args                        the shaders and flags in a file

Flags:

	-o file           the Go file to write (default shaders_gen.go)
	-pkg name         its package (default that of its folder)
	-target version   vulkan1.0 (the default) to vulkan1.4
	-I folder         search a folder for includes
	-D name[=value]   define a macro
	-O, -Os           optimize for speed, or for size
	-g, -gVS, -g0     embed the source; add debug information for RenderDoc; strip names.
	                  SHADERGEN_DEBUG=1 gives a whole go generate -gVS and no -O
	-x hlsl           the language of files such as lit.vert, and of stripped modules
	-glsl-version N   override #version, as with 450 or 310es
	-HV 2021          read HLSL as DXC does; shadergen dxc -h lists the flags that go with it
	-vulkan binding   also generate methods for a Vulkan binding: vkngwrapper
	-compute          also generate kernels, which run compute shaders with no cgo
	-sdl3             check the rules of SDL3's GPU API, and generate its tables
	-axis macro       make variants with a macro off and on, or with each of
	                  its values: -axis FOG -axis LIGHTS=1,4,8
	-skip choices     leave out variants: -skip FOG=on,LIGHTS=8
	-shared           let other packages use the types and sets
	-use package      take types, sets and support types from a shared package
	-strict-names     fail if two types or constants want one name
	-import           import the support types from gen/shader, in place of a copy
	-lean             make many pipelines cheaper to build
	-vertex type      a struct marked //shadergen:vertex that feeds the vertex inputs
	-math package     use its types for vectors and matrices; or one, as vec3=mgl32.Vec3
	-tags list        the build tags that your marked types and constants need
	-check            write nothing, and fail if the output is stale;
	                  SHADERGEN_CHECK=1 does that for a whole go generate
	-json             print each diagnostic as a line of JSON
	-version          print the version
`

// A generateCommand is a parsed command line.
type generateCommand struct {
	gen.Config
	check, json, version bool
	argumentFiles        []string // each @file

	beforeWrite func(gen.File) // may be nil
}

func runGenerate(args []string, stdout, stderr io.Writer) int {
	c, err := parseGenerate(".", args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, generateUsage)
	case err != nil:
		fmt.Fprintf(stderr, "shadergen: %v\nRun shadergen -h for the usage.\n", err)
		return exitUsage
	case c.version:
		fmt.Fprintln(stdout, buildVersion())
	case len(c.Shaders) == 0:
		fmt.Fprint(stderr, generateUsage)
		return exitUsage
	case c.json:
		var printed strings.Builder
		defer func() { printer{json: true, stdout: stdout}.print(parseMessages(printed.String())...) }()
		stderr = &printed
		fallthrough
	default:
		if err := c.generate(stderr); err != nil {
			printFailure(stderr, err)
			return exitFailure
		}
	}
	return exitOK
}

// parseGenerate reads a command line that is to run in dir. The command is never nil.
func parseGenerate(dir string, args []string) (c *generateCommand, err error) {
	c = &generateCommand{}
	flags := flag.NewFlagSet("shadergen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.Output, "o", gen.DefaultOutput, "")
	flags.StringVar(&c.Package, "pkg", "", "")
	flags.StringVar((*string)(&c.Adapter), "vulkan", "", "")
	flags.BoolVar(&c.check, "check", os.Getenv("SHADERGEN_CHECK") == "1", "")
	flags.BoolVar(&c.json, "json", false, "")
	flags.BoolVar(&c.version, "version", false, "")
	addSourceFlags(flags, &c.Target, &c.IncludeDirs, &c.Defines)
	flags.Func("axis", "", collect(&c.Axes))
	flags.Func("skip", "", collect(&c.Skip))
	flags.Func("use", "", collect(&c.Use))
	flags.BoolVar(&c.Shared, "shared", false, "")
	flags.BoolVar(&c.StrictNames, "strict-names", false, "")
	flags.BoolVar(&c.Import, "import", false, "")
	flags.BoolVar(&c.Compute, "compute", false, "")
	flags.BoolVar(&c.SDL3, "sdl3", false, "")
	flags.BoolVar(&c.Lean, "lean", false, "")
	flags.Func("vertex", "", collect(&c.Vertices))
	flags.Func("math", "", collect(&c.Math))
	flags.Func("tags", "", collect(&c.Tags))
	if args, c.argumentFiles, err = gen.ExpandArguments(dir, args); err != nil {
		return c, err
	}
	if args, err = cutCompilerFlags(&c.Config, args); err != nil {
		return c, err
	}
	if c.Shaders, err = parseAnywhere(flags, args); err != nil {
		return c, err
	}
	line, _ := strconv.Atoi(os.Getenv("GOLINE")) // unset outside go generate
	c.Directive = gen.Directive{File: os.Getenv("GOFILE"), Line: line, Package: os.Getenv("GOPACKAGE")}
	return c, nil
}

// collect is the function of a flag that may be repeated.
func collect(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, value)
		return nil
	}
}

func (c *generateCommand) generate(stderr io.Writer) error {
	heapIsReady.Do(prepareHeap)
	result, err := gen.Generate(c.Config)
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		fmt.Fprintln(stderr, warning)
	}
	if c.check {
		return result.Check()
	}
	for _, f := range result.Files {
		if c.beforeWrite != nil {
			c.beforeWrite(f)
		}
	}
	// Writing is brief. Letting it end keeps the files in step, and leaves no temporary ones.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupts)
	if err := result.Write(); err != nil {
		return err
	}
	for _, d := range result.Displaced() {
		if len(interrupts) == 0 && rerun(d, stderr) != nil {
			fmt.Fprintf(stderr, "%s:%d:1: warning: the output of this directive is stale, and the package does not build until it has run\n", d.File, d.Line)
		}
	}
	if len(interrupts) > 0 {
		return errors.New("interrupted, after the output was written")
	}
	return nil
}

// rerun runs a later directive whose declarations this run has taken over, so that
// the package builds in whatever order its directives end.
func rerun(d gen.Directive, stderr io.Writer) error {
	if dir, err := filepath.Abs(d.Dir); err != nil || !isWorkingDirectory(dir) {
		return errors.New("it runs in another folder")
	}
	c, err := parseGenerate(".", d.Args)
	if err != nil {
		return err
	}
	c.Directive = d
	return c.generate(stderr) // its own run will no longer see the names that change now
}

func isWorkingDirectory(dir string) bool {
	here, err := os.Getwd()
	return err == nil && here == dir
}

// printFailure prints diagnostics as they are, and other errors after the command's name.
func printFailure(stderr io.Writer, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			printFailure(stderr, err)
		}
		return
	}
	if text := strings.TrimRight(err.Error(), "\n"); strings.Contains(text, "error: ") {
		fmt.Fprintln(stderr, text)
	} else {
		fmt.Fprintln(stderr, "shadergen:", text)
	}
}

func buildVersion() string {
	version := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	return fmt.Sprintf("shadergen %s %s %s/%s", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
