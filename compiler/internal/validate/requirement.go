package validate

// This file checks that the target has the versions, extensions and capabilities that a module needs.

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// declare notes a capability, and those that it implies.
func (c *checker) declare(capability spirv.Capability) {
	if !c.can(capability) {
		c.capabilities = append(c.capabilities, capability)
		for _, implied := range spirv.KindCapability.Requirements(uint32(capability)).Capabilities {
			c.declare(implied)
		}
	}
}

func (c *checker) can(capability spirv.Capability) bool {
	return slices.Contains(c.capabilities, capability)
}

func (c *checker) hasExtension(name string) bool {
	if len(c.extensions) == 0 {
		return false
	}
	var buffer [24]uint32
	wanted := spirv.AppendString(buffer[:0], name)
	for _, at := range c.extensions {
		if slices.Equal(c.instAt(at).Operands, wanted) {
			return true
		}
	}
	return false
}

func (c *checker) checkOpcode(op spirv.Op) {
	if lack := c.lack(op.Requirements()); lack != "" {
		c.fail("this uses %v, which needs %s", op, lack)
	}
}

// checkEnumerants checks what operands require. Code generation declares the capabilities
// of those that it chooses, so of these only the ones that may need a version count.
func (c *checker) checkEnumerants(in inst) {
	mayNeedVersion := in.Op == spirv.OpExecutionModeId || in.Op == spirv.OpLoopMerge && in.arg(2) > uint32(spirv.LoopControlDontUnroll)
	if in.Op == spirv.OpCapability || !c.Operands && !mayNeedVersion || hasOnlyIDsAndLiterals(in) {
		return
	}
	in.eachOperand(func(kind spirv.OperandKind, words []uint32) {
		for _, value := range kind.AppendEnumerants(make([]uint32, 0, 4), words[0]) {
			r := kind.Requirements(value)
			if kind == spirv.KindBuiltIn && (value <= uint32(spirv.BuiltInCullDistance) || in.Op == spirv.OpMemberDecorate) {
				continue // a block may declare members that go unused
			}
			if lack := c.lack(r); lack != "" {
				c.fail("this uses the %v %s, which needs %s", kind, kind.Name(value), lack)
			}
		}
	})
}

// hasOnlyIDsAndLiterals spares the commonest instructions a walk through the grammar.
func hasOnlyIDsAndLiterals(in inst) bool {
	switch in.Op {
	case spirv.OpLoad:
		return len(in.Operands) == 1
	case spirv.OpStore:
		return len(in.Operands) == 2
	case spirv.OpName, spirv.OpMemberName, spirv.OpConstant, spirv.OpConstantComposite, spirv.OpTypeVector, spirv.OpTypeStruct,
		spirv.OpAccessChain, spirv.OpCompositeConstruct, spirv.OpCompositeExtract, spirv.OpCompositeInsert:
		return true
	}
	return false
}

// lack says what the module lacks of the requirements, or returns "".
func (c *checker) lack(r spirv.Requirements) string {
	switch {
	case r.Capabilities != nil && !slices.ContainsFunc(r.Capabilities, c.can):
		return "the capability " + r.Capabilities[0].String()
	case r.Version != 0 && r.Version <= c.version, slices.ContainsFunc(r.Extensions, c.hasExtension):
		return ""
	case r.Capabilities != nil: // which has requirements of its own
		return ""
	case r.Version != 0:
		return newerTarget(r.Version)
	case r.Extensions != nil:
		return "the extension " + r.Extensions[0]
	}
	return ""
}

func newerTarget(v spirv.Version) string {
	vulkan := "1.3"
	switch {
	case v <= spirv.Version1_3:
		vulkan = "1.1"
	case v <= spirv.Version1_5:
		vulkan = "1.2"
	}
	return fmt.Sprintf("SPIR-V %v: choose the target vulkan%s or later", v, vulkan)
}

// extensionVersions are the versions that extensions are written against, where that is not 1.0.
var extensionVersions = [...]struct {
	name    string
	version spirv.Version
}{
	{"SPV_KHR_vulkan_memory_model", spirv.Version1_3},
	{"SPV_QCOM_cooperative_matrix_conversion", spirv.Version1_3},
	{"SPV_EXT_mesh_shader", spirv.Version1_4},
	{"SPV_EXT_shader_invocation_reorder", spirv.Version1_4},
	{"SPV_KHR_opacity_micromap", spirv.Version1_4},
	{"SPV_KHR_workgroup_memory_explicit_layout", spirv.Version1_4},
	{"SPV_NV_cluster_acceleration_structure", spirv.Version1_4},
	{"SPV_NV_linear_swept_spheres", spirv.Version1_4},
	{"SPV_NV_shader_invocation_reorder", spirv.Version1_4},
	{"SPV_QCOM_image_processing", spirv.Version1_4},
	{"SPV_QCOM_image_processing2", spirv.Version1_4},
}

// notInVulkan are the capabilities of SPIR-V's core that only other APIs have.
var notInVulkan = []spirv.Capability{
	spirv.CapabilityAddresses, spirv.CapabilityAtomicStorage, spirv.CapabilityDeviceEnqueue, spirv.CapabilityFloat16Buffer,
	spirv.CapabilityGenericPointer, spirv.CapabilityImageBasic, spirv.CapabilityImageMipmap, spirv.CapabilityImageReadWrite,
	spirv.CapabilityImageRect, spirv.CapabilityKernel, spirv.CapabilityLinkage, spirv.CapabilityLiteralSampler, spirv.CapabilityNamedBarrier,
	spirv.CapabilityPipeStorage, spirv.CapabilityPipes, spirv.CapabilitySampledRect, spirv.CapabilitySubgroupDispatch,
	spirv.CapabilityUniformDecoration, spirv.CapabilityVector16,
}

// checkCapabilities runs last, and only if nothing has been found that says more of the cause.
func (c *checker) checkCapabilities() {
	for i := 0; i < len(extensionVersions) && len(c.extensions) > 0; i++ {
		if e := &extensionVersions[i]; len(c.faults) == 0 && c.version < e.version && c.hasExtension(e.name) {
			c.add(Fault{Need: e.name, Message: fmt.Sprintf("this uses %s, which needs %s", e.name, newerTarget(e.version))})
		}
	}
	for at := firstInstruction; len(c.faults) == 0 && spirv.Op(c.words[at]) == spirv.OpCapability; at += 2 {
		capability := spirv.Capability(c.words[at+1])
		r := spirv.KindCapability.Requirements(uint32(capability))
		r.Capabilities = nil
		lack := c.lack(r)
		if c.Vulkan && slices.Contains(notInVulkan, capability) {
			lack = "another API than Vulkan"
		}
		if lack != "" {
			c.add(Fault{Need: capability.String(), Message: fmt.Sprintf("this uses the capability %v, which needs %s", capability, lack)})
		}
	}
}
