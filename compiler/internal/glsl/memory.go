package glsl

// This file keeps parsers from one compilation for the next. For a small
// shader, they would be most of what the garbage collector has to do.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
)

// A memory is this front end's part of a [sema.Memory].
type memory struct {
	files ast.Spares[fileMemory]
	modes ast.Spares[modeSet]
}

type fileMemory struct {
	parser parser
	source pp.Preprocessor
	unit   ast.Unit
}

func memoryIn(shared *sema.Memory) *memory {
	if shared == nil {
		return new(memory)
	}
	m, ok := shared.FrontEnd.(*memory)
	if !ok {
		m = new(memory)
		shared.FrontEnd = m
	}
	return m
}

func (m *memory) Reset() {
	m.files.Reset((*fileMemory).reset)
	m.modes.Reset(func(s *modeSet) { *s = modeSet{} })
}

// reset makes f zero, but for the room in its stacks, and the parser's rules, which only point to it.
func (f *fileMemory) reset() {
	p := &f.parser
	tokens, samplers, named, nodes, fields := p.tokens, p.samplerWords, p.named, p.pendingNodes, p.pendingFields
	inputs, outputs := p.places.locations[inputLocations], p.places.locations[outputLocations]
	rules := p.b.Rules
	*p, f.unit = parser{}, ast.Unit{}
	f.source.Reset()
	p.b.Rules = rules
	p.tokens, p.samplerWords, p.named = emptied(tokens), emptied(samplers), emptied(named)
	p.pendingNodes, p.pendingFields = emptied(nodes), emptied(fields)
	p.places.locations[inputLocations], p.places.locations[outputLocations] = emptied(inputs), emptied(outputs)
}

// emptied lets go of a long stack, so that one huge shader does not hold memory for ever.
func emptied[T any](stack []T) []T {
	if cap(stack) > 256 {
		return nil
	}
	return stack[:0]
}
