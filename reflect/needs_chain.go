package reflect

// This file finds the structures through which features are enabled.

import (
	"slices"
	"strings"
)

// A FeatureStruct is one structure of the chain that enables features. In memory it is
// sType, pNext, and a VkBool32 for each of Members.
type FeatureStruct struct {
	// Name is such as "VkPhysicalDeviceMeshShaderFeaturesEXT". For "VkPhysicalDeviceFeatures",
	// Type is that of the VkPhysicalDeviceFeatures2 around it.
	Name    string
	Type    uint32   // its VkStructureType
	Members []string // shared: do not change it
	Enabled []int    // the indexes of the Members to set, sorted
}

// FeatureStructs returns the structures to chain for vkCreateDevice, or for
// vkGetPhysicalDeviceFeatures2. It passes over features that the registry does not
// know, and those that an extension turns on by itself.
func (n Needs) FeatureStructs() []FeatureStruct {
	// A structure of a whole version may not be chained beside those that it repeats
	// (VUID-VkDeviceCreateInfo-pNext-02830), so one that is needed takes all its features.
	var whole []*featureRow
	for _, name := range n.Features {
		if row := featureHome(name, n.Extensions); row != nil && strings.HasPrefix(row.name, "VkPhysicalDeviceVulkan1") {
			whole = append(whole, row)
		}
	}
	var chain []FeatureStruct
	enable := func(row *featureRow, name string) {
		i := slices.IndexFunc(chain, func(s FeatureStruct) bool { return s.Type == row.sType })
		if i < 0 {
			i, chain = len(chain), append(chain, FeatureStruct{row.name, row.sType, row.members, nil})
		}
		chain[i].Enabled = slices.Compact(slices.Sorted(slices.Values(append(chain[i].Enabled, slices.Index(row.members, name)))))
	}
	for _, name := range n.Features {
		row := featureHome(name, n.Extensions)
		if row != nil && row.core != notCore {
			if i := slices.IndexFunc(whole, func(w *featureRow) bool { return slices.Contains(w.members, name) }); i >= 0 {
				row = whole[i]
			}
		}
		if row != nil && (name != drawParameters || minorOf(n.APIVersion) >= row.core) {
			enable(row, name)
		}
	}
	for _, alias := range featureAliases {
		for _, row := range whole {
			if slices.Contains(n.Extensions, alias.extension) && slices.Contains(row.members, alias.feature) {
				enable(row, alias.feature)
			}
		}
	}
	return chain
}

// featureAliases must be set beside their extensions where VkPhysicalDeviceVulkan12Features
// is chained: VUID-VkDeviceCreateInfo-ppEnabledExtensionNames-02831 to 02835.
var featureAliases = [...]struct{ extension, feature string }{
	{"VK_KHR_draw_indirect_count", "drawIndirectCount"},
	{"VK_KHR_sampler_mirror_clamp_to_edge", "samplerMirrorClampToEdge"},
	{"VK_EXT_descriptor_indexing", "descriptorIndexing"},
	{"VK_EXT_sampler_filter_minmax", "samplerFilterMinmax"},
	{"VK_EXT_shader_viewport_index_layer", "shaderOutputViewportIndex"},
	{"VK_EXT_shader_viewport_index_layer", "shaderOutputLayer"},
}

type featureRow struct {
	name       string
	sType      uint32
	core       int
	extensions []string // any of which brings it
	members    []string
}

// featureHome returns the structure that holds a feature, or nil. Where several have
// a member of that name, such as meshShader, the extensions decide.
func featureHome(name string, extensions []string) (home *featureRow) {
	for i := range featureTable {
		switch row := &featureTable[i]; {
		case !slices.Contains(row.members, name):
		case slices.ContainsFunc(row.extensions, func(e string) bool { return slices.Contains(extensions, e) }):
			return row
		case home == nil:
			home = row
		}
	}
	return home
}
