package link

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
)

// The marks of a function.
const (
	entered = 1 << iota // by the search for recursion
	left                // likewise
	reached             // from the entry point
	walked              // for the resources that it uses
)

// mark gives f a mark, and reports whether that is new.
func mark(f *ast.Func, m uint8) bool {
	isNew := f.Marks&m == 0
	f.Marks |= m
	return isNew
}

// functions returns the functions that have a body, in source order.
func (s *Stage) functions() []*ast.Func {
	var all []*ast.Func
	for _, n := range s.Body {
		if isFunction(n) {
			all = append(all, n.Func)
		}
	}
	return all
}

func isFunction(n *ast.Node) bool { return n != nil && n.Op == ast.OpFunction }

// bindCalls points each call at the body that another unit has for it.
func (s *Stage) bindCalls() {
	if len(s.later) == 0 {
		return
	}
	functions := s.functions()
	bodies := make(map[string]*ast.Func, len(functions))
	for _, f := range functions {
		name := f.MangledName()
		if first := bodies[name]; first != nil {
			s.diags.Errorf(f.Pos, "'%s' has a body in two files of the %s stage", f.Signature(), s.Stage).
				Notef(first.Pos, "the other is here")
			continue
		}
		bodies[name] = f
	}
	s.bind(s.GlobalCalls, bodies)
	for _, f := range functions {
		s.bind(f.Calls, bodies)
	}
}

func (s *Stage) bind(calls []*ast.Node, bodies map[string]*ast.Func) {
	for _, call := range calls {
		if call.Func.Definition != nil {
			continue
		}
		if body := bodies[call.Func.MangledName()]; body != nil {
			s.checkPrototype(call.Func, body)
			call.Func = body
		}
	}
}

// checkPrototype refuses a prototype by which a call would not fit the body.
func (s *Stage) checkPrototype(prototype, body *ast.Func) {
	same := sameType(prototype.Result, body.Result) &&
		slices.EqualFunc(prototype.Params, body.Params, func(a, b *ast.Var) bool {
			return a.Qual.Storage == b.Qual.Storage && sameType(a.Type, b.Type)
		})
	if !same {
		s.diags.Errorf(prototype.Pos, "the result or parameters of '%s' differ from those of its definition", prototype.Name).
			Notef(body.Pos, "it is defined here")
	}
}

// checkRecursion reports each call that closes a cycle, whether or not the entry point reaches it.
func (s *Stage) checkRecursion() {
	type visit struct {
		f     *ast.Func
		calls []*ast.Node // still to follow
	}
	path := make([]visit, 0, 8)
	for _, n := range s.Body {
		if !isFunction(n) || len(n.Func.Calls) == 0 || !mark(n.Func, entered) {
			continue
		}
		for path = append(path, visit{n.Func, n.Func.Calls}); len(path) > 0; {
			top := &path[len(path)-1]
			if len(top.calls) == 0 {
				mark(top.f, left)
				path = path[:len(path)-1]
				continue
			}
			call := top.calls[0]
			top.calls = top.calls[1:]
			if mark(call.Func, entered) {
				path = append(path, visit{call.Func, call.Func.Calls})
			} else if call.Func.Marks&left == 0 {
				s.diags.Errorf(call.Pos, "this call of '%s' in '%s' is recursive, which shaders cannot be", call.Func.Name, top.f.Name)
			}
		}
	}
}

// removeUncalled drops the functions that the entry point never reaches, and
// reports those that it does reach and that have no body.
func (s *Stage) removeUncalled() {
	pending := append(make([][]*ast.Node, 0, 8), s.GlobalCalls)
	if s.Entry != nil {
		mark(s.Entry, reached)
		pending = append(pending, s.Entry.Calls)
	}
	for len(pending) > 0 {
		calls := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, call := range calls {
			f := call.Func
			if !mark(f, reached) {
				continue
			}
			if f.Definition == nil && f.Instruction == nil {
				s.diags.Errorf(call.Pos, "'%s' is called but has no body", f.Signature()).Notef(f.Pos, "it is declared here")
			}
			if len(f.Calls) > 0 {
				pending = append(pending, f.Calls)
			}
		}
	}
	s.Body = slices.DeleteFunc(s.Body, func(n *ast.Node) bool { return isFunction(n) && n.Func.Marks&reached == 0 })
}
