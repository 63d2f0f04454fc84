package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file has the methods of structured buffers, and what they share with byte-address buffers.

// bufferData returns the array within a buffer.
func (p *program) bufferData(pos source.Pos, object *ast.Node) *ast.Node {
	data := p.b.Node(ast.OpMember, pos, nil, object, p.b.Uint(pos, 0))
	data.Type, data.Qual = data.Field().Type, data.Field().Qual
	data.Qual.Flags |= object.Qual.Flags & types.NonUniform
	if !p.rules.verbatim {
		data.Qual.Flags |= object.Qual.Flags & types.Coherent
	}
	return data
}

func (p *program) callBufferMethod(pos source.Pos, object *ast.Node, method *syntax.Name, args []*ast.Node) *ast.Node {
	var s steps
	switch r, name := p.roleOf(object.Type), method.Text; {
	case name == "GetDimensions":
		return p.bufferDimensions(pos, object, r, args)
	case r.isByteBuffer():
		return p.callByteMethod(pos, object, method, args)
	case name == "Load" && len(args) == 1:
		return flavored(p.index(pos, object, args[0]), flavor(object.Type.Record.Fields[0].Tag))
	case !r.hasCounter():
		return nil
	case name == "IncrementCounter" && len(args) == 0:
		return p.count(pos, object, 1)
	case name == "DecrementCounter" && len(args) == 0:
		return p.count(pos, object, -1)
	case name == "Append" && len(args) == 1:
		object = p.shareTarget(&s, object)
		n := p.assign(pos, ast.OpAssign, p.index(pos, object, p.count(pos, object, 1)), args[0])
		return p.then(pos, s, n)
	case name == "Consume" && len(args) == 0:
		object = p.shareTarget(&s, object)
		n := p.index(pos, object, p.count(pos, object, -1))
		return p.then(pos, s, n)
	}
	return nil
}

// bufferDimensions gives a size in bytes, or a number of elements and optionally their stride.
func (p *program) bufferDimensions(pos source.Pos, object *ast.Node, r role, args []*ast.Node) *ast.Node {
	if len(args) == 0 || len(args) > 2 || r.isByteBuffer() && len(args) > 1 {
		return nil
	}
	data := p.bufferData(pos, object)
	length := p.b.Node(ast.OpArrayLength, pos, types.UintType, data)
	if r.isByteBuffer() {
		length = p.binary(pos, ast.OpMul, length, p.b.Uint(pos, wordSize))
	}
	s := steps{p.assign(pos, ast.OpAssign, args[0], length)}
	if len(args) == 2 {
		l := data.Qual.Layout()
		stride := types.Measure(lower.Stored(data.Type), l.Packing, l.Matrix == types.RowMajor).Stride
		p.add(&s, p.assign(pos, ast.OpAssign, args[1], p.b.Uint(pos, stride)))
	}
	return p.sequence(pos, s...)
}
