package link

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// shareLengths gives an unsized array one length in every file and stage that declares it.
func shareLengths(stages []*Stage) {
	if len(stages) == 1 && len(stages[0].later) == 0 {
		return
	}
	type scoped struct {
		key
		stage ast.Stage // StageCount for what all stages share
	}
	groups := map[scoped][]*ast.Var{}
	var order []scoped
	for _, s := range stages {
		for _, v := range s.declarations() {
			k := scoped{keyOf(v), s.Stage}
			if v.Qual.Storage.IsUniformOrBuffer() {
				k.stage = ast.StageCount
			}
			if groups[k] == nil {
				order = append(order, k)
			}
			groups[k] = append(groups[k], v)
		}
	}
	for _, k := range order {
		// The first pass gathers in the first declaration, and the second hands out.
		for range 2 {
			for _, v := range groups[k][1:] {
				stages[0].shareVarLengths(groups[k][0], v)
			}
		}
	}
}

func (s *Stage) shareVarLengths(a, b *ast.Var) {
	fits := shareLength(a.Type, b.Type)
	if a.Type.Kind == types.Block && b.Type.Kind == types.Block {
		fields := b.Type.Record.Fields
		for i, f := range a.Type.Record.Fields {
			if i < len(fields) && fields[i].Name == f.Name {
				fits = shareLength(f.Type, fields[i].Type) && fits
			}
		}
	}
	if !fits {
		s.diags.Errorf(b.Pos, "one file indexes an unsized array of '%s' past the length that another gives it", nameOf(b)).
			Notef(a.Pos, "the other declaration is here")
	}
}

// shareLength reports whether the two arrays could agree.
func shareLength(a, b *types.Type) bool {
	if b.IsUnsized() {
		a, b = b, a
	}
	switch {
	case !a.IsUnsized() || !b.IsArray():
	case b.IsSized():
		a.Len = b.Len
		return a.ImplicitLen <= b.Len.N
	default:
		a.ImplicitLen = max(a.ImplicitLen, b.ImplicitLen)
		a.VariablyIndexed = a.VariablyIndexed || b.VariablyIndexed
		b.ImplicitLen, b.VariablyIndexed = a.ImplicitLen, a.VariablyIndexed
	}
	return true
}

// sizeArrayed applies the layout qualifiers of one file to the arrays of vertices and primitives of the others.
func (s *Stage) sizeArrayed() {
	if len(s.later) == 0 || s.Target.Client == ast.NoClient || s.Stage == ast.Fragment {
		return
	}
	for _, v := range slices.Concat(s.declarations(), s.Unlisted) {
		switch t, n := v.Type, s.ArrayedLength(v.Qual); {
		case n == 0 || !s.Stage.IsSizedByLayout(t, v.Qual):
		case t.IsUnsized() && t.ImplicitLen <= n:
			t.Len.N = n
		case t.Len.N != n:
			s.diags.Errorf(cmp.Or(v.Pos, s.place()), "'%s' has %d elements, but the layout in another file calls for %d",
				nameOf(v), cmp.Or(t.Len.N, t.ImplicitLen), n)
		}
	}
}

// fixLengths gives each unsized array the length that its constant indices
// need. One with a variable index, or at the end of a buffer, stays unsized.
func (s *Stage) fixLengths() {
	for _, v := range append(s.declarations(), s.Unlisted...) {
		if v.Qual.BuiltIn == types.BuiltInSampleMask && v.Type.IsUnsized() {
			v.Type.VariablyIndexed = false // one word holds a bit for every sample
		}
		fixLength(v.Type)
		if v.Type.Record == nil {
			continue
		}
		fields := v.Type.Record.Fields
		if (v.Qual.Storage == types.Buffer || v.Qual.Layout().Has(types.HeapBlock)) && len(fields) > 0 {
			fields = fields[:len(fields)-1]
		}
		for i := range fields {
			if f := &fields[i]; f.Type.IsArray() {
				isImplicit := f.Type.IsUnsized()
				if fixLength(f.Type); isImplicit && s.Target.Client != ast.NoClient {
					s.checkRoom(v, f)
				}
			}
		}
	}
}

// checkRoom refuses a member that has outgrown the one element for which the offsets of its block left room.
func (s *Stage) checkRoom(block *ast.Var, f *types.Field) {
	l := f.Qual.Layout()
	if !l.Offset.IsSet() || f.Type.Len.N <= 1 {
		return
	}
	start := l.Offset.Int()
	end := start + types.Measure(f.Type, block.Qual.Layout().Packing, f.IsRowMajor(false)).Size
	for _, other := range block.Type.Record.Fields {
		if offset := other.Qual.Layout().Offset.Int(); offset > start && offset < end {
			s.diags.Errorf(f.Pos, "'%s' is indexed up to %d, which overlaps '%s': give it a length", f.Name, f.Type.Len.N-1, other.Name)
			return
		}
	}
}

func fixLength(t *types.Type) {
	if t.IsUnsized() && !t.VariablyIndexed {
		t.Len.N = max(t.ImplicitLen, 1)
	}
	for t.IsArray() {
		if t = t.Elem; t.IsUnsized() { // the views of a per-view array
			t.Len.N = max(t.ImplicitLen, 1)
		}
	}
}
