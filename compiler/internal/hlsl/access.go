package hlsl

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// index returns base[index].
func (p *program) index(pos source.Pos, base, index *ast.Node) *ast.Node {
	t := base.Type
	switch {
	case ast.AnyInvalid(base, index):
		return p.b.Invalid(pos)
	case t == resourceHeap || t == samplerHeap:
		return p.indexHeap(pos, base, index)
	case isTexture(t):
		return p.indexTexture(pos, base, index, nil)
	case !isBuffer(t) && (t.IsScalar() || t.IsRecord()):
		return p.errorf(pos, "%s cannot be indexed", TypeName(t))
	}
	if index = p.scalarInteger(index, "an index"); index.IsInvalid() {
		return index
	}
	if index.Type.Kind.Bits() != 32 && p.rules.ownTypes { // an index is a uint, and SPIR-V would read a short one as signed
		index = p.toWord(index)
	}
	if isBuffer(t) {
		return p.element(pos, p.bufferData(pos, base), index)
	}
	i, known := constantInt(index)
	if index.IsConstant() && (!known || i < 0 || i >= t.Parts() && !t.IsUnsized() && t.Len.Spec == nil) {
		return p.errorf(index.Pos, "index %s is out of range for %s", index.Values[0], TypeName(t))
	}
	switch whole := p.pieceOf(base); {
	case whole != nil && !known && p.rules.ownTypes:
		return p.b.Index(pos, p.whole(base), index)
	case whole != nil && !known:
		return p.errorf(index.Pos, "an array of structs that hold resources needs a constant index")
	case whole != nil:
		return p.usePiece(pos, whole.pieces[i])
	case t.IsUnsized() && !t.IsOpaque() && t.Kind != types.Block: // its length is the buffer's
		n := p.element(pos, base, index)
		n.Qual.Storage = types.Temp
		return n
	}
	return p.b.Index(pos, base, index)
}

// selectName returns base.name: a member or a swizzle.
func (p *program) selectName(base *ast.Node, name *syntax.Name) *ast.Node {
	switch t, pos := base.Type, name.Pos; {
	case base.IsInvalid():
		return base
	case t.IsRecord() && !isBuffer(t):
		return p.selectMember(base, name)
	case t.IsMatrix():
		return flavored(p.swizzleMatrix(pos, base, name.Text), flavorOf(base))
	case t.IsScalarOrVector():
		return flavored(p.swizzle(pos, base, name.Text), flavorOf(base))
	case t.IsSized() && name.Text == "Length":
		return p.b.Uint(pos, t.Len.N)
	default:
		return p.errorf(pos, "%s has no member '%s'", TypeName(t), name)
	}
}

func (p *program) selectMember(base *ast.Node, name *syntax.Name) *ast.Node {
	pos, fields := name.Pos, base.Type.Record
	i, r := fields.Index(name.Text), p.records[cmp.Or(p.contents[fields], base.Type).Record]
	p.weigh(pos, max(i, 0)+1)
	if r != nil && name.Outer != nil {
		if ns := p.qualifier(name); ns != nil && p.derivesFrom(r, ns.record) {
			r = ns.record
		}
	}
	if r != nil && r.base != nil && p.rules.nestedBases || name.Outer != nil {
		var holder *record
		if holder, i = p.findMember(r, name.Text); holder == nil {
			i = -1
		} else if p.rules.nestedBases {
			base = p.basePart(pos, base, holder)
		}
	}
	if i >= 0 {
		return p.member(pos, base, i)
	}
	if r != nil && r.space != nil {
		if static := p.lookupIn(&p.variables, r.space, name.Text); static != nil {
			return p.useSymbol(pos, static)
		}
	}
	p.diags.Suggest(p.report(pos, "%s has no member '%s'", TypeName(base.Type), name), name.Text, fieldNames(fields))
	return p.b.Invalid(pos)
}

// member returns member i of a struct or block.
func (p *program) member(pos source.Pos, base *ast.Node, i int) *ast.Node {
	f := &base.Type.Record.Fields[i]
	if whole := p.pieceOf(base); whole != nil {
		return flavored(p.usePiece(pos, whole.pieces[i]), flavor(f.Tag))
	}
	n := p.b.Member(pos, base, i)
	if n.Qual.Flags &^= types.NonWritable; n.IsConstant() && f.Width > 0 {
		n = p.b.Scalar(pos, lower.InBitField(n.Values[0], f.Width))
	}
	return flavored(n, flavor(f.Tag))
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

func (p *program) swizzle(pos source.Pos, base *ast.Node, name string) *ast.Node {
	letters := "xyzw"
	if !strings.Contains(letters, name[:1]) {
		letters = "rgba"
	}
	var s ast.Swizzle
	for i := range len(name) {
		c := strings.IndexByte(letters, name[i])
		if c < 0 || c >= int(base.Type.Rows) || i == len(s.Index) {
			return p.errorf(pos, "'%s' is not a swizzle of %s: use up to four of '%s' or of '%s'",
				name, TypeName(base.Type), "xyzw"[:base.Type.Rows], "rgba"[:base.Type.Rows])
		}
		s.Append(c)
	}
	if base.Type.IsScalar() || base.Type.Rows == 1 && s.Len > 1 {
		k, q := base.Type.Kind, base.Qual.Temporary()
		return p.reshape(p.reshape(base, types.Of(k), q), types.VectorOf(k, int(s.Len)), q)
	}
	n := p.b.Swizzle(pos, base, s)
	if s.Len == 1 { // as in glslang, one component has full precision
		n.Qual.Precision = types.NoPrecision
	}
	return n
}

// A cell is a place in a matrix, counted from 0.
type cell struct{ row, column int }

// parseCells reads a matrix swizzle such as _m00_m11 or _11_22, or returns nil.
func parseCells(name string, t *types.Type) (cells []cell) {
	for name != "" {
		digits, ok := strings.CutPrefix(name, "_")
		first := '1'
		if rest, fromZero := strings.CutPrefix(digits, "m"); fromZero {
			digits, first = rest, '0'
		}
		if !ok || len(digits) < 2 || len(cells) == 4 {
			return nil
		}
		c := cell{int(digits[0]) - int(first), int(digits[1]) - int(first)}
		if c.row < 0 || c.row >= int(t.Cols) || c.column < 0 || c.column >= int(t.Rows) {
			return nil
		}
		cells, name = append(cells, c), digits[2:]
	}
	return cells
}

func repeats(cells []cell) bool {
	for i, c := range cells {
		if slices.Contains(cells[:i], c) {
			return true
		}
	}
	return false
}

func isWholeRow(cells []cell, t *types.Type) bool {
	for i, c := range cells {
		if c != (cell{cells[0].row, i}) {
			return false
		}
	}
	return len(cells) == int(t.Rows) && len(cells) > 1
}

func (p *program) swizzleMatrix(pos source.Pos, base *ast.Node, name string) *ast.Node {
	cells := parseCells(name, base.Type)
	switch {
	case cells == nil:
		return p.errorf(pos, "'%s' is not a swizzle of %s: use up to four such as _m00 or _11", name, TypeName(base.Type))
	case isWholeRow(cells, base.Type):
		return p.part(pos, base, cells[0].row)
	case len(cells) == 1:
		return p.part(pos, p.part(pos, base, cells[0].row), cells[0].column)
	}
	var s steps
	base = p.share(&s, base)
	components := make([]*ast.Node, len(cells))
	for i, c := range cells {
		components[i] = p.part(pos, p.part(pos, base, c.row), c.column)
	}
	n := p.b.Aggregate(pos, types.VectorOf(base.Type.Kind, len(cells)), base.Qual.Temporary(), components...)
	if !repeats(cells) { // so that it can be assigned to
		put(&p.scattered, n, components)
	}
	return p.then(pos, s, n)
}

// toWord converts an integer to a uint that selects a resource as uniformly as it does.
func (p *program) toWord(n *ast.Node) *ast.Node {
	word := p.b.ConvertKind(n, types.Uint)
	word.Qual.Flags |= n.Qual.Flags & types.NonUniform
	return word
}
