package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const compileUsage = `Usage: shadergen compile [flags] file...

Compiles GLSL or HLSL to SPIR-V, with glslang's flags. A file's stage comes from
its suffix: .vert .tesc .tese .geom .frag .comp .task .mesh .rgen .rint .rahit
.rchit .rmiss .rcall, perhaps followed by .glsl or .hlsl.

  -V, -G               make a module for Vulkan or OpenGL, in <stage>.spv
  --target-env ENV     vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6
  -o FILE              name the output
  -x, --vn NAME        write it as hexadecimal text, or as a C array
  --depfile FILE       write a make rule with the files that were read
  -g, -g0              embed the source and lines, or strip the names

  -S STAGE             the stage, whatever the suffix
  --stdin              read the shader from standard input; needs -S
  -D                   the source is HLSL
  -e NAME              the name of the entry point
  --source-entrypoint NAME
                       its name in the source, if that differs
  -IDIR                look for includes in DIR
  -DNAME[=VALUE]       define a macro
  -UNAME, -PTEXT       undefine a macro; read TEXT before the source

  --aml, --amb         give locations, or bindings, to what has none
  --shift-KIND-binding [STAGE] BASE [SET [BASE SET]...]
                       add BASE to the bindings of a KIND: sampler, texture,
                       image, ubo, cbuffer, ssbo, uav, combined-sampler or as
  --hlsl-iomap         shift by register: t as texture, and u as uav
  --invert-y           negate the y of the position
  --hlsl-enable-16bit-types
                       make HLSL's half and min16 types 16 bits wide
  -Od                  do not legalize HLSL's module

  -E                   print the preprocessed source
  -i                   print the typed tree
  -H                   print the module; implies -V
  -l                   link, without making a module
  -w                   print no warnings
  -C, --quiet          accepted: every error is reported, and success is silent

The exit status is 1 for a bad command line or file, 2 for a compile error and
3 for a link error.
`

type compileFlags struct {
	options  compiler.Options
	files    []string
	stage    compiler.Stage
	language compiler.Language

	output, depfile, arrayName string

	vulkan, openGL, link, preprocess bool
	trees, listing, hex              bool
	fromStdin, noWarnings, help      bool
}

// parse reads glslang's command line, which package flag cannot: -D is one
// flag and -DNAME another, and a shift takes a varying number of words.
func (f *compileFlags) parse(args []string) error {
	for len(args) > 0 {
		name := args[0]
		args = args[1:]
		if strings.HasPrefix(name, "--") {
			name = strings.ToLower(name)
		}
		var err error
		if set := f.valued(name); set != nil {
			if len(args) == 0 {
				return fmt.Errorf("%s needs a value", name)
			}
			err, args = set(args[0]), args[1:]
		} else if resource, ok := shiftedResource(name); ok {
			args, err = f.shift(resource, args)
		} else if !strings.HasPrefix(name, "-") {
			f.files = append(f.files, name)
		} else if !f.toggle(name) {
			err = f.joined(name)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// toggle obeys a flag that takes no value, and reports whether name is one.
func (f *compileFlags) toggle(name string) bool {
	switch name {
	case "-V", "-V100":
		f.vulkan = true
	case "-G", "-G100":
		f.openGL = true
	case "-H":
		f.listing, f.vulkan = true, !f.openGL
	case "-E":
		f.preprocess = true
	case "-i":
		f.trees = true
	case "-l":
		f.link = true
	case "-x":
		f.hex = true
	case "-D":
		f.language = compiler.HLSL
	case "-g":
		f.options.Debug = compiler.DebugSource
	case "-g0":
		f.options.Debug = compiler.DebugNone
	case "-Od":
		f.options.Unlegalized = true
	case "-w", "--suppress-warnings":
		f.noWarnings = true
	case "--stdin":
		f.fromStdin = true
	case "--aml", "--auto-map-locations":
		f.options.AutoLocations = true
	case "--amb", "--auto-map-binding", "--auto-map-bindings":
		f.options.AutoBindings = true
	case "--hlsl-iomap", "--hlsl-iomapper", "--hlsl-iomapping":
		f.options.RegisterShifts = true
	case "--hlsl-enable-16bit-types":
		f.options.Native16 = true
	case "--invert-y", "--iy":
		f.options.InvertY = true
	case "-h", "--help":
		f.help = true
	case "-C", "--quiet", "--error-column":
	default:
		return false
	}
	return true
}

// valued returns what takes the word after a flag, or nil if name is no such flag.
func (f *compileFlags) valued(name string) func(string) error {
	into := func(field *string) func(string) error {
		return func(value string) error { *field = value; return nil }
	}
	joinedTo := func(prefix string) func(string) error {
		return func(value string) error { return f.joined(prefix + value) }
	}
	switch name {
	case "-o":
		return into(&f.output)
	case "--depfile":
		return into(&f.depfile)
	case "--vn", "--variable-name":
		f.hex = true
		return into(&f.arrayName)
	case "-e", "--entry-point":
		return into(&f.options.EntryPoint)
	case "--source-entrypoint", "--sep":
		return into(&f.options.SourceEntryPoint)
	case "-S":
		return f.setStage
	case "--target-env":
		return f.setTarget
	case "--client":
		return f.setClient
	case "-I":
		return joinedTo("-I")
	case "--d", "--define-macro":
		return joinedTo("-D")
	case "--u", "--undef-macro":
		return joinedTo("-U")
	case "--p", "--preamble-text":
		return joinedTo("-P")
	}
	return nil
}

// joined obeys a flag whose value is part of its word, as in -DNAME.
func (f *compileFlags) joined(word string) error {
	prefix, value := word[:min(len(word), 2)], word[min(len(word), 2):]
	var line string
	switch prefix {
	case "-I":
		f.options.IncludeDirs = append(f.options.IncludeDirs, value)
		return nil
	case "-D":
		line = "#define " + strings.Replace(value, "=", " ", 1)
	case "-U":
		line = "#undef " + value
	case "-P":
		line = value
	default:
		return errors.New("this flag is not supported; -h lists those that are")
	}
	if value == "" || prefix != "-P" && strings.ContainsAny(value, "\r\n") {
		return errors.New("needs a value of one line, with no space before it")
	}
	f.options.Preamble += line + "\n"
	return nil
}

func (f *compileFlags) setStage(name string) error {
	if f.stage = compiler.ParseStage(name); f.stage == 0 {
		return fmt.Errorf("unknown stage %q; -h lists the stages", name)
	}
	return nil
}

func (f *compileFlags) setClient(name string) error {
	switch name {
	case "vulkan100":
		f.vulkan = true
	case "opengl100":
		f.openGL = true
	default:
		return fmt.Errorf("unknown client %q: use vulkan100 or opengl100", name)
	}
	return nil
}

func (f *compileFlags) setTarget(name string) error {
	if minor, ok := strings.CutPrefix(name, "spirv1."); ok && len(minor) == 1 && "0" <= minor && minor <= "6" {
		f.options.SPIRV = spirv.Version1_0 + spirv.Version(minor[0]-'0')<<8
		return nil
	}
	target, err := compiler.ParseTarget(name)
	if err != nil {
		return fmt.Errorf("%w, or spirv1.0 to spirv1.6", err)
	}
	f.options.Target = target
	f.openGL = f.openGL || target == compiler.OpenGL
	f.vulkan = f.vulkan || target != compiler.OpenGL
	return nil
}

var shiftFlags = []struct {
	kind, short string
	resource    compiler.Resource
}{
	{"sampler", "--ssb", compiler.Samplers},
	{"texture", "--stb", compiler.Textures},
	{"image", "--sib", compiler.Images},
	{"ubo", "--sub", compiler.UniformBuffers},
	{"cbuffer", "--scb", compiler.UniformBuffers},
	{"ssbo", "--sbb", compiler.StorageBuffers},
	{"uav", "--suavb", compiler.UAVs},
	{"combined-sampler", "--scsb", compiler.CombinedSamplers},
	{"as", "--sab", compiler.AccelerationStructures},
}

func shiftedResource(name string) (compiler.Resource, bool) {
	for _, flag := range shiftFlags {
		if name == flag.short || strings.TrimSuffix(name, "s") == "--shift-"+flag.kind+"-binding" {
			return flag.resource, true
		}
	}
	return 0, false
}

// shift reads "[stage] base" or "[stage] base set [base set]...", and returns the words after it.
func (f *compileFlags) shift(resource compiler.Resource, args []string) ([]string, error) {
	s := compiler.Shift{Resource: resource}
	if len(args) > 0 {
		if s.Stage = compiler.ParseStage(args[0]); s.Stage != 0 {
			args = args[1:]
		}
	}
	var numbers []int
	for ; len(args) > 0; args = args[1:] {
		n, err := strconv.ParseUint(args[0], 10, 31)
		if err != nil {
			break
		}
		numbers = append(numbers, int(n))
	}
	if len(numbers) == 1 {
		s.Base = numbers[0]
		f.options.Shifts = append(f.options.Shifts, s)
		return args, nil
	}
	if len(numbers) == 0 || len(numbers)%2 != 0 {
		return nil, errors.New("needs a base, or pairs of a base and a set")
	}
	for i := 0; i < len(numbers); i += 2 {
		s.Base, s.Set, s.OneSet = numbers[i], numbers[i+1], true
		f.options.Shifts = append(f.options.Shifts, s)
	}
	return args, nil
}
