package compute

// This file holds a device's extensions and features: what it offers, and what is enabled.

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
	"github.com/go-shadergen/shadergen/reflect"
)

type abilities struct {
	minor      int
	extensions map[string]bool // without those that the version includes
	features   map[feature]bool
	structs    []vk.FeatureStruct // that hold the features
	refused    []string           // capabilities that the device's properties rule out
}

// A feature has an extension unless it is core, since two extensions may use one name.
type feature struct{ name, extension string }

const portabilitySubset = "VK_KHR_portability_subset"

func isCore(extension string, minor int) bool {
	return slices.ContainsFunc(vk.Extensions[:], func(e vk.Extension) bool { return e.Name == extension && e.Core != 0 && e.Core <= minor })
}

func (in *instance) abilities(handle vk.PhysicalDevice, minor int, needs Needs) abilities {
	a := abilities{minor: minor, structs: vk.FeatureStructs[:], extensions: map[string]bool{}, features: map[feature]bool{}}
	extensions, _ := vk.List(func(n *uint32, items *vk.ExtensionProperties) vk.Result {
		return in.EnumerateDeviceExtensionProperties(handle, nil, n, items)
	})
	for _, e := range extensions {
		if name := vk.String(e.ExtensionName[:]); !isCore(name, minor) {
			a.extensions[name] = true
		}
	}
	if len(a.lacks(Needs{APIVersion: needs.APIVersion, Extensions: needs.Extensions})) == 0 {
		a.structs = slices.Concat(a.structs, rareStructs(needs))
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	first, flags := a.chain(&pins)
	in.GetPhysicalDeviceFeatures2(handle, (*vk.PhysicalDeviceFeatures2)(unsafe.Pointer(first)))
	for f, flag := range flags {
		if *flag != 0 {
			a.features[f] = true
		}
	}
	return a
}

// rareStructs returns the structures that needs call for and that [vk.FeatureStructs] leaves out.
func rareStructs(needs Needs) (rare []vk.FeatureStruct) {
	for _, s := range reflect.Needs(needs).FeatureStructs() {
		if !slices.ContainsFunc(vk.FeatureStructs[:], func(known vk.FeatureStruct) bool {
			return slices.Contains(strings.Fields(known.Features), s.Members[s.Enabled[0]])
		}) {
			rare = append(rare, vk.FeatureStruct{Name: s.Name, Type: s.Type, Core: oldestMinor, Features: strings.Join(s.Members, " ")})
		}
	}
	return rare
}

// chain links the feature structures that a's version and extensions have, and
// returns the first and the place of each feature. Those in a.features are set.
func (a abilities) chain(pins *runtime.Pinner) (first *vk.Features, flags map[feature]*uint32) {
	flags = map[feature]*uint32{}
	next := &first
	for _, s := range a.structs {
		extension := s.Extension
		switch core := s.Core != 0 && s.Core <= a.minor; {
		case core && extension != "" && a.minor >= 2:
			continue // its version's structure repeats it, and a chain must not hold both
		case core:
			extension = ""
		case !a.extensions[extension]:
			continue
		}
		memory := vk.Pin(pins, &vk.Features{SType: s.Type})
		*next, next = memory, &memory.PNext
		for i, name := range strings.Fields(s.Features) {
			f := feature{name, extension}
			flags[f] = &memory.Has[i]
			if a.features[f] {
				memory.Has[i] = 1
			}
		}
	}
	return first, flags
}

// find looks for a feature in the core, and then in the extensions.
func (a abilities) find(name string, extensions []string) (feature, bool) {
	for _, extension := range append([]string{""}, extensions...) {
		if f := (feature{name, extension}); a.features[f] {
			return f, true
		}
	}
	return feature{}, false
}

// lacks names what is missing.
func (a abilities) lacks(needs Needs) (missing []string) {
	if minor := minorOf(needs.APIVersion); minor > a.minor {
		missing = append(missing, fmt.Sprintf("Vulkan 1.%d", minor))
	}
	for _, name := range needs.Extensions {
		if !a.extensions[name] && !isCore(name, a.minor) {
			missing = append(missing, "the extension "+name)
		}
	}
	for _, name := range needs.Features {
		if _, ok := a.find(name, needs.Extensions); !ok {
			missing = append(missing, "the feature "+name)
		}
	}
	for _, name := range needs.Capabilities {
		if slices.Contains(a.refused, name) {
			missing = append(missing, "the capability "+name)
		}
	}
	return missing
}

// companions are enabled with a feature, where they are offered.
var companions = map[string]string{
	"accelerationStructure": "bufferDeviceAddress",           // a build finds its inputs by their addresses
	"variablePointers":      "variablePointersStorageBuffer", // VUID-VkPhysicalDeviceVariablePointersFeatures-variablePointers-01431
	"vulkanMemoryModel":     "vulkanMemoryModelDeviceScope",  // or else no shader may use device scope: VUID-RuntimeSpirv-vulkanMemoryModel-06265
}

// subset returns what to enable for needs that a has. Bounds checks are always on,
// since the last workgroup of a dispatch often reaches past the end of the data.
func (a abilities) subset(needs Needs) abilities {
	on := abilities{minor: a.minor, extensions: map[string]bool{}, features: map[feature]bool{}, structs: a.structs, refused: a.refused}
	extensions := append([]string{"VK_EXT_image_robustness", portabilitySubset}, needs.Extensions...)
	for _, name := range extensions {
		if a.extensions[name] {
			on.extensions[name] = true
		}
	}
	for _, name := range append([]string{"robustBufferAccess", "robustImageAccess", "mutableComparisonSamplers"}, needs.Features...) {
		for _, name := range []string{name, companions[name]} {
			if f, ok := a.find(name, extensions); ok {
				on.features[f] = true
			}
		}
	}
	return on
}

// everything returns all that a offers to compute shaders. It leaves out other
// stages and vendors' extensions, some of which exclude each other.
func (a abilities) everything() Needs {
	var (
		standard   = regexp.MustCompile(`^VK_(KHR|EXT)_`)
		otherWork  = regexp.MustCompile(`fragment|mesh|ray_|micromap|tile|stencil|viewport|raster|coverage|feedback|heap|EXT_buffer_device`)
		notShaders = regexp.MustCompile(`(?i)UpdateAfterBind|CaptureReplay|MultiDevice|protected|sparse|pipelineRobustness`)
		needs      Needs
	)
	for _, e := range vk.Extensions {
		if a.extensions[e.Name] && e.ForShaders && standard.MatchString(e.Name) && !otherWork.MatchString(e.Name) {
			needs.Extensions = append(needs.Extensions, e.Name)
		}
	}
	for f := range a.features {
		if !notShaders.MatchString(f.name) && (f.extension == "" || slices.Contains(needs.Extensions, f.extension)) {
			needs.Features = append(needs.Features, f.name)
		}
	}
	return needs
}

// refusedCapabilities follows the table of capabilities in Vulkan's appendix
// "Vulkan Environment for SPIR-V", for those that a property enables.
func refusedCapabilities(subgroups uint32, f *vk.PhysicalDeviceFloatControlsProperties) (names []string) {
	for name, supported := range map[string]uint32{
		"GroupNonUniformVote":            subgroups & vk.SubgroupFeatureVoteBit,
		"GroupNonUniformArithmetic":      subgroups & vk.SubgroupFeatureArithmeticBit,
		"GroupNonUniformBallot":          subgroups & vk.SubgroupFeatureBallotBit,
		"GroupNonUniformShuffle":         subgroups & vk.SubgroupFeatureShuffleBit,
		"GroupNonUniformShuffleRelative": subgroups & vk.SubgroupFeatureShuffleRelativeBit,
		"GroupNonUniformClustered":       subgroups & vk.SubgroupFeatureClusteredBit,
		"GroupNonUniformQuad":            subgroups & vk.SubgroupFeatureQuadBit,
		"DenormPreserve":                 f.ShaderDenormPreserveFloat16 | f.ShaderDenormPreserveFloat32 | f.ShaderDenormPreserveFloat64,
		"DenormFlushToZero":              f.ShaderDenormFlushToZeroFloat16 | f.ShaderDenormFlushToZeroFloat32 | f.ShaderDenormFlushToZeroFloat64,
		"RoundingModeRTE":                f.ShaderRoundingModeRTEFloat16 | f.ShaderRoundingModeRTEFloat32 | f.ShaderRoundingModeRTEFloat64,
		"RoundingModeRTZ":                f.ShaderRoundingModeRTZFloat16 | f.ShaderRoundingModeRTZFloat32 | f.ShaderRoundingModeRTZFloat64,
		"SignedZeroInfNanPreserve": f.ShaderSignedZeroInfNanPreserveFloat16 | f.ShaderSignedZeroInfNanPreserveFloat32 |
			f.ShaderSignedZeroInfNanPreserveFloat64,
	} {
		if supported == 0 {
			names = append(names, name)
		}
	}
	return names
}
