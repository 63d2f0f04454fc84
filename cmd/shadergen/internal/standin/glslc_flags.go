package standin

// This file is the table of glslc's command line.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler"
)

const glslcUsage = `Usage: shadergen glslc [flags] file...

Compiles GLSL or HLSL to SPIR-V, with glslc's flags. A copy of this program, or a
link to it, under the name glslc does the same. The file - is standard input.

  -c                   compile each file to a module of its own
  -S                   the same, as SPIR-V assembly
  -E                   print the preprocessed source
  -o FILE              name the output, which is otherwise a.spv; - prints it
  -mfmt=FORMAT         write the module as bin, as num, or as a c initializer
  --target-env=ENV     vulkan1.0 (the default) to vulkan1.4, or opengl
  --target-spv=VERSION spv1.0 to spv1.6
  -O, -Os, -O0         optimize for speed, for size, or not at all
  -g                   embed the source and lines, and keep names under -O
  -gV, -gVS            add debug information for RenderDoc; with the source

  -fshader-stage=STAGE the stage of the files that follow, such as vert
  -x LANGUAGE          their language, glsl or hlsl
  -fentry-point=NAME   their entry point, if they are HLSL
  -std=VERSION         override #version, as with 450core or 310es
  -DNAME[=VALUE]       define a macro
  -I DIR               look for includes in DIR

  -M, -MM              print a make rule, and compile nothing
  -MD                  write one beside the output
  -MF FILE, -MT TARGET name its file, and its target

  -fauto-map-locations, -fauto-bind-uniforms
                       give locations, or bindings, to what has none
  -fKIND-binding-base [STAGE] BASE
                       add BASE to the bindings of a KIND: sampler, texture,
                       image, ubo, cbuffer, ssbo or uav
  -fpreserve-bindings  keep unused resources under -O
  -fresource-set-binding [STAGE] REGISTER SET BINDING...
                       put HLSL's registers, such as t1, at those bindings
  -fauto-combined-image-sampler
                       make textures combined samplers, and drop the samplers
  -fhlsl-functionality1
                       keep HLSL's semantics and counters as decorations
  -fhlsl-iomap         shift by register: t as texture, and u as uav
  -fhlsl-offsets       pack the vectors in GLSL's blocks as HLSL does
  -fhlsl-16bit-types   make HLSL's half and min16 types 16 bits wide
  -finvert-y           negate the y of the position
  -fnan-clamp          make min, max and clamp pass over a NaN
  -flimit="NAME N ...", -flimit-file FILE, --show-limits
                       set resource limits, or list them
  -fmax-id-bound=N     fail if the module needs more ids

  -w, -Werror          print no warnings; make them errors
  --version            print the version

The exit status is 1 after any error.
`

func (j *glslcJob) flags() []option {
	o := &j.options
	return append([]option{
		{"-c", alone, on(&j.each)},
		{"-S", alone, on(&j.assembly)},
		{"-E", alone, on(&j.preprocess)},
		{"-o", joined | separate, store(&j.output)},
		{"-mfmt=", joined, choose(&j.format, []choice[moduleFormat]{{"bin", formatBinary}, {"c", formatInitializer}, {"num", formatNumbers}}...)},
		{"--target-env=", joined, j.setTarget},
		{"--target-spv=", joined, j.setSPIRV},
		{"-O0", alone, set(&o.Optimize, compiler.OptimizeNone)},

		{"-fshader-stage=", joined, j.setStage},
		{"-x", joined | separate, chooseLanguage(&j.language)},
		{"-fentry-point=", joined, store(&j.entry)},
		{"-std=", joined, store(&o.GLSLVersion)},
		{"-D", joined, j.define},
		{"-I", joined | separate, appendTo(&o.IncludeDirs)},

		{"-M -MM", alone, on(&j.onlyRules)},
		{"-MD", alone, on(&j.alsoRules)},
		{"-MF", joined | separate, store(&j.depfile)},
		{"-MT", joined | separate, store(&j.ruleTarget)},

		{"-fauto-map-locations", alone, on(&o.AutoLocations)},
		{"-fauto-bind-uniforms", alone, on(&o.AutoBindings)},
		{"-fsampler-binding-base", alone, j.shift(compiler.Samplers)},
		{"-ftexture-binding-base", alone, j.shift(compiler.Textures)},
		{"-fimage-binding-base", alone, j.shift(compiler.Images)},
		{"-fubo-binding-base -fcbuffer-binding-base", alone, j.shift(compiler.UniformBuffers)},
		{"-fssbo-binding-base", alone, j.shift(compiler.StorageBuffers)},
		{"-fuav-binding-base", alone, j.shift(compiler.UAVs)},
		{"-fpreserve-bindings", alone, on(&o.KeepBindings)},
		{"-fresource-set-binding", alone, j.placeRegisters},
		{"-fauto-combined-image-sampler", alone, on(&o.CombineSamplers)},
		{"-fhlsl-functionality1 -fhlsl_functionality1", alone, on(&o.ReflectHLSL)},
		{"-fhlsl-iomap", alone, on(&o.RegisterShifts)},
		{"-fhlsl-offsets", alone, on(&o.HLSLOffsets)},
		{"-fhlsl-16bit-types", alone, on(&o.Native16)},
		{"-finvert-y", alone, on(&o.InvertY)},
		{"-fnan-clamp", alone, on(&o.NaNClamp)},
		{"-flimit=", joined, j.setLimits},
		{"-flimit-file", separate, j.readLimits},
		{"--show-limits", alone, j.showLimits},
		{"-fmax-id-bound=", joined, j.setMaxBound},

		{"-w", alone, on(&j.noWarnings)},
		{"-Werror", alone, on(&j.warningsAreErrors)},
		{"-h --help", alone, set(&j.reply, glslcUsage)},
		{"--version", alone, j.version("shaderc v2026.3\n\nTarget: SPIR-V 1.0\n")},
	}, j.codeFlags()...)
}

var longStageNames = [...]string{
	compiler.Vertex: "vertex", compiler.TessControl: "tesscontrol", compiler.TessEvaluation: "tesseval",
	compiler.Geometry: "geometry", compiler.Fragment: "fragment", compiler.Compute: "compute",
}

// glslcStage returns the stage of a name such as "vertex" or "vert", or 0.
func glslcStage(name string) compiler.Stage {
	return cmp.Or(compiler.Stage(max(slices.Index(longStageNames[:], name), 0)), compiler.ParseStage(name))
}

func (j *glslcJob) setStage(name string) error {
	if j.stage = glslcStage(name); j.stage == 0 {
		return fmt.Errorf("unknown stage %q: use a suffix such as vert, frag or comp", name)
	}
	return nil
}

func (j *glslcJob) setTarget(name string) (err error) {
	switch name {
	case "vulkan":
		name = "vulkan1.0"
	case "opengl4.5":
		name = "opengl"
	}
	j.options.Target, err = compiler.ParseTarget(name)
	return err
}

func (j *glslcJob) setSPIRV(name string) error {
	if j.options.SPIRV = spirvVersion("spv", name); j.options.SPIRV == 0 {
		return fmt.Errorf("unknown version %q: use spv1.0 to spv1.6", name)
	}
	return nil
}

func (j *glslcJob) setMaxBound(number string) (err error) {
	j.maxBound, err = strconv.ParseUint(number, 0, 32)
	return err
}

// placeRegisters obeys "[stage] register set binding [register set binding]...".
func (j *glslcJob) placeRegisters(string) error {
	stage := takeIf(&j.job, glslcStage)
	for first := true; ; first = false {
		r := takeIf(&j.job, parseRegister)
		if r.Class == 0 && !first {
			return nil
		}
		numbers := j.takeNumbers()
		if r.Class == 0 || len(numbers) != 2 {
			return errors.New("needs a register such as t1, a set and a binding")
		}
		r.To = compiler.Binding{Set: numbers[0], Binding: numbers[1]}
		j.registers[stage] = append(j.registers[stage], r)
	}
}

// shift obeys a flag that takes "[stage] base".
func (j *glslcJob) shift(resource compiler.Resource) action {
	return func(string) error {
		stage := takeIf(&j.job, glslcStage)
		numbers := j.takeNumbers()
		if len(numbers) != 1 {
			return errors.New("needs one number, perhaps after a stage")
		}
		j.options.Shifts = append(j.options.Shifts, compiler.Shift{Resource: resource, Stage: stage, Base: numbers[0]})
		return nil
	}
}
