package reflect

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// installed returns a file of the Vulkan headers, which may be older than the tables.
func installed(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(os.Getenv("SHADERGEN_VULKAN_HEADERS"), name))
	if err != nil && os.Getenv("SHADERGEN_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("needs the Vulkan headers under $SHADERGEN_VULKAN_HEADERS: ", err)
	}
	return string(data)
}

func TestTablesAreNotBehindRegistry(t *testing.T) {
	registry := installed(t, "share/vulkan/registry/vk.xml")
	for _, m := range regexp.MustCompile(`<spirvextension name="(\w+)"`).FindAllStringSubmatch(registry, -1) {
		if !slices.ContainsFunc(spirvExtensionTable[:], func(row spirvExtensionRow) bool { return row.name == m[1] }) {
			t.Errorf("the table lacks %s; run mkregistry", m[1])
		}
	}
	// One of the registry's capabilities has no number in the grammar.
	if n := strings.Count(registry, "<spirvcapability ") - 1; len(capabilityTable) < n {
		t.Errorf("the table has %d capabilities of %d; run mkregistry", len(capabilityTable), n)
	}
}

func TestFeatureStructsMatchHeader(t *testing.T) {
	header := installed(t, "include/vulkan/vulkan_core.h")
	members := map[string][]string{}
	member := regexp.MustCompile(`VkBool32 +(\w+);`)
	for _, s := range regexp.MustCompile(`typedef struct (VkPhysicalDevice\w+) \{([^}]*)`).FindAllStringSubmatch(header, -1) {
		for _, m := range member.FindAllStringSubmatch(s[2], -1) {
			members[s[1]] = append(members[s[1]], m[1])
		}
	}
	sTypes := map[string]string{}
	for _, m := range regexp.MustCompile(`VK_STRUCTURE_TYPE_(\w+) = (\d+)`).FindAllStringSubmatch(header, -1) {
		sTypes["VK"+strings.ReplaceAll(m[1], "_", "")] = m[2]
	}
	compared := 0
	for _, row := range featureTable {
		if want, ok := members[row.name]; ok && !slices.Equal(row.members, want) {
			t.Errorf("%s has %v, want %v", row.name, row.members, want)
		}
		if want, ok := sTypes[strings.ToUpper(row.name)]; ok {
			if compared++; strconv.Itoa(int(row.sType)) != want {
				t.Errorf("%s has sType %d, want %s", row.name, row.sType, want)
			}
		}
	}
	if compared < 200 {
		t.Errorf("compared only %d structures", compared)
	}
}

func TestRulesNameRealFeatures(t *testing.T) {
	names := 0
	for _, file := range []string{"needs_rules.go", "needs_code.go"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range regexp.MustCompile(`"([a-z]+[A-Z0-9]\w*)"(?:[^ ]| [^+])`).FindAllStringSubmatch(string(text), -1) {
			if names++; featureHome(m[1], nil) == nil {
				t.Errorf("%s: the registry has no feature %s", file, m[1])
			}
		}
	}
	if names < 40 {
		t.Errorf("found only %d names", names)
	}
}
