package check

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// This file reads attributes. Package lower gives them their meaning.

var knownAttributes = [...]string{
	"allow_uav_condition", "branch", "call", "domain", "earlydepthstencil", "fastopt", "flatten", "forcecase", "instance",
	"loop", "maxtessfactor", "maxvertexcount", "noinline", "numthreads", "outputcontrolpoints", "outputtopology",
	"partitioning", "patchconstantfunc", "rootsignature", "shader", "unroll", "waveopsincludehelperlanes",
	"spv::nonreadable", "spv::nonwritable",
	"vk::binding", "vk::builtin", "vk::constant_id", "vk::counter_binding", "vk::global_cbuffer_binding", "vk::image_format",
	"vk::index", "vk::input_attachment_index", "vk::location", "vk::offset", "vk::push_constant", "vk::shader_record_ext",
	"vk::aliased_pointer", "vk::combinedimagesampler", "vk::depth_unchanged", "vk::early_and_late_tests", "vk::post_depth_coverage",
	"vk::stencil_ref_unchanged_front", "vk::stencil_ref_greater_equal_front", "vk::stencil_ref_less_equal_front",
	"vk::stencil_ref_unchanged_back", "vk::stencil_ref_greater_equal_back", "vk::stencil_ref_less_equal_back",
	"vk::ext_builtin_input", "vk::ext_builtin_output", "vk::ext_capability", "vk::ext_decorate", "vk::ext_decorate_id",
	"vk::ext_decorate_string", "vk::ext_extension", "vk::ext_instruction", "vk::ext_literal", "vk::ext_reference",
	"vk::ext_storage_class", "vk::spvexecutionmode",
}

func isKnownAttribute(name string) bool {
	return slices.Contains(knownAttributes[:], name) || strings.HasPrefix(name, lower.FormatPrefix)
}

func (c *checker) attributes(list []syntax.Attribute) (checked []lower.Attribute) {
	for _, item := range list {
		a := lower.Attribute{Name: strings.ToLower(item.Name), Pos: item.Pos}
		if isKnownAttribute(a.Name) {
			a.Args = c.exprs(item.Args)
		} else {
			c.reportUnknownAttribute(item.Name, a.Pos)
		}
		checked = append(checked, a)
	}
	return checked
}

// reportUnknownAttribute makes an error of those for Vulkan, which change the interface or the code.
func (c *checker) reportUnknownAttribute(name string, pos source.Pos) {
	if strings.HasPrefix(name, "vk::") {
		c.Diags.Suggest(c.Diags.Errorf(pos, "the attribute '%s' is not supported", name), name, slices.Values(knownAttributes[:]))
	} else {
		c.Diags.Warnf(pos, "the attribute '%s' is ignored", name)
	}
}

// checkHints applies [Stmt.Attr].
func (c *checker) checkHints(s *syntax.Stmt, attributes []lower.Attribute) {
	isLoop := s.Kind == syntax.For || s.Kind == syntax.While || s.Kind == syntax.DoWhile
	for _, a := range attributes {
		switch {
		case a.Name != "unroll":
		case !isLoop:
			c.Diags.Warnf(a.Pos, "[unroll] is ignored, since only a loop can have it")
		case slices.ContainsFunc(attributes, func(other lower.Attribute) bool { return other.Name == "loop" }):
			c.Errorf(a.Pos, "a loop cannot have both [unroll] and [loop]")
		case len(a.Args) > 1 || len(a.Args) == 1 && !a.Args[0].IsSpecConstant() && c.RequireInt(a.Args[0], "the count of [unroll]") < 0:
			c.Errorf(a.Pos, "[unroll] takes one positive count, or none")
		}
	}
}
