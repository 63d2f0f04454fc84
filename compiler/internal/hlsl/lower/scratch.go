package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A scratch is the memory that only making the tree needs. The unit never refers to it,
// so the next file takes it over, which spares the garbage collector.
type scratch struct {
	allFunctions []*Function
	located      []located

	Records  map[*types.Record]*Record
	textures map[*ast.Var]*textureUse
	builtIns map[builtInKey]*ast.Var

	NodeSlab    ast.Slab[*ast.Node]
	recordSlab  ast.Slab[Record]
	MemberSlab  ast.Slab[Declared]
	pieceSlab   ast.Slab[Piece]
	portSlab    ast.Slab[port]
	siteSlab    ast.Slab[site]
	textureSlab ast.Slab[textureUse]
}

// Reset empties p for another file, and reports whether it is small enough to be worth keeping.
func (p *Program) Reset() bool {
	const large = 4096
	small := max(len(p.located), len(p.allFunctions), len(p.Records), len(p.textures)) <= large
	p.state, p.allFunctions, p.located = state{}, p.allFunctions[:0], p.located[:0]
	clear(p.Records)
	clear(p.textures)
	clear(p.builtIns)
	p.NodeSlab.Reset()
	p.recordSlab.Reset()
	p.MemberSlab.Reset()
	p.pieceSlab.Reset()
	p.portSlab.Reset()
	p.siteSlab.Reset()
	p.textureSlab.Reset()
	return small
}

// Keep returns a copy of value within a slab.
func Keep[T any](slab *ast.Slab[T], value T) *T {
	kept := slab.New()
	*kept = value
	return kept
}

// Extend is append, but takes more room from a slab.
func Extend[T any](slab *ast.Slab[T], list []T, values ...T) []T {
	if needed := len(list) + len(values); needed > cap(list) {
		list = append(slab.Make(2 * needed)[:0], list...)
	}
	return append(list, values...)
}
