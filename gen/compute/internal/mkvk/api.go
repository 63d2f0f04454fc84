package main

// This file writes the commands that package compute calls, with their types and constants.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The commands, by the table that holds them.
var tables = []struct{ name, commands string }{
	{"Loader", `CreateInstance EnumerateInstanceVersion EnumerateInstanceExtensionProperties EnumerateInstanceLayerProperties`},
	{"InstanceCalls", `DestroyInstance EnumeratePhysicalDevices EnumerateDeviceExtensionProperties GetPhysicalDeviceProperties
		GetPhysicalDeviceProperties2 GetPhysicalDeviceFeatures2 GetPhysicalDeviceMemoryProperties GetPhysicalDeviceFormatProperties
		GetPhysicalDeviceImageFormatProperties GetPhysicalDeviceQueueFamilyProperties CreateDevice GetDeviceProcAddr
		CreateDebugUtilsMessengerEXT DestroyDebugUtilsMessengerEXT`},
	{"DeviceCalls", `DestroyDevice GetDeviceQueue DeviceWaitIdle QueueSubmit AllocateMemory FreeMemory MapMemory
		CreateBuffer DestroyBuffer GetBufferMemoryRequirements BindBufferMemory GetBufferDeviceAddress CreateBufferView DestroyBufferView
		CreateImage DestroyImage GetImageMemoryRequirements BindImageMemory CreateImageView DestroyImageView CreateSampler DestroySampler
		CreateShaderModule DestroyShaderModule CreateDescriptorSetLayout DestroyDescriptorSetLayout CreatePipelineLayout DestroyPipelineLayout
		CreateComputePipelines DestroyPipeline CreateDescriptorPool DestroyDescriptorPool AllocateDescriptorSets UpdateDescriptorSets
		CreateCommandPool DestroyCommandPool ResetCommandPool AllocateCommandBuffers BeginCommandBuffer EndCommandBuffer
		CreateFence DestroyFence ResetFences WaitForFences CreateQueryPool DestroyQueryPool GetQueryPoolResults
		CmdBindPipeline CmdBindDescriptorSets CmdPushConstants CmdDispatch CmdPipelineBarrier CmdCopyBuffer CmdFillBuffer
		CmdCopyBufferToImage CmdCopyImageToBuffer CmdResetQueryPool CmdWriteTimestamp
		CreateAccelerationStructureKHR DestroyAccelerationStructureKHR GetAccelerationStructureBuildSizesKHR
		GetAccelerationStructureDeviceAddressKHR CmdBuildAccelerationStructuresKHR`},
}

// chained are the structs that only a pNext, a union or a callback leads to.
const chained = `VkValidationFeaturesEXT VkMemoryAllocateFlagsInfo VkPhysicalDeviceSubgroupProperties
	VkPhysicalDeviceMaintenance3Properties VkPhysicalDeviceFloatControlsProperties VkDebugUtilsMessengerCallbackDataEXT
	VkWriteDescriptorSetAccelerationStructureKHR VkAccelerationStructureGeometryAabbsDataKHR VkAccelerationStructureGeometryInstancesDataKHR`

// enums are declared with the values that they had at first, and laterValues beside them.
const (
	enums = `VkResult VkPhysicalDeviceType VkQueueFlagBits VkMemoryPropertyFlagBits VkMemoryHeapFlagBits VkBufferUsageFlagBits
		VkImageUsageFlagBits VkImageCreateFlagBits VkImageType VkImageViewType VkImageLayout VkImageTiling VkImageAspectFlagBits
		VkFormatFeatureFlagBits VkAccessFlagBits VkPipelineStageFlagBits VkSubgroupFeatureFlagBits VkQueryResultFlagBits
		VkFilter VkSamplerAddressMode VkSamplerMipmapMode VkBorderColor VkGeometryTypeKHR VkGeometryFlagBitsKHR
		VkGeometryInstanceFlagBitsKHR VkAccelerationStructureTypeKHR`
	laterValues = `VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT VK_SHADER_STAGE_COMPUTE_BIT
		VK_PIPELINE_BIND_POINT_COMPUTE VK_QUERY_TYPE_TIMESTAMP VK_SAMPLE_COUNT_1_BIT
		VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
		VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT
		VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT VK_ERROR_OUT_OF_POOL_MEMORY
		VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR
		VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR
		VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR VK_INDEX_TYPE_NONE_KHR VK_INDEX_TYPE_UINT32`
)

var basicTypes = map[string]string{
	"char": "byte", "float": "float32", "size_t": "uintptr", "uint8_t": "uint8", "int32_t": "int32", "uint32_t": "uint32",
	"uint64_t": "uint64", "VkBool32": "uint32", "VkDeviceSize": "uint64", "VkDeviceAddress": "uint64", "VkResult": "Result",
	"VkFlags": "uint32", "VkFlags64": "uint64",
}

func (w *writer) api() {
	w.line("package vk\n\nimport (\n\"structs\"\n\"unsafe\"\n\n\"github.com/ebitengine/purego\"\n)")
	for _, table := range tables {
		w.table(table.name, strings.Fields(table.commands))
	}
	for name := range strings.FieldsSeq(chained) {
		w.goType(declaration{Type: name})
	}
	constants := strings.Fields(laterValues)
	for i := 0; i < len(w.needed); i++ { // a struct's members add to the list
		t := w.needed[i]
		if t.Category == "handle" {
			w.line("type %s uint64\n", t.Name[2:])
			continue
		}
		if t.Category == "union" {
			t.Members = t.Members[:1] // the largest in ours, as the test against the header shows
		}
		w.line("type %s struct {\n_ structs.HostLayout", t.Name[2:])
		for _, m := range t.Members {
			w.line("%s %s", strings.ToUpper(m.Name[:1])+m.Name[1:], w.goType(m))
			if m.Values != "" {
				constants = append(constants, m.Values)
			}
		}
		w.line("}\n")
	}
	var results []string
	for _, group := range w.Enums {
		for _, v := range group.Values {
			if _, ok := w.values[v.Name]; ok && slices.Contains(strings.Fields(enums), group.Name) {
				constants = append(constants, v.Name)
			}
			if group.Name == "VkResult" {
				results = append(results, fmt.Sprintf("%s: %q,", goConstant(v.Name), v.Name))
			}
		}
	}
	slices.Sort(constants)
	w.line("const (")
	for _, name := range constants {
		w.line("%s = %d // %s", goConstant(name), w.value(name), name)
	}
	w.line(")\n\nvar resultNames = map[Result]string{\n%s\n}", strings.Join(results, "\n"))
}

// table writes a struct of function addresses, and a method that calls each.
func (w *writer) table(table string, names []string) {
	w.line("type %s struct{ Addresses struct{", table)
	for _, name := range names {
		w.line("%s uintptr", name)
	}
	w.line("}}\n\nfunc (t *%s) Load(find func(name string) uintptr) {", table)
	for _, name := range names {
		w.line("t.Addresses.%s = find(%q)", name, "vk"+name)
	}
	w.line("}\n")
	for _, name := range names {
		i := slices.IndexFunc(w.Commands, func(c command) bool { return c.Proto.Name == "vk"+name })
		if i < 0 {
			w.missing = append(w.missing, "vk"+name)
			continue
		}
		w.call(table, name, w.Commands[i])
	}
}

func (w *writer) call(table, name string, c command) {
	var params []string
	args := []string{"t.Addresses." + name}
	for _, p := range slices.DeleteFunc(c.Params, notForVulkan) {
		if p.Type == "VkAllocationCallbacks" {
			args = append(args, "0")
			continue
		}
		if p.Name == "type" {
			p.Name = "kind"
		}
		goType := w.goType(p)
		params = append(params, p.Name+" "+goType)
		if goType[0] == '*' {
			p.Name = "unsafe.Pointer(" + p.Name + ")"
		}
		if goType != "uintptr" {
			p.Name = "uintptr(" + p.Name + ")"
		}
		args = append(args, p.Name)
	}
	head := fmt.Sprintf("func (t *%s) %s(%s)", table, name, strings.Join(params, ", "))
	call := "purego.SyscallN(" + strings.Join(args, ", ") + ")"
	if c.Proto.Type == "void" {
		w.line("%s {\n%s\n}\n", head, call)
	} else {
		w.line("%s %s {\nr, _, _ := %s\nreturn %[2]s(r)\n}\n", head, w.goType(c.Proto), call)
	}
}

var arrayLength = regexp.MustCompile(`\[\d+\]`)

// goType returns the Go type of a declaration, and notes the types that it needs.
func (w *writer) goType(d declaration) string {
	prefix := arrayLength.FindString(d.Text) + strings.Repeat("*", strings.Count(d.Text, "*"))
	if d.Length != "" {
		prefix = fmt.Sprintf("[%d]", w.value(d.Length)) + prefix
	}
	switch t := w.resolve(d.Type); {
	case d.Type == "void":
		return prefix[1:] + "unsafe.Pointer"
	case basicTypes[d.Type] != "":
		return prefix + basicTypes[d.Type]
	case strings.HasPrefix(d.Type, "PFN_"):
		return prefix + "uintptr"
	case t == nil:
	case t.Category == "enum":
		return prefix + "uint32"
	case t.Category == "bitmask":
		return prefix + basicTypes[t.Base]
	case t.Category == "struct" || t.Category == "union" || t.Category == "handle":
		if !slices.Contains(w.needed, t) {
			w.needed = append(w.needed, t)
		}
		return prefix + t.Name[2:]
	}
	w.missing = append(w.missing, d.Type)
	return d.Type
}

// goConstant turns VK_IMAGE_TYPE_2D into ImageType2D.
func goConstant(name string) string {
	words := strings.Split(name, "_")[1:]
	for i, word := range words {
		if word != "EXT" && word != "KHR" && word[0] > '9' {
			words[i] = word[:1] + strings.ToLower(word[1:])
		}
	}
	return strings.Join(words, "")
}
