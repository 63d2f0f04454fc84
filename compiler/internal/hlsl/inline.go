package hlsl

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file has inline SPIR-V (hlsl-specs, proposal 11).

// requireOfSpirv declares the capabilities and extensions that attributes name.
func (p *program) requireOfSpirv(attributes []attribute) {
	modes := &p.unit.Modes
	for i := range attributes {
		switch a := &attributes[i]; a.name {
		case "vk::ext_capability":
			modes.SpirvCapabilities = append(modes.SpirvCapabilities, p.slot(a, 0).Int())
		case "vk::ext_extension":
			modes.SpirvExtensions = append(modes.SpirvExtensions, p.text(a))
		}
	}
}

// applySpirvAttribute applies what an attribute says of a variable, a member or a parameter.
func (p *program) applySpirvAttribute(d *declared, a *attribute) {
	switch a.name {
	case "vk::ext_reference":
		d.qual.Flags |= types.SpirvByReference
	case "vk::ext_literal":
		d.qual.Flags |= types.SpirvLiteral
	case "vk::ext_decorate", "vk::ext_decorate_id", "vk::ext_decorate_string":
		p.addSpirvDecoration(&d.qual, p.spirvDecoration(a, a.name == "vk::ext_decorate_id"))
	case "vk::ext_storage_class":
		p.editSpirv(&d.qual).StorageClass = p.slot(a, 0)
	case "vk::ext_builtin_input", "vk::ext_builtin_output":
		class, isInput := spirv.StorageClassOutput, a.name == "vk::ext_builtin_input"
		if isInput {
			class = spirv.StorageClassInput
		}
		if !d.has(syntax.Static) || d.has(syntax.Const) != isInput {
			p.errorf(a.pos, "a built-in input must be static const, and an output static")
		}
		p.editSpirv(&d.qual).StorageClass = types.Some(int(class))
		builtIn := types.SpirvOperand{Value: p.b.Uint(a.pos, p.slot(a, 0).Int())}
		p.addSpirvDecoration(&d.qual, types.SpirvDecoration{ID: int(spirv.DecorationBuiltIn), Operands: []types.SpirvOperand{builtIn}})
	case "vk::ext_capability", "vk::ext_extension":
		d.requirements = append(slices.Clip(d.requirements), *a)
	}
}

// spirvDecoration returns a decoration or an execution mode, whose number is the first argument.
func (p *program) spirvDecoration(a *attribute, takesIDs bool) types.SpirvDecoration {
	decoration := types.SpirvDecoration{ID: p.slot(a, 0).Int()}
	for _, arg := range a.args[min(1, len(a.args)):] {
		if arg.Op == ast.OpString && !takesIDs || arg.Type.IsScalar() && (arg.IsConstant() || takesIDs && arg.IsSpecConstant()) {
			decoration.Operands = append(decoration.Operands, types.SpirvOperand{Value: arg, IsID: takesIDs})
		} else if !arg.IsInvalid() {
			p.errorf(arg.Pos, "an operand of '%s' must be a constant scalar", a.name)
		}
	}
	return decoration
}

func (p *program) editSpirv(q *types.Qualifier) *types.SpirvDecorations {
	l, own := p.b.EditLayout(q), &types.SpirvDecorations{}
	if l.Spirv != nil {
		*own = *l.Spirv
	}
	l.Spirv = own
	return own
}

func (p *program) addSpirvDecoration(q *types.Qualifier, decoration types.SpirvDecoration) {
	own := p.editSpirv(q)
	own.Decorations = append(slices.Clip(own.Decorations), decoration)
}

// keepSpirvDecorations gives q those of a declaration.
func (p *program) keepSpirvDecorations(q *types.Qualifier, d *declared) {
	p.requireOfSpirv(d.requirements)
	if own := d.qual.Layout().Spirv; own != nil {
		p.b.EditLayout(q).Spirv = own
	}
}

// declareInSpirvStorage declares a variable in the storage class that an attribute names. It exists only if it is used.
func (p *program) declareInSpirvStorage(d *declared, init *initializer) {
	if init != nil {
		p.errorf(init.pos, "a variable in a storage class of its own cannot have an initializer")
	}
	v := p.b.Var(d.pos, p.qualified(d.name), d.typ, types.Qualifier{Storage: types.SpirvStorage})
	own := d.qual.Layout().Spirv
	p.b.EditLayout(&v.Qual).Spirv = own
	if isInput := own.StorageClass.Int() == int(spirv.StorageClassInput); isInput {
		put(&p.constants, v, true)
		if p.opts.Stage == ast.Fragment && d.typ.Kind.IsInteger() {
			v.Qual.Flags |= types.Flat
		}
	}
	put(&p.requirements, v, d.requirements)
	p.declareVar(d.name, v)
}

func (p *program) applyFunctionAttributes(f *function) {
	for i := range f.attributes {
		switch a := &f.attributes[i]; {
		case a.name == "noinline" && p.rules.dxcInterface:
			f.DontInline = true
		case a.name != "vk::ext_instruction":
		case f.code != nil || f.ImplicitThis:
			p.errorf(a.pos, "a function that is an instruction cannot have a body or an object")
		default:
			f.Instruction = &types.SpirvInstruction{ID: p.slot(a, 0).Int()}
			if len(a.args) > 1 {
				f.Instruction.Set = p.text(&attribute{a.name, a.pos, a.args[1:]})
			}
		}
	}
}

// callInstruction calls a function that vk::ext_instruction declares.
func (p *program) callInstruction(pos source.Pos, f *function, args []*ast.Node) *ast.Node {
	for i := range f.params {
		param := &f.params[i]
		if i == len(args) {
			args = append(args, param.fallback)
		}
		switch q := param.v.Qual; {
		case q.Has(types.SpirvByReference) && (!types.Identical(args[i].Type, param.typ) || !isPlace(args[i])):
			return p.errorf(args[i].Pos, "this argument is passed by reference, so it must be a variable of type %s", TypeName(param.typ))
		case q.Has(types.SpirvLiteral) && !args[i].IsConstant():
			return p.errorf(args[i].Pos, "this argument is a literal of the instruction, so it must be a constant")
		}
		args[i] = p.argument(args[i], param.typ)
	}
	n := p.b.Node(ast.OpSpirvInstruction, pos, f.Result, args...)
	n.Func = f.Func
	return n
}

// byReference returns one instruction whose first operand is a pointer to its argument.
func (p *program) byReference(pos source.Pos, op spirv.Op, result *types.Type, args ...*ast.Node) *ast.Node {
	n := p.instruction(pos, op, result, args...)
	n.Op, n.Func.Params[0].Qual.Flags = ast.OpSpirvInstruction, types.SpirvByReference
	return n
}

func (p *program) lowerExecutionMode(s *site) *ast.Node {
	mode := p.spirvDecoration(&attribute{s.name, s.pos, s.args}, s.name == "vk::ext_execution_mode_id")
	p.whenReached(func() { p.unit.Modes.SpirvExecutionModes = append(p.unit.Modes.SpirvExecutionModes, mode) })
	return p.b.Statement(ast.OpSequence, s.pos)
}

// spirvType returns vk::SpirvType or vk::SpirvOpaqueType. The two templates that
// wrap an operand of theirs are types without an opcode.
func (p *program) spirvType(r role, args []*syntax.Expr) *types.Type {
	spec := &types.SpirvTypeSpec{}
	switch r {
	case spirvConstant:
		value := p.convertOrReport(p.expr(args[1]), p.elementType(args[0]).typ, types.Qualifier{})
		if !value.IsConstant() || !value.Type.IsScalar() {
			p.fatalf(args[1].Pos, "this must be a constant scalar")
		}
		spec.Operands = []types.SpirvOperand{{Value: value, IsID: true}}
	case spirvLiteral:
		if spec.Operands = []types.SpirvOperand{p.spirvOperand(args[0])}; spec.Operands[0].Type != nil {
			p.fatalf(args[0].Pos, "vk::Literal takes a vk::integral_constant")
		}
		spec.Operands[0].IsID = false
	default:
		spec.Instruction.ID = p.templateSize(args[0], math.MaxUint16)
		for _, arg := range args[r.arguments().least:] {
			spec.Operands = append(spec.Operands, p.spirvOperand(arg))
		}
	}
	return types.SpirvTypeOf(spec)
}

func (p *program) spirvOperand(e *syntax.Expr) types.SpirvOperand {
	t := p.typeArgument(e).typ
	if t.Spirv != nil && t.Spirv.Instruction.ID == 0 {
		return t.Spirv.Operands[0]
	}
	return types.SpirvOperand{Type: t}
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
