package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

type id = spirv.ID

// inst is an instruction that the passes may change in place.
type inst struct {
	spirv.Instruction
	origin id     // the id in the given module that faults here are reported at
	global bool   // declared outside functions
	home   *block // set by removeDead; nil for a variable or a parameter
}

// module is a SPIR-V module taken apart.
type module struct {
	version   spirv.Version
	generator uint32
	preamble  []*inst // all that comes before names and decorations
	processed []*inst
	globals   []*inst
	functions []*function

	defs    []*inst                    // by id; nil for a label
	blocks  []*block                   // by label; set by analyze
	aliases []id                       // by id: what has replaced it, or 0
	notes   map[id][]spirv.Instruction // names and decorations, by target
	known   map[string]id              // types and constants, by their words
	handles map[id]bool                // the types that are or hold a resource
	marks   []uint32                   // by id: equal to epoch if the running pass has marked it
	epoch   uint32
}

type function struct {
	def    *inst
	params []*inst
	locals []*inst
	blocks []*block
}

// block ends with its terminator, after its merge instruction if it has one.
type block struct {
	label id
	phis  []*inst
	code  []*inst

	// Set by analyze.
	index     int
	preds     []*block // those from which control can really come
	edges     []*block // all that branch to it, if it has phis
	reached   bool
	merge     *block // of the construct that this block heads
	header    *block // of the construct that ends here
	construct *block // the header of the innermost if, switch or loop around it; not itself
	loop      *block // and of the innermost loop

	live bool // set by removeDead: the construct that this block heads has to stay
}

func newModule(parsed *spirv.Module) *module {
	m := &module{
		version: parsed.Version, generator: parsed.Generator,
		defs: make([]*inst, parsed.Bound), aliases: make([]id, parsed.Bound), marks: make([]uint32, parsed.Bound), blocks: make([]*block, parsed.Bound),
		notes: map[id][]spirv.Instruction{}, known: map[string]id{}, handles: map[id]bool{},
	}
	all := make([]inst, len(parsed.Instructions))
	var f *function
	for i, parsedInst := range parsed.Instructions {
		in := &all[i]
		in.Instruction, in.origin = parsedInst, parsedInst.Result
		in.Operands = slices.Clip(in.Operands)
		if in.Result != 0 && in.Op != spirv.OpLabel {
			m.defs[in.Result] = in
		}
		switch {
		case in.Op == spirv.OpFunction:
			f = &function{def: in}
			m.functions = append(m.functions, f)
		case in.Op == spirv.OpFunctionEnd:
			f = nil
		case f != nil:
			f.add(in)
		default:
			m.addGlobal(in)
		}
	}
	return m
}

func (f *function) add(in *inst) {
	switch {
	case in.Op == spirv.OpFunctionParameter:
		f.params = append(f.params, in)
	case in.Op == spirv.OpLabel:
		f.blocks = append(f.blocks, &block{label: in.Result})
	case in.Op == spirv.OpVariable:
		f.locals = append(f.locals, in)
	case len(f.blocks) == 0: // a line number
	case in.Op == spirv.OpPhi:
		b := f.blocks[len(f.blocks)-1]
		b.phis = append(b.phis, in)
	default:
		if b := f.blocks[len(f.blocks)-1]; len(b.code) == 0 || !isTerminator(b.terminator().Op) {
			b.code = append(b.code, in)
		}
	}
}

func (m *module) addGlobal(in *inst) {
	in.global = true
	switch in.Op {
	case spirv.OpCapability, spirv.OpExtension, spirv.OpExtInstImport, spirv.OpMemoryModel, spirv.OpEntryPoint, spirv.OpExecutionMode,
		spirv.OpExecutionModeId, spirv.OpString, spirv.OpSource, spirv.OpSourceContinued, spirv.OpSourceExtension:
		m.preamble = append(m.preamble, in)
	case spirv.OpModuleProcessed:
		m.processed = append(m.processed, in)
	case spirv.OpName, spirv.OpMemberName, spirv.OpDecorate, spirv.OpMemberDecorate, spirv.OpDecorateId,
		spirv.OpDecorateString, spirv.OpMemberDecorateString:
		m.notes[in.Operands[0]] = append(m.notes[in.Operands[0]], in.Instruction)
	case spirv.OpLine, spirv.OpNoLine:
	default:
		m.globals = append(m.globals, in)
		m.learn(in)
	}
}

func (m *module) words() []uint32 {
	words := []uint32{spirv.Magic, uint32(m.version), m.generator, uint32(len(m.defs)), 0}
	put := func(code ...*inst) {
		for _, in := range code {
			words = in.Append(words)
		}
	}
	put(m.preamble...)
	words = m.appendNotes(words, true)
	put(m.processed...)
	words = m.appendNotes(words, false)
	put(m.globals...)
	for _, f := range m.functions {
		put(f.def)
		put(f.params...)
		for i, b := range f.blocks {
			words = append(words, 2<<16|uint32(spirv.OpLabel), b.label)
			if i == 0 {
				put(f.locals...)
			}
			put(b.phis...)
			put(b.code...)
		}
		words = append(words, 1<<16|uint32(spirv.OpFunctionEnd))
	}
	return words
}

// appendNotes appends the names, or the decorations, of the ids that are still defined.
func (m *module) appendNotes(words []uint32, names bool) []uint32 {
	put := func(in *inst) {
		for _, note := range m.notes[in.Result] {
			if (note.Op == spirv.OpName || note.Op == spirv.OpMemberName) == names {
				at := len(words)
				words = note.Append(words)
				words[at+1] = in.Result // copies of an instruction share its notes
			}
		}
	}
	for _, in := range m.globals {
		put(in)
	}
	for _, f := range m.functions {
		put(f.def)
		for _, in := range slices.Concat(f.params, f.locals) {
			put(in)
		}
		f.each(put)
	}
	return words
}

// each calls visit with each phi and instruction of f's blocks.
func (f *function) each(visit func(*inst)) {
	for _, b := range f.blocks {
		b.each(visit)
	}
}

func (b *block) each(visit func(*inst)) {
	for _, in := range b.phis {
		visit(in)
	}
	for _, in := range b.code {
		visit(in)
	}
}

func (f *function) size() (n int) {
	for _, b := range f.blocks {
		n += 1 + len(b.phis) + len(b.code)
	}
	return n
}

// eachID calls visit with the place of each id among in's operands.
func (m *module) eachID(in *inst, visit func(*id)) {
	if n := leadingIDs(in); n > 0 {
		for i := range n {
			visit(&in.Operands[i])
		}
		return
	}
	in.EachOperand(in.Op == spirv.OpSwitch && m.width(m.typeOf(in.Operands[0])) == 64, func(kind spirv.OperandKind, words []uint32) {
		if kind.IsID() {
			visit(&words[0])
		}
	})
}

// leadingIDs spares the commonest instructions a walk through the grammar. It returns how
// many operands are ids if those all come first, and 0 if it does not know.
func leadingIDs(in *inst) int {
	switch op, n := in.Op, len(in.Operands); {
	case op == spirv.OpLoad && n == 1, op == spirv.OpStore && n == 2, op >= spirv.OpBitcast && op <= spirv.OpNot,
		op == spirv.OpAccessChain, op == spirv.OpPhi, op == spirv.OpCompositeConstruct, op == spirv.OpBranch, op == spirv.OpFunctionCall:
		return n
	case op == spirv.OpCompositeExtract:
		return 1
	}
	return 0
}

func (m *module) newID() id {
	m.defs, m.aliases, m.marks = append(m.defs, nil), append(m.aliases, 0), append(m.marks, 0)
	m.blocks = append(m.blocks, nil)
	return id(len(m.defs) - 1)
}

// newInst makes an instruction, with a result if it has a type.
func (m *module) newInst(op spirv.Op, t id, operands ...uint32) *inst {
	in := &inst{Instruction: spirv.Instruction{Op: op, Type: t, Operands: operands}}
	if t != 0 {
		in.Result = m.newID()
		m.defs[in.Result] = in
	}
	return in
}

// copyInst copies in under a new result, with its names and decorations.
func (m *module) copyInst(in *inst, result id) *inst {
	c := &inst{Instruction: spirv.Instruction{Op: in.Op, Type: in.Type, Result: result, Operands: slices.Clone(in.Operands)}, origin: in.origin}
	if result != 0 {
		m.defs[result] = c
		if notes := m.notes[in.Result]; notes != nil {
			m.notes[result] = slices.Clip(notes)
		}
	}
	return c
}

func (m *module) newLocal(f *function, t, origin id) id {
	v := m.newInst(spirv.OpVariable, m.pointerTo(t, spirv.StorageClassFunction), uint32(spirv.StorageClassFunction))
	v.origin = origin
	f.locals = append(f.locals, v)
	return v.Result
}

func (m *module) store(pointer, value id) *inst { return m.newInst(spirv.OpStore, 0, pointer, value) }

func (m *module) branch(to id) *inst { return m.newInst(spirv.OpBranch, 0, to) }

// resolve returns what stands for x now.
func (m *module) resolve(x id) id {
	root := x
	for m.aliases[root] != 0 {
		root = m.aliases[root]
	}
	for x != root {
		x, m.aliases[x] = m.aliases[x], root
	}
	return root
}

func (m *module) resolveOperands(in *inst) {
	m.eachID(in, func(x *id) { *x = m.resolve(*x) })
}

var noInst inst

// def returns the instruction that stands for x, or an OpNop for a label.
func (m *module) def(x id) *inst {
	if in := m.defs[m.resolve(x)]; in != nil {
		return in
	}
	return &noInst
}

func (m *module) clearMarks()      { m.epoch++ }
func (m *module) marked(x id) bool { return m.marks[x] == m.epoch }

// mark marks x, and reports whether that is new.
func (m *module) mark(x id) bool {
	fresh := !m.marked(x)
	m.marks[x] = m.epoch
	return fresh
}

// rewriter replaces each instruction of a block with any number of others.
type rewriter struct {
	*module
	code   []*inst
	origin id
}

// rewrite calls visit with each instruction of f but the phis. What visit emits goes
// before the instruction, which is kept if visit returns true.
func (m *module) rewrite(f *function, visit func(w *rewriter, b *block, in *inst) (keep bool)) {
	w := &rewriter{module: m}
	for _, b := range f.blocks {
		w.code = w.code[:0]
		for _, in := range b.code {
			if w.origin = in.origin; visit(w, b, in) {
				w.code = append(w.code, in)
			}
		}
		b.code = append(b.code[:0], w.code...)
	}
}

func (w *rewriter) emit(op spirv.Op, t id, operands ...uint32) id {
	in := w.newInst(op, t, operands...)
	in.origin = w.origin
	w.code = append(w.code, in)
	return in.Result
}
