package lower

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Index returns base[index].
func (p *Program) Index(pos source.Pos, base, index *ast.Node) *ast.Node {
	t := base.Type
	switch {
	case ast.AnyInvalid(base, index):
		return p.B.Invalid(pos)
	case t == resourceHeap || t == samplerHeap:
		return p.indexHeap(pos, base, index)
	case IsTexture(t):
		return p.IndexTexture(pos, base, index, nil)
	case !IsBuffer(t) && (t.IsScalar() || t.IsRecord()):
		return p.Errorf(pos, "%s cannot be indexed", TypeName(t))
	}
	if index = p.scalarInteger(index, "an index"); index.IsInvalid() {
		return index
	}
	if index.Type.Kind.Bits() != 32 && p.Rules.OwnTypes { // an index is a uint, and SPIR-V would read a short one as signed
		index = p.toWord(index)
	}
	if IsBuffer(t) {
		return p.element(pos, p.bufferData(pos, base), index)
	}
	i, known := ConstantInt(index)
	if index.IsConstant() && (!known || i < 0 || i >= t.Parts() && !t.IsUnsized() && t.Len.Spec == nil) {
		return p.Errorf(index.Pos, "index %s is out of range for %s", index.Values[0], TypeName(t))
	}
	switch whole := p.pieceOf(base); {
	case known && p.scattered[base] != nil:
		return p.swizzleScattered(pos, base, ast.Swizzle{Len: 1, Index: [4]uint8{uint8(i)}})
	case whole != nil && !known && p.Rules.OwnTypes:
		return p.B.Index(pos, p.Whole(base), index)
	case whole != nil && !known:
		return p.Errorf(index.Pos, "an array of structs that hold resources needs a constant index")
	case whole != nil:
		return p.usePiece(pos, whole.pieces[i])
	case t.IsUnsized() && !t.IsOpaque() && t.Kind != types.Block: // its length is the buffer's
		n := p.element(pos, base, index)
		n.Qual.Storage = types.Temp
		return n
	}
	return p.B.Index(pos, base, index)
}

// Member returns member i of a struct or block.
func (p *Program) Member(pos source.Pos, base *ast.Node, i int) *ast.Node {
	f := &base.Type.Record.Fields[i]
	if whole := p.pieceOf(base); whole != nil {
		return Flavored(p.usePiece(pos, whole.pieces[i]), Flavor(f.Tag))
	}
	n := p.B.Member(pos, base, i)
	if n.Qual.Flags &^= types.NonWritable; n.IsConstant() && f.Width > 0 {
		n = p.B.Scalar(pos, inBitField(n.Values[0], f.Width))
	}
	return Flavored(n, Flavor(f.Tag))
}

func (p *Program) Swizzle(pos source.Pos, base *ast.Node, name string) *ast.Node {
	letters := "xyzw"
	if !strings.Contains(letters, name[:1]) {
		letters = "rgba"
	}
	var s ast.Swizzle
	for i := range len(name) {
		c := strings.IndexByte(letters, name[i])
		if c < 0 || c >= int(base.Type.Rows) || i == len(s.Index) {
			return p.Errorf(pos, "'%s' is not a swizzle of %s: use up to four of '%s' or of '%s'",
				name, TypeName(base.Type), "xyzw"[:base.Type.Rows], "rgba"[:base.Type.Rows])
		}
		s.Append(c)
	}
	if p.scattered[base] != nil {
		return p.swizzleScattered(pos, base, s)
	}
	if base.Type.IsScalar() || base.Type.Rows == 1 && s.Len > 1 {
		k, q := base.Type.Kind, base.Qual.Temporary()
		return p.reshape(p.reshape(base, types.Of(k), q), types.VectorOf(k, int(s.Len)), q)
	}
	n := p.B.Swizzle(pos, base, s)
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

func (p *Program) SwizzleMatrix(pos source.Pos, base *ast.Node, name string) *ast.Node {
	cells := parseCells(name, base.Type)
	switch {
	case cells == nil:
		return p.Errorf(pos, "'%s' is not a swizzle of %s: use up to four such as _m00 or _11", name, TypeName(base.Type))
	case isWholeRow(cells, base.Type):
		return p.part(pos, base, cells[0].row)
	case len(cells) == 1:
		return p.part(pos, p.part(pos, base, cells[0].row), cells[0].column)
	}
	var s steps
	if isPlace(base) {
		base = p.shareTarget(&s, base)
	}
	if !isRepeatable(base) {
		base = p.share(&s, base)
		Put(&p.Constants, base.Var, true)
	}
	components := make([]*ast.Node, len(cells))
	for i, c := range cells {
		components[i] = p.part(pos, p.part(pos, base, c.row), c.column)
	}
	return p.scatter(pos, s, components, !repeats(cells))
}

// scatter returns a vector of places in a matrix, after some steps. It can be assigned to if they are distinct.
func (p *Program) scatter(pos source.Pos, s steps, components []*ast.Node, distinct bool) *ast.Node {
	n := components[0]
	if len(components) > 1 {
		n = p.B.Aggregate(pos, types.VectorOf(n.Type.Kind, len(components)), n.Qual.Temporary(), components...)
	}
	if n = p.then(pos, s, n); distinct && n != components[0] {
		Put(&p.scattered, n, components)
	}
	return n
}

// stepsBefore returns what finds the matrix of a swizzle, and the swizzle without that.
func (p *Program) stepsBefore(swizzle *ast.Node) (steps, *ast.Node) {
	if swizzle.Op != ast.OpSequence {
		return nil, swizzle
	}
	last := len(swizzle.Args) - 1
	return slices.Clone(swizzle.Args[:last]), swizzle.Args[last]
}

// swizzleScattered returns a swizzle of a matrix swizzle.
func (p *Program) swizzleScattered(pos source.Pos, base *ast.Node, s ast.Swizzle) *ast.Node {
	components := make([]*ast.Node, s.Len)
	for i := range components {
		components[i] = p.scattered[base][s.Index[i]]
	}
	before, _ := p.stepsBefore(base)
	return p.scatter(pos, before, components, !s.Repeats())
}

// toWord converts an integer to a uint that selects a resource as uniformly as it does.
func (p *Program) toWord(n *ast.Node) *ast.Node {
	word := p.B.ConvertKind(n, types.Uint)
	word.Qual.Flags |= n.Qual.Flags & types.NonUniform
	return word
}
