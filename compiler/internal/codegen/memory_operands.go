package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// memoryFlags returns what a qualifier says of accesses to memory.
func memoryFlags(q types.Qualifier) types.Flags {
	flags := q.Flags & (types.CoherenceFlags | types.NonPrivate | types.Volatile | types.NonTemporal | types.NonUniform)
	if q.Storage == types.Shared {
		flags |= types.WorkgroupCoherent
	}
	if flags&(types.CoherenceFlags|types.Volatile) != 0 {
		flags |= types.NonPrivate
	}
	return flags
}

func (g *generator) needsMemoryOperands(pointer id) bool {
	return g.vulkanModel || g.storageClassOf(pointer) == spirv.StorageClassPhysicalStorageBuffer
}

// appendMemoryOperands appends the optional operands of a load or store.
func (g *generator) appendMemoryOperands(words []uint32, a *access, isStore bool) []uint32 {
	const synchronized = spirv.MemoryAccessMakePointerAvailable | spirv.MemoryAccessMakePointerVisible
	mask := g.memoryAccess(a.flags) &^ choose(isStore, spirv.MemoryAccessMakePointerVisible, spirv.MemoryAccessMakePointerAvailable)
	switch g.storageClassOf(a.base) {
	case spirv.StorageClassPhysicalStorageBuffer:
		mask |= spirv.MemoryAccessAligned
	case spirv.StorageClassUniform, spirv.StorageClassWorkgroup, spirv.StorageClassStorageBuffer:
	default:
		mask &^= synchronized | spirv.MemoryAccessNonPrivatePointer
	}
	if mask == 0 {
		return words
	}
	words = append(words, uint32(mask))
	if mask&spirv.MemoryAccessAligned != 0 {
		words = append(words, g.alignmentOf(a))
	}
	if mask&synchronized != 0 {
		words = append(words, g.uintConst(uint32(g.memoryScope(a.flags))))
	}
	return words
}

func (g *generator) memoryAccess(flags types.Flags) spirv.MemoryAccess {
	var mask spirv.MemoryAccess
	if !g.vulkanModel {
		return mask
	}
	if flags&(types.CoherenceFlags|types.Volatile) != 0 {
		mask |= spirv.MemoryAccessMakePointerAvailable | spirv.MemoryAccessMakePointerVisible
	}
	if flags&types.NonPrivate != 0 {
		mask |= spirv.MemoryAccessNonPrivatePointer
	}
	if flags&types.Volatile != 0 {
		mask |= spirv.MemoryAccessVolatile
	}
	if flags&types.NonTemporal != 0 {
		mask |= spirv.MemoryAccessNontemporal
	}
	return mask
}

// memoryScope returns the scope within which an access is coherent.
func (g *generator) memoryScope(flags types.Flags) spirv.Scope {
	switch {
	case flags&(types.Coherent|types.Volatile) != 0:
		return g.widestScope()
	case flags&types.DeviceCoherent != 0:
		if g.vulkanModel {
			g.capability(spirv.CapabilityVulkanMemoryModelDeviceScope)
		}
		return spirv.ScopeDevice
	case flags&types.QueueFamilyCoherent != 0:
		return spirv.ScopeQueueFamily
	case flags&types.WorkgroupCoherent != 0:
		return spirv.ScopeWorkgroup
	case flags&types.SubgroupCoherent != 0:
		return spirv.ScopeSubgroup
	case flags&types.ShaderCallCoherent != 0:
		return spirv.ScopeShaderCallKHR
	default:
		return spirv.ScopeInvocation
	}
}

// widestScope is the scope of what GLSL calls coherent.
func (g *generator) widestScope() spirv.Scope {
	return choose(g.vulkanModel, spirv.ScopeQueueFamily, spirv.ScopeDevice)
}
