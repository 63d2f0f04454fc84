package opt

// This file follows values into and out of vectors, matrices, arrays and structs.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// maxTrace bounds the steps back from one value, which keeps the work linear.
const maxTrace = 64

// trace returns the earliest value that holds the part of x at path, and the path within it.
func (m *module) trace(x id, path []uint32) (id, []uint32) {
	for steps := 0; len(path) > 0 && steps < maxTrace; steps++ {
		def, i := m.Def(x), path[0]
		if i >= m.Length(def.Type) {
			break
		}
		switch args := def.Operands; def.Op {
		case spirv.OpUndef, spirv.OpConstantNull:
			x, path = m.Intern(def.Op, m.ElementType(def.Type, i)), path[1:]
		case spirv.OpConstantComposite, spirv.OpSpecConstantComposite, spirv.OpCompositeConstruct:
			switch {
			case uint32(len(args)) == m.Length(def.Type):
				x, path = args[i], path[1:]
			case m.Def(def.Type).Op == spirv.OpTypeVector:
				x, path = m.vectorPart(args, i, x, path)
			default:
				return def.Result, path
			}
		case spirv.OpVectorShuffle:
			if int(i)+2 >= len(args) {
				return def.Result, path
			}
			x, path = m.vectorPart(args[:2], args[2+i], x, path)
		case spirv.OpCompositeInsert:
			switch n := min(len(args)-2, len(path)); {
			case !slices.Equal(args[2:2+n], path[:n]):
				x = args[1]
			case n == len(args)-2:
				x, path = args[0], path[n:]
			default:
				return def.Result, path
			}
		default:
			return def.Result, path
		}
	}
	return m.Resolve(x), path
}

// counting holds the paths of one index, which tracing would otherwise allocate.
var counting = [maxSplitData]uint32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

func pathTo(i uint32) []uint32 {
	if int(i) < len(counting) {
		return counting[i : i+1 : i+1]
	}
	return []uint32{i}
}

// vectorPart finds component i of scalars and vectors laid end to end. Failing that it returns x and path.
func (m *module) vectorPart(parts []id, i uint32, x id, path []uint32) (id, []uint32) {
	for _, part := range parts {
		switch n := m.Length(m.TypeOf(part)); {
		case n == 0 && m.Def(m.TypeOf(part)).Op == spirv.OpTypeVectorIdEXT:
			return x, path
		case n == 0 && i == 0:
			return part, nil
		case i < n:
			return part, pathTo(i)
		default:
			i -= max(n, 1)
		}
	}
	return x, path
}

// element returns the id that element i of x has of its own, or 0.
func (m *module) element(x id, i uint32) id {
	if x, path := m.trace(x, pathTo(i)); len(path) == 0 {
		return x
	}
	return 0
}

// extract looks for the value that an OpCompositeExtract takes, and shortens its way there.
func (m *module) extract(in *inst) id {
	x, path := m.trace(in.Operands[0], in.Operands[1:])
	if len(path) == 0 {
		return x
	}
	switch from := m.Def(x); {
	case !m.optimizing():
	case from.Op == spirv.OpCompositeExtract && m.Length(from.Type) > 0:
		in.Operands = slices.Concat(from.Operands, path)
		return m.extract(in)
	case from.Op == spirv.OpCopyLogical && m.Def(in.Type).Op != spirv.OpTypeStruct && m.Def(in.Type).Op != spirv.OpTypeArray:
		in.Operands = slices.Concat(from.Operands, path)
		return m.extract(in)
	}
	if x != in.Operands[0] {
		in.Operands[0] = x
		in.Operands = append(in.Operands[:1], path...)
	}
	return 0
}

// A part is where one element of a composite comes from.
type part struct {
	value id // the element itself, if it has an id
	whole id // a composite that holds it, if one is known
	index uint32
}

func (m *module) partOf(x id, i uint32) part {
	x, path := m.trace(x, pathTo(i))
	switch def := m.Def(x); {
	case len(path) == 1:
		return part{0, x, path[0]}
	case len(path) > 1:
		return part{}
	case def.Op == spirv.OpCompositeExtract && len(def.Operands) == 2:
		return part{x, m.Resolve(def.Operands[0]), def.Operands[1]}
	}
	return part{value: x}
}

// composite returns the constant that in builds, or the composite whose elements it only puts
// back together. Otherwise it makes in build its result from the earliest values that it can.
func (m *module) composite(in *inst) id {
	n := m.Length(in.Type)
	if n == 0 || n > maxSplitNeeded || n > maxSplitData && in.Op != spirv.OpCompositeConstruct {
		return 0
	}
	parts, values := make([]part, 0, 4), make([]id, 0, 4)
	constant, undefined, whole := true, true, id(0)
	for i := range n {
		p := m.partOf(in.Result, i)
		if p.whole == in.Result || p.value != 0 && m.TypeOf(p.value) != m.ElementType(in.Type, i) {
			return 0
		}
		if parts = append(parts, p); p.value != 0 {
			values = append(values, p.value)
		}
		if constant = constant && m.IsConstant(p.value); m.IsUndef(p.value) {
			continue
		}
		if p.index != i || !undefined && p.whole != whole {
			p.whole = 0
		}
		whole, undefined = p.whole, false
	}
	switch {
	case constant:
		return m.Intern(spirv.OpConstantComposite, in.Type, values...)
	case undefined:
		return m.Undef(in.Type)
	case m.TypeOf(whole) == in.Type || m.IsHandle(in.Type) || !m.optimizing():
		return whole
	case m.shuffle(in, parts):
	case len(values) == len(parts) && in.Op == spirv.OpCompositeInsert:
		m.Become(in, spirv.OpCompositeConstruct, values...)
	case in.Op == spirv.OpCompositeConstruct:
		m.joinRuns(in, parts)
	}
	return 0
}

// shuffle makes in a shuffle if its components come from at most two vectors.
func (m *module) shuffle(in *inst, parts []part) bool {
	if m.Def(in.Type).Op != spirv.OpTypeVector {
		return false
	}
	operands := make([]uint32, 2, 8)
	for _, p := range parts {
		switch {
		case m.IsUndef(p.value):
			operands = append(operands, 0)
		case m.Def(m.TypeOf(p.whole)).Op != spirv.OpTypeVector:
			return false
		case operands[0] == 0 || operands[0] == p.whole:
			operands = append(operands, p.index)
			operands[0] = p.whole
		case operands[1] == 0 || operands[1] == p.whole:
			operands = append(operands, m.Length(m.TypeOf(operands[0]))+p.index)
			operands[1] = p.whole
		default:
			return false
		}
	}
	if operands[1] == 0 {
		operands[1] = operands[0]
	}
	m.Become(in, spirv.OpVectorShuffle, operands...)
	return true
}

// joinRuns makes the construction of a vector take a shorter one whole, and not each of its components.
func (m *module) joinRuns(in *inst, parts []part) {
	if m.Def(in.Type).Op != spirv.OpTypeVector || len(in.Operands) != len(parts) {
		return
	}
	operands := in.Operands[:0]
	for i := 0; i < len(parts); i++ {
		p, run := parts[i], 0
		for i+run < len(parts) && parts[i+run].whole == p.whole && int(parts[i+run].index) == run {
			run++
		}
		if t := m.Def(m.TypeOf(p.whole)); t.Op == spirv.OpTypeVector && int(t.Operands[1]) == run {
			operands, i = append(operands, p.whole), i+run-1
		} else {
			operands = append(operands, in.Operands[i])
		}
	}
	in.Operands = operands
}
