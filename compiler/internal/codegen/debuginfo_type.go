package codegen

// This file describes types as the source declares them, without their layout in memory.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The specification's encodings, and its tag of a struct.
const (
	debugBoolean   = 2
	debugFloat     = 3
	debugSigned    = 4
	debugUnsigned  = 6
	debugStructure = 1
)

func (g *generator) debugType(t *types.Type) id {
	switch {
	case t.IsArray():
		return g.debugArray(t)
	case t.IsBasic() && t.IsMatrix():
		column := g.debugType(t.Element())
		if t.Rows > 1 && t.Cols > 1 {
			return g.describe(spirv.DebugInfoDebugTypeMatrix, column, g.uintConst(uint32(t.Cols)), g.boolConst(true))
		}
		return g.describe(spirv.DebugInfoDebugTypeArray, column, g.uintConst(uint32(t.Cols)))
	case t.IsBasic() && t.Rows > 1:
		return g.describe(spirv.DebugInfoDebugTypeVector, g.debugScalar(t.Kind), g.uintConst(uint32(t.Rows)))
	case t.IsBasic():
		return g.debugScalar(t.Kind)
	case t.IsRecord():
		return g.debugRecord(t.Record)
	case t.Kind == types.Reference:
		return g.describe(spirv.DebugInfoDebugTypePointer,
			g.debugRecord(t.Referent.Block.Record), g.uintConst(uint32(spirv.StorageClassPhysicalStorageBuffer)), g.uintConst(0))
	}
	return g.debugOpaque(t.String())
}

func (g *generator) debugScalar(k types.Kind) id {
	encoding, bits := debugUnsigned, k.Bits()
	switch {
	case k == types.Bool:
		encoding, bits = debugBoolean, 32
	case k.IsFloat():
		encoding = debugFloat
	case k.IsSigned():
		encoding = debugSigned
	}
	return g.describe(spirv.DebugInfoDebugTypeBasic,
		g.stringID(types.Of(k).String()), g.uintConst(uint32(bits)), g.uintConst(uint32(encoding)), g.uintConst(0))
}

// debugArray gives a runtime array the length 0. A length may be a specialization constant, but no operation on one.
func (g *generator) debugArray(t *types.Type) id {
	elem, length := g.debugType(t.Elem), g.lengthID(t.Len)
	if g.opOf(length) != spirv.OpSpecConstant {
		length = g.uintConst(uint32(t.Len.N))
	}
	return g.describe(spirv.DebugInfoDebugTypeArray, elem, length)
}

func (g *generator) debugRecord(r *types.Record) id {
	x, met := g.info.records[r]
	switch {
	case x != 0:
		return x
	case met: // through a reference to itself, and nothing may refer forward
		return g.debugOpaque(r.Name)
	}
	g.info.records[r] = 0
	name, at, zero, flags := g.debugName(r.Name), g.debugPlaceOf(r.Pos), g.uintConst(0), g.uintConst(debugPublic|debugUnknownLayout)
	operands := []id{name, g.uintConst(debugStructure), at.source, at.line, zero, g.info.unit, name, zero, flags}
	for i := range r.Fields {
		if f := &r.Fields[i]; !g.isOmitted(f) {
			at := g.debugPlaceOf(f.Pos)
			operands = append(operands, g.describeAnew(spirv.DebugInfoDebugTypeMember,
				g.debugName(f.Name), g.debugType(f.Type), at.source, at.line, zero, zero, zero, flags))
		}
	}
	x = g.describeAnew(spirv.DebugInfoDebugTypeComposite, operands...)
	g.info.records[r] = x
	return x
}

// debugOpaque describes a type without members or a size, whose name starts with an @.
func (g *generator) debugOpaque(name string) id {
	marked := g.debugName("@" + name)
	return g.describe(spirv.DebugInfoDebugTypeComposite, marked, g.uintConst(debugStructure), g.info.root, g.uintConst(1), g.uintConst(0),
		g.info.unit, marked, g.describe(spirv.DebugInfoDebugInfoNone), g.uintConst(debugPublic))
}
