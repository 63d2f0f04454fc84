package sema

import (
	"iter"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A SymbolKind says what a name stands for.
type SymbolKind uint8

const (
	Variable  SymbolKind = iota // Var
	Member                      // member Index of the anonymous block Var
	TypeName                    // Type, and for a typedef Qual
	Functions                   // Funcs
	BlockName                   // only reserves the name; Index has a bit for each storage that uses it
)

// A Symbol is the meaning of a name in one scope.
type Symbol struct {
	Kind  SymbolKind
	Pos   source.Pos
	Name  string
	Var   *ast.Var
	Index int
	Type  *types.Type
	Qual  types.Qualifier
	Funcs []*ast.Func

	Depth int     // of its scope: BuiltInDepth, GlobalDepth, or more
	Outer *Symbol // what it hides
}

// The outermost scopes. Built-in names enter theirs when a shader first uses them.
const (
	BuiltInDepth = -1
	GlobalDepth  = 0
)

// Scopes is a stack of scopes. The zero value holds the empty global scope.
// One table serves them all, so a look-up costs the same at any depth.
type Scopes struct {
	Memory *Memory // nil for one of its own

	visible *nameTable
	depth   int
}

// Depth returns the depth of the innermost scope.
func (s *Scopes) Depth() int { return s.depth }

// AtGlobal reports whether the innermost scope is the global one.
func (s *Scopes) AtGlobal() bool { return s.depth == GlobalDepth }

// Push opens a scope.
func (s *Scopes) Push() { s.depth++ }

// Pop closes the innermost scope.
func (s *Scopes) Pop() {
	t := s.names()
	for n := len(t.locals); n > 0; n-- {
		e := &t.entries[t.locals[n-1]]
		if e.symbol.Depth != s.depth {
			break
		}
		e.symbol, t.locals = e.symbol.Outer, t.locals[:n-1]
	}
	s.depth--
}

// Lookup returns the innermost meaning of name, or nil.
func (s *Scopes) Lookup(name string) *Symbol { return s.LookupKey(name, source.KeyOf(name)) }

// LookupKey is Lookup for a name whose key is at hand.
func (s *Scopes) LookupKey(name string, key source.Key) *Symbol {
	if t := s.visible; t != nil && len(t.entries) > 0 {
		if entry := t.slot(name, key).entry; entry != 0 {
			return t.entries[entry-1].symbol
		}
	}
	return nil
}

func (s *Scopes) names() *nameTable {
	if s.visible == nil {
		s.visible = ensure(&s.Memory).table()
	}
	return s.visible
}

// Declare adds sym to the innermost scope. If that holds the name already, it
// returns the earlier symbol and false.
func (s *Scopes) Declare(sym Symbol) (*Symbol, bool) { return s.declare(s.depth, &sym) }

// DeclareAt is Declare for the innermost scope, the global one or that of the built-ins.
func (s *Scopes) DeclareAt(depth int, sym Symbol) (*Symbol, bool) { return s.declare(depth, &sym) }

func (s *Scopes) declare(depth int, sym *Symbol) (*Symbol, bool) {
	entry := s.names().enter(sym.Name)
	link := &s.visible.entries[entry].symbol
	for *link != nil && (*link).Depth > depth {
		link = &(*link).Outer
	}
	if outer := *link; outer != nil && outer.Depth == depth {
		return outer, false
	}
	added := s.Memory.symbols.New()
	*added = *sym
	added.Depth, added.Outer, *link = depth, *link, added
	if depth > GlobalDepth {
		s.visible.locals = append(s.visible.locals, entry)
	}
	return added, true
}

// Names yields the visible names, for suggestions.
func (s *Scopes) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, e := range s.names().entries {
			if e.symbol != nil && !yield(e.name) {
				return
			}
		}
	}
}
