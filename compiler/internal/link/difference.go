package link

// This file compares two declarations of one object.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func (s *Stage) reportDifference(first, second *ast.Var, what string) {
	if what != "" {
		s.diags.Errorf(second.Pos, "two declarations of '%s' differ in %s", nameOf(second), what).
			Notef(first.Pos, "the other is here")
	}
}

// differenceInStage is difference for two files of one stage, which must agree
// in more, since the module keeps only the first declaration.
func differenceInStage(a, b *ast.Var) string {
	switch {
	case a.Qual.Storage != b.Qual.Storage:
		return fmt.Sprintf("storage: %s and %s", a.Qual.Storage, b.Qual.Storage)
	case a.Qual.Precision != b.Qual.Precision:
		return "precision"
	case (a.Qual.Flags^b.Qual.Flags)&interfaceFlags != 0:
		return "their qualifiers:" + (a.Qual.Flags ^ b.Qual.Flags).String()
	case a.Anonymous != b.Anonymous && a.Qual.Storage.IsUniformOrBuffer():
		return "that only one has an instance name"
	}
	if what := difference(a, b, a.Type, b.Type); what != "" || a.Predeclared {
		return what
	}
	if !sameExpression(a.Init, b.Init) {
		return "their initializers"
	}
	return cmp.Or(bindingDifference(a.Qual.Layout(), b.Qual.Layout()), memberDifference(a.Type, b.Type, memberDifferenceInStage))
}

const interfaceFlags = types.Invariant | types.Precise | types.InterpolationFlags | types.AuxiliaryFlags

// bindingDifference compares what says how the host reaches an object, beyond what stages must agree in.
func bindingDifference(a, b *types.Layout) string {
	switch {
	case a.ConstantID != b.ConstantID:
		return "constant_id"
	case a.Has(types.PushConstant) != b.Has(types.PushConstant):
		return "that only one is a push_constant block"
	case a.Format != b.Format:
		return "image format"
	}
	return cmp.Or(
		numberDifference("set", a.Set, b.Set),
		numberDifference("input_attachment_index", a.InputAttachment, b.InputAttachment),
	)
}

func memberDifferenceInStage(a, b types.Qualifier) string {
	x, y := a.Layout(), b.Layout()
	switch {
	case (a.Flags^b.Flags)&(interfaceFlags|types.MemoryFlags) != 0:
		return "their qualifiers:" + (a.Flags ^ b.Flags).String()
	case x.Offset != y.Offset && (x.Has(types.ExplicitOffset) || y.Has(types.ExplicitOffset)):
		return "that only one gives an offset"
	case x.Offset != y.Offset && (x.Align.IsSet() || y.Align.IsSet()):
		return "align"
	}
	return ""
}

// memberDifference compares the qualifiers of each member, if a and b, which are the same type, are blocks.
func memberDifference(a, b *types.Type, compare func(a, b types.Qualifier) string) string {
	if a.Kind != types.Block {
		return ""
	}
	for i, f := range a.Record.Fields {
		if what := compare(f.Qual, b.Record.Fields[i].Qual); what != "" {
			return what + ", at member '" + f.Name + "'"
		}
	}
	return ""
}

// sameExpression compares two files' expressions of specialization constants, which may be nil.
func sameExpression(a, b *ast.Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Op == b.Op && a.Swizzle == b.Swizzle && slices.Equal(a.Values, b.Values) &&
		(a.Op != ast.OpSymbol || a.Var.Name == b.Var.Name) && slices.EqualFunc(a.Args, b.Args, sameExpression)
}

// difference says how two declarations of one object conflict, or returns "".
func difference(a, b *ast.Var, typeA, typeB *types.Type) string {
	switch {
	case a.Predeclared && b.Predeclared && (a.Type.Kind == types.Block || a.Values != nil):
		return ""
	case !sameType(typeA, typeB):
		return typeDifference(typeA, typeB)
	case (a.Qual.Flags^b.Qual.Flags)&(types.MemoryFlags|types.Patch) != 0:
		return "their qualifiers:" + (a.Qual.Flags ^ b.Qual.Flags).String()
	case a.Values != nil && b.Values != nil && !slices.Equal(a.Values, b.Values):
		return "their initializers"
	}
	return cmp.Or(layoutDifference(a.Qual, b.Qual), memberDifference(typeA, typeB, layoutDifference))
}

// sameType is types.Identical, but for the lengths that are specialization
// constants, of which each file has its own declaration.
func sameType(a, b *types.Type) bool {
	for a.IsArray() && b.IsArray() && a.Len.N == b.Len.N {
		a, b = a.Elem, b.Elem
	}
	return types.Identical(a, b)
}

func typeDifference(a, b *types.Type) string {
	if a.Record == nil || b.Record == nil || a.String() != b.String() {
		return fmt.Sprintf("type: %s and %s", a, b)
	}
	fieldsA, fieldsB := a.Record.Fields, b.Record.Fields
	for i := range min(len(fieldsA), len(fieldsB)) {
		if f, g := fieldsA[i], fieldsB[i]; f.Name != g.Name || !types.Identical(f.Type, g.Type) {
			return fmt.Sprintf("a member: '%s %s' and '%s %s'", f.Type, f.Name, g.Type, g.Name)
		}
	}
	return fmt.Sprintf("their number of members: %d and %d", len(fieldsA), len(fieldsB))
}

func layoutDifference(first, second types.Qualifier) string {
	a, b := first.Layout(), second.Layout()
	what := cmp.Or(
		numberDifference("location", a.Location, b.Location),
		numberDifference("component", a.Component, b.Component),
		numberDifference("index", a.Index, b.Index),
		numberDifference("binding", a.Binding, b.Binding),
		numberDifference("offset", a.Offset, b.Offset),
	)
	switch {
	case what != "":
	case a.Matrix != b.Matrix:
		return "matrix order"
	case a.Packing != b.Packing:
		return fmt.Sprintf("packing: %s and %s", a.Packing, b.Packing)
	}
	return what
}

// numberDifference compares a layout qualifier that either declaration may leave to the other.
func numberDifference(name string, a, b types.Number) string {
	if !a.IsSet() || !b.IsSet() || a == b {
		return ""
	}
	return fmt.Sprintf("%s: %d and %d", name, a.Int(), b.Int())
}
