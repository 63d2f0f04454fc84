package check

import (
	"cmp"
	"iter"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file finds what a name after a dot stands for.

// selectName returns base.name: a member or a swizzle.
func (c *checker) selectName(base *ast.Node, name *syntax.Name) *ast.Node {
	switch t, pos := base.Type, name.Pos; {
	case base.IsInvalid():
		return base
	case t.IsRecord() && !lower.IsBuffer(t):
		return c.selectMember(base, name)
	case t.IsMatrix() && c.Rules.Strict && strings.Count(name.Text, "_m")%max(strings.Count(name.Text, "_"), 1) != 0: // [Expr.Post.Swizzle.Matrix]
		return c.Errorf(pos, "the swizzle '%s' mixes components that count from 0 with those that count from 1", name)
	case t.IsMatrix():
		return lower.Flavored(c.SwizzleMatrix(pos, base, name.Text), lower.FlavorOf(base))
	case t.IsScalarOrVector():
		return lower.Flavored(c.Swizzle(pos, base, name.Text), lower.FlavorOf(base))
	case t.IsSized() && name.Text == "Length":
		return c.B.Uint(pos, t.Len.N)
	case t.IsReference():
		return c.Errorf(pos, "%s has no member '%s'; Get() gives what it points to", lower.TypeName(t), name)
	default:
		return c.Errorf(pos, "%s has no member '%s'", lower.TypeName(t), name)
	}
}

func (c *checker) selectMember(base *ast.Node, name *syntax.Name) *ast.Node {
	pos, fields := name.Pos, base.Type.Record
	i, r := fields.Index(name.Text), c.Records[cmp.Or(c.Contents[fields], base.Type).Record]
	c.Weigh(pos, max(i, 0)+1)
	if r != nil && name.Outer != nil {
		if ns := c.qualifier(name); ns != nil && c.DerivesFrom(r, ns.record) {
			r = ns.record
		}
	}
	if r != nil && r.Base != nil && c.Rules.NestedBases || name.Outer != nil {
		var holder *lower.Record
		if holder, i = c.FindMember(r, name.Text); holder == nil || c.staticHides(r, holder, name.Text) {
			i = -1
		} else if c.Rules.NestedBases {
			base = c.BasePart(pos, base, holder)
		}
	}
	if i >= 0 {
		return c.Member(pos, base, i)
	}
	if r != nil {
		if static := c.lookupIn(&c.variables, c.namesOf(r), name.Text); static != nil {
			return c.useSymbol(pos, static)
		}
	}
	c.Diags.Suggest(c.Report(pos, "%s has no member '%s'", lower.TypeName(base.Type), name), name.Text, fieldNames(fields))
	return c.B.Invalid(pos)
}

func fieldNames(r *types.Record) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range r.Fields {
			if !yield(r.Fields[i].Name) {
				return
			}
		}
	}
}

// checkConstMember reports a write to a member that is declared const, or to a part of one.
func (c *checker) checkConstMember(target *ast.Node) {
	for n := target; c.Rules.Strict && n.Op.IsAccess() && (n == target || !lower.IsBuffer(n.Type) && !n.Type.IsReference()); n = n.Args[0] {
		if r := c.RecordOf(n.Args[0].Type); r != nil && n.Op == ast.OpMember && r.Members[n.FieldIndex()].Has(lower.ModConst) {
			c.Errorf(target.Pos, "cannot write to the const member '%s'", n.Field().Name)
			return
		}
	}
}
