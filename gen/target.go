package gen

// This file chooses the Vulkan version that each source is compiled for, and the language
// that a module is taken to be from.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

// A family names the inputs that can form one pipeline: a listed group, or one stem of the others.
type family struct {
	group *group
	stem  string
}

func (in *input) family() family {
	if in.group.name != "" {
		return family{group: in.group}
	}
	return family{in.group, stemOf(in.file)}
}

// meshFamilies returns those that have a mesh stage, which raises their fragment stage with it.
// entries holds the entry points of each input.
func (g *generator) meshFamilies(inputs []*input, entries [][]entryPoint) map[family]bool {
	hasFragment := map[family]bool{}
	for i, in := range inputs {
		hasFragment[in.family()] = hasFragment[in.family()] || hasStage(entries[i], compiler.Fragment)
	}
	found := map[family]bool{}
	for i, in := range inputs {
		if hasFragment[in.family()] && (hasStage(entries[i], compiler.Mesh) || isModule(in.file) && g.holdsMeshShader(in)) {
			found[in.family()] = true
		}
	}
	return found
}

func hasStage(entries []entryPoint, stage compiler.Stage) bool {
	return slices.ContainsFunc(entries, func(e entryPoint) bool { return e.stage == stage })
}

// holdsMeshShader is false for a module that cannot be read, which loading reports.
func (g *generator) holdsMeshShader(in *input) bool {
	data, err := g.files.read(in.file)
	if err != nil {
		return false
	}
	m, err := reflect.Read(data)
	return err == nil && slices.ContainsFunc(m.EntryPoints, func(e *reflect.EntryPoint) bool {
		return e.Stage == reflect.Mesh && (in.entry == "" || in.entry == e.Name)
	})
}

// targetOf returns the target of one entry point. [Compile] raises the stages that need it themselves.
func (g *generator) targetOf(entry entryPoint, afterMesh bool) compiler.Target {
	if afterMesh && entry.stage == compiler.Fragment {
		return max(g.Target, compiler.Vulkan1_2)
	}
	return max(g.Target, compiler.Vulkan1_0)
}

// assumeLanguage gives a module that does not show its language the one that the user has named.
func (g *generator) assumeLanguage(m *reflect.Module) {
	switch _, known := m.Transposed(); {
	case known:
	case g.Language == compiler.HLSL:
		m.Language = spirv.SourceLanguageHLSL
	case g.Language == compiler.GLSL:
		m.Language = spirv.SourceLanguageGLSL
	}
}
