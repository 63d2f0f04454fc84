package glsl

// This file parses layout(...). The words are in layout_word.go.

import (
	"math"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var (
	enhancedLayoutGate = since(0, 440, ext.ARB_enhanced_layouts)
	imageFormatGate    = since(310, 420, ext.ARB_shader_image_load_store)
)

func (p *parser) layoutQualifier(q *qualifiers) {
	p.next()
	p.expect(pp.LParen)
	layout := p.b.EditLayout(&q.Qualifier)
	for more := true; more; more = p.accept(pp.Comma) {
		if p.text() != "shared" {
			p.want(pp.Ident)
		}
		name := p.text()
		pos := p.next()
		var value *ast.Node
		if p.accept(pp.Assign) {
			value = p.constantExpr()
		}
		p.layoutWord(pos, name, value, q, layout)
	}
	p.expect(pp.RParen)
}

// layoutWord adds one entry of layout(...) to q, whose layout is l.
func (p *parser) layoutWord(pos source.Pos, name string, value *ast.Node, q *qualifiers, l *types.Layout) {
	w := p.findLayoutWord(name)
	if w == nil {
		if lower := strings.ToLower(name); lower != name {
			name, w = lower, p.findLayoutWord(lower)
		}
	}
	if name == "heap_offset" {
		p.heapOffset(pos, value, l)
		return
	}
	if w == nil {
		if format := types.LookupFormat(name); format != types.NoFormat && value == nil {
			p.checkFormat(pos, format)
			l.Format = format
		} else {
			p.unknownLayoutWord(pos, name)
		}
		return
	}
	n, ok := p.layoutValue(pos, w, value)
	if !ok || !p.admitLayoutWord(pos, w) {
		return
	}
	switch number := layoutNumber(l, name); {
	case number != nil:
		*number = types.Some(n)
	case w.packing != types.NoPacking:
		l.Packing = w.packing
	case w.matrix != types.NoOrder:
		l.Matrix = w.matrix
	case w.mode != noMode:
		p.setMode(q, pos, w, n)
	}
	l.Flags |= w.flag
	p.noteLayoutWord(pos, w, n, q)
}

// findLayoutWord returns the entry for this stage, or failing that any of that name.
func (p *parser) findLayoutWord(name string) *layoutWord {
	var found *layoutWord
	for i := range layoutWords {
		if w := &layoutWords[i]; w.name == name {
			if found = w; w.stages == 0 || w.stages.Has(p.stage) {
				break
			}
		}
	}
	if found == nil {
		return blendWord(name)
	}
	return found
}

func (p *parser) unknownLayoutWord(pos source.Pos, name string) {
	names := slices.Clone(ast.BlendEquationNames[:])
	for i := range layoutWords {
		names = append(names, layoutWords[i].name)
	}
	p.diags.Suggest(p.errorf(pos, "unknown layout qualifier '%s'", name), name, slices.Values(names))
}

// admitLayoutWord checks the stage, version and target. It reports whether the word takes effect all the same.
func (p *parser) admitLayoutWord(pos source.Pos, w *layoutWord) bool {
	if w.stages != 0 && !w.stages.Has(p.stage) {
		return p.requireStage(pos, quote(w.name), w.stages)
	}
	switch {
	case w.target == vulkanOnly && !p.vulkan:
		p.requireVulkan(pos, quote(w.name))
	case w.target == spirvOnly && !p.spirv:
		p.requireSPIRV(pos, quote(w.name), 0)
	case w.target == notSPIRV && w.packing != types.NoPacking && p.opts.Relaxed != nil:
		return false
	case w.target == notSPIRV && p.spirv:
		p.errorf(pos, "SPIR-V has no '%s' layout: use std140 or std430", w.name)
	}
	if w.gate != nil && (w.target != freeInSPIRV || !p.spirv) {
		p.requireWord(pos, w.name, *w.gate)
	}
	return true
}

// layoutValue checks the value of a layout qualifier, or that it has none.
func (p *parser) layoutValue(pos source.Pos, w *layoutWord, value *ast.Node) (int, bool) {
	switch {
	case w.most == 0 && value == nil:
		return w.value, true
	case w.most == 0:
		p.errorf(pos, "'%s' takes no value", w.name)
	case value == nil:
		p.errorf(pos, "'%s' needs a value, as in %s = 1", w.name, w.name)
	case value.IsInvalid():
	case !value.IsConstant() || !isNarrowInteger(value.Type):
		p.errorf(pos, "the value of '%s' must be a constant integer, and not a specialization constant", w.name)
	default:
		if !value.Literal {
			p.require(pos, "an expression as the value of a layout qualifier", enhancedLayoutGate)
		}
		n := int(value.Values[0].Int())
		return n, p.checkLayoutRange(pos, w, n)
	}
	return 0, false
}

func (p *parser) checkLayoutRange(pos source.Pos, w *layoutWord, n int) bool {
	most := w.most
	switch {
	case w.name == "max_vertices" && p.stage == ast.Geometry:
		most = p.opts.Limits.Or("MaxGeometryOutputVertices", most)
	case w.name == "max_vertices":
		most = p.opts.Limits.Or("MaxMeshOutputVertices"+p.meshVendor(), most)
	case w.name == "max_primitives":
		most = p.opts.Limits.Or("MaxMeshOutputPrimitives"+p.meshVendor(), choose(p.on(ext.NV_mesh_shader), most, builtin.MaxMeshOutputPrimitivesEXT))
	}
	switch {
	case n < w.least:
		p.errorf(pos, "'%s' must be at least %d", w.name, w.least)
	case n > most:
		p.errorf(pos, "'%s' can be at most %d", w.name, most)
		return w.mode != noMode // so that what depends on the mode is still checked
	case w.powerOfTwo && n&(n-1) != 0:
		p.errorf(pos, "'%s' must be a power of two", w.name)
	default:
		return true
	}
	return false
}

func (p *parser) checkFormat(pos source.Pos, format types.Format) {
	g := imageFormatGate
	if !format.InES() && (format.Texel().Bits() != 64 || !p.on(ext.EXT_shader_image_int64)) {
		g.es = 0
	}
	p.require(pos, "the image format "+format.String(), g)
}

// noteLayoutWord does what some words mean beyond their own declaration.
func (p *parser) noteLayoutWord(pos source.Pos, w *layoutWord, n int, q *qualifiers) {
	modes := &p.unit.Modes
	switch w.name {
	case "set":
		if n != 0 {
			p.requireVulkan(pos, "a descriptor set")
		}
	case "constant_id":
		q.Flags |= types.SpecConstant
		p.claimConstantID(pos, n)
	case "xfb_buffer", "xfb_offset", "xfb_stride":
		if modes.Xfb = true; w.name == "xfb_buffer" && n >= builtin.MaxTransformFeedbackBuffers {
			p.errorf(pos, "there are only %d transform feedback buffers, counted from 0", builtin.MaxTransformFeedbackBuffers)
		}
	case "stream":
		modes.MultiStream = modes.MultiStream || n > 0
	case "passthrough":
		modes.Passthrough = true
	case "buffer_reference":
		modes.UseStorageBuffer, modes.UsesBufferReferences = true, true
	}
}

func (p *parser) claimConstantID(pos source.Pos, id int) {
	if first, taken := p.constantIDs.Find(id); taken {
		p.errorf(pos, "constant_id %d is already in use", id).Notef(first, "it is first used here")
		return
	}
	p.constantIDs.Put(id, pos)
}

// The greatest values of layout qualifiers.
const (
	maxLocation = 4094
	maxSet      = 62
	maxBinding  = 65534
	anyNumber   = math.MaxInt32
)

// inheritLayout copies to l what a block hands down from src to its members, or a default to a block.
func inheritLayout(l, src *types.Layout) {
	if src.Matrix != types.NoOrder {
		l.Matrix = src.Matrix
	}
	if src.Packing != types.NoPacking {
		l.Packing = src.Packing
	}
	if src.Format != types.NoFormat {
		l.Format = src.Format
	}
	override(&l.Stream, src.Stream)
	override(&l.XfbBuffer, src.XfbBuffer)
	override(&l.Align, src.Align)
}

func override(n *types.Number, by types.Number) {
	if by.IsSet() {
		*n = by
	}
}
