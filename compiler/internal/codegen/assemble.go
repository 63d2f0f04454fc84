package codegen

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// generatorWord is the number of unregistered tools, 0, with "SG" as the version.
const generatorWord = 0x5347

// assemble joins the sections in the order that the specification sets.
func (g *generator) assemble() []uint32 {
	// A guess will do for the first instructions.
	preamble := 32 + 2*len(g.capabilities) + 12*(len(g.extensions)+len(g.sets)+len(g.unit.Extensions))
	size := preamble + len(g.interfaces) + len(g.modes) + len(g.strings) + len(g.names) + len(g.decorations) +
		len(g.globals) + len(g.fn.locals) + len(g.fn.code) + 2*len(g.fn.blocks) + len(g.finished)
	g.layOutBlocks() // which finds the entry point's unreachable ids
	words := append(slices.Grow(g.options.Memory[:0], size), spirv.Magic, g.unit.Target.SPIRV, generatorWord, uint32(len(g.ids)), 0)
	for _, c := range g.capabilities {
		words = appendInstruction(words, spirv.OpCapability, uint32(c))
	}
	for _, name := range g.extensions {
		words = appendWithText(words, spirv.OpExtension, name)
	}
	for _, set := range g.sets {
		words = appendWithText(words, spirv.OpExtInstImport, set.name, set.id)
	}
	words = g.appendMemoryModel(words)
	words = g.appendEntryPoint(words)
	words = append(words, g.modes...)
	words = append(words, g.strings...)
	if !g.options.Strip {
		words = g.appendDebugSection(words)
	}
	words = g.appendDecorations(words)
	words = append(words, g.globals...)
	words = g.appendBlocks(words)
	return append(words, g.finished...)
}

func (g *generator) appendMemoryModel(words []uint32) []uint32 {
	addressing, model := spirv.AddressingModelLogical, spirv.MemoryModelGLSL450
	if g.hasCapability(spirv.CapabilityPhysicalStorageBufferAddresses) {
		addressing = spirv.AddressingModelPhysicalStorageBuffer64
	}
	if g.hasCapability(spirv.CapabilityVulkanMemoryModel) {
		model = spirv.MemoryModelVulkan
	}
	return appendInstruction(words, spirv.OpMemoryModel, uint32(addressing), uint32(model))
}

func (g *generator) appendEntryPoint(words []uint32) []uint32 {
	start := len(words)
	words = append(words, 0, uint32(g.executionModel()), g.entry.id)
	words = append(spirv.AppendString(words, g.unit.EntryName), g.interfaces...)
	words[start] = opcodeWord(spirv.OpEntryPoint, len(words)-start-1)
	return words
}

// appendDecorations sorts the decorations by target, and leaves out repeats and
// those of unreachable instructions.
func (g *generator) appendDecorations(words []uint32) []uint32 {
	all := g.decorations
	keys := g.sortKeys // the target, then the offset
	for at := 0; at < len(all); at += int(all[at] >> 16) {
		if target := all[at+1]; g.opOf(target) != spirv.OpNop {
			keys = append(keys, uint64(target)<<32|uint64(at))
		}
	}
	g.sortKeys = keys
	instruction := func(key uint64) []uint32 { return all[uint32(key):][:all[uint32(key)]>>16] }
	byContent := func(a, b uint64) int {
		x, y := instruction(a), instruction(b)
		if order := cmp.Compare(spirv.Op(x[0]), spirv.Op(y[0])); order != 0 {
			return order
		}
		return slices.Compare(x[2:], y[2:])
	}
	slices.Sort(keys)
	for start, end := 0, 0; start < len(keys); start = end {
		for end < len(keys) && keys[end]>>32 == keys[start]>>32 {
			end++
		}
		slices.SortFunc(keys[start:end], byContent)
	}
	var previous []uint32
	for _, key := range keys {
		if next := instruction(key); !slices.Equal(previous, next) {
			words, previous = append(words, next...), next
		}
	}
	return words
}

// declareImplied declares what follows from the module as a whole.
func (g *generator) declareImplied() {
	g.declareNarrowFeatures()
	if g.hasExtension("GL_NV_viewport_array2") || g.hasExtension("GL_NV_stereo_view_rendering") || g.hasExtension("GL_NVX_multiview_per_view_attributes") {
		g.declareUnusedViewMembers()
	}
	if g.hasCapability(spirv.CapabilityVulkanMemoryModel) {
		g.extensionBefore(5, "SPV_KHR_vulkan_memory_model")
	}
	slices.Sort(g.interfaces)
	if g.hasCapability(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR) {
		g.aliasSharedBlocks()
	}
}

// declareUnusedViewMembers declares the capabilities of the members that those
// extensions add to gl_PerVertex, which are needed even if the shader uses none.
func (g *generator) declareUnusedViewMembers() {
	for all := g.decorations; len(all) > 0; all = all[all[0]>>16:] {
		if spirv.Op(all[0]) != spirv.OpMemberDecorate || spirv.Decoration(all[3]) != spirv.DecorationBuiltIn {
			continue
		}
		needs := spirv.KindBuiltIn.Requirements(all[4]).Capabilities
		if b := spirv.BuiltIn(all[4]); b >= spirv.BuiltInViewportMaskNV && b <= spirv.BuiltInViewportMaskPerViewNV && !g.hasCapability(needs...) {
			g.declareCapability(needs[0])
		}
	}
}

// aliasSharedBlocks marks shared blocks, which all start at the same address.
func (g *generator) aliasSharedBlocks() {
	shared := slices.DeleteFunc(slices.Clone(g.interfaces), func(v id) bool {
		return g.storageClassOf(v) != spirv.StorageClassWorkgroup
	})
	if len(shared) > 1 {
		for _, v := range shared {
			g.decorate(v, spirv.DecorationAliased)
		}
	}
}
