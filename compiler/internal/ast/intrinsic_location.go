package ast

import (
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// LocationOperand says which operand of an OpInstruction names a variable by its
// location, and the two storages that the variable may have. It returns -1 if none does.
func LocationOperand(f *Func) (int, [2]types.Storage) {
	last := len(f.Params) - 1
	switch spirv.Op(f.Instruction.ID) {
	case spirv.OpTraceRayKHR, spirv.OpTraceNV, spirv.OpTraceRayMotionNV,
		spirv.OpHitObjectTraceRayNV, spirv.OpHitObjectTraceRayMotionNV, spirv.OpHitObjectExecuteShaderNV,
		spirv.OpHitObjectTraceRayEXT, spirv.OpHitObjectTraceRayMotionEXT, spirv.OpHitObjectExecuteShaderEXT,
		spirv.OpHitObjectReorderExecuteShaderEXT, spirv.OpHitObjectTraceReorderExecuteEXT,
		spirv.OpHitObjectTraceMotionReorderExecuteEXT:
		return last, [2]types.Storage{types.RayPayload, types.RayPayloadIn}
	case spirv.OpExecuteCallableKHR, spirv.OpExecuteCallableNV:
		return last, [2]types.Storage{types.CallableData, types.CallableDataIn}
	case spirv.OpHitObjectRecordHitNV, spirv.OpHitObjectRecordHitMotionNV, spirv.OpHitObjectRecordHitWithIndexNV,
		spirv.OpHitObjectRecordHitWithIndexMotionNV, spirv.OpHitObjectGetAttributesNV, spirv.OpHitObjectGetAttributesEXT:
		return last, [2]types.Storage{types.HitObjectAttributeNV, types.HitObjectAttributeEXT}
	case spirv.OpHitObjectRecordFromQueryEXT:
		return 3, [2]types.Storage{types.HitObjectAttributeNV, types.HitObjectAttributeEXT}
	default:
		return -1, [2]types.Storage{}
	}
}

// GlobalAt returns the global with one of the storages that has the location, or nil.
func (u *Unit) GlobalAt(location int, storages [2]types.Storage) *Var {
	for _, v := range u.Globals {
		if s := v.Qual.Storage; (s == storages[0] || s == storages[1]) && v.Qual.Layout().Location == types.Some(location) {
			return v
		}
	}
	return nil
}
