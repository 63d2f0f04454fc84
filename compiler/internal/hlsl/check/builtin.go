package check

import (
	"math"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file knows the names of the built-in types.

// A numberType is what a name such as min16float3x4 says. The sizes that it lacks are 0.
type numberType struct {
	kind, narrow  types.Kind // narrow is its kind where 16-bit types are enabled, if that differs
	flavor        lower.Flavor
	rows, columns int
}

// lookupNumber returns the zero value for any other name.
func lookupNumber(name string) numberType {
	stem, rows, columns := splitDimensions(name)
	n := numberType{rows: rows, columns: columns}
	switch stem {
	case "bool":
		n.kind = types.Bool
	case "float", "float32_t":
		n.kind = types.Float
	case "float16_t":
		n.kind = types.Float16
	case "double", "float64_t":
		n.kind = types.Double
	case "int", "int32_t":
		n.kind = types.Int
	case "int16_t":
		n.kind = types.Int16
	case "int64_t":
		n.kind = types.Int64
	case "uint", "uint32_t", "dword", "uint8_t4_packed", "int8_t4_packed":
		n.kind = types.Uint
	case "uint16_t":
		n.kind = types.Uint16
	case "uint64_t":
		n.kind = types.Uint64
	case "half":
		n.kind, n.narrow, n.flavor = types.Float, types.Float16, lower.HalfFlavor
	case "min16float", "min10float":
		n.kind, n.narrow, n.flavor = types.Float, types.Float16, lower.MinFlavor
	case "min16int", "min12int":
		n.kind, n.narrow, n.flavor = types.Int, types.Int16, lower.MinFlavor
	case "min16uint":
		n.kind, n.narrow, n.flavor = types.Uint, types.Uint16, lower.MinFlavor
	}
	return n
}

// splitDimensions takes an ending such as 3 or 3x4 off a name. What it lacks is 0.
func splitDimensions(name string) (stem string, rows, columns int) {
	isSize := func(c byte) bool { return '1' <= c && c <= '4' }
	switch n := len(name); {
	case n == 0 || !isSize(name[n-1]):
		return name, 0, 0
	case n > 3 && name[n-2] == 'x' && isSize(name[n-3]):
		return name[:n-3], int(name[n-3] - '0'), int(name[n-1] - '0')
	default:
		return name[:n-1], int(name[n-1] - '0'), 0
	}
}

// An arity is the number of template arguments that a built-in type takes.
type arity struct {
	least, most int
	text        string
}

// classOfBuiltIn tells the parser of the names that the language declares.
func classOfBuiltIn(name string) syntax.Class {
	switch name {
	case "void", "string", "unsigned", lower.RayDescName, lower.AttributesName, "RAY_FLAG", "COMMITTED_STATUS", "CANDIDATE_TYPE":
		return syntax.TypeName
	case "vk::RawBufferLoad", "vk::RawBufferStore", "vk::static_pointer_cast", "vk::reinterpret_pointer_cast":
		return syntax.TemplateName
	}
	if lookupNumber(name).kind != types.Invalid {
		return syntax.TypeName
	}
	switch o := lower.LookupObject(name); {
	case o == nil:
		return 0
	case arityOf(o.Role).most == 0:
		return syntax.TypeName
	}
	return syntax.TypeName | syntax.TemplateName
}

// unsupportedType says why a type of HLSL is missing, or nothing if name is none.
func unsupportedType(name string) string {
	switch {
	case strings.HasPrefix(name, "FeedbackTexture"), strings.Contains(name, "Node") && strings.HasSuffix(name, "Record"):
		return "Vulkan has nothing like it"
	case strings.HasPrefix(name, "RWTexture2DMS"):
		return "write to a multisampled image as an attachment"
	case name == "vk::ext_type" || name == "vk::ext_result_id":
		return "use vk::SpirvType"
	}
	return ""
}

func arityOf(r lower.Role) arity {
	switch r {
	case lower.SamplerState, lower.ByteBuffer, lower.RWByteBuffer, lower.AccelerationStructure:
		return arity{0, 0, "no template arguments"}
	case lower.Texture:
		return arity{0, 2, "the type of its texels"}
	case lower.VectorTemplate:
		return arity{0, 2, "a type and a size"}
	case lower.MatrixTemplate:
		return arity{0, 3, "a type and two sizes"}
	case lower.InputPatch, lower.OutputPatch:
		return arity{2, 2, "a type and the number of control points"}
	case lower.RayQuery:
		return arity{1, 1, "its ray flags in angle brackets"}
	case lower.BufferPointer:
		return arity{1, 2, "a type, and perhaps an alignment"}
	case lower.SpirvType:
		return arity{3, math.MaxUint8, "an opcode, a size, an alignment and operands"}
	case lower.SpirvOpaqueType:
		return arity{1, math.MaxUint8, "an opcode and operands"}
	case lower.SpirvConstant:
		return arity{2, 2, "a type and a value"}
	}
	return arity{1, 1, "a type in angle brackets"}
}
