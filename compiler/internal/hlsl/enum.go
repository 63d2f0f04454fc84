package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An enum is an enumeration. In the tree it has the type of its values.
type enum struct {
	*ast.Enum
	space  *namespace
	scoped bool
}

const maxEnums = 1 << 15

func (p *program) enumType(d *declared, e *syntax.Enum) {
	if !e.HasBody {
		if named := p.lookupType(e.Name); named != nil {
			p.adopt(d, &named.declared)
		} else {
			d.typ = types.VoidType // a forward declaration says nothing that is needed
		}
		return
	}
	if d.typ = types.IntType; e.Base != nil {
		if d.typ = p.typeOf(e.Base).typ; !d.typ.IsScalar() || !d.typ.Kind.IsInteger() {
			p.fatalf(e.Pos, "an enum's values must be integers")
		}
	}
	if len(p.enums) == maxEnums {
		p.fatalf(e.Pos, "the shader has too many enums: the limit is %d", maxEnums)
	}
	own := &enum{Enum: &ast.Enum{Pos: e.Pos, Kind: d.typ.Kind}, scoped: e.Scoped}
	if p.fn == nil && !p.isInInstance() {
		p.unit.Enums = append(p.unit.Enums, own.Enum)
	}
	if e.Name != nil {
		own.Name = e.Name.Text
	}
	own.space, d.flavor = p.newNamespace(own.Name), firstEnum+flavor(len(p.enums))
	if p.enums = append(p.enums, own); e.Name != nil {
		p.declareType(own.Name, e.Pos, namedType{declared: declared{typ: d.typ, flavor: d.flavor}})
	}
	p.enumerators(d, e, own)
}

func (p *program) enumerators(d *declared, e *syntax.Enum, own *enum) {
	var values []*ast.Var
	outer, value := p.namespace, int64(0)
	for _, item := range e.Values {
		if item.Init != nil {
			p.namespace = own.space
			if n := p.expr(item.Init); n.IsConstant() && n.Type.IsScalarOrVector1() && !n.Type.Kind.IsFloat() {
				value = n.Values[0].Int()
			} else {
				p.requireInt(n, "the value of an enumerator")
			}
			p.namespace = outer
		}
		v := p.b.Var(item.Pos, item.Name.Text, d.typ, types.Qualifier{Storage: types.Const})
		v.Values = []ast.Value{ast.IntValue(d.typ.Kind, value)}
		if p.within(own.space, func() { p.declareVar(v.Name, v) }); !e.Scoped {
			p.declareVar(v.Name, v)
		}
		own.Members = append(own.Members, ast.EnumMember{Name: v.Name, Pos: v.Pos, Value: v.Values[0]})
		value++
		values = append(values, v)
	}
	for _, v := range values { // until the enum is complete, they are plain integers
		p.noteFlavor(v, d)
	}
}

// enumConverts reports whether the enums among two flavors allow an implicit conversion between them.
func (p *program) enumConverts(from, to flavor) bool {
	return !p.rules.ownTypes || from == to || to < firstEnum && (from < firstEnum || !p.enums[from-firstEnum].scoped)
}

// checkEnum reports a value that only a cast would convert to the type of d.
func (p *program) checkEnum(n *ast.Node, t *types.Type, to flavor) {
	if !n.IsInvalid() && t.IsBasic() && !p.enumConverts(flavorOf(n), to) {
		p.errorf(n.Pos, "cannot convert %s to %s without a cast", p.nameOf(n.Type, flavorOf(n)), p.nameOf(t, to))
	}
}
