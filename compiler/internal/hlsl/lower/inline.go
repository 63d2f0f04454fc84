package lower

import (
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file has inline SPIR-V (hlsl-specs, proposal 11).

// RequireOfSpirv declares the capabilities and extensions that attributes name.
func (p *Program) RequireOfSpirv(attributes []Attribute) {
	modes := &p.Unit.Modes
	for i := range attributes {
		switch a := &attributes[i]; a.Name {
		case "vk::ext_capability":
			modes.SpirvCapabilities = append(modes.SpirvCapabilities, p.slot(a, 0).Int())
		case "vk::ext_extension":
			modes.SpirvExtensions = append(modes.SpirvExtensions, p.text(a))
		}
	}
}

// applySpirvAttribute applies what an attribute says of a variable, a member or a parameter.
func (p *Program) applySpirvAttribute(d *Declared, a *Attribute) {
	switch a.Name {
	case "vk::ext_reference":
		d.Qual.Flags |= types.SpirvByReference
	case "vk::ext_literal":
		d.Qual.Flags |= types.SpirvLiteral
	case "vk::ext_decorate", "vk::ext_decorate_id", "vk::ext_decorate_string":
		p.addSpirvDecoration(&d.Qual, p.spirvDecoration(a, a.Name == "vk::ext_decorate_id"))
	case "vk::ext_storage_class":
		p.editSpirv(&d.Qual).StorageClass = p.slot(a, 0)
	case "vk::ext_builtin_input", "vk::ext_builtin_output":
		class, isInput := spirv.StorageClassOutput, a.Name == "vk::ext_builtin_input"
		if isInput {
			class = spirv.StorageClassInput
		}
		if !d.Has(ModStatic) || d.Has(ModConst) != isInput {
			p.Errorf(a.Pos, "a built-in input must be static const, and an output static")
		}
		p.editSpirv(&d.Qual).StorageClass = types.Some(int(class))
		builtIn := types.SpirvOperand{Value: p.B.Uint(a.Pos, p.slot(a, 0).Int())}
		p.addSpirvDecoration(&d.Qual, types.SpirvDecoration{ID: int(spirv.DecorationBuiltIn), Operands: []types.SpirvOperand{builtIn}})
	case "vk::ext_capability", "vk::ext_extension":
		d.Requirements = append(slices.Clip(d.Requirements), *a)
	}
}

// spirvDecoration returns a decoration or an execution mode, whose number is the first argument.
func (p *Program) spirvDecoration(a *Attribute, takesIDs bool) types.SpirvDecoration {
	decoration := types.SpirvDecoration{ID: p.slot(a, 0).Int()}
	for _, arg := range a.Args[min(1, len(a.Args)):] {
		if arg.Op == ast.OpString && !takesIDs || arg.Type.IsScalar() && (arg.IsConstant() || takesIDs && arg.IsSpecConstant()) {
			decoration.Operands = append(decoration.Operands, types.SpirvOperand{Value: arg, IsID: takesIDs})
		} else if !arg.IsInvalid() {
			p.Errorf(arg.Pos, "an operand of '%s' must be a constant scalar", a.Name)
		}
	}
	return decoration
}

func (p *Program) editSpirv(q *types.Qualifier) *types.SpirvDecorations {
	l, own := p.B.EditLayout(q), &types.SpirvDecorations{}
	if l.Spirv != nil {
		*own = *l.Spirv
	}
	l.Spirv = own
	return own
}

func (p *Program) addSpirvDecoration(q *types.Qualifier, decoration types.SpirvDecoration) {
	own := p.editSpirv(q)
	own.Decorations = append(slices.Clip(own.Decorations), decoration)
}

// KeepSpirvDecorations gives q those of a declaration.
func (p *Program) KeepSpirvDecorations(q *types.Qualifier, d *Declared) {
	p.RequireOfSpirv(d.Requirements)
	if own := d.Qual.Layout().Spirv; own != nil {
		p.B.EditLayout(q).Spirv = own
	}
}

func (p *Program) applyFunctionAttributes(f *Function, hasBody bool) {
	for i := range f.Attributes {
		switch a := &f.Attributes[i]; {
		case a.Name == "noinline" && p.Rules.DXCInterface:
			f.DontInline = true
		case a.Name != "vk::ext_instruction":
		case hasBody || f.ImplicitThis:
			p.Errorf(a.Pos, "a function that is an instruction cannot have a body or an object")
		default:
			f.Instruction = &types.SpirvInstruction{ID: p.slot(a, 0).Int()}
			if len(a.Args) > 1 {
				f.Instruction.Set = p.text(&Attribute{a.Name, a.Pos, a.Args[1:]})
			}
		}
	}
}

// callInstruction calls a function that vk::ext_instruction declares.
func (p *Program) callInstruction(pos source.Pos, f *Function, args []*ast.Node) *ast.Node {
	for i := range f.Parameters {
		param := &f.Parameters[i]
		if i == len(args) {
			args = append(args, param.Fallback)
		}
		switch q := param.Var.Qual; {
		case q.Has(types.SpirvByReference) && (!types.Identical(args[i].Type, param.Type) || !isPlace(args[i])):
			return p.Errorf(args[i].Pos, "this argument is passed by reference, so it must be a variable of type %s", TypeName(param.Type))
		case q.Has(types.SpirvLiteral) && !args[i].IsConstant():
			return p.Errorf(args[i].Pos, "this argument is a literal of the instruction, so it must be a constant")
		}
		args[i] = p.argument(args[i], param.Type)
	}
	n := p.B.Node(ast.OpSpirvInstruction, pos, f.Result, args...)
	n.Func = f.Func
	return n
}

// byReference returns one instruction whose first operand is a pointer to its argument.
func (p *Program) byReference(pos source.Pos, op spirv.Op, result *types.Type, args ...*ast.Node) *ast.Node {
	n := p.instruction(pos, op, result, args...)
	n.Op, n.Func.Params[0].Qual.Flags = ast.OpSpirvInstruction, types.SpirvByReference
	return n
}

func (p *Program) lowerExecutionMode(s *site) *ast.Node {
	mode := p.spirvDecoration(&Attribute{s.name, s.pos, s.args}, s.name == "vk::ext_execution_mode_id")
	p.WhenReached(func() { p.Unit.Modes.SpirvExecutionModes = append(p.Unit.Modes.SpirvExecutionModes, mode) })
	return p.B.Statement(ast.OpSequence, s.pos)
}

func spirvTypeName(t *types.Type) string {
	if t.Spirv.Instruction.Set != "" { // a descriptor heap
		return t.Spirv.Instruction.Set
	}
	name := "vk::SpirvType<" + strconv.Itoa(t.Spirv.Instruction.ID)
	for _, operand := range t.Spirv.Operands {
		if n, isValue := operand.Value.(*ast.Node); isValue {
			name += ", " + strconv.FormatInt(n.Values[0].Int(), 10)
		} else {
			name += ", " + TypeName(operand.Type)
		}
	}
	return name + ">"
}
