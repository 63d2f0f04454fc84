package opt

import "github.com/go-shadergen/shadergen/compiler/spirv"

// restoreMeaning replaces the instructions that the code generator picks for GLSL
// where HLSL means something else: a remainder has the sign of its dividend, and
// min, max and clamp prefer a number to a NaN.
func (m *module) restoreMeaning() {
	for _, in := range m.Globals {
		if in.Op == spirv.OpSpecConstantOp && spirv.Op(in.Operands[0]) == spirv.OpSMod {
			in.Operands[0] = uint32(spirv.OpSRem)
		}
	}
	for _, f := range m.Functions {
		f.Each(func(in *inst) {
			switch {
			case in.Op == spirv.OpSMod:
				in.Op = spirv.OpSRem
			case in.Op == spirv.OpFMod:
				in.Op = spirv.OpFRem
			case in.Op == spirv.OpExtInst && in.Operands[0] == m.Standard:
				in.Operands[1] = uint32(preferNumbers(spirv.GLSLstd450(in.Operands[1])))
			}
		})
	}
}

func preferNumbers(op spirv.GLSLstd450) spirv.GLSLstd450 {
	switch op {
	case spirv.GLSLstd450FMin:
		return spirv.GLSLstd450NMin
	case spirv.GLSLstd450FMax:
		return spirv.GLSLstd450NMax
	case spirv.GLSLstd450FClamp:
		return spirv.GLSLstd450NClamp
	}
	return op
}
