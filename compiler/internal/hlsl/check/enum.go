package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An enum is an enumeration. In the tree it has the type of its values.
type enum struct {
	*ast.Enum
	space   *namespace
	scoped  bool
	defined bool
}

const maxEnums = 1 << 15

func (c *checker) enumType(d *lower.Declared, e *syntax.Enum) {
	var named *namedType
	switch isDeclaration := e.HasBody || e.Scoped || e.Base != nil; {
	case e.Name == nil:
	case isDeclaration:
		named = c.declaredHere(e.Name.Text)
	default:
		if named = c.lookupType(e.Name); named == nil {
			d.Type = types.VoidType // without the type of its values, it says nothing that is needed
			return
		}
		c.Adopt(d, &named.Declared)
		return
	}
	if d.Type = types.IntType; e.Base != nil {
		if d.Type = c.typeOf(e.Base).Type; !d.Type.IsScalar() || !d.Type.Kind.IsInteger() {
			c.Fatalf(e.Pos, "an enum's values must be integers")
		}
	}
	if named != nil && named.Type == d.Type && named.Flavor >= lower.FirstEnum && (!e.HasBody || !c.enums[named.Flavor-lower.FirstEnum].defined) {
		d.Flavor = named.Flavor
	} else {
		c.addEnum(d, e)
	}
	if own := c.enums[d.Flavor-lower.FirstEnum]; e.HasBody {
		own.defined, own.Pos = true, e.Pos
		c.enumerators(d, e, own)
	}
}

func (c *checker) addEnum(d *lower.Declared, e *syntax.Enum) {
	if len(c.enums) == maxEnums {
		c.GiveUp(e.Pos, "the shader has too many enums: the limit is %d", maxEnums)
	}
	own := &enum{Enum: &ast.Enum{Pos: e.Pos, Kind: d.Type.Kind}, scoped: e.Scoped}
	if c.fn == nil && !c.isInInstance() {
		c.Unit.Enums = append(c.Unit.Enums, own.Enum)
	}
	if e.Name != nil {
		own.Name = e.Name.Text
	}
	own.space, d.Flavor = c.newNamespace(own.Name), lower.FirstEnum+lower.Flavor(len(c.enums))
	if c.enums, c.EnumNames = append(c.enums, own), append(c.EnumNames, own.Name); e.Name != nil {
		c.declareType(own.Name, e.Pos, namedType{Declared: lower.Declared{Type: d.Type, Flavor: d.Flavor}})
	}
}

func (c *checker) enumerators(d *lower.Declared, e *syntax.Enum, own *enum) {
	var values []*ast.Var
	outer, value := c.namespace, int64(0)
	for _, item := range e.Values {
		if item.Init != nil {
			c.namespace = own.space
			if n := c.expr(item.Init); n.IsConstant() && n.Type.IsScalarOrVector1() && !n.Type.Kind.IsFloat() {
				value = n.Values[0].Int()
			} else {
				c.RequireInt(n, "the value of an enumerator")
			}
			c.namespace = outer
		}
		if bits := d.Type.Kind.Bits(); c.Rules.Strict && bits < 64 && (value >= 1<<bits || value < -1<<(bits-1)) {
			c.Errorf(item.Pos, "%d does not fit in the %d bits of this enum", value, bits)
		}
		v := c.B.Var(item.Pos, item.Name.Text, d.Type, types.Qualifier{Storage: types.Const})
		v.Values = []ast.Value{ast.IntValue(d.Type.Kind, value)}
		errors := c.Diags.ErrorCount()
		if c.within(own.space, func() { c.declareVar(v.Name, v) }); !e.Scoped && c.Diags.ErrorCount() == errors {
			c.declareVar(v.Name, v)
		}
		own.Members = append(own.Members, ast.EnumMember{Name: v.Name, Pos: v.Pos, Value: v.Values[0]})
		value++
		values = append(values, v)
	}
	for _, v := range values { // until the enum is complete, they are plain integers
		c.NoteFlavor(v, d)
	}
}

// enumConverts reports whether the enums among two flavors allow an implicit conversion between them.
func (c *checker) enumConverts(from, to lower.Flavor) bool {
	return !c.Rules.OwnTypes || from == to || to < lower.FirstEnum && (from < lower.FirstEnum || !c.enums[from-lower.FirstEnum].scoped)
}

// checkEnum reports a value that only a cast would convert to the type of d.
func (c *checker) checkEnum(n *ast.Node, t *types.Type, to lower.Flavor) {
	if !n.IsInvalid() && t.IsBasic() && !c.enumConverts(lower.FlavorOf(n), to) {
		c.Errorf(n.Pos, "cannot convert %s to %s without a cast", c.NameOf(n.Type, lower.FlavorOf(n)), c.NameOf(t, to))
	}
}

// refusesScoped reports an enum class where a number is wanted ([Expr.conv], [Conv.bool]).
func (c *checker) refusesScoped(n *ast.Node) bool {
	refused := n.Type.IsBasic() && !c.enumConverts(lower.FlavorOf(n), lower.Ordinary)
	if refused {
		c.Errorf(n.Pos, "%s is an enum class, and needs a cast to be used as a number", c.NameOf(n.Type, lower.FlavorOf(n)))
	}
	return refused
}
