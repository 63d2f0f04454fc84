package main

// This file writes the tables of features, extensions and formats.

import (
	"fmt"
	"slices"
	"strings"
)

// forShaders reports whether an extension gives shaders something: the registry
// ties it to SPIR-V, or it governs the layout of blocks or the use of types.
func (w *writer) forShaders(extension string) bool {
	const others = `VK_EXT_scalar_block_layout VK_KHR_uniform_buffer_standard_layout VK_KHR_shader_subgroup_extended_types
		VK_KHR_zero_initialize_workgroup_memory VK_KHR_maintenance4 VK_KHR_maintenance8 VK_KHR_maintenance9 VK_KHR_spirv_1_4
		VK_EXT_image_robustness VK_KHR_portability_subset`
	return slices.Contains(strings.Fields(others), extension) ||
		slices.ContainsFunc(slices.Concat(w.ForExtensions, w.ForCapabilities), func(e enable) bool {
			return e.Extension == extension || slices.Contains(strings.Split(e.Requires, ","), extension)
		})
}

func (w *writer) features() {
	core, extension := map[*typeEntry]int{}, map[*typeEntry]string{}
	for _, version := range w.Versions {
		for _, t := range version.Types {
			core[w.resolve(t.Name)] = minor(version.Name)
		}
	}
	w.line("package vk\n\n// Extensions holds the device extensions that serve shaders, or that a version of Vulkan includes.")
	w.line("var Extensions = [...]Extension{")
	for _, e := range w.Extensions {
		forShaders := w.forShaders(e.Name)
		if e.Kind == "device" && (forShaders || minor(e.PromotedTo) > 0) {
			w.line("{%q, %d, %t},", e.Name, minor(e.PromotedTo), forShaders)
		}
		for _, t := range e.Types {
			// Of two extensions with one struct, the later is the one that took it over from a vendor.
			if t := w.resolve(t.Name); forShaders && (extension[t] == "" || strings.HasPrefix(e.Name, "VK_KHR_")) {
				extension[t] = e.Name
			}
		}
	}
	w.line("}\n\n// FeatureStructs holds the core features, and those of the extensions that serve shaders.")
	w.line("var FeatureStructs = [...]FeatureStruct{")
	w.featureStruct("VkPhysicalDeviceFeatures2", w.types["VkPhysicalDeviceFeatures"].Members, 1, "")
	for i := range w.Types {
		t := &w.Types[i]
		isSummary := strings.HasPrefix(t.Name, "VkPhysicalDeviceVulkan1")
		if strings.Contains(t.Extends, "VkPhysicalDeviceFeatures2") && (isSummary || extension[t] != "") {
			w.featureStruct(t.Name, t.Members[2:], core[t], extension[t])
		}
	}
	w.line("}")
}

func (w *writer) featureStruct(name string, members []declaration, core int, extension string) {
	var names []string
	for _, m := range members {
		names = append(names, m.Name)
	}
	w.line("{%q, %d, %d, %q, %q},", name, w.value(w.types[name].Members[0].Values), core, extension, strings.Join(names, " "))
}

// formatNames names the formats that SPIR-V does not.
var formatNames = map[string]string{
	"VK_FORMAT_R8G8B8A8_SRGB": "SRGBA8", "VK_FORMAT_B8G8R8A8_UNORM": "BGRA8",
	"VK_FORMAT_D32_SFLOAT": "Depth32F", "VK_FORMAT_R32G32B32_SFLOAT": "RGB32F", "VK_FORMAT_R32G32B32_SINT": "RGB32I",
	"VK_FORMAT_R32G32B32_UINT": "RGB32UI",
}

func (w *writer) formats() {
	var constants, rows []string
	for _, f := range w.Formats {
		name, declared := formatNames[f.Name], "Unknown"
		if f.SPIRV.Name != "" {
			name, declared = strings.Replace(strings.ToUpper(f.SPIRV.Name), "SNORM", "Snorm", 1), f.SPIRV.Name
		}
		if name == "" {
			continue
		}
		channels := ""
		for _, c := range f.Components {
			channels += c.Name
		}
		constants = append(constants, fmt.Sprintf("%s Format = %d // %s", name, w.value(f.Name), f.Name))
		rows = append(rows, fmt.Sprintf("{%s, %q, %d, %q, %q, %t, spirv.ImageFormat%s},",
			name, name, f.Size, channels, f.Components[0].Numeric, f.Packed != 0, declared))
	}
	w.line("package compute\n\nimport \"github.com/go-shadergen/shadergen/compiler/spirv\"\n")
	w.line("// The formats. Most have the name of GLSL's layout qualifier.\nconst (\n%s\n)\n", strings.Join(constants, "\n"))
	w.line("var formats = [...]formatInfo{\n%s\n}", strings.Join(rows, "\n"))
}
