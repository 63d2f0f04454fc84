package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// checkInstruction checks a function that is one SPIR-V instruction.
func (p *parser) checkInstruction(c builtinUse) {
	opcode := spirv.Op(c.Func.Instruction.ID)
	switch i, storages := ast.LocationOperand(c.Func); {
	case opcode == spirv.OpBeginInvocationInterlockEXT, opcode == spirv.OpEndInvocationInterlockEXT:
		p.checkInterlock(c, opcode == spirv.OpBeginInvocationInterlockEXT)
	case i >= 0:
		location, ok := p.constantArgument(c, i, "location")
		byNumber := opcode == spirv.OpTraceNV || opcode == spirv.OpExecuteCallableNV
		if ok && !byNumber && !p.lostGlobal && p.unit.GlobalAt(int(location), storages) == nil {
			p.errorf(c.pos, "%s names location %d, but no %s is declared there", c.name(), location, locatedNames[storages[0]])
		}
	case len(c.args) > 1 && c.args[0].Type.Kind == types.RayQuery && c.args[1].Type.Kind == types.Bool:
		p.constantArgument(c, 1, "second argument")
	}
}

var locatedNames = [...]string{
	types.RayPayload: "ray payload", types.CallableData: "callable data", types.HitObjectAttributeNV: "hit object attribute",
}
