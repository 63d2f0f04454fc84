package validate

// This file checks the scopes and the memory semantics of barriers and atomics.

import (
	"math/bits"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const (
	acquires = spirv.MemorySemanticsAcquire | spirv.MemorySemanticsAcquireRelease
	releases = spirv.MemorySemanticsRelease | spirv.MemorySemanticsAcquireRelease
	orders   = acquires | releases | spirv.MemorySemanticsSequentiallyConsistent
	storages = spirv.MemorySemanticsUniformMemory | spirv.MemorySemanticsWorkgroupMemory | spirv.MemorySemanticsImageMemory | spirv.MemorySemanticsOutputMemory
)

// A rule is a message, and whether it applies.
type rule struct {
	broken  bool
	message string
}

// enforce reports the first rule that is broken.
func (c *checker) enforce(rules ...rule) {
	for _, r := range rules {
		if r.broken {
			c.fail("%s", r.message)
			return
		}
	}
}

func (c *checker) checkControlBarrier(in inst) {
	value, known := c.constant(in.arg(0))
	switch scope := spirv.Scope(value); {
	case in.Op != spirv.OpControlBarrier && c.Vulkan && c.outside(compute): // 13552
		c.requireStage("a split barrier", compute)
	case !known:
		c.enforce(rule{!c.takesSpecializedScopes(in.arg(0)), "the scope of a barrier must be a constant that cannot be specialized"})
	case c.Vulkan && scope != spirv.ScopeWorkgroup && scope != spirv.ScopeSubgroup: // 04636
		c.fail("a barrier waits for a workgroup or a subgroup, and not for the scope %v", scope)
	case c.Vulkan && scope == spirv.ScopeWorkgroup, c.version < spirv.Version1_3: // 04637
		c.requireStage("this barrier", workgroups|tessControl)
	}
	c.checkSemantics(in.arg(1), in.arg(2))
}

func (c *checker) takesSpecializedScopes(x id) bool {
	return c.isConstant(x) && (c.can(spirv.CapabilityCooperativeMatrixNV) || c.can(spirv.CapabilityCooperativeMatrixKHR))
}

func (c *checker) checkAtomic(in inst) {
	switch class := c.classOf(in.arg(0)); class {
	case spirv.StorageClassFunction, spirv.StorageClassPrivate, spirv.StorageClassInput, spirv.StorageClassOutput, spirv.StorageClassPushConstant,
		spirv.StorageClassShaderRecordBufferKHR: // 04686
		c.fail("an atomic operation needs a storage buffer, a storage image or a workgroup's memory")
	case spirv.StorageClassUniform:
		c.checkWritable(in.arg(0))
	}
	c.checkSemantics(in.arg(1), in.arg(2))
	if in.Op != spirv.OpAtomicCompareExchange {
		return
	}
	c.checkSemantics(in.arg(1), in.arg(3))
	a, _ := c.constant(in.arg(2))
	b, _ := c.constant(in.arg(3))
	equal, unequal := spirv.MemorySemantics(a), spirv.MemorySemantics(b)
	c.enforce(rule{ // 10875 to 10879
		unequal&releases != 0 || unequal&acquires != 0 && equal&acquires == 0 ||
			unequal&^equal&(storages|spirv.MemorySemanticsMakeVisible) != 0 || (equal^unequal)&spirv.MemorySemanticsVolatile != 0,
		"the semantics of a comparison that fails cannot release, nor ask for more than those of one that succeeds",
	})
}

// checkWritable checks a pointer into a uniform or a storage buffer. The rule is 06925.
func (c *checker) checkWritable(pointer id) {
	if v := c.root(pointer); c.Vulkan && c.at.Op != spirv.OpAtomicLoad && c.has(c.base(c.pointee(v.Result)).Result, spirv.DecorationBlock) {
		c.fail("%v is a uniform buffer, which cannot be written", c.named(v.Result))
	}
}

func (c *checker) checkSemantics(scopeID, semanticsID id) {
	a, knownScope := c.constant(scopeID)
	b, known := c.constant(semanticsID)
	if !knownScope || !known {
		c.enforce(rule{
			!knownScope && !c.takesSpecializedScopes(scopeID) || !known && !c.takesSpecializedScopes(semanticsID),
			"scopes and memory semantics must be constants that cannot be specialized",
		})
		return
	}
	scope, s, op, model := spirv.Scope(a), spirv.MemorySemantics(b), c.at.Op, c.can(spirv.CapabilityVulkanMemoryModel)
	ordered := s&orders != 0
	isBarrier := op == spirv.OpMemoryBarrier || op == spirv.OpControlBarrier || op == spirv.OpControlBarrierArriveEXT || op == spirv.OpControlBarrierWaitEXT
	const needModel = spirv.MemorySemanticsOutputMemory | spirv.MemorySemanticsMakeAvailable | spirv.MemorySemanticsMakeVisible | spirv.MemorySemanticsVolatile
	c.enforce(
		rule{scope > spirv.ScopeShaderCallKHR || c.Vulkan && scope == spirv.ScopeCrossDevice, "there is no such memory scope"}, // 04638
		rule{!model && (scope == spirv.ScopeQueueFamily || s&needModel != 0), "this scope or these semantics need #pragma use_vulkan_memory_model"},
		rule{model && scope == spirv.ScopeDevice && !c.can(spirv.CapabilityVulkanMemoryModelDeviceScope), "the device scope is not supported in this place"},
		rule{bits.OnesCount32(uint32(s&orders)) > 1, "memory semantics have only one of acquire, release and acquire-release"},                // 10865
		rule{s&spirv.MemorySemanticsMakeAvailable != 0 && s&releases == 0, "making memory available needs release semantics"},                 // 10872
		rule{s&spirv.MemorySemanticsMakeVisible != 0 && s&acquires == 0, "making memory visible needs acquire semantics"},                     // 10873
		rule{s&spirv.MemorySemanticsVolatile != 0 && isBarrier, "a barrier cannot have volatile semantics"},                                   // 13551
		rule{s&acquires != 0 && (op == spirv.OpAtomicStore || op == spirv.OpControlBarrierArriveEXT), "a store or an arrival cannot acquire"}, // 10867, 13556
		rule{s&releases != 0 && (op == spirv.OpAtomicLoad || op == spirv.OpControlBarrierWaitEXT), "a load or a wait cannot release"},         // 10868, 13557
	)
	if !c.Vulkan {
		return
	}
	subgroups := c.version > spirv.Version1_0 || c.can(spirv.CapabilitySubgroupBallotKHR) || c.can(spirv.CapabilitySubgroupVoteKHR)
	c.enforce(
		rule{s&spirv.MemorySemanticsSequentiallyConsistent != 0, "Vulkan has no sequentially consistent semantics"},            // 10866
		rule{scope == spirv.ScopeInvocation && ordered, "with the scope of one invocation, the semantics must be relaxed"},     // 04641
		rule{op == spirv.OpMemoryBarrier && !ordered, "a memory barrier must acquire or release"},                              // 10869
		rule{ordered != (s&storages != 0), "semantics that acquire or release must name a kind of storage, and no others may"}, // 10870, 10871
		rule{scope == spirv.ScopeSubgroup && !subgroups, "the subgroup scope needs the target vulkan1.1 or later"},             // 07951
		rule{scope == spirv.ScopeWorkgroup && c.stages == tessControl && !model, // 07320
			"in a tessellation control shader the memory of a workgroup needs the Vulkan memory model"},
	)
	c.checkScopeOfStage(scope)
}

// limitsScopes reports whether an access may name a scope that the stage lacks.
func (c *checker) limitsScopes() bool { return c.Vulkan && c.can(spirv.CapabilityVulkanMemoryModel) }

// checkAccessScopes checks the scopes to which a coherent access makes memory available or visible.
func (c *checker) checkAccessScopes(in inst) {
	if len(in.Operands) < 3 || !c.limitsScopes() {
		return
	}
	in.eachOperand(func(kind spirv.OperandKind, words []uint32) {
		if kind == spirv.KindIdScope {
			scope, _ := c.constant(words[0])
			c.checkScopeOfStage(spirv.Scope(scope))
		}
	})
}

func (c *checker) checkScopeOfStage(scope spirv.Scope) {
	switch scope {
	case spirv.ScopeWorkgroup: // 07321
		c.requireStage("the memory scope of a workgroup", workgroups|tessControl)
	case spirv.ScopeShaderCallKHR: // 04640
		c.requireStage("the memory scope of a shader call", rays)
	}
}
