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
	BlockName                   // only reserves the name; Qual holds the storage
)

// A Symbol is the meaning of a name in one scope.
type Symbol struct {
	Kind  SymbolKind
	Name  string
	Pos   source.Pos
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
// One map serves them all, so a look-up costs the same at any depth.
type Scopes struct {
	Memory *Memory // nil for one of its own

	visible map[string]*Symbol
	locals  []*Symbol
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
	for n := len(s.locals); n > 0 && s.locals[n-1].Depth == s.depth; n-- {
		sym := s.locals[n-1]
		s.visible[sym.Name] = sym.Outer
		s.locals = s.locals[:n-1]
	}
	s.depth--
}

// Lookup returns the innermost meaning of name, or nil.
func (s *Scopes) Lookup(name string) *Symbol { return s.visible[name] }

// Declare adds sym to the innermost scope. If that holds the name already, it
// returns the earlier symbol and false.
func (s *Scopes) Declare(sym Symbol) (*Symbol, bool) { return s.DeclareAt(s.depth, sym) }

// DeclareAt is Declare for the innermost scope, the global one or that of the built-ins.
func (s *Scopes) DeclareAt(depth int, sym Symbol) (*Symbol, bool) {
	var inner *Symbol
	outer := s.visible[sym.Name]
	for outer != nil && outer.Depth > depth {
		inner, outer = outer, outer.Outer
	}
	if outer != nil && outer.Depth == depth {
		return outer, false
	}
	added := ensure(&s.Memory).symbols.New()
	*added = sym
	added.Depth, added.Outer = depth, outer
	if s.visible == nil {
		s.visible = s.Memory.table()
	}
	if inner != nil {
		inner.Outer = added
	} else {
		s.visible[sym.Name] = added
	}
	if depth > GlobalDepth {
		s.locals = append(s.locals, added)
	}
	return added, true
}

// Names yields the visible names in no fixed order, for suggestions.
func (s *Scopes) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for name, sym := range s.visible {
			if sym != nil && !yield(name) {
				return
			}
		}
	}
}
