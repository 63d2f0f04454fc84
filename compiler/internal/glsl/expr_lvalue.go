package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file says what may be read and what may be written.

// checkReadable reports the use of a value that cannot be read.
func (p *parser) checkReadable(n *ast.Node) {
	if p.metFlags&(types.NonReadable|types.ExplicitInterp) != 0 {
		p.reportUnreadable(n)
	}
}

func (p *parser) reportUnreadable(n *ast.Node) {
	if isWriteOnly(n) {
		p.errorf(n.Pos, "%s is writeonly, so it cannot be read", describeOperand(n))
	} else if n.Op == ast.OpSymbol && n.Qual.Has(types.ExplicitInterp) {
		p.errorf(n.Pos, "%s can only be read through interpolateAtVertexAMD", describeOperand(n))
	}
}

// warnOfWriteOnly stands in for checkReadable where glslang lets the read pass, so that such shaders still compile.
func (p *parser) warnOfWriteOnly(n *ast.Node) {
	if p.metFlags&types.NonReadable != 0 && isWriteOnly(n) {
		p.warnf(n.Pos, "%s is writeonly, so reading it is undefined", describeOperand(n)).Advise()
	}
}

func isWriteOnly(n *ast.Node) bool {
	if n.Qual.Has(types.NonReadable) && !n.Type.IsReference() {
		return true
	}
	return n.Op.IsAccess() && !n.Args[0].Type.IsReference() && isWriteOnly(n.Args[0])
}

// checkWritable reports whether n can be assigned to, and says at pos why not.
func (p *parser) checkWritable(pos source.Pos, n *ast.Node) bool {
	for link := n; !link.IsInvalid(); link = link.Args[0] {
		if link.Op == ast.OpMember && link.Args[0].Type.IsReference() {
			if link.Args[0].Type.IsBufferType() && (link.Qual.Storage == types.Uniform || link.Qual.Has(types.NonWritable)) {
				p.errorf(pos, "cannot write to %s: its buffer is uniform or readonly", describeOperand(n))
				return false
			}
			if link.Qual.Has(types.NonWritable) { // glslang lets it pass
				p.warnf(pos, "%s is readonly, so writing it is undefined", describeOperand(link)).Advise()
			}
			break
		}
		if reason := p.unwritable(link); reason != "" {
			p.errorf(pos, "cannot write to %s: %s", describeOperand(n), reason)
			return false
		}
		if !link.Op.IsAccess() {
			p.noteWrite(pos, link)
			break
		}
	}
	return !n.IsInvalid()
}

// unwritable says why one link of an access chain cannot be written, if it cannot.
func (p *parser) unwritable(n *ast.Node) string {
	switch q := &n.Qual; {
	case q.Storage == types.Const || q.Storage == types.ReadOnly:
		return "it is constant"
	case q.Storage == types.Uniform:
		return "it is a uniform"
	case q.Storage.IsInput():
		return "it is an input of the shader"
	case q.Storage == types.Buffer && q.Has(types.NonWritable):
		return "it is readonly"
	case q.Layout().Has(types.ShaderRecord):
		return "a shader record is read-only"
	case q.Storage == types.HitAttribute && p.stage != ast.Intersection:
		return "only an intersection shader writes hit attributes"
	case q.Storage == types.TaskPayload && p.stage == ast.Mesh:
		return "only a task shader writes the task payload"
	case n.Type.Kind.IsOpaque() && (n.Type.Kind != types.Sampler || !p.on(ext.ARB_bindless_texture)):
		return "it has the opaque type " + n.Type.String()
	case n.Op == ast.OpSwizzle && n.Swizzle.Repeats():
		return "the swizzle repeats a component"
	case n.Op != ast.OpSymbol && !n.Op.IsAccess():
		return "it is not a variable, nor part of one"
	case p.stage == ast.TessControl && writesOtherVertex(n):
		return "a tessellation control shader must index a per-vertex output with gl_InvocationID"
	default:
		return ""
	}
}

func writesOtherVertex(n *ast.Node) bool {
	if n.Op != ast.OpIndex && n.Op != ast.OpIndexIndirect {
		return false
	}
	array, index := n.Args[0], n.Args[1]
	return array.Op == ast.OpSymbol && array.Qual.Storage == types.Out && !array.Qual.Has(types.Patch) &&
		(index.Op != ast.OpSymbol || index.Qual.BuiltIn != types.BuiltInInvocationID)
}

// noteWrite records the execution modes that writing a built-in output implies.
func (p *parser) noteWrite(pos source.Pos, root *ast.Node) {
	modes := &p.unit.Modes
	switch root.Qual.Storage {
	case types.OutFragDepth:
		modes.DepthReplacing = true
	case types.OutFragStencil:
		modes.StencilReplacing = true
	default:
		return
	}
	if p.es && modes.EarlyFragmentTests {
		p.errorf(pos, "cannot write to %s with early_fragment_tests", describeOperand(root))
	}
}
