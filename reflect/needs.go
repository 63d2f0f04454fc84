package reflect

// This file turns capabilities, SPIR-V extensions and features into what a device must
// enable, by the tables of vk.xml. To take up a newer registry, run in this folder:
//
//	go run ./internal/mkregistry path/to/vk.xml

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Needs lists what a device must enable to run a pipeline. The lists are sorted.
type Needs struct {
	// APIVersion is the lowest Vulkan version, as VK_MAKE_API_VERSION gives it. It is
	// at least 1.1 where an extension would otherwise depend on an instance extension.
	APIVersion   uint32
	Capabilities []string // SPIR-V capabilities
	Extensions   []string // device extensions that APIVersion does not include, with those that they depend on
	Features     []string // members of the VkPhysicalDevice...Features structures
}

// APIVersion returns Vulkan 1.minor as VK_MAKE_API_VERSION gives it.
func APIVersion(minor int) uint32 { return 1<<22 | uint32(minor)<<12 }

func minorOf(apiVersion uint32) int { return int(apiVersion >> 12 & 0x3ff) }

// Needs returns what the shaders ask of a device: by their versions, capabilities and
// extensions, and by the Vulkan specification's run-time rules for SPIR-V.
func (p *Pipeline) Needs() Needs { return p.needsFrom(0) }

// needsFrom returns the needs on a device that has at least Vulkan 1.minor.
func (p *Pipeline) needsFrom(minor int) Needs {
	n := resolve(max(minor, p.lowestMinor()), func(s *needSet) {
		for _, name := range p.Extensions {
			if i := slices.IndexFunc(spirvExtensionTable[:], func(row spirvExtensionRow) bool { return row.name == name }); i >= 0 {
				s.oneOf(spirvExtensionTable[i].enablers)
			}
		}
		p.applyRules(s)
		for _, c := range p.Capabilities {
			s.oneOf(enablersOf(c))
		}
		s.addImplied(p)
	})
	for _, c := range p.Capabilities {
		n.Capabilities = append(n.Capabilities, c.String())
	}
	return n
}

// With returns n with more features, and with the extensions or the version that bring them.
func (n Needs) With(features ...string) Needs {
	more := resolve(minorOf(n.APIVersion), func(s *needSet) {
		for _, name := range n.Extensions {
			// Vulkan 1.1 took its extensions in whole. Later versions left some parts out.
			if extensionNamed(name).core > min(s.minor, 1) {
				s.extension(name)
			}
		}
		for _, name := range slices.Concat(n.Features, features) {
			s.feature(name)
		}
	})
	more.Capabilities = n.Capabilities
	return more
}

// lowestMinor follows "Versions and Formats" in the specification's SPIR-V environment.
func (p *Pipeline) lowestMinor() (minor int) {
	for _, s := range p.Shaders {
		switch v := s.Module.Version; {
		case v >= spirv.Version1_6:
			minor = max(minor, 3)
		case v >= spirv.Version1_4:
			minor = max(minor, 2)
		case v >= spirv.Version1_1:
			minor = max(minor, 1)
		}
	}
	return minor
}

// notCore stands for the x of Vulkan 1.x where no version includes something.
const notCore = 99

// An enabler is one way to allow a capability or a SPIR-V extension: a feature, or
// else a device extension, which is not needed from Vulkan 1.core on.
type enabler struct {
	feature, extension string
	core               int
}

type capabilityRow struct {
	capability spirv.Capability
	enablers   []enabler
}

type spirvExtensionRow struct {
	name     string
	enablers []enabler
}

type extensionRow struct {
	name    string
	core    int // the version that includes it
	lowest  int // the first version that can enable it
	depends []string
}

func enablersOf(c spirv.Capability) []enabler {
	for i := range capabilityTable {
		if capabilityTable[i].capability == c {
			return capabilityTable[i].enablers
		}
	}
	return nil
}

// extensionNamed returns a row for any name, so that one the registry lacks is kept.
func extensionNamed(name string) extensionRow {
	i, ok := slices.BinarySearchFunc(extensionTable[:], name, func(row extensionRow, name string) int { return strings.Compare(row.name, name) })
	if !ok {
		return extensionRow{name: name, core: notCore}
	}
	return extensionTable[i]
}

// A needSet gathers needs on Vulkan 1.minor.
type needSet struct {
	minor                int
	extensions, features []string
}

// resolve starts again whenever gather raises the version, which may include what it had chosen before.
func resolve(minor int, gather func(*needSet)) Needs {
	s := needSet{minor: minor}
	if gather(&s); s.minor > minor {
		return resolve(s.minor, gather)
	}
	slices.Sort(s.extensions)
	slices.Sort(s.features)
	return Needs{APIVersion: APIVersion(minor), Extensions: s.extensions, Features: s.features}
}

func (s *needSet) hasFeature(name string) bool   { return slices.Contains(s.features, name) }
func (s *needSet) hasExtension(name string) bool { return slices.Contains(s.extensions, name) }

// oneOf adds nothing if an enabler is there already. Otherwise it takes the one whose
// extension is there, as the module's SPIR-V extensions chose it, or else the first.
func (s *needSet) oneOf(enablers []enabler) {
	met := func(e enabler) bool { return s.hasFeature(e.feature) || e.feature == "" && e.core <= s.minor }
	if len(enablers) == 0 || slices.ContainsFunc(enablers, met) {
		return
	}
	i := slices.IndexFunc(enablers, func(e enabler) bool { return s.hasExtension(e.extension) })
	if i < 0 {
		i = max(slices.IndexFunc(enablers, func(e enabler) bool { return e.feature != "" || e.extension != "" }), 0)
	}
	switch e := enablers[i]; {
	case e.feature != "":
		s.feature(e.feature)
	case e.extension != "":
		s.extension(e.extension)
	default:
		s.minor = e.core
	}
}

func (s *needSet) extension(name string) {
	if s.hasExtension(name) {
		return
	}
	row := extensionNamed(name)
	s.extensions, s.minor = append(s.extensions, name), max(s.minor, row.lowest)
	for _, other := range row.depends {
		s.extensionOrCore(other)
	}
}

// extensionOrCore adds an extension unless the version includes it.
func (s *needSet) extensionOrCore(name string) {
	if extensionNamed(name).core > s.minor {
		s.extension(name)
	}
}

func (s *needSet) feature(name string) {
	if s.hasFeature(name) {
		return
	}
	s.features = append(s.features, name)
	switch row := featureHome(name, s.extensions); {
	case row == nil, row.core <= s.minor, slices.ContainsFunc(row.extensions, s.hasExtension):
	case name == drawParameters && s.hasExtension("VK_KHR_shader_draw_parameters"):
	case len(row.extensions) > 0:
		s.extension(row.extensions[0])
		s.minor = max(s.minor, 1) // for vkGetPhysicalDeviceFeatures2
	default:
		s.minor = row.core
	}
}

// drawParameters is a feature that its extension turns on: "Extension Feature Aliases".
const drawParameters = "shaderDrawParameters"
