package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// The kinds of token that are keywords.
const (
	kwTrue = pp.NumKinds + iota
	kwFalse
	kwIf
	kwElse
	kwSwitch
	kwCase
	kwDefault
	kwWhile
	kwDo
	kwFor
	kwBreak
	kwContinue
	kwReturn
	kwDiscard
	kwDemote
	kwTerminateInvocation
	kwTerminateRay
	kwIgnoreIntersection

	kwPrecision
	kwReserved // no version has a use for it

	// What starts a type.
	kwType
	kwStruct
	kwSpirvType

	// What starts a qualifier.
	kwQualifier
	kwLayout
	kwNonUniform // also an operator
	kwSubroutine
	kwSpirvQualifier
)

// A keyword is a word that some version takes away from identifiers.
type keyword struct {
	name     string
	kind     pp.Kind
	vulkan   bool        // it is a keyword only for Vulkan
	gate     *gate       // where it is a keyword
	reserved *gate       // where, failing that, it is an error and not an identifier
	typ      *types.Type // of a kwType; of a parameterized type, without the parameters
}

// An availability is where a word is a keyword, and where else it is reserved.
type availability struct{ gate, reserved gate }

// A keywordGroup is keywords that follow one rule, separated by spaces.
type keywordGroup struct {
	names          string
	kind           pp.Kind
	gate, reserved *gate
}

var (
	sinceES300     = gate{es: 300}
	rayTracingGate = with(ext.EXT_ray_tracing)
	spirvGate      = with(ext.EXT_spirv_intrinsics)
)

var plainKeywords = [...]keywordGroup{
	{"true", kwTrue, &always, &never},
	{"false", kwFalse, &always, &never},
	{"if", kwIf, &always, &never},
	{"else", kwElse, &always, &never},
	{"switch", kwSwitch, &gate{es: 300, desktop: 130}, &always},
	{"case", kwCase, &always, &never},
	{"default", kwDefault, &gate{es: 300, desktop: 130}, &always},
	{"while", kwWhile, &always, &never},
	{"do", kwDo, &always, &never},
	{"for", kwFor, &always, &never},
	{"break", kwBreak, &always, &never},
	{"continue", kwContinue, &always, &never},
	{"return", kwReturn, &always, &never},
	{"discard", kwDiscard, &always, &never},
	{"demote", kwDemote, &gate{exts: anyOf{ext.EXT_demote_to_helper_invocation}}, &never},
	{"terminateInvocation", kwTerminateInvocation, &gate{exts: anyOf{ext.EXT_terminate_invocation}}, &never},
	{"terminateRayEXT", kwTerminateRay, &rayTracingGate, &never},
	{"ignoreIntersectionEXT", kwIgnoreIntersection, &rayTracingGate, &never},

	{"precision", kwPrecision, &gate{es: anyES, desktop: 130}, &never},
	{"struct", kwStruct, &always, &never},
	{"layout", kwLayout, &gate{es: 300, desktop: 140, exts: anyOf{ext.ARB_shading_language_420pack, ext.ARB_explicit_attrib_location}}, &never},
	{"nonuniformEXT", kwNonUniform, &gate{exts: anyOf{ext.EXT_nonuniform_qualifier}}, &never},
	{"subroutine", kwSubroutine, &gate{desktop: 400}, &sinceES300},
	{"spirv_type", kwSpirvType, &spirvGate, &never},
	{"spirv_instruction spirv_execution_mode spirv_execution_mode_id spirv_decorate spirv_decorate_id " +
		"spirv_decorate_string spirv_storage_class", kwSpirvQualifier, &spirvGate, &never},

	{"common partition active asm class union enum typedef template this goto inline noinline public static " +
		"extern external interface long short half fixed unsigned input output hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 " +
		"sampler3DRect filter sizeof cast namespace using packed", kwReserved, &never, &always},
	{"resource", kwReserved, &never, &gate{es: 300, desktop: 420}},
	{"superp", kwReserved, &never, &gate{es: anyES, desktop: 130}},
}

// isReleased reports whether a reserved word has become a layout qualifier or an attribute, which are identifiers.
func (p *parser) isReleased(name string) bool {
	return name == "packed" && p.atLeast(300, 140) || (name == "inline" || name == "noinline") && p.on(ext.EXT_function_control_attributes)
}

func (p *parser) isKeyword(word keyword) bool {
	return p.allows(*word.gate) && (p.vulkan || !word.vulkan)
}

// explainKeyword adds a note to d if name would be a keyword in another version,
// for another target or with an extension.
func (p *parser) explainKeyword(d *source.Diagnostic, name string) bool {
	word, ok := findKeyword(name)
	switch {
	case !ok || word.kind == kwReserved:
		return false
	case word.vulkan && !p.vulkan:
		d.Notef(source.NoPos, "'%s' needs a Vulkan target (-V)", name)
	default:
		d.Notef(source.NoPos, "'%s' %s", name, p.describeGate(*word.gate))
	}
	return true
}

func describeKind(kind pp.Kind) string {
	for i := range plainKeywords {
		if plainKeywords[i].kind == kind {
			return quote(plainKeywords[i].names)
		}
	}
	if kind == pp.Ident {
		return "a name"
	}
	return quote(kind.String())
}

var suffixGates = [...]struct {
	what string
	gate *gate
}{
	pp.SuffixU:  {"an unsigned literal", &gate{es: 300, desktop: 130}},
	pp.SuffixL:  {"a 64-bit integer literal", &int64Gate},
	pp.SuffixUL: {"a 64-bit integer literal", &int64Gate},
	pp.SuffixS:  {"a 16-bit integer literal", &int16ArithmeticGate},
	pp.SuffixUS: {"a 16-bit integer literal", &int16ArithmeticGate},
	pp.SuffixF:  {"the suffix f", &gate{es: 300, desktop: 120}},
	pp.SuffixLF: {"a double literal", &doubleGate},
	pp.SuffixHF: {"a 16-bit float literal", &float16ArithmeticGate},
	{"a floate2m1_t literal", &gate{exts: anyOf{ext.EXT_float_e2m1}}},
	{"a floate2m3_t literal", &gate{exts: anyOf{ext.EXT_float_e2m3}}},
	{"a floate3m2_t literal", &gate{exts: anyOf{ext.EXT_float_e3m2}}},
	{"a floatue8m0_t literal", &gate{exts: anyOf{ext.EXT_float_ue8m0}}},
	{"a floatmxint8_t literal", &gate{exts: anyOf{ext.EXT_float_mxint8}}},
}
