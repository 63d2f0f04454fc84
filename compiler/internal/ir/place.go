package ir

// This file holds source positions and the rest of the debug information. Lines
// and scopes are no instructions here: each instruction carries its own, so they
// follow it through every move and copy.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The instructions of NonSemantic.Shader.DebugInfo.100 that passes have to know, as operands.
const (
	debugInfoNone           = uint32(spirv.DebugInfoDebugInfoNone)
	debugGlobalVariable     = uint32(spirv.DebugInfoDebugGlobalVariable)
	debugScope              = uint32(spirv.DebugInfoDebugScope)
	debugNoScope            = uint32(spirv.DebugInfoDebugNoScope)
	debugInlinedAt          = uint32(spirv.DebugInfoDebugInlinedAt)
	debugDeclare            = uint32(spirv.DebugInfoDebugDeclare)
	debugValue              = uint32(spirv.DebugInfoDebugValue)
	debugFunctionDefinition = uint32(spirv.DebugInfoDebugFunctionDefinition)
	debugLine               = uint32(spirv.DebugInfoDebugLine)
	debugNoLine             = uint32(spirv.DebugInfoDebugNoLine)
)

// These stand for the OpExtInst of debug information inside a function, and have its
// operands. They describe a variable, a value or the function, and are no use of it.
const (
	OpDebugDeclare spirv.Op = 0xfff0 + iota
	OpDebugValue
	OpDebugFunction
)

// Described is the place of the operand that such an instruction describes.
const Described = 3

// IsDebug reports whether in only describes the code.
func (in *Inst) IsDebug() bool { return in.Op >= OpDebugDeclare }

// A Place is where in the source an instruction comes from. It is shared, and never changes.
type Place struct {
	Line  *Inst // OpLine
	Range *Inst // DebugLine
	Scope *Inst // DebugScope
}

func sameWords(a, b *Inst) bool {
	return a == b || a != nil && b != nil && slices.Equal(a.Operands, b.Operands)
}

// readPlace reports whether in only changes the place of the instructions after it.
func (r *reader) readPlace(in *Inst) bool {
	if in.Op != spirv.OpLine && in.Op != spirv.OpNoLine && (in.Op != spirv.OpExtInst || in.Operands[0] != r.debugSet) {
		return false
	}
	var p Place
	if r.place != nil {
		p = *r.place
	}
	switch {
	case in.Op == spirv.OpLine:
		p.Line = in
	case in.Op == spirv.OpNoLine:
		p.Line = nil
	case in.Operands[1] == debugLine:
		p.Range = in
	case in.Operands[1] == debugNoLine:
		p.Range = nil
	case in.Operands[1] == debugScope:
		p.Scope = in
	case in.Operands[1] == debugNoScope:
		p.Scope = nil
	default:
		switch in.Operands[1] {
		case debugDeclare:
			in.Op = OpDebugDeclare
		case debugValue:
			in.Op = OpDebugValue
		case debugFunctionDefinition:
			in.Op = OpDebugFunction
		}
		return false
	}
	r.place = &p
	return true
}

// DescribeValue returns an instruction which says that the variable of declaration now has a value.
func (m *Module) DescribeValue(declaration *Inst, value ID, at *Place) *Inst {
	in := m.CopyInst(declaration, m.NewID())
	in.Op, in.Operands[1], in.Operands[Described] = OpDebugValue, debugValue, value
	if at != nil && in.Place != nil && sameWords(at.Scope, in.Place.Scope) {
		in.Place = at
	}
	return in
}

// ForgetRemovedVariables makes the debug information say of each global variable
// which is not marked that it has been optimized out.
func (m *Module) ForgetRemovedVariables() {
	const variableAt = 9
	var none *Inst
	for _, in := range m.Debug {
		if in.Operands[0] != m.debugSet || in.Operands[1] != debugGlobalVariable {
			continue
		}
		if v := m.Def(in.Operands[variableAt]); v.IsVariable() && (!v.Global || !m.Marked(v.Result)) {
			if none == nil {
				none = m.NewInst(spirv.OpExtInst, in.Type, m.debugSet, debugInfoNone)
				none.Global = true
			}
			in.Operands[variableAt] = none.Result
		}
	}
	if none != nil {
		m.Debug = slices.Insert(m.Debug, 0, none)
	}
}

// An Inlining gives the places of a function's instructions inside one call of it.
type Inlining struct {
	m      *Module
	site   ID // the DebugInlinedAt of the call
	places map[*Place]*Place
	sites  map[ID]ID
}

// InlinedAt starts the inlining of a call. It returns nil, which works too, if the call has no scope.
func (m *Module) InlinedAt(call *Place) *Inlining {
	if call == nil || call.Scope == nil {
		return nil
	}
	const firstLineAt = 3
	line := m.Unsigned(0)
	if call.Range != nil {
		line = call.Range.Operands[firstLineAt]
	}
	site := m.addDebug(call.Scope.Type, slices.Concat([]uint32{m.debugSet, debugInlinedAt, line}, call.Scope.Operands[2:]))
	return &Inlining{m, site, map[*Place]*Place{}, map[ID]ID{}}
}

func (m *Module) addDebug(void ID, operands []uint32) ID {
	in := m.NewInst(spirv.OpExtInst, void, operands...)
	in.Global, m.Debug = true, append(m.Debug, in)
	return in.Result
}

// Place returns what p becomes.
func (n *Inlining) Place(p *Place) *Place {
	if n == nil || p == nil || p.Scope == nil {
		return p
	}
	if n.places[p] == nil {
		const siteAt = 3
		scope := &Inst{Instruction: p.Scope.Instruction}
		scope.Operands = n.extend(scope.Operands, siteAt)
		n.places[p] = &Place{p.Line, p.Range, scope}
	}
	return n.places[p]
}

// extend returns operands with the call added to the end of the chain of calls, which is optional, at a place.
func (n *Inlining) extend(operands []uint32, at int) []uint32 {
	site := n.site
	if at < len(operands) {
		const outerAt = 4
		inner := n.m.Def(operands[at])
		if n.sites[inner.Result] == 0 {
			n.sites[inner.Result] = n.m.addDebug(inner.Type, n.extend(inner.Operands, outerAt))
		}
		site = n.sites[inner.Result]
	}
	return append(operands[:at:at], site)
}
