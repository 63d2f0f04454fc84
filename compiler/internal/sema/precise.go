package sema

// This file finds the arithmetic that `precise` forbids a driver to contract.
//
// GLSL 4.60, "The Precise Qualifier": an r-value is affected if its result is
// eventually consumed by an l-value qualified as precise. So precision is a
// demand that flows against the data. It starts at each precise destination, and
// passes from a cell of storage to whatever is written there, and on to the cells
// that those expressions read. Control flow is ignored, which can only mark more.
//
// Which nodes beside the arithmetic carry the mark is as `glslang -i` prints it.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A cell is a variable, or a struct member within one. Array elements, vector
// components and what lies behind a buffer reference share the cell of the whole.
type cell struct {
	outer   *cell
	index   int // among the members of outer
	members map[int]*cell
	sealed  bool        // it holds a buffer reference, so it has no members of its own
	writers []cellWrite // of exactly this cell

	demanded bool
	served   bool // all that writes it, or any member of it, is marked
}

// A cellWrite is an assignment, an increment, or a call with an out argument.
type cellWrite struct{ by, target *ast.Node }

// A memberPath leads from a value to a member within it. The empty path means all of it.
type memberPath []int

type demandFlow struct {
	variables map[*ast.Var]*cell
	unserved  []*cell
}

// PropagatePrecise marks all arithmetic that feeds a precise variable, member,
// parameter or function result. It does not enter the functions that are called.
// It walks the whole tree, so a front end calls it only if it has met the qualifier.
func (b *Builder) PropagatePrecise(unit *ast.Unit) {
	flow := demandFlow{variables: map[*ast.Var]*cell{}}
	for _, top := range unit.Body {
		ast.Inspect(top, func(n *ast.Node) bool {
			flow.survey(n, top)
			return true
		})
	}
	for len(flow.unserved) > 0 {
		last := len(flow.unserved) - 1
		c := flow.unserved[last]
		flow.unserved = flow.unserved[:last]
		flow.serve(c)
	}
	for _, c := range flow.variables {
		flow.markTargets(c)
	}
}

func isPrecise(q types.Qualifier) bool { return q.Has(types.Precise) }
func markPrecise(n *ast.Node)          { n.Qual.Flags |= types.Precise }

// survey records what n writes, and starts a demand if it has a precise destination.
func (flow *demandFlow) survey(n, function *ast.Node) {
	switch {
	case n.Op.Writes():
		flow.record(n, n.Args[0])
	case n.Op == ast.OpReturn && len(n.Args) > 0 && function.Op == ast.OpFunction && isPrecise(function.Func.ResultQual):
		flow.demandValue(n.Args[0], nil)
	case n.Op == ast.OpConstruct && n.Type.IsRecord():
		for i, f := range n.Type.Record.Fields[:min(len(n.Args), n.Type.Parts())] {
			if isPrecise(f.Qual) {
				flow.demandValue(n.Args[i], nil)
			}
		}
	case n.Func != nil && n.Op != ast.OpFunction:
		for i, p := range n.Func.Params[:min(len(n.Args), len(n.Func.Params))] {
			if p.Qual.Storage.IsWrittenParam() {
				flow.record(n, n.Args[i])
			}
			if isPrecise(p.Qual) && p.Qual.Storage != types.ParamOut {
				flow.demandValue(n.Args[i], nil)
			}
		}
	}
}

func (flow *demandFlow) record(by, target *ast.Node) {
	for target.Op == ast.OpComma {
		target = target.Args[len(target.Args)-1]
	}
	c := flow.cellOf(target)
	if c == nil {
		return
	}
	c.writers = append(c.writers, cellWrite{by, target})
	if isPrecise(target.Qual) || isPrecise(target.Root().Var.Qual) { // which may be a block without an instance name
		flow.demand(c)
	} else {
		flow.demandDeclared(c, target.Type)
	}
}

// demandDeclared demands the members of c that its type t declares precise.
func (flow *demandFlow) demandDeclared(c *cell, t *types.Type) {
	if t.Record == nil {
		return
	}
	for i, f := range t.Record.Fields {
		if isPrecise(f.Qual) {
			flow.demand(c.member(i))
		} else if f.Type.Record != nil {
			flow.demandDeclared(c.member(i), f.Type)
		}
	}
}

// cellOf returns the cell that n names, or nil if n is a computed value.
func (flow *demandFlow) cellOf(n *ast.Node) *cell {
	switch {
	case n.Op == ast.OpSymbol:
		if flow.variables[n.Var] == nil {
			flow.variables[n.Var] = new(cell)
		}
		return flow.variables[n.Var]
	case !n.Op.IsAccess():
		return nil
	}
	c := flow.cellOf(n.Args[0])
	if c == nil || n.Op != ast.OpMember {
		return c
	}
	c.sealed = c.sealed || n.Args[0].Type.IsReference()
	return c.member(n.FieldIndex())
}

func (c *cell) member(i int) *cell {
	if c.sealed {
		return c
	}
	if c.members == nil {
		c.members = map[int]*cell{}
	}
	if c.members[i] == nil {
		c.members[i] = &cell{outer: c, index: i}
	}
	return c.members[i]
}

func (flow *demandFlow) demand(c *cell) {
	if !c.demanded {
		c.demanded = true
		flow.unserved = append(flow.unserved, c)
	}
}

// serve passes the demand for c to the writes that overlap it: those of c and
// its members, wholly, and those of the structs around it, for c's share alone.
func (flow *demandFlow) serve(c *cell) {
	flow.serveWithin(c)
	var share memberPath
	for ; c.outer != nil; c = c.outer {
		share = slices.Insert(share, 0, c.index)
		for _, w := range c.outer.writers {
			flow.demandWrite(w.by, share)
		}
	}
}

func (flow *demandFlow) serveWithin(c *cell) {
	if c.served {
		return
	}
	c.served = true
	for _, w := range c.writers {
		flow.demandWrite(w.by, nil)
	}
	for _, m := range c.members { // in any order, since marks only add up
		flow.serveWithin(m)
	}
}

func (flow *demandFlow) demandWrite(by *ast.Node, share memberPath) {
	if by.Op.IsContractible() {
		markPrecise(by)
	}
	switch {
	case by.Op.IsAssignment():
		flow.demandValue(by.Args[1], share)
	case !by.Op.IsIncrement(): // a call, any of whose inputs may reach the output
		for i, p := range by.Func.Params[:min(len(by.Args), len(by.Func.Params))] {
			if p.Qual.Storage != types.ParamOut {
				flow.demandValue(by.Args[i], nil)
			}
		}
	}
}

// demandValue marks the arithmetic behind a share of the value of n.
func (flow *demandFlow) demandValue(n *ast.Node, share memberPath) {
	if c := flow.cellOf(n); c != nil {
		if len(share) == 0 || c.sealed {
			markPrecise(n)
		}
		for _, i := range share {
			c = c.member(i)
		}
		flow.demand(c)
		return
	}
	if n.Op == ast.OpConstruct && n.Type.IsRecord() && len(share) > 0 && n.Type.Parts() == len(n.Args) {
		flow.demandValue(n.Args[share[0]], share[1:])
		return
	}
	if n.Op.IsContractible() && (n.Op.IsUnary() || n.Type.Kind != types.Int) {
		markPrecise(n)
	}
	for _, operand := range n.Args {
		switch {
		case operand == nil:
		case operand.Type.Record == n.Type.Record && n.Op != ast.OpCall: // which may move one member to another
			flow.demandValue(operand, share)
		default:
			flow.demandValue(operand, nil)
		}
	}
}

// markTargets marks the links of each written access chain that lie within a demanded cell.
func (flow *demandFlow) markTargets(c *cell) {
	for _, w := range c.writers {
		flow.markTarget(w.target)
	}
	for _, m := range c.members {
		flow.markTargets(m)
	}
}

func (flow *demandFlow) markTarget(n *ast.Node) (marked bool) {
	if n.Op.IsAccess() && flow.markTarget(n.Args[0]) || flow.cellOf(n).demanded {
		markPrecise(n)
	}
	return isPrecise(n.Qual)
}
