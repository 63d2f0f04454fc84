package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// generatorWord is the number of unregistered tools, 0, with "SG" as the version.
const generatorWord = 0x5347

// assemble joins the sections in the order that the specification sets.
func (g *generator) assemble() []uint32 {
	const fixedWords = 20 // the header, the memory model, the source, and what is around the entry point and its body
	preamble := fixedWords + wordsOf(g.unit.EntryName) + 2*len(g.capabilities) + wordsOf(g.extensions...) + wordsOf(g.unit.Extensions...)
	for _, set := range g.sets {
		preamble += 1 + wordsOf(set.name)
	}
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

// wordsOf returns the size of an instruction for each text.
func wordsOf(texts ...string) (n int) {
	for _, text := range texts {
		n += 2 + len(text)/4
	}
	return n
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
