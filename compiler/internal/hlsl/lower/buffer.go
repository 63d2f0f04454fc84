package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file has the methods of structured buffers, and what they share with byte-address buffers.

// bufferData returns the array within a buffer.
func (p *Program) bufferData(pos source.Pos, object *ast.Node) *ast.Node {
	data := p.B.Node(ast.OpMember, pos, nil, object, p.B.Uint(pos, 0))
	data.Type, data.Qual = data.Field().Type, data.Field().Qual
	data.Qual.Flags |= object.Qual.Flags & types.NonUniform
	if p.Opts.VulkanMemoryModel { // which marks each access, and not the variable
		data.Qual.Flags |= object.Qual.Flags & types.Coherent
	}
	return data
}

// hasMethod reports whether Microsoft's reference gives a structured buffer a method besides GetDimensions.
// glslang lets the three kinds with a counter share theirs.
func (r Role) hasMethod(name string) bool {
	return (r == appendBuffer) == (name == "Append") && (r == consumeBuffer) == (name == "Consume")
}

// IndexBuffer returns buffer[index] as the source has it.
func (p *Program) IndexBuffer(pos source.Pos, buffer, index *ast.Node) *ast.Node {
	if r := p.roleOf(buffer.Type); p.Rules.Strict && (r.isByteBuffer() || !r.hasMethod("[]")) {
		return p.Errorf(pos, "%s cannot be indexed; use its methods", p.ObjectName(buffer))
	}
	return Flavored(p.Index(pos, buffer, index), Flavor(buffer.Type.Record.Fields[0].Tag))
}

func (p *Program) CallBufferMethod(pos source.Pos, object *ast.Node, name string, typeArgs []Argument, args []*ast.Node) *ast.Node {
	var s steps
	switch r := p.roleOf(object.Type); {
	case name == "GetDimensions":
		return p.bufferDimensions(pos, object, r, args)
	case r.isByteBuffer():
		return p.callByteMethod(pos, object, name, typeArgs, args)
	case p.Rules.Strict && !r.hasMethod(name):
		return nil
	case name == "Load" && len(args) == 1:
		return p.IndexBuffer(pos, object, args[0])
	case !r.hasCounter():
		return nil
	case name == "IncrementCounter" && len(args) == 0:
		return p.count(pos, object, 1)
	case name == "DecrementCounter" && len(args) == 0:
		return p.count(pos, object, -1)
	case name == "Append" && len(args) == 1:
		object = p.shareTarget(&s, object)
		n := p.Assign(pos, ast.OpAssign, p.Index(pos, object, p.count(pos, object, 1)), args[0])
		return p.then(pos, s, n)
	case name == "Consume" && len(args) == 0:
		object = p.shareTarget(&s, object)
		n := p.Index(pos, object, p.count(pos, object, -1))
		return p.then(pos, s, n)
	}
	return nil
}

// bufferDimensions gives a size in bytes, or a number of elements and optionally their stride.
func (p *Program) bufferDimensions(pos source.Pos, object *ast.Node, r Role, args []*ast.Node) *ast.Node {
	if len(args) == 0 || len(args) > 2 || r.isByteBuffer() && len(args) > 1 {
		return nil
	}
	data := p.bufferData(pos, object)
	length := p.B.Node(ast.OpArrayLength, pos, types.UintType, data)
	if r.isByteBuffer() {
		length = p.Binary(pos, ast.OpMul, length, p.B.Uint(pos, wordSize))
	}
	s := steps{p.Assign(pos, ast.OpAssign, args[0], length)}
	if len(args) == 2 {
		l := data.Qual.Layout()
		stride := types.Measure(storedForm(data.Type), l.Packing, l.Matrix == types.RowMajor).Stride
		p.add(&s, p.Assign(pos, ast.OpAssign, args[1], p.B.Uint(pos, stride)))
	}
	return p.Sequence(pos, s...)
}
