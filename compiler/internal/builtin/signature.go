package builtin

// The tables spell types as GLSL does, with these additions. In the signature
//
//	result(parameter, parameter | optional, parameters); result(...)
//
// the list may end at each bar, and for each kind of the family
//
//	T              is its scalar and each of its vectors
//	V, V2, V3, V4  each of its vectors, or one of them
//	L8, L16        its long vectors of 8 and 16
//	S              its scalar
//	iT, iS, uT, uV the same for the signed or unsigned integer of its width
//	gen, igen, ... as many floats, ints, ... as T or V has components
//	M, Q, N        each of its matrices, each square one, and each other one
//	Mt, Col, Row   the transpose of M, a column and a row
//	index          a uint or, with its extension, a uint64_t
//
// "memory" stands for the qualifiers that the memory of an atomic may have.
// A precision that ends in "/es" holds in ESSL alone.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// kinds is a set of [types.Kind].
type kinds uint64

const (
	boolean kinds = 1 << types.Bool
	i8      kinds = 1 << types.Int8
	u8      kinds = 1 << types.Uint8
	i16     kinds = 1 << types.Int16
	u16     kinds = 1 << types.Uint16
	i32     kinds = 1 << types.Int
	u32     kinds = 1 << types.Uint
	i64     kinds = 1 << types.Int64
	u64     kinds = 1 << types.Uint64
	f16     kinds = 1 << types.Float16
	f32     kinds = 1 << types.Float
	f64     kinds = 1 << types.Double
	bf16    kinds = 1 << types.BFloat16
	e5m2    kinds = 1 << types.FloatE5M2
	e4m3    kinds = 1 << types.FloatE4M3
	e2m1    kinds = 1 << types.FloatE2M1
	e2m3    kinds = 1 << types.FloatE2M3
	e3m2    kinds = 1 << types.FloatE3M2
	ue8m0   kinds = 1 << types.FloatUE8M0
	mxint8  kinds = 1 << types.FloatMXInt8

	ints8    = i8 | u8
	ints16   = i16 | u16
	ints32   = i32 | u32
	ints64   = i64 | u64
	signed   = i8 | i16 | i32 | i64
	integers = ints8 | ints16 | ints32 | ints64
	singles  = f16 | f32
	floats   = singles | f64
	numbers  = integers | floats

	// plain marks a family whose signatures name their types outright.
	plain kinds = 1 << types.Void
)

// hasKind reports whether the version has functions of a kind.
func (x *expander) hasKind(k types.Kind) bool {
	switch k {
	case types.Void, types.Bool, types.Int, types.Uint, types.Float:
		return true
	case types.Double:
		return !x.group.allKinds && x.since(310, 150) || x.since(0, 400)
	default:
		return x.group.allKinds || x.since(310, 450)
	}
}

// A binding gives the letters of a signature their meaning.
type binding struct {
	kind       types.Kind
	rows, cols int
}

// A term is a parameter or result whose type may depend on a binding.
type term struct {
	qual     types.Qualifier
	letter   string     // empty if the type is fixed
	kind     types.Kind // of a "gen"
	fixed    *types.Type
	lengths  []int
	repeats  bool
	optional bool // the parameters may end before it
}

func (x *expander) expandSignatures() {
	if !strings.Contains(x.signatures, "index") {
		x.expandText(x.signatures)
		return
	}
	x.expandText(strings.ReplaceAll(x.signatures, "index", "uint"))
	x.extensions = []ext.ID{ext.EXT_shader_64bit_indexing}
	x.expandText(strings.ReplaceAll(x.signatures, "index", "uint64_t"))
}

func (x *expander) expandText(signatures string) {
	for signature := range strings.SplitSeq(signatures, ";") {
		terms := x.appendTerms(make([]term, 0, 8), signature)
		first, last, matrix := sizesOf(terms)
		for k := range types.Struct {
			if x.kinds&(1<<k) == 0 || !x.hasKind(k) {
				continue
			}
			for cols := first.cols; cols <= last.cols; cols++ {
				for rows := first.rows; rows <= last.rows; rows++ {
					if matrix == "M" || (matrix == "Q") == (rows == cols) {
						x.instantiate(terms, binding{k, rows, cols})
					}
				}
			}
		}
	}
}

// sizesOf returns the range of sizes over which a signature's letters run,
// and its letter for matrices if it has one.
func sizesOf(terms []term) (first, last binding, matrix string) {
	first, last = binding{rows: 1}, binding{rows: 1}
	for i := range terms {
		switch letter := terms[i].letter; letter {
		case "M", "Q", "N":
			return binding{rows: 2, cols: 2}, binding{rows: 4, cols: 4}, letter
		case "V", "uV":
			first.rows, last.rows = 2, 4
		case "T", "gen":
			last.rows = 4
		}
	}
	return first, last, ""
}

func (x *expander) instantiate(terms []term, b binding) {
	var room [16]slot
	slots := room[:0]
	for i := range terms {
		if terms[i].optional {
			x.add(slots[0], slots[1:]...)
		}
		slots = append(slots, slot{terms[i].resolve(b), terms[i].qual, terms[i].repeats})
	}
	x.add(slots[0], slots[1:]...)
}

// appendTerms appends the result of a signature, and then its parameters.
func (e Env) appendTerms(terms []term, text string) []term {
	result, params, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	terms = append(terms, e.parseTerm(result))
	optional := false
	for part := range strings.SplitSeq(params, "|") {
		for param := range strings.SplitSeq(part, ",") {
			if param != "" {
				t := e.parseTerm(param)
				t.optional, optional = optional, false
				terms = append(terms, t)
			}
		}
		optional = true
	}
	return terms
}

// atomicMemory is every qualifier that the memory of an atomic or image function may have.
const atomicMemory = types.Coherent | types.Volatile | types.NonTemporal

func (e Env) parseTerm(text string) (t term) {
	for word := range strings.FieldsSeq(text) {
		switch word {
		case "out":
			t.qual.Storage = types.ParamOut
		case "inout":
			t.qual.Storage = types.ParamInOut
		case "...":
			t.repeats = true
		case "memory":
			t.qual.Flags |= atomicMemory
		case "readonly":
			t.qual.Flags |= types.NonWritable
		case "writeonly":
			t.qual.Flags |= types.NonReadable
		case "patch":
			t.qual.Flags |= types.Patch
		case "perviewNV":
			t.qual.Flags |= types.PerView
		case "volatile":
			t.qual.Flags |= types.Volatile
		case "lowp", "mediump", "highp", "lowp/es", "mediump/es", "highp/es":
			if e.isES() || e.obeysPrecision() && !strings.HasSuffix(word, "/es") {
				t.qual.Precision = types.Low + types.Precision(strings.IndexByte("lmh", word[0]))
			}
		default:
			t.parseType(e, word)
		}
	}
	return t
}

// parseLengths takes the array dimensions off the end of a word.
func (t *term) parseLengths(word string) string {
	for strings.HasSuffix(word, "]") {
		open := strings.LastIndexByte(word, '[')
		n, _ := strconv.Atoi(word[open+1 : len(word)-1]) // 0 if unsized
		t.lengths, word = append(t.lengths, n), word[:open]
	}
	return word
}

func (t *term) parseType(e Env, word string) {
	word = t.parseLengths(word)
	if prefix, ok := strings.CutSuffix(word, "gen"); ok {
		t.letter, t.kind = "gen", kindWithPrefix(prefix)
	} else if t.fixed = e.namedType(word); t.fixed == nil {
		t.letter = word
	}
}

func (t *term) resolve(b binding) *types.Type {
	typ := t.fixed
	switch t.letter {
	case "T", "V", "Col":
		typ = types.VectorOf(b.kind, b.rows)
	case "V2", "V3", "V4":
		typ = types.VectorOf(b.kind, int(t.letter[1]-'0'))
	case "L8", "L16":
		n, _ := strconv.Atoi(t.letter[1:])
		typ = types.Parameterized(b.kind, types.LongVector, []types.Length{{N: n}})
	case "S":
		typ = types.Of(b.kind)
	case "iT", "uT", "uV":
		typ = types.VectorOf(types.IntegerKind(b.kind.Bits(), t.letter[0] == 'i'), b.rows)
	case "iS":
		typ = types.Of(types.IntegerKind(b.kind.Bits(), true))
	case "gen":
		typ = types.VectorOf(t.kind, b.rows)
	case "M", "Q", "N":
		typ = types.MatrixOf(b.kind, b.cols, b.rows)
	case "Mt":
		typ = types.MatrixOf(b.kind, b.rows, b.cols)
	case "Row":
		typ = types.VectorOf(b.kind, b.cols)
	}
	for _, n := range t.lengths {
		typ = types.ArrayOf(typ, types.Length{N: n})
	}
	return typ
}

func kindWithPrefix(prefix string) types.Kind {
	for k := types.Bool; k.IsBasic(); k++ {
		if k.Prefix() == prefix {
			return k
		}
	}
	return types.Invalid
}

// namedType returns the type that a word of the tables names, or nil for a letter.
func (e Env) namedType(word string) *types.Type {
	digit := func(i int) int { return int(word[i] - '0') }
	if i := strings.Index(word, "vec"); i >= 0 && len(word) == i+4 {
		return types.VectorOf(kindWithPrefix(word[:i]), digit(i+3))
	}
	switch {
	case len(word) < 4 && word != "int":
		return nil
	case strings.HasPrefix(word, "mat"):
		return types.MatrixOf(types.Float, digit(3), digit(len(word)-1))
	case strings.HasPrefix(word, "gl_"):
		return e.structType(word)
	}
	for k := types.Void; k <= types.String; k++ {
		if k.String() == word {
			return types.Of(k)
		}
	}
	if shape := genericShape(word); shape != types.Single {
		return types.Parameterized(types.Void, shape, nil)
	}
	return types.SamplerOf(parseSampler(word))
}

// genericShape returns the shape of a parameter that takes any type of that shape.
func genericShape(word string) types.Shape {
	switch word {
	case "coopmat":
		return types.CoopMatrix
	case "coopmatNV":
		return types.CoopMatrixNV
	case "coopvecNV":
		return types.CoopVector
	case "tensorARM":
		return types.Tensor
	default:
		return types.Single
	}
}

func parseSampler(word string) (s types.SamplerType) {
	var prefix string
	for class, name := range [...]string{types.Combined: "sampler", types.SubpassInput: "subpassInput", types.Attachment: "attachmentEXT"} {
		if before, _, found := strings.Cut(word, name); found && name != "" {
			s.Class, prefix = types.SamplerClass(class), before
		}
	}
	for dim, name := range [...]string{types.Dim1D: "1D", types.Dim2D: "2D", types.Dim3D: "3D", types.DimCube: "Cube", types.DimRect: "Rect"} {
		if name != "" && strings.Contains(word, name) {
			s.Dim = types.Dim(dim)
		}
	}
	s.Arrayed, s.Shadow, s.MS = strings.Contains(word, "Array"), strings.Contains(word, "Shadow"), strings.Contains(word, "MS")
	s.External, s.YUV = strings.HasSuffix(word, "OES"), strings.HasSuffix(word, "Y2YEXT")
	if s.External || s.YUV {
		s.Dim, prefix = types.Dim2D, ""
	}
	s.Texel = kindWithPrefix(prefix)
	return s
}

// IsPattern reports whether the type of a parameter stands for many: see table_cooperative.go.
func IsPattern(t *types.Type) bool {
	return t.Kind == types.Void || t.IsUnsized() || t.Kind >= types.TensorLayout && t.Kind <= types.String
}

// IsGeneric reports whether the function takes arguments of more types than its overloads list.
func (o *Overload) IsGeneric() bool {
	k := o.Func.Result.Kind
	return o.Op == ast.OpDebugPrintf || o.Op == ast.OpAbort || k == types.TensorLayout || k == types.TensorView ||
		slices.ContainsFunc(o.Func.Params, func(p *ast.Var) bool { return IsPattern(p.Type) })
}
