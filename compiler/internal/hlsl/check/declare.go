package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// declareVariable declares a local or global variable, and returns the code that initializes it, if any.
func (c *checker) declareVariable(d *lower.Declared, init *lower.Initializer) *ast.Node {
	c.RequireComplete(d)
	c.checkVariable(d, init != nil)
	if d.Has(lower.ModIn | lower.ModOut) {
		c.Errorf(d.Pos, "only a parameter can be 'in' or 'out'")
	}
	if init != nil {
		d.Type = init.Complete(d.Type)
	}
	global := c.atGlobal()
	switch {
	case d.Type.Kind == types.String:
		c.declareString(d, init)
	case d.Qual.Layout().Spirv != nil && d.Qual.Layout().Spirv.StorageClass.IsSet():
		c.declareInSpirvStorage(d, init)
	case d.Qual.Layout().ConstantID.IsSet():
		c.declareSpecConstant(d, init)
	case global && !d.Has(lower.ModStatic|lower.ModGroupShared) && (!d.Has(lower.ModConst) || init == nil || c.Rules.UniformConsts):
		if init != nil && c.Rules.NoLegacy {
			c.Errorf(init.Pos, "in HLSL 202x the uniform '%s' cannot have an initializer; declare it static", d.Name)
		} else if init != nil {
			c.Diags.Warnf(init.Pos, "the initializer of the uniform '%s' is ignored; declare it static to keep it", d.Name)
		}
		c.declareUniform(d)
	default:
		return c.declareStored(d, init, global)
	}
	return nil
}

// declareStored declares a variable or constant that belongs to the shader.
func (c *checker) declareStored(d *lower.Declared, init *lower.Initializer, global bool) *ast.Node {
	if lower.LacksLength(d.Type) {
		c.Errorf(d.Pos, "the array '%s' needs a length or an initializer", d.Name)
		d.Type = types.InvalidType
	}
	if c.Contents[d.Type.Record] != nil && init != nil && init.Value != nil && lower.IsHeapElement(init.Value.Type) {
		init.Value = c.Whole(c.ConvertOrReport(init.Value, d.Type, d.Qual))
	}
	c.PassAsStruct(d)
	c.NoteValue(d.Type)
	v := c.B.Var(d.Pos, c.qualified(d.Name), d.Type, d.Qual.Temporary())
	c.NoteFlavor(v, d)
	c.KeepSpirvDecorations(&v.Qual, d)
	switch {
	case d.Has(lower.ModGroupShared) && (!global || init != nil):
		c.Errorf(d.Pos, "a groupshared variable must be global, and cannot have an initializer")
	case d.Has(lower.ModGroupShared):
		v.Qual.Storage = types.Shared
	case global || d.Has(lower.ModStatic):
		v.Qual.Storage = types.Global
	}
	if d.Type.Kind == types.Sampler {
		c.InheritLayout(&v.Qual, d.Qual.Layout())
	}
	var value *ast.Node
	switch {
	case init != nil:
		if init.Value != nil {
			c.checkEnum(init.Value, d.Type, d.Flavor)
		}
		value = c.Rounded(lower.Flavored(c.InitialValue(d.Type, v.Qual, init), d.Flavor))
	case d.Has(lower.ModConst) && !d.Type.IsInvalid():
		if d.Type.Components() > 0 {
			c.Diags.Warnf(d.Pos, "the constant '%s' has no initializer, and so is zero", d.Name)
		}
		value = c.Zero(d.Pos, d.Type)
	}
	if value == nil {
		c.NoteUninitialized(v)
	}
	if d.Has(lower.ModConst) && value != nil && c.makeConstant(v, value) {
		value = nil
	}
	c.declareVar(d.Name, v)
	if global {
		c.Unit.Globals = append(c.Unit.Globals, v)
	}
	if value == nil {
		return nil
	}
	return c.Store(d.Pos, ast.OpAssign, c.B.Symbol(d.Pos, v), value)
}

// makeConstant makes v read-only, and reports whether it needs no code to get its value.
func (c *checker) makeConstant(v *ast.Var, value *ast.Node) bool {
	switch {
	case value.IsInvalid():
		v.Type = types.InvalidType
	case value.IsConstant():
		v.Qual.Storage, v.Values = types.Const, value.Values
	case value.IsSpecConstant():
		v.Qual.Storage, v.Init = types.Const, value
		v.Qual.Flags |= types.SpecConstant
	case v.Qual.Storage == types.Temp:
		v.Qual.Storage = types.ReadOnly
		return false
	default:
		lower.Put(&c.Constants, v, true)
		return false
	}
	return true
}

func (c *checker) declareSpecConstant(d *lower.Declared, init *lower.Initializer) {
	v := c.B.Var(d.Pos, c.qualified(d.Name), d.Type, types.Qualifier{Storage: types.Const, Flags: types.SpecConstant})
	id := d.Qual.Layout().ConstantID
	c.B.EditLayout(&v.Qual).ConstantID = id
	if init != nil && d.Has(lower.ModConst) && d.Type.IsScalar() && d.Type.IsBasic() && c.atGlobal() {
		if value := c.InitialValue(d.Type, v.Qual, init); value.IsConstant() {
			v.Values = value.Values
		}
	}
	if v.Values == nil {
		c.Errorf(d.Pos, "a specialization constant must be a global const scalar with a constant initializer")
		v.Type = types.InvalidType
	}
	if earlier := c.specConstants[id]; earlier != nil && !c.Rules.DXCInterface {
		c.Diags.Errorf(d.Pos, "constant_id %d is already in use", id.Int()).Notef(earlier.Pos, "used here")
	}
	lower.Put(&c.specConstants, id, v)
	if d.Flavor >= lower.FirstEnum {
		c.NoteFlavor(v, d)
	}
	c.declareVar(d.Name, v)
	c.Unit.Globals = append(c.Unit.Globals, v)
}

// declareString declares a name for a string, which only printf can use.
func (c *checker) declareString(d *lower.Declared, init *lower.Initializer) {
	v := c.B.Var(d.Pos, d.Name, d.Type, types.Qualifier{Storage: types.Const})
	if v.Init = c.B.Text(d.Pos, ""); init != nil {
		if init.Value == nil || init.Value.Op != ast.OpString {
			c.Errorf(init.Pos, "a string must be initialized with a string")
		} else {
			v.Init = init.Value
		}
	}
	c.declareVar(d.Name, v)
}

// declareUniform declares a global that the application provides.
func (c *checker) declareUniform(d *lower.Declared) {
	if d.Type.Kind == types.Struct && d.Qual.Layout().Has(types.PushConstant|types.ShaderRecord) {
		c.declareVar(d.Name, c.StructAsBlock(d, c.qualified(d.Name)))
		return
	}
	c.declarePiece(d, c.MakeUniform(d, c.qualified(d.Name)))
}

func (c *checker) declarePiece(d *lower.Declared, u *lower.Piece) {
	if u.Var.Anonymous {
		c.declare(&c.variables, sema.Symbol{Kind: sema.Member, Name: d.Name, Pos: d.Pos, Var: u.Var, Index: u.Member})
	} else {
		c.declareVar(d.Name, u.Var)
	}
}
