package glsl

// This file parses the qualifiers and the type of GL_EXT_spirv_intrinsics.

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

const maxSpirvRequirements = 1000

// spirvOpening parses a keyword, its parenthesis, and any "extensions = [...], capabilities = [...],".
func (p *parser) spirvOpening() source.Pos {
	pos := p.next()
	p.expect(pp.LParen)
	modes := &p.unit.Modes
	for p.text() == "extensions" || p.text() == "capabilities" {
		name, _ := p.identifier()
		p.expect(pp.Assign)
		p.expect(pp.LBracket)
		for more := true; more; more = p.accept(pp.Comma) {
			if name == "extensions" {
				modes.SpirvExtensions = appendNew(modes.SpirvExtensions, p.stringLiteral())
			} else {
				modes.SpirvCapabilities = appendNew(modes.SpirvCapabilities, p.intLiteral())
			}
			p.limitSpirvRequirements()
		}
		p.expect(pp.RBracket)
		p.expect(pp.Comma)
	}
	return pos
}

// limitSpirvRequirements bounds the lists that are searched for repeats.
func (p *parser) limitSpirvRequirements() {
	m := &p.unit.Modes
	if len(m.SpirvExtensions)+len(m.SpirvCapabilities)+len(m.SpirvExecutionModes)+len(p.spirvSets) > maxSpirvRequirements {
		p.fatalf(p.prev, "too many SPIR-V extensions, capabilities, execution modes and instruction sets: the limit is %d", maxSpirvRequirements)
	}
}

func (p *parser) stringLiteral() string {
	text := p.text()
	p.expect(pp.StringLit)
	return text
}

func (p *parser) intLiteral() int {
	n := int(uint32(p.token().Value))
	p.expect(pp.IntLit)
	return n
}

// spirvInstruction parses `set = "name", id = 1`, of which the set is optional.
func (p *parser) spirvInstruction(pos source.Pos) types.SpirvInstruction {
	instruction := types.SpirvInstruction{ID: -1}
	for {
		name, at := p.identifier()
		p.expect(pp.Assign)
		switch name {
		case "set":
			instruction.Set = p.stringLiteral()
			p.spirvSets = appendNew(p.spirvSets, instruction.Set)
			p.limitSpirvRequirements()
		case "id":
			instruction.ID = p.intLiteral()
		default:
			p.fatalf(at, "expected set or id, found '%s'", name)
		}
		if p.tok.Kind != pp.Comma || p.peek(1).Kind != pp.Ident || p.peek(2).Kind != pp.Assign {
			break
		}
		p.next()
	}
	if instruction.ID < 0 {
		p.errorf(pos, "the instruction needs an id")
	} else if instruction.ID > math.MaxUint16 && instruction.Set == "" {
		p.errorf(pos, "there is no opcode %d: the id of an instruction without a set is at most %d", instruction.ID, math.MaxUint16)
	}
	return instruction
}

func (p *parser) spirvInstructionQualifier() *types.SpirvInstruction {
	instruction := p.spirvInstruction(p.spirvOpening())
	p.expect(pp.RParen)
	return &instruction
}

// spirvOperands parses ", operand" up to and with the closing parenthesis.
func (p *parser) spirvOperands(areIDs, takesTypes bool) []types.SpirvOperand {
	var operands []types.SpirvOperand
	for p.accept(pp.Comma) {
		operand := types.SpirvOperand{IsID: areIDs}
		switch {
		case takesTypes && p.atTypeOperand():
			operand.Type = p.typeSpecifier()
		case p.tok.Kind == pp.StringLit:
			operand.Value = p.b.Text(p.tok.Pos, p.stringLiteral())
		default:
			pos, n := p.tok.Pos, p.constantExpr()
			operand.Value, operand.IsID = n, areIDs || takesTypes && !n.Literal
			if !n.IsInvalid() && !n.IsConstant() && (!operand.IsID || !n.IsSpecConstant() && n.Var == nil) {
				p.errorf(pos, "this operand must be a constant")
			}
		}
		operands = append(operands, operand)
	}
	p.expect(pp.RParen)
	return operands
}

// spirvDecoration parses a decoration or an execution mode, from its keyword on.
func (p *parser) spirvDecoration(areIDs bool) types.SpirvDecoration {
	p.spirvOpening()
	id := p.intLiteral()
	return types.SpirvDecoration{ID: id, Operands: p.spirvOperands(areIDs, false)}
}

func (p *parser) spirvExecutionMode() {
	if !p.scopes.AtGlobal() {
		p.errorf(p.tok.Pos, "an execution mode cannot be declared inside a function")
	}
	modes := &p.unit.Modes
	modes.SpirvExecutionModes = append(modes.SpirvExecutionModes, p.spirvDecoration(p.text() == "spirv_execution_mode_id"))
	p.limitSpirvRequirements()
}

func (p *parser) spirvQualifier(q *qualifiers) {
	l := q.EditLayout()
	if l.Spirv == nil {
		l.Spirv = new(types.SpirvDecorations)
	}
	switch p.text() {
	case "spirv_storage_class":
		p.addStorage(q, types.SpirvStorage)
		p.spirvOpening()
		l.Spirv.StorageClass = types.Some(p.intLiteral())
		p.expect(pp.RParen)
	case "spirv_decorate", "spirv_decorate_id", "spirv_decorate_string":
		l.Spirv.Decorations = append(l.Spirv.Decorations, p.spirvDecoration(p.text() == "spirv_decorate_id"))
	default:
		p.fatalf(p.tok.Pos, "%s must be the first thing in its declaration", *p.token())
	}
}

func (p *parser) spirvTypeSpecifier() *types.Type {
	spec := &types.SpirvTypeSpec{Instruction: p.spirvInstruction(p.spirvOpening())}
	spec.Operands = p.spirvOperands(false, true)
	return types.SpirvTypeOf(spec)
}
