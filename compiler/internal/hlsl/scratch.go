package hlsl

import (
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A scratch is the memory that only checking needs. The unit never refers to it,
// so the next file takes it over, which spares the garbage collector.
type scratch struct {
	parser       syntax.Parser
	namedTypes   []*namedType
	allFunctions []*function
	located      []located

	functions map[string]overloadSet
	records   map[*types.Record]*record
	textures  map[*ast.Var]*textureUse
	builtIns  map[builtInKey]*ast.Var

	slabs
}

type slabs struct {
	namespaceSlab   ast.Slab[namespace]
	namedTypeSlab   ast.Slab[namedType]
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

var programs = sync.Pool{New: func() any {
	return &program{scratch: scratch{
		functions: map[string]overloadSet{}, records: map[*types.Record]*record{},
		textures: map[*ast.Var]*textureUse{}, builtIns: map[builtInKey]*ast.Var{},
	}}
}}

// release empties p and offers it for reuse, unless it has grown large.
func (p *program) release() {
	const large = 4096
	if !p.parser.Reset() || max(len(p.namedTypes), len(p.located), len(p.allFunctions), len(p.records), len(p.textures)) > large {
		return
	}
	p.namedTypes, p.allFunctions, p.located = p.namedTypes[:0], p.allFunctions[:0], p.located[:0]
	clear(p.functions)
	clear(p.records)
	clear(p.textures)
	clear(p.builtIns)
	p.resetSlabs()
	p.state = state{}
	programs.Put(p)
}

func (s *slabs) resetSlabs() {
	s.namespaceSlab.Reset()
	s.namedTypeSlab.Reset()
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
