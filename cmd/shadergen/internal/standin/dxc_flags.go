package standin

// This file is the table of DXC's command line, from its manual of the SPIR-V mapping and its list of options.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const dxcUsage = `Usage: shadergen dxc -spirv -T PROFILE [flags] file

Compiles HLSL to SPIR-V, with DXC's flags and rules. A copy of this program, or a
link to it, under the name dxc does the same. A flag may also begin with /.

  -T PROFILE           the stage and model, such as ps_6_6, or lib_6_6 for a library
  -E NAME              the entry point, which is otherwise main
  -Fo FILE             write the module; without any output, its assembly is printed
  -Fc FILE             write its assembly
  -Fh FILE, -Vn NAME   write it as a C array, and name that
  -P, -Fi FILE         only preprocess, and name the result
  -M, -MD, -MF FILE    print a make rule, write one beside the output, name its file
  -D NAME[=VALUE]      define a macro, as 1 if there is no value
  -I DIR               look for includes in DIR
  -O3 (default) to -O1 optimize; -O0 and -Od only make the module legal
  -Zi                  embed the source and lines
  -fspv-debug=vulkan-with-source
                       add debug information for RenderDoc
  -fspv-target-env=ENV vulkan1.0 (the default) to vulkan1.4, or vulkan1.1spirv1.4
  -fspv-entrypoint-name=NAME
                       rename the entry point in the module
  -fspv-extension=NAME allow only the SPIR-V extensions that are named
  -no-warnings, -WX    print no warnings; make them errors
  --version            print the version

` + hlslUsage + `
The default is -HV 2021. The exit status is 1 after any error.
`

func (j *dxcJob) flags() []option {
	o := &j.options
	const valued = joined | separate
	return append(j.hlslFlags(), []option{
		{"-spirv", alone, on(&j.spirv)},
		{"-T", valued, j.setProfile},
		{"-E", valued, store(&o.SourceEntryPoint)},
		{"-fspv-entrypoint-name=", joined, store(&o.EntryPoint)},
		{"-Fo", valued, store(&j.output)},
		{"-Fc", valued, store(&j.listing)},
		{"-Fh", valued, store(&j.header)},
		{"-Vn", valued, store(&j.variable)},
		{"-P", alone, on(&j.preprocess)},
		{"-Fi", valued, store(&j.preprocessedTo)},
		{"-M", alone, on(&j.onlyRule)},
		{"-MD", alone, on(&j.alsoRule)},
		{"-MF", valued, store(&j.depfile)},
		{"-D", valued, func(macro string) error { return j.define(withValue(macro)) }},
		{"-I", valued, appendTo(&o.IncludeDirs)},

		{"-O1 -O2 -O3", alone, set(&o.Optimize, compiler.OptimizeSpeed)},
		{"-O0 -Od", alone, set(&o.Optimize, compiler.OptimizeNone)},
		{"-fspv-preserve-bindings", alone, on(&o.KeepBindings)},
		{"-fspv-preserve-interface", alone, on(&o.KeepInterface)},
		{"-Zi", alone, func(string) error { return j.setDebug("source") }},
		{"-fspv-debug=", joined, j.setDebug},
		{"-fspv-target-env=", joined, j.setTarget},
		{"-fspv-extension=", joined, func(name string) error { return appendTo(&j.dxc().Extensions)(name) }},

		{"-no-warnings -w", alone, on(&j.noWarnings)},
		{"-WX -Werror", alone, on(&j.warningsAreErrors)},
		{"-W", joined, ignore}, // names a class of DXC's warnings
		{"-help --help -h -?", alone, set(&j.reply, dxcUsage)},
		{"--version", alone, j.version("DXC, for SPIR-V only\n")},

		// These steer DXC's own validator and optimizer, or parts of a DXIL container.
		{"-Vd -nologo -Ges -Gfa -Gfp -all-resources-bound -fspv-reduce-load-size -fspv-fix-func-call-arguments " +
			"-Qembed_debug -Qstrip_debug -Qstrip_reflect -Qstrip_priv -Qstrip_rootsignature -Qunused-arguments", alone, ignore},
		{"-rootsig-define", separate, ignore},
		{"-Fd -Fre -Frs -Fsh", valued, func(string) error { return errDXIL }},
	}...)
}

var errDXIL = errors.New("DXIL output is not supported, only SPIR-V (-spirv)")

// withValue gives a macro the value that DXC does if it has none.
func withValue(macro string) string {
	if macro == "" || strings.Contains(macro, "=") {
		return macro
	}
	return macro + "=1"
}

var profileStages = []choice[compiler.Stage]{
	{"vs", compiler.Vertex}, {"hs", compiler.TessControl}, {"ds", compiler.TessEvaluation}, {"gs", compiler.Geometry},
	{"ps", compiler.Fragment}, {"cs", compiler.Compute}, {"as", compiler.Task}, {"ms", compiler.Mesh}, {"lib", 0},
}

func (j *dxcJob) setProfile(profile string) error {
	kind, model, _ := strings.Cut(profile, "_")
	if err := choose(&j.stage, profileStages...)(kind); err != nil {
		return err
	}
	j.hasProfile, j.dxc().Library = true, j.stage == 0
	var major, minor int
	switch _, err := fmt.Sscanf(model+"\n", "%1d_%1d\n", &major, &minor); {
	case model == "6_x" && j.stage == 0:
		j.dxc().ShaderModel = 0
	case err != nil || major < 4 || major > 6 || minor > 8:
		return fmt.Errorf("the profile %q is not supported: use %s_6_0 to %[2]s_6_8", profile, kind)
	default:
		j.dxc().ShaderModel = max(10*major+minor, 60) // DXC promotes the older models
	}
	return nil
}

func (j *dxcJob) setTarget(name string) (err error) {
	o := &j.options
	if o.SPIRV = 0; name == "vulkan1.1spirv1.4" {
		name, o.SPIRV = "vulkan1.1", spirv.Version1_4
	}
	if o.Target, err = compiler.ParseTarget(name); err != nil || o.Target == compiler.OpenGL {
		return fmt.Errorf("the target %q is not supported: use vulkan1.0 to vulkan1.4, or vulkan1.1spirv1.4", name)
	}
	return nil
}

var dxcDebugLevels = []choice[compiler.DebugLevel]{
	{"file", compiler.DebugSource}, {"source", compiler.DebugSource}, {"line", compiler.DebugSource}, {"tool", compiler.DebugSource},
	{"vulkan", compiler.DebugInfo}, {"vulkan-with-source", compiler.DebugInfoSource},
}

func (j *dxcJob) setDebug(name string) error {
	if j.options.Debug >= compiler.DebugInfo && !strings.HasPrefix(name, "vulkan") {
		return nil // -Zi often stands beside a flag that asks for more
	}
	return choose(&j.options.Debug, dxcDebugLevels...)(name)
}
