package compute

// This file measures a shader's shared memory, which reflection does not give.

import "github.com/go-shadergen/shadergen/compiler/spirv"

// sharedBytes returns the least shared memory that a module's functions can need.
// It counts no padding, and one element for an array whose length is computed.
func sharedBytes(words []uint32) int {
	const most = 1 << 30 // so that products do not overflow
	sizes, constants, unused := map[spirv.ID]uint64{}, map[spirv.ID]uint64{}, map[spirv.ID]uint64{}
	var total, largest uint64
	aliased := false
	// Reflection has read the module, so this finds no error.
	_, _ = spirv.Scan(words, func(in *spirv.Instruction) {
		operands := in.Operands
		switch in.Op {
		case spirv.OpCapability:
			aliased = aliased || spirv.Capability(operands[0]) == spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR
		case spirv.OpTypeBool:
			sizes[in.Result] = 4
		case spirv.OpTypeInt, spirv.OpTypeFloat:
			sizes[in.Result] = uint64(operands[0] / 8)
		case spirv.OpTypeVector, spirv.OpTypeMatrix:
			sizes[in.Result] = min(sizes[operands[0]]*uint64(operands[1]), most)
		case spirv.OpTypeArray:
			sizes[in.Result] = min(sizes[operands[0]]*max(constants[operands[1]], 1), most)
		case spirv.OpTypeStruct:
			for _, member := range operands {
				sizes[in.Result] = min(sizes[in.Result]+sizes[member], most)
			}
		case spirv.OpTypePointer:
			if spirv.StorageClass(operands[0]) == spirv.StorageClassWorkgroup {
				sizes[in.Result] = sizes[operands[1]]
			}
		case spirv.OpConstant, spirv.OpSpecConstant:
			constants[in.Result] = uint64(operands[0])
		case spirv.OpVariable:
			unused[in.Result] = sizes[in.Type]
		case spirv.OpAccessChain, spirv.OpLoad, spirv.OpStore:
			total, largest = total+unused[operands[0]], max(largest, unused[operands[0]])
			delete(unused, operands[0])
		}
	})
	if aliased {
		total = largest
	}
	return int(min(total, most))
}
