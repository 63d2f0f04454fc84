package hlsl

import (
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A scratch is the memory that only parsing needs. The unit never refers to it,
// so the next parse takes it over, which spares the garbage collector.
type scratch struct {
	window   []token // the tokens of the current declaration, for looking ahead and going back
	typedefs []declared
	located  []located

	functions map[string][]*function
	records   map[*types.Record]*record
	textures  map[*ast.Var]*textureUse
	builtIns  map[builtInKey]*ast.Var

	slabs
}

type slabs struct {
	nodeSlab        ast.Slab[*ast.Node]
	functionSlab    ast.Slab[function]
	bodySlab        ast.Slab[body]
	overloadSlab    ast.Slab[*function]
	parameterSlab   ast.Slab[parameter]
	recordSlab      ast.Slab[record]
	memberSlab      ast.Slab[declared]
	initializerSlab ast.Slab[initializer]
	pieceSlab       ast.Slab[piece]
	portSlab        ast.Slab[port]
	siteSlab        ast.Slab[site]
	textureSlab     ast.Slab[textureUse]
}

var parsers = sync.Pool{New: func() any {
	return &parser{scratch: scratch{
		functions: map[string][]*function{}, records: map[*types.Record]*record{},
		textures: map[*ast.Var]*textureUse{}, builtIns: map[builtInKey]*ast.Var{},
	}}
}}

// release empties p and offers it for reuse, unless it has grown large.
func (p *parser) release() {
	const large = 512
	if max(cap(p.window), len(p.typedefs), len(p.located), len(p.functions), len(p.records), len(p.textures)) > large {
		return
	}
	p.window, p.typedefs, p.located = p.window[:0], p.typedefs[:0], p.located[:0]
	clear(p.functions)
	clear(p.records)
	clear(p.textures)
	clear(p.builtIns)
	p.resetSlabs()
	p.state = state{}
	parsers.Put(p)
}

func (s *slabs) resetSlabs() {
	s.nodeSlab.Reset()
	s.functionSlab.Reset()
	s.bodySlab.Reset()
	s.overloadSlab.Reset()
	s.parameterSlab.Reset()
	s.recordSlab.Reset()
	s.memberSlab.Reset()
	s.initializerSlab.Reset()
	s.pieceSlab.Reset()
	s.portSlab.Reset()
	s.siteSlab.Reset()
	s.textureSlab.Reset()
}

// keep returns a copy of value within a slab.
func keep[T any](slab *ast.Slab[T], value T) *T {
	kept := slab.New()
	*kept = value
	return kept
}

// extend is append, but takes more room from a slab.
func extend[T any](slab *ast.Slab[T], list []T, values ...T) []T {
	if needed := len(list) + len(values); needed > cap(list) {
		list = append(slab.Make(2 * needed)[:0], list...)
	}
	return append(list, values...)
}
