package glsl

import (
	"strings"
	"sync"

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
	kind     pp.Kind
	gate     gate // where it is a keyword
	reserved gate // where, failing that, it is an error and not an identifier
	vulkan   bool // it is a keyword only for Vulkan

	qualifier *qualifierWord // kwQualifier
	typ       *types.Type    // kwType; of a parameterized type, without the parameters
}

// A keywordGroup is keywords that follow one rule, separated by spaces.
type keywordGroup struct {
	names string
	keyword
}

var (
	sinceES300     = since(300, 0)
	rayTracingGate = with(ext.EXT_ray_tracing)
	spirvGate      = with(ext.EXT_spirv_intrinsics)
)

var plainKeywords = [...]keywordGroup{
	{"true", keyword{kind: kwTrue, gate: always}},
	{"false", keyword{kind: kwFalse, gate: always}},
	{"if", keyword{kind: kwIf, gate: always}},
	{"else", keyword{kind: kwElse, gate: always}},
	{"switch", keyword{kind: kwSwitch, gate: since(300, 130), reserved: always}},
	{"case", keyword{kind: kwCase, gate: always}},
	{"default", keyword{kind: kwDefault, gate: since(300, 130), reserved: always}},
	{"while", keyword{kind: kwWhile, gate: always}},
	{"do", keyword{kind: kwDo, gate: always}},
	{"for", keyword{kind: kwFor, gate: always}},
	{"break", keyword{kind: kwBreak, gate: always}},
	{"continue", keyword{kind: kwContinue, gate: always}},
	{"return", keyword{kind: kwReturn, gate: always}},
	{"discard", keyword{kind: kwDiscard, gate: always}},
	{"demote", keyword{kind: kwDemote, gate: with(ext.EXT_demote_to_helper_invocation)}},
	{"terminateInvocation", keyword{kind: kwTerminateInvocation, gate: with(ext.EXT_terminate_invocation)}},
	{"terminateRayEXT", keyword{kind: kwTerminateRay, gate: rayTracingGate}},
	{"ignoreIntersectionEXT", keyword{kind: kwIgnoreIntersection, gate: rayTracingGate}},

	{"precision", keyword{kind: kwPrecision, gate: since(anyES, 130)}},
	{"struct", keyword{kind: kwStruct, gate: always}},
	{"layout", keyword{kind: kwLayout, gate: since(300, 140, ext.ARB_shading_language_420pack, ext.ARB_explicit_attrib_location)}},
	{"nonuniformEXT", keyword{kind: kwNonUniform, gate: with(ext.EXT_nonuniform_qualifier)}},
	{"subroutine", keyword{kind: kwSubroutine, gate: since(0, 400), reserved: sinceES300}},
	{"spirv_type", keyword{kind: kwSpirvType, gate: spirvGate}},
	{"spirv_instruction spirv_execution_mode spirv_execution_mode_id spirv_decorate spirv_decorate_id " +
		"spirv_decorate_string spirv_storage_class", keyword{kind: kwSpirvQualifier, gate: spirvGate}},

	{"common partition active asm class union enum typedef template this goto inline noinline public static " +
		"extern external interface long short half fixed unsigned input output hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 " +
		"sampler3DRect filter sizeof cast namespace using packed", keyword{kind: kwReserved, reserved: always}},
	{"resource", keyword{kind: kwReserved, reserved: since(300, 420)}},
	{"superp", keyword{kind: kwReserved, reserved: since(anyES, 130)}},
}

// A keywordTable finds keywords by name.
type keywordTable struct {
	words map[string]*keyword

	// lengths has, for each first letter, a bit for the length of each keyword
	// that starts with it. It spares most identifiers the map.
	lengths [128]uint32
}

// keywords is made on first use, and then only read.
var keywords = sync.OnceValue(func() *keywordTable {
	all := &keywordTable{words: make(map[string]*keyword, 320)}
	for i := range plainKeywords {
		for name := range strings.FieldsSeq(plainKeywords[i].names) {
			all.add(name, &plainKeywords[i].keyword)
		}
	}
	for i := range qualifierWords {
		w := &qualifierWords[i]
		all.add(w.name, &keyword{kind: kwQualifier, gate: w.gate, reserved: w.reserved, qualifier: w})
	}
	all.addNumericTypes()
	all.addIrregularSamplers()
	all.addOtherTypes()
	return all
})

func (all *keywordTable) add(name string, word *keyword) *keyword {
	all.words[name] = word
	all.lengths[name[0]] |= 1 << len(name)
	return word
}

// find returns the keyword that name is in some version, or nil.
func (all *keywordTable) find(name string) *keyword {
	if all.lengths[name[0]%128]&(1<<len(name)) != 0 {
		if word := all.words[name]; word != nil {
			return word
		}
	}
	return samplerKeyword(name)
}

// classify makes t a keyword if it is one in this version.
func (p *parser) classify(t *token, word *keyword) {
	switch {
	case p.isKeyword(word):
	case !p.allows(word.reserved), p.isReleased(t.Text):
		return
	case word.kind == kwReserved:
		p.errorf(t.Pos, "%s is a reserved word", t.Token)
	default:
		p.errorf(t.Pos, "%s is a reserved word here: it %s", t.Token, p.describeGate(word.gate))
	}
	t.Kind, t.word = word.kind, word
}

// isReleased reports whether a reserved word has become a layout qualifier or an attribute, which are identifiers.
func (p *parser) isReleased(name string) bool {
	return name == "packed" && p.atLeast(300, 140) || (name == "inline" || name == "noinline") && p.on(ext.EXT_function_control_attributes)
}

func (p *parser) isKeyword(word *keyword) bool {
	return p.allows(word.gate) && (p.vulkan || !word.vulkan)
}

// explainKeyword adds a note to d if name would be a keyword in another version,
// for another target or with an extension.
func (p *parser) explainKeyword(d *source.Diagnostic, name string) bool {
	word := p.keywords.find(name)
	switch {
	case word == nil || word.kind == kwReserved:
		return false
	case word.vulkan && !p.vulkan:
		d.Notef(source.NoPos, "'%s' needs a Vulkan target (-V)", name)
	default:
		d.Notef(source.NoPos, "'%s' %s", name, p.describeGate(word.gate))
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
	gate gate
}{
	pp.SuffixU:  {"an unsigned literal", since(300, 130)},
	pp.SuffixL:  {"a 64-bit integer literal", int64Gate},
	pp.SuffixUL: {"a 64-bit integer literal", int64Gate},
	pp.SuffixS:  {"a 16-bit integer literal", int16ArithmeticGate},
	pp.SuffixUS: {"a 16-bit integer literal", int16ArithmeticGate},
	pp.SuffixF:  {"the suffix f", since(300, 120)},
	pp.SuffixLF: {"a double literal", doubleGate},
	pp.SuffixHF: {"a 16-bit float literal", float16ArithmeticGate},
	{"a floate2m1_t literal", with(ext.EXT_float_e2m1)},
	{"a floate2m3_t literal", with(ext.EXT_float_e2m3)},
	{"a floate3m2_t literal", with(ext.EXT_float_e3m2)},
	{"a floatue8m0_t literal", with(ext.EXT_float_ue8m0)},
	{"a floatmxint8_t literal", with(ext.EXT_float_mxint8)},
}

func (p *parser) checkSuffix(t *token) {
	p.require(t.Pos, suffixGates[t.Suffix].what, suffixGates[t.Suffix].gate)
}
