package standin

// This file is the table of glslang's command line.

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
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
  -O, -Os              optimize for speed, or for size
  -gV, -gVS            add debug information for RenderDoc; with the source
  -g, -g0              embed the source and lines, or strip the names

  -S STAGE             the stage, whatever the suffix
  --stdin              read the shader from standard input; needs -S
  -D                   the source is HLSL
  -e NAME              the name of the entry point
  --source-entrypoint NAME
                       its name in the source, if that differs
  --glsl-version N     override #version with N, such as 450 or 310es
  -R                   let GLSL keep OpenGL's loose uniforms and atomic counters
  --sdub NAME SET BINDING, --sacb NAME SET
                       name and place the blocks that then gather those
  -IDIR                look for includes in DIR
  -DNAME[=VALUE]       define a macro
  -UNAME, -PTEXT       undefine a macro; read TEXT before the source

  --aml, --amb         give locations, or bindings, to what has none
  --shift-KIND-binding [STAGE] BASE [SET [BASE SET]...]
                       add BASE to the bindings of a KIND: sampler, texture,
                       image, ubo, cbuffer, ssbo, uav, combined-sampler or as
  --hlsl-iomap         shift by register: t as texture, and u as uav
  --invert-y           negate the y of the position
  --nan-clamp          make min, max and clamp pass over a NaN
  --hlsl-offsets       pack the vectors in GLSL's blocks as HLSL does
  --hlsl-enable-16bit-types
                       make HLSL's half and min16 types 16 bits wide
  -Od                  do not legalize HLSL's module
  -HV VERSION          read HLSL as DXC does; shadergen dxc -h lists the flags that go with it

  -E                   print the preprocessed source
  -i                   print the typed tree
  -H                   print the module; implies -V
  --spirv-dis          print it as assembly
  -l                   link, without making a module
  -w                   print no warnings
  -C, --quiet          accepted: every error is reported, and success is silent
  --spirv-val          accepted: an invalid module is always an error
  -v, --version        print the version

The exit status is 1 for a bad command line or file, 2 for a compile error and
3 for a link error.
`

// glslangVersion is the release whose command line this is, in the form that scripts take apart.
const glslangVersion = "11:16.6.0"

func (j *compileJob) flags() []option {
	o := &j.options
	return slices.Concat([]option{
		{"-V -V100", alone, on(&j.vulkan)},
		{"-G -G100", alone, on(&j.openGL)},
		{"--client", separate, j.setClient},
		{"--target-env", separate, j.setTarget},
		{"-o", separate, store(&j.output)},
		{"-x", alone, set(&j.format, formatHex)},
		{"--vn --variable-name", separate, func(name string) error { j.format, j.arrayName = formatHex, name; return nil }},
		{"--depfile", separate, store(&j.depfile)},
		{"-Od", alone, func(string) error { o.Optimize, o.Unlegalized = compiler.OptimizeNone, true; return nil }},
		{"-g0", alone, set(&o.Debug, compiler.DebugNone)},

		{"-S", separate, j.setStage},
		{"--stdin", alone, on(&j.fromStdin)},
		{"-D", alone, set(&j.language, compiler.HLSL)},
		{"-e --entry-point", separate, store(&o.EntryPoint)},
		{"--source-entrypoint --sep", separate, store(&o.SourceEntryPoint)},
		{"--glsl-version", separate, store(&o.GLSLVersion)},
		{"-R", alone, on(&j.relaxed)},
		{"--sdub --set-default-uniform-block", separate, j.setUniformBlock},
		{"--sacb --set-atomic-counter-block", separate, j.setCounterBlock},
		{"-I", joined | separate, appendTo(&o.IncludeDirs)},
		{"-D", joined, j.define},
		{"--d --define-macro", separate, j.define},
		{"-U", joined, j.undefine},
		{"--u --undef-macro", separate, j.undefine},
		{"-P", joined, j.addPreamble},
		{"--p --preamble-text", separate, j.addPreamble},

		{"--aml --auto-map-locations", alone, on(&o.AutoLocations)},
		{"--amb --auto-map-binding --auto-map-bindings", alone, on(&o.AutoBindings)},
		j.shift("sampler", "--ssb", compiler.Samplers),
		j.shift("texture", "--stb", compiler.Textures),
		j.shift("image", "--sib", compiler.Images),
		j.shift("ubo", "--sub", compiler.UniformBuffers),
		j.shift("cbuffer", "--scb", compiler.UniformBuffers),
		j.shift("ssbo", "--sbb", compiler.StorageBuffers),
		j.shift("uav", "--suavb", compiler.UAVs),
		j.shift("combined-sampler", "--scsb", compiler.CombinedSamplers),
		j.shift("as", "--sab", compiler.AccelerationStructures),
		{"--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", alone, on(&o.RegisterShifts)},
		{"--auto-sampled-textures", alone, on(&o.CombineSamplers)},
		{"-fhlsl_functionality1", alone, on(&o.ReflectHLSL)},
		{"--invert-y --iy", alone, on(&o.InvertY)},
		{"--nan-clamp", alone, on(&o.NaNClamp)},
		{"--hlsl-offsets", alone, on(&o.HLSLOffsets)},
		{"--hlsl-enable-16bit-types", alone, on(&o.Native16)},

		{"-E", alone, on(&j.preprocess)},
		{"-i", alone, on(&j.trees)},
		{"-H", alone, func(string) error { j.listing, j.vulkan = true, !j.openGL; return nil }},
		{"--spirv-dis", alone, on(&j.assembly)},
		{"-l", alone, on(&j.link)},
		{"-w --suppress-warnings", alone, on(&j.noWarnings)},
		{"-s", alone, set(&j.host.Stderr, io.Discard)},
		{"--spirv-val", alone, on(&j.validate)},
		{"-C -t --quiet --error-column --enhanced-msgs --validate-io", alone, ignore},
		{"-h --help", alone, set(&j.reply, compileUsage)},
		{"-v --version", alone, j.version("Glslang Version: " + glslangVersion + "\n")},
		{"-dumpversion -dumpfullversion", alone, set(&j.reply, glslangVersion+"\n")},
	}, j.codeFlags(), j.hlslFlags())
}

// lowerLongFlag folds the case of a long flag, which glslang ignores.
func lowerLongFlag(word string) string {
	if strings.HasPrefix(word, "--") {
		return strings.ToLower(word)
	}
	return word
}

func (j *compileJob) addPreamble(text string) error {
	j.options.Preamble += text + "\n"
	return nil
}

func (j *compileJob) setUniformBlock(name string) error {
	numbers := j.takeNumbers()
	if len(numbers) != 2 {
		return errors.New("needs a name, a set and a binding")
	}
	j.blocks.UniformBlock, j.blocks.Uniforms = name, &compiler.Binding{Set: numbers[0], Binding: numbers[1]}
	return nil
}

func (j *compileJob) setCounterBlock(name string) error {
	numbers := j.takeNumbers()
	if len(numbers) != 1 {
		return errors.New("needs a name and a set")
	}
	j.blocks.CounterBlock, j.blocks.CounterSet = name, numbers[0]
	return nil
}

func (j *compileJob) setStage(name string) error {
	if j.stage = compiler.ParseStage(name); j.stage == 0 {
		return fmt.Errorf("unknown stage %q; -h lists the stages", name)
	}
	return nil
}

func (j *compileJob) setClient(name string) error {
	switch name {
	case "vulkan100":
		j.vulkan = true
	case "opengl100":
		j.openGL = true
	default:
		return fmt.Errorf("unknown client %q: use vulkan100 or opengl100", name)
	}
	return nil
}

func (j *compileJob) setTarget(name string) error {
	if version := spirvVersion("spirv", name); version != 0 {
		j.options.SPIRV = version
		return nil
	}
	target, err := compiler.ParseTarget(name)
	if err != nil {
		return fmt.Errorf("%w, or spirv1.0 to spirv1.6", err)
	}
	j.options.Target = target
	j.openGL = j.openGL || target == compiler.OpenGL
	j.vulkan = j.vulkan || target != compiler.OpenGL
	return nil
}

// shift returns the row of a flag that takes "[stage] base" or "[stage] base set [base set]...".
func (j *compileJob) shift(kind, short string, resource compiler.Resource) option {
	long := "--shift-" + kind + "-binding"
	return option{short + " " + long + " " + long + "s", alone, func(string) error {
		s := compiler.Shift{Resource: resource, Stage: takeIf(&j.job, compiler.ParseStage)}
		numbers := j.takeNumbers()
		if len(numbers) == 1 {
			s.Base = numbers[0]
			j.options.Shifts = append(j.options.Shifts, s)
			return nil
		}
		if len(numbers) == 0 || len(numbers)%2 != 0 {
			return errors.New("needs a base, or pairs of a base and a set")
		}
		for i := 0; i < len(numbers); i += 2 {
			s.Base, s.Set, s.OneSet = numbers[i], numbers[i+1], true
			j.options.Shifts = append(j.options.Shifts, s)
		}
		return nil
	}}
}
