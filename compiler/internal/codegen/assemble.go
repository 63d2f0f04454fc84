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

// A decorationKey stands for a decoration while they are sorted.
type decorationKey struct {
	target  id
	at, end uint32
}

// appendDecorations sorts the decorations by target, and leaves out repeats and
// those of unreachable instructions.
func (g *generator) appendDecorations(words []uint32) []uint32 {
	all := g.decorations
	compare := func(a, b decorationKey) int {
		if a.target != b.target {
			return cmp.Compare(a.target, b.target)
		}
		if x, y := spirv.Op(all[a.at]), spirv.Op(all[b.at]); x != y {
			return cmp.Compare(x, y)
		}
		return slices.Compare(all[a.at+2:a.end], all[b.at+2:b.end])
	}
	// Most come nearly in order, and are put in place at once.
	const reach = 64
	keys, sorted := g.sortKeys, true
	for at := uint32(0); int(at) < len(all); at += all[at] >> 16 {
		key := decorationKey{all[at+1], at, at + all[at]>>16}
		if g.opOf(key.target) == spirv.OpNop {
			continue
		}
		i := len(keys)
		for keys = append(keys, key); sorted && i > 0 && key.target <= keys[i-1].target && compare(key, keys[i-1]) < 0; i-- {
			keys[i], sorted = keys[i-1], len(keys)-i < reach
		}
		keys[i] = key
	}
	if g.sortKeys = keys; !sorted {
		slices.SortFunc(keys, compare)
	}
	for i, key := range keys {
		if i == 0 || key.target != keys[i-1].target || compare(key, keys[i-1]) != 0 {
			extend(&words, all[key.at:key.end])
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
