package builtin

import (
	"sync/atomic"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
)

func nameHash(name string) uint32 {
	n := len(name)
	return (uint32(n) | uint32(name[0])<<8 | uint32(name[n/2])<<16 | uint32(name[n-1])<<24) * 0x9e3779b1
}

// nameFilter has two bits for each function's name, so that most other names are told at once.
// nameTables has, by hash, a bit for each of functionTables that may hold the name.
// Both are generated, since filling them would delay the first compilation: see TestNameFilter.

func filterBits(name string) (word uint32, bits uint64) {
	h := nameHash(name)
	return h >> 24, 1<<(h>>18%64) | 1<<(h>>12%64)
}

func tablesSlot(name string) uint32 { return nameHash(name) >> 22 }

func mayBeFunction(name string) bool {
	word, bits := filterBits(name)
	return nameFilter[word]&bits == bits
}

// An expansion holds what one name means in one environment: a variable, all
// overloads of a function, or one that a call has matched.
type expansion struct {
	hash uint32
	next *expansion
	name string // from the tables or a copy, so that no source stays in memory
	env  Env

	match     *Overload
	variable  *Variable
	overloads []*Overload
}

// expansions is a hash table of lists that only grow, newest first.
var expansions [512]atomic.Pointer[expansion]

func expansionsLike(hash uint32) *atomic.Pointer[expansion] { return &expansions[hash>>23] }

func (e Env) hashOf(name string) uint32 {
	return nameHash(name) + uint32(e.Version<<4|int(e.Stage))*0x85ebca6b
}

func (e Env) hashOfCall(name string, args []*ast.Node) uint32 {
	hash := e.hashOf(name)
	for _, arg := range args {
		t := arg.Type
		hash = (hash ^ uint32(t.Kind) ^ uint32(t.Rows)<<8 ^ uint32(t.Sampler.Dim)<<16) * 0x9e3779b1
	}
	return hash
}

// find returns the expansion of a variable, or of all overloads of a function, or nil.
func (e Env) find(name string) *expansion {
	hash := e.hashOf(name)
	for x := expansionsLike(hash).Load(); x != nil; x = x.next {
		if x.hash == hash && x.match == nil && x.env == e && x.name == name {
			return x
		}
	}
	return nil
}

func remember(x *expansion) {
	list := expansionsLike(x.hash)
	for x.next = list.Load(); !list.CompareAndSwap(x.next, x); {
		x.next = list.Load()
	}
}
