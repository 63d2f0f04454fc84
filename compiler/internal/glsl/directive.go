package glsl

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// directives is the parser's part in preprocessing.
type directives struct{ *parser }

// Version has nothing to do, since the version was found before preprocessing.
func (directives) Version(source.Pos, int, string) {}

func (p directives) Enabled(name string) bool { return p.enabled.Has(ext.Lookup(name)) }

var stageMacros = [ast.StageCount]string{
	"GL_VERTEX_SHADER", "GL_TESSELLATION_CONTROL_SHADER", "GL_TESSELLATION_EVALUATION_SHADER",
	"GL_GEOMETRY_SHADER", "GL_FRAGMENT_SHADER", "GL_COMPUTE_SHADER",
	"GL_RAY_GENERATION_SHADER_EXT", "GL_INTERSECTION_SHADER_EXT", "GL_ANY_HIT_SHADER_EXT",
	"GL_CLOSEST_HIT_SHADER_EXT", "GL_MISS_SHADER_EXT", "GL_CALLABLE_SHADER_EXT",
	"GL_TASK_SHADER_EXT", "GL_MESH_SHADER_EXT",
}

func (p directives) Predefined(name string) (int, bool) {
	switch name {
	case "VULKAN":
		return 100, p.vulkan
	case "GL_SPIRV":
		return 100, p.spirv && !p.vulkan
	case "GL_ES":
		return 1, p.es
	case "GL_FRAGMENT_PRECISION_HIGH":
		return 1, p.atLeast(anyES, 130)
	case "GL_core_profile":
		return 1, p.atLeast(0, firstProfileVersion)
	case "GL_compatibility_profile":
		return 1, p.profile == ast.Compatibility
	case stageMacros[p.stage]:
		return 1, !p.es
	default:
		id := ext.Lookup(name)
		return 1, id.HasMacro(p.es, p.version) && (id != ext.ARB_bindless_texture || !p.spirv)
	}
}

func (p directives) Extension(pos source.Pos, name, behavior string) {
	on, warn := behavior != "disable", behavior == "warn"
	id := ext.Lookup(name)
	switch {
	case on && !warn && behavior != "enable" && behavior != "require":
		p.errorf(pos, "unknown extension behavior '%s': use require, enable, warn or disable", behavior)
	case name == "all" && on && !warn:
		p.errorf(pos, "'#extension all' takes only warn or disable")
	case name == "all":
		for id := range ext.All() {
			p.enabled.Put(id, on)
			p.warned.Put(id, warn)
		}
	case id == ext.None:
		p.unknownExtension(pos, name, behavior == "require")
	default:
		p.checkExtension(pos, id, on)
		p.setExtension(id, on, warn)
	}
}

func (p *parser) setExtension(id ext.ID, on, warn bool) {
	p.enabled.Put(id, on)
	p.warned.Put(id, warn)
	if on {
		p.requested.Put(id, true)
	}
	for _, implied := range id.Implies() {
		p.setExtension(implied, on, warn)
	}
}

// unsupportedExtension has the words by which build scripts probe a compiler for an extension.
const unsupportedExtension = "extension not supported: %s"

func (p *parser) unknownExtension(pos source.Pos, name string, required bool) {
	report := p.warnf
	if required {
		report = p.errorf
	}
	p.diags.Suggest(report(pos, unsupportedExtension, name), name, func(yield func(string) bool) {
		for id := range ext.All() {
			if !yield(id.String()) {
				return
			}
		}
	})
}

// checkExtension checks what an extension asks of the stage, version and target.
func (p *parser) checkExtension(pos source.Pos, id ext.ID, on bool) {
	if !on {
		return
	}
	if id == ext.EXT_mesh_shader || id == ext.NV_mesh_shader {
		p.requireStage(pos, id.String(), taskStage|meshStage|fragmentStage)
		p.require(pos, id.String(), since(320, 450))
		if !p.enabled.Has(id) && p.allows(meshGate) {
			p.errorf(pos, "%s and %s cannot be enabled together", ext.EXT_mesh_shader, ext.NV_mesh_shader)
		}
	}
	switch id {
	case ext.EXT_mesh_shader, ext.EXT_ray_tracing, ext.NV_ray_tracing_motion_blur:
		p.requireSPIRV(pos, id.String(), 4)
	case ext.ARB_bindless_texture:
		if p.spirv {
			p.errorf(pos, "SPIR-V has no %s: use an array of textures", id)
		}
	case ext.EXT_cooperative_matrix_maintenance1:
		p.requireSPIRV(pos, id.String(), 3)
	case ext.NV_cooperative_matrix2, ext.NV_cooperative_matrix_decode_vector:
		p.requireSPIRV(pos, id.String(), 6)
	}
}

func (p directives) Pragma(pos source.Pos, tokens []pp.Token) {
	if len(tokens) == 0 {
		return
	}
	modes := &p.unit.Modes
	switch name := tokens[0].Text; name {
	case "optimize", "debug":
		p.checkSwitchPragma(pos, name, tokens[1:])
	case "use_storage_buffer":
		p.setPragma(pos, tokens, &modes.UseStorageBuffer)
	case "use_vulkan_memory_model":
		p.setPragma(pos, tokens, &modes.UseVulkanMemoryModel)
	case "use_replicated_composites":
		p.setPragma(pos, tokens, &modes.UseReplicatedComposites)
	case "shader_64bit_indexing":
		p.setPragma(pos, tokens, &modes.Use64BitIndexing)
	case "promote_uint32_indices":
		p.setPragma(pos, tokens, &modes.PromoteUint32Indices)
	case "use_variable_pointers":
		if p.setPragma(pos, tokens, &modes.UseVariablePointers) {
			p.requireSPIRV(pos, "#pragma "+name, 3)
		}
	case "STDGL":
		if p.spirv && spell(tokens[1:]) == "invariant(all)" {
			p.makeOutputsInvariant()
		} else if p.spirv {
			p.errorf(pos, "the only STDGL pragma is \"#pragma STDGL invariant(all)\"")
		}
	}
}

func spell(tokens []pp.Token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.Text)
	}
	return text.String()
}

// setPragma obeys a pragma of one word that only SPIR-V targets know.
func (p *parser) setPragma(pos source.Pos, tokens []pp.Token, mode *bool) bool {
	if p.spirv && len(tokens) > 1 {
		p.errorf(pos, "nothing may follow #pragma %s", tokens[0].Text)
	}
	*mode = p.spirv
	return p.spirv
}

// checkSwitchPragma checks the form of a pragma that has no effect. An unknown setting is ignored.
func (p *parser) checkSwitchPragma(pos source.Pos, name string, rest []pp.Token) {
	if len(rest) != 3 || rest[0].Kind != pp.LParen ||
		rest[2].Kind != pp.RParen && (rest[1].Text == "on" || rest[1].Text == "off") {
		p.errorf(pos, "write #pragma %s(on) or #pragma %s(off)", name, name)
	}
}
