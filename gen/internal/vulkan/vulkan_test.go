package vulkan

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/gen/internal/support"
	"github.com/go-shadergen/shadergen/gen/shader"
)

// header returns the enumerants of vulkan_core.h, by name without underscores.
func header(t *testing.T) map[string]int64 {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("VULKAN_SDK"), "/usr"), "include/vulkan/vulkan_core.h"))
	if err != nil && os.Getenv("SHADERGEN_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("needs the Vulkan headers: ", err)
	}
	values := map[string]int64{}
	for _, m := range regexp.MustCompile(`(VK_\w+) = (0x\w+|\d+)`).FindAllStringSubmatch(string(data), -1) {
		values[squeeze(m[1])], _ = strconv.ParseInt(m[2], 0, 64)
	}
	return values
}

func squeeze(name string) string { return strings.ToUpper(strings.ReplaceAll(name, "_", "")) }

func TestFormatsMatchHeader(t *testing.T) {
	values := header(t)
	for f := range Formats() {
		if want := values[squeeze("VK_FORMAT_"+f.Name)]; int64(f.Value) != want {
			t.Errorf("%s is %d, want %d", f.Name, f.Value, want)
		}
		if found, ok := FormatNamed("vk_format_" + strings.ToLower(f.Name)); !ok || found != f {
			t.Errorf("%s is found as %+v", f.Name, found)
		}
	}
}

func TestSupportConstantsMatchHeader(t *testing.T) {
	values := header(t)
	constants := regexp.MustCompile(`\tShader(Stage|Descriptor)(\w+) +\w+ = (\w+)`).FindAllStringSubmatch(support.Core().Text(nil), -1)
	if len(constants) != 27 {
		t.Errorf("found %d constants, want 14 stages, all of them, and 12 descriptor types", len(constants))
	}
	for _, m := range constants {
		name := "VK_DESCRIPTOR_TYPE_" + m[2]
		if m[1] == "Stage" {
			name = "VK_SHADER_STAGE_" + m[2]
		}
		got, _ := strconv.ParseInt(m[3], 0, 64)
		if !slices.ContainsFunc([]string{"", "_BIT", "_BIT_KHR", "_BIT_EXT", "KHR"}, func(vendor string) bool {
			want, ok := values[squeeze(name+vendor)]
			return ok && want == got
		}) {
			t.Errorf("the header has no %s of value %s", name, m[3])
		}
	}
	const pushed = "VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT" // which Vulkan 1.4 took in
	if want := values[squeeze(pushed)] | values[squeeze(pushed+"_KHR")]; want != shader.ShaderSetPushed {
		t.Errorf("%s is %d", pushed, want)
	}
	for name, got := range map[string]int64{
		"VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT": shader.ShaderUpdateAfterBind, "VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT": shader.ShaderPartiallyBound,
		"VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT": shader.ShaderUpdateUnusedWhilePending, "VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT": shader.ShaderVariableCount,
		"VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT": shader.ShaderSetUpdateAfterBind,
		"VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT":            shader.ShaderSetUpdateAfterBind,
		"VK_VERTEX_INPUT_RATE_VERTEX":                                RateVertex, "VK_VERTEX_INPUT_RATE_INSTANCE": RateInstance,
	} {
		if want, ok := values[squeeze(name)]; !ok || got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}
}
