package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A target is a variable, or a member of a struct type, that takes decorations.
type target struct {
	g      *generator
	id     id
	member int // or wholeObject
}

const wholeObject = -1

func (t target) add(d spirv.Decoration, literals ...uint32) {
	t.addAs(spirv.OpDecorate, spirv.OpMemberDecorate, d, literals)
}

func (t target) addAs(whole, member spirv.Op, d spirv.Decoration, operands []uint32) {
	words := &t.g.decorations
	if t.member == wholeObject {
		*words = append(*words, opcodeWord(whole, len(operands)+2), t.id, uint32(d))
	} else {
		*words = append(*words, opcodeWord(member, len(operands)+3), t.id, uint32(t.member), uint32(d))
	}
	extend(words, operands)
}

func (t target) addIf(condition bool, d spirv.Decoration) {
	if condition {
		t.add(d)
	}
}

func (t target) number(d spirv.Decoration, n types.Number) {
	if n.IsSet() {
		t.addNumber(d, n)
	}
}

// addNumber stays a call, so that number is inlined as no more than a test.
//
//go:noinline
func (t target) addNumber(d spirv.Decoration, n types.Number) { t.add(d, uint32(n.Int())) }

// memberQualifiers decorates a member of the struct or block owner.
func (t target) memberQualifiers(owner *types.Type, outer, q types.Qualifier) {
	isBlock, l := owner.Kind == types.Block, q.Layout()
	t.addIf(isRelaxed(q.Precision), spirv.DecorationRelaxedPrecision)
	if (outer.Storage == types.In || outer.Storage == types.Out) && (isBlock || t.g.unit.Dialect.InterpolatedStructs) {
		t.interpolation(q)
	}
	if isBlock && outer.Storage == types.Buffer {
		t.memory(q)
	}
	t.number(spirv.DecorationLocation, l.Location)
	t.number(spirv.DecorationComponent, l.Component)
	if q.BuiltIn != types.NotBuiltIn {
		if b, ok := t.g.builtIn(q.BuiltIn, true); ok {
			t.builtIn(b, l)
		}
	}
	t.common(q)
}

// variableQualifiers decorates a variable or a specialization constant.
func (t target) variableQualifiers(v *ast.Var) {
	q, l := v.Qual, v.Qual.Layout()
	if q == (types.Qualifier{Storage: types.Temp, Precision: q.Precision}) && t.g.references.IsEmpty() { // most variables
		t.g.relax(t.id, q.Precision)
		return
	}
	if v.Type.Kind != types.Block {
		t.addIf(isRelaxed(q.Precision), spirv.DecorationRelaxedPrecision)
		t.interpolation(q)
		t.number(spirv.DecorationComponent, l.Component)
		t.number(spirv.DecorationIndex, l.Index)
		t.number(spirv.DecorationSpecId, l.ConstantID)
		t.number(spirv.DecorationOffset, l.Offset)
	}
	if !t.g.isPayloadByPointer(q.Storage) {
		t.number(spirv.DecorationLocation, l.Location)
	}
	t.resource(v)
	t.capture(v)
	t.memory(q)
	if q.Has(types.PerVertex | types.PerVertexNV) {
		t.add(spirv.DecorationPerVertexKHR)
		t.g.feature(spirv.CapabilityFragmentBarycentricKHR,
			choose(q.Has(types.PerVertexNV), "SPV_NV_fragment_shader_barycentric", "SPV_KHR_fragment_shader_barycentric"))
	}
	if v.Type.Kind == types.Reference || t.g.isLocalWithReferences(t.id) {
		t.add(choose(q.Has(types.Restrict), spirv.DecorationRestrictPointer, spirv.DecorationAliasedPointer))
	}
	t.common(q)
}

// isPayloadByPointer reports whether a location only serves to find the variable in the source.
func (g *generator) isPayloadByPointer(s types.Storage) bool {
	switch s {
	case types.RayPayload, types.RayPayloadIn, types.CallableData, types.CallableDataIn,
		types.HitObjectAttributeNV, types.HitObjectAttributeEXT:
		return g.hasExtension("GL_EXT_ray_tracing") || g.hasExtension("GL_NV_shader_invocation_reorder") ||
			g.hasExtension("GL_EXT_shader_invocation_reorder")
	default:
		return false
	}
}

func (t target) resource(v *ast.Var) {
	l := v.Qual.Layout()
	set, binding := l.Set, l.Binding
	if isDescriptor(v) {
		set, binding = types.Some(set.Int()), types.Some(binding.Int())
	}
	t.number(spirv.DecorationDescriptorSet, set)
	t.number(spirv.DecorationBinding, binding)
	t.number(spirv.DecorationInputAttachmentIndex, l.InputAttachment)
	t.bank(l)
	t.number(spirv.DecorationMemberOffsetNV, l.MemberOffset)
	t.addIf(l.Has(types.HitObjectShaderRecordNV), spirv.DecorationHitObjectShaderRecordBufferNV)
	t.addIf(l.Has(types.HitObjectShaderRecordEXT), spirv.DecorationHitObjectShaderRecordBufferEXT)
}

func (t target) bank(l *types.Layout) {
	if l.Bank.IsSet() || l.MemberOffset.IsSet() {
		t.g.feature(spirv.CapabilityPushConstantBanksNV, "SPV_NV_push_constant_bank")
		t.number(spirv.DecorationBankNV, l.Bank)
	}
}

func isDescriptor(v *ast.Var) bool {
	if !v.Qual.Storage.IsUniformOrBuffer() {
		return false
	}
	if v.Type.Kind == types.Block {
		return !v.Qual.Layout().Has(types.PushConstant | types.ShaderRecord)
	}
	return v.Type.Kind == types.Sampler || v.Type.Kind == types.AccelerationStructure || v.Type.Base().Shape == types.Tensor
}

// capture decorates an output with its stream and its place in a transform feedback buffer.
func (t target) capture(v *ast.Var) {
	l, modes := v.Qual.Layout(), &t.g.unit.Modes
	if l.Stream.IsSet() && modes.MultiStream {
		t.g.capability(spirv.CapabilityGeometryStreams)
		t.number(spirv.DecorationStream, l.Stream)
	}
	if !modes.Xfb {
		return
	}
	if buffer := l.XfbBuffer.Int(); (l.XfbBuffer.IsSet() || v.Predeclared && v.Qual.Storage.IsOutput()) && buffer < ast.MaxXfbBuffers {
		t.add(spirv.DecorationXfbBuffer, uint32(buffer))
		t.add(spirv.DecorationXfbStride, uint32(modes.XfbStrides[buffer].Declared.Int()))
	}
	t.number(spirv.DecorationOffset, l.XfbOffset)
}

func (t target) interpolation(q types.Qualifier) {
	switch {
	case q.Has(types.Smooth):
	case q.Has(types.NoPerspective):
		t.add(spirv.DecorationNoPerspective)
	case q.Has(types.Flat):
		t.add(spirv.DecorationFlat)
	case q.Has(types.ExplicitInterp):
		t.g.extension("SPV_AMD_shader_explicit_vertex_parameter")
		t.add(spirv.DecorationExplicitInterpAMD)
	}
	switch {
	case q.Has(types.Centroid):
		t.add(spirv.DecorationCentroid)
	case q.Has(types.Patch):
		t.add(spirv.DecorationPatch)
	case q.Has(types.Sample):
		t.g.capability(spirv.CapabilitySampleRateShading)
		t.add(spirv.DecorationSample)
	}
	if q.Has(types.PerPrimitive) {
		t.g.useMeshShading()
		t.add(spirv.DecorationPerPrimitiveEXT)
	}
	t.addIf(q.Has(types.PerView), spirv.DecorationPerViewNV)
	t.addIf(q.Has(types.PerTask), spirv.DecorationPerTaskNV)
}

func (t target) memory(q types.Qualifier) {
	if !t.g.vulkanModel {
		t.addIf(q.Has(types.Coherent|types.Volatile), spirv.DecorationCoherent)
		t.addIf(q.Has(types.Volatile), spirv.DecorationVolatile)
	}
	t.addIf(q.Has(types.Restrict), spirv.DecorationRestrict)
	t.addIf(q.Has(types.NonWritable), spirv.DecorationNonWritable)
	t.addIf(q.Has(types.NonReadable), spirv.DecorationNonReadable)
}

func (t target) builtIn(b spirv.BuiltIn, l *types.Layout) {
	g := t.g
	if b != spirv.BuiltInWorkgroupSize || !g.atLeast(6) { // deprecated in favour of LocalSizeId
		t.add(spirv.DecorationBuiltIn, uint32(b))
	}
	switch b {
	case spirv.BuiltInHelperInvocation:
		t.addIf(g.atLeast(6) && !g.vulkanModel, spirv.DecorationVolatile)
	case spirv.BuiltInSampleMask:
		if g.unit.Modes.OverrideCoverage {
			g.feature(spirv.CapabilitySampleMaskOverrideCoverageNV, "SPV_NV_sample_mask_override_coverage")
			t.add(spirv.DecorationOverrideCoverageNV)
		}
	case spirv.BuiltInLayer:
		if l.Has(types.ViewportRelative) {
			g.feature(spirv.CapabilityShaderViewportMaskNV, "SPV_NV_viewport_array2")
			t.add(spirv.DecorationViewportRelativeNV)
		}
		if l.SecondaryViewOffset.IsSet() {
			g.feature(spirv.CapabilityShaderStereoViewNV, "SPV_NV_stereo_view_rendering")
			t.number(spirv.DecorationSecondaryViewportRelativeNV, l.SecondaryViewOffset)
		}
	}
}

// common adds what variables and members take alike.
func (t target) common(q types.Qualifier) {
	t.addIf(q.Has(types.Invariant), spirv.DecorationInvariant)
	l := q.Layout()
	if l.Has(types.Passthrough) {
		t.g.feature(spirv.CapabilityGeometryShaderPassthroughNV, "SPV_NV_geometry_shader_passthrough")
		t.add(spirv.DecorationPassthroughNV)
	}
	if l.Spirv != nil {
		t.g.charge(4 * len(l.Spirv.Decorations))
		for _, d := range l.Spirv.Decorations {
			t.spirvDecoration(d)
		}
	}
}
