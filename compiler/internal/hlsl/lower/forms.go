package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// forms says what to lower, and what the tree does not tell.
type forms struct {
	matrices, pointers bool
	// leaveUnused leaves the matrices of a buffer that nothing names, so that legalization drops it.
	leaveUnused bool
	// blockQualifier returns the qualifier of the buffers of a type.
	blockQualifier func(*types.Record) types.Qualifier

	*counters
}

type lowering struct {
	forms
	unit  *ast.Unit
	b     *sema.Builder
	diags *source.Diagnostics
	fn    *ast.Func

	records   map[*types.Record]*types.Type
	referents map[*types.Referent]*types.Type
	handles   map[*types.Record]*types.Type
	pairs     map[*types.Record]*types.Type
	vars      map[*ast.Var]bool // those that have been lowered

	stored  map[placedRecord]*types.Type
	misfits map[*types.Type]misfit
	holders map[*types.Record]bool // of misfits
	loads   int
}

// lowerTypes rewrites a unit in place. A node that changes is copied, since others may hold it.
func lowerTypes(unit *ast.Unit, b *sema.Builder, diags *source.Diagnostics, asked forms) {
	l := &lowering{
		forms: asked, unit: unit, b: b, diags: diags, vars: map[*ast.Var]bool{},
		records: map[*types.Record]*types.Type{}, referents: map[*types.Referent]*types.Type{}, handles: map[*types.Record]*types.Type{},
		stored: map[placedRecord]*types.Type{}, misfits: map[*types.Type]misfit{}, holders: map[*types.Record]bool{},
	}
	for _, v := range unit.Globals {
		if v.Used || !asked.leaveUnused || v.Type.Kind != types.Block || !v.Type.Contains(isForeignMatrix) {
			l.variable(v)
		}
	}
	for _, n := range unit.Body {
		if n.Op == ast.OpFunction {
			l.signature(n.Func)
		}
	}
	for i, n := range unit.Body {
		if l.fn = nil; n.Op == ast.OpFunction {
			l.fn, n.Type = n.Func, n.Func.Result
			n.Args[0] = l.value(n.Args[0])
		} else {
			unit.Body[i] = l.value(n)
		}
	}
}

func (l *lowering) signature(f *ast.Func) {
	f.Result = l.typeOf(f.Result)
	for _, v := range f.Params {
		if v.Type.Kind == types.Block && !v.Type.IsArray() && v.Qual.Storage.IsUniformOrBuffer() && l.pointers {
			v.Qual = types.Qualifier{Storage: types.ReadOnly}
		}
		l.variable(v)
	}
}

func (l *lowering) variable(v *ast.Var) {
	old := v.Type
	switch {
	case old.IsScalarOrVector() || old.Kind == types.Block && l.vars[v]:
	case old.Kind == types.Block && v.Qual.Storage.IsUniformOrBuffer():
		l.vars[v], v.Type = true, rebased(old, l.block(old.Base(), v.Qual))
	default:
		if v.Type = l.typeOf(old); v.Type != old && v.Values != nil {
			v.Values = packValues(nil, old, v.Values)
		}
	}
}

// rebased is WithBase, but keeps an array that does not change, and what is known of an unsized one.
func rebased(t, base *types.Type) *types.Type {
	if t.Base() == base {
		return t
	}
	array := t.WithBase(base)
	if t.IsArray() {
		array.ImplicitLen, array.VariablyIndexed = t.ImplicitLen, t.VariablyIndexed
	}
	return array
}

// typeOf returns the type of a value after lowering, which is t itself if nothing in it changes.
func (l *lowering) typeOf(t *types.Type) *types.Type {
	switch base := t.Base(); {
	case base.IsMatrix() && l.matrices:
		return rebased(t, matrixForm(base))
	case base.Kind == types.Struct:
		return rebased(t, l.record(base))
	case base.Kind == types.Block && l.paired[base.Record]:
		return rebased(t, l.pair(base))
	case base.Kind == types.Block:
		return rebased(t, l.handle(base))
	case base.Kind == types.Reference:
		return rebased(t, l.reference(base))
	}
	return t
}

// record lowers the members of a struct.
func (l *lowering) record(t *types.Type) *types.Type {
	if known := l.records[t.Record]; known != nil {
		if known.Record == t.Record {
			return t
		}
		return known
	}
	lowered := withFields(t, func(f *types.Field) *types.Type { return l.typeOf(f.Type) })
	l.records[t.Record], l.records[lowered.Record] = lowered, lowered
	return lowered
}

// withFields returns a struct or block with its bit-fields packed and the types of its members mapped, or t itself if that changes nothing.
func withFields(t *types.Type, mapped func(*types.Field) *types.Type) *types.Type {
	r := pack(t.Record)
	for i := range r.Fields {
		if field := mapped(&r.Fields[i]); field != r.Fields[i].Type {
			if r == t.Record {
				r = &types.Record{Name: r.Name, Pos: r.Pos, Fields: slices.Clone(r.Fields)}
			}
			r.Fields[i].Type = field
		}
	}
	if r == t.Record {
		return t
	}
	changed := *t
	changed.Record = r
	return &changed
}

// storedForm returns the type that t has in memory, to be measured.
func storedForm(t *types.Type) *types.Type {
	switch base := t.Base(); {
	case base.IsMatrix() && isThin(base): // any other lies as one of floats does
		return rebased(t, matrixForm(base))
	case base.Record != nil:
		return rebased(t, withFields(base, func(f *types.Field) *types.Type { return storedForm(f.Type) }))
	}
	return t
}

// handle returns the pointer to a buffer. Legalization finds the buffer behind each use.
func (l *lowering) handle(block *types.Type) *types.Type {
	t := l.handles[block.Record]
	if t == nil {
		q := l.blockQualifier(block.Record)
		lowered := l.block(block, q)
		t = types.ReferenceTo(&types.Referent{Block: lowered, Qual: q})
		l.handles[block.Record], l.handles[lowered.Record], l.referents[t.Referent] = t, t, t
	}
	return t
}

// pair returns the struct of the pointers to a buffer and to its counter.
func (l *lowering) pair(block *types.Type) *types.Type {
	if l.pairs[block.Record] == nil {
		t := l.b.Struct("", source.NoPos, []types.Field{{Name: dataField, Type: l.handle(block)}, {Name: counterField, Type: l.handle(l.counterType)}})
		Put(&l.pairs, block.Record, t)
	}
	return l.pairs[block.Record]
}

func (l *lowering) reference(old *types.Type) *types.Type {
	t := l.referents[old.Referent]
	if t == nil { // its block may lead back to it
		block := types.BlockOf(&types.Record{Name: old.Referent.Block.Record.Name})
		t = types.ReferenceTo(&types.Referent{Block: block, Qual: old.Referent.Qual})
		l.referents[old.Referent], l.referents[t.Referent] = t, t
		lowered := l.block(old.Referent.Block, old.Referent.Qual)
		*block.Record = *lowered.Record
	}
	return t
}

// value lowers an expression or a statement. A buffer comes out as a pointer.
func (l *lowering) value(n *ast.Node) *ast.Node {
	lowered := l.place(n)
	if lowered != n && lowered.Type.Kind != types.Block && len(l.misfits) > 0 && l.holdsMisfit(lowered.Type) {
		return l.loaded(lowered, l.typeOf(n.Type))
	}
	if lowered == nil || lowered.Type.Kind != types.Block || lowered.Type.IsArray() || !l.pointers {
		return lowered
	}
	if !l.paired[n.Type.Record] {
		return l.pointerTo(lowered, n.Type)
	}
	var steps []*ast.Node
	buffer := l.pin(&steps, lowered)
	counter := l.symbol(l.b.Symbol(n.Pos, l.counterOf[buffer.Root().Var]))
	for _, step := range pathOf(buffer) {
		counter = l.b.Index(n.Pos, counter, step.Args[1])
	}
	return l.then(n.Pos, steps, l.b.Node(ast.OpConstruct, n.Pos, l.pair(n.Type), l.pointerTo(buffer, n.Type), l.pointerTo(counter, l.counterType)))
}

// pointerTo returns the handle of a lowered buffer that had the type block.
func (l *lowering) pointerTo(buffer *ast.Node, block *types.Type) *ast.Node {
	t := l.handle(block)
	param := l.b.Var(buffer.Pos, "", buffer.Type, types.Qualifier{Flags: types.SpirvByReference})
	pointer := l.b.Node(ast.OpSpirvInstruction, buffer.Pos, t, buffer)
	pointer.Func = &ast.Func{Result: t, Params: []*ast.Var{param}, Instruction: &types.SpirvInstruction{ID: int(spirv.OpCopyObject)}}
	return pointer
}

// place is value, but leaves a global buffer as it is.
func (l *lowering) place(n *ast.Node) *ast.Node {
	switch {
	case n == nil:
		return nil
	case n.Op == ast.OpSymbol:
		return l.symbol(n)
	case n.Op == ast.OpConstant:
		return l.constant(n)
	case n.Op.IsAccess():
		return l.access(n)
	case selectsCounter(n):
		return l.b.Member(n.Pos, l.value(n.Args[0]), 1)
	case n.Op == ast.OpArrayLength: // which does not read the array
		n = l.b.Copy(n)
		n.Args[0] = l.place(n.Args[0])
		return n
	case (n.Op.IsAssignment() || n.Op.IsIncrement()) && isBitField(n.Args[0]):
		return l.updateBitField(n)
	case n.Op == ast.OpConstruct && n.Type.IsRecord() && hasBitFields(n.Type.Record):
		return l.constructPacked(n)
	case n.Op == ast.OpImageLoad && n.Type.Kind != n.Args[0].Type.Sampler.Texel:
		return l.b.ConvertKind(l.place(l.retyped(n, n.Type.WithKind(n.Args[0].Type.Sampler.Texel))), n.Type.Kind)
	case n.Op == ast.OpImageStore && n.Args[2].Type.Kind != n.Args[0].Type.Sampler.Texel:
		n = l.b.Copy(n)
		n.Args[2] = l.b.ConvertKind(n.Args[2], n.Args[0].Type.Sampler.Texel)
	case (n.Op.IsAssignment() || n.Op.IsIncrement()) && l.misfitAround(n.Args[0]) != nil:
		return l.updateMisfit(n)
	case l.matrices && computesWithForeignMatrix(n):
		return l.matrixOperation(n)
	}
	lowered := l.retyped(n, l.typeOf(n.Type))
	for i, arg := range n.Args {
		if changed := l.value(arg); changed != arg {
			if lowered == n {
				lowered = l.b.Copy(n)
			}
			lowered.Args[i] = changed
		}
	}
	if n.Op == ast.OpCall && lowered != n { // linking finds calls in these lists
		if l.signature(n.Func); l.fn == nil {
			l.unit.GlobalCalls = append(l.unit.GlobalCalls, lowered)
		} else {
			l.fn.Calls = append(l.fn.Calls, lowered)
		}
	}
	return lowered
}

func (l *lowering) retyped(n *ast.Node, t *types.Type) *ast.Node {
	if t == n.Type {
		return n
	}
	n = l.b.Copy(n)
	if n.Type = t; t.Kind == types.Reference {
		n.Qual = types.Qualifier{Storage: n.Qual.Storage}
	}
	return n
}

func (l *lowering) symbol(n *ast.Node) *ast.Node {
	l.variable(n.Var)
	if n.Type.Kind == types.Sampler || n.Type == n.Var.Type {
		return n
	}
	n = l.b.Copy(n)
	n.Type, n.Qual = n.Var.Type, n.Var.Qual
	return n
}

func (l *lowering) constant(n *ast.Node) *ast.Node {
	lowered := l.retyped(n, l.typeOf(n.Type))
	if lowered != n && n.Type.Record != nil {
		lowered.Values = packValues(nil, n.Type, n.Values)
	}
	return lowered
}

func (l *lowering) access(n *ast.Node) *ast.Node {
	whole := n.Args[0]
	if isBitField(n) {
		return l.extract(n, l.unitOf(n))
	}
	if l.isMisfitCell(n) {
		return l.cellOf(l.place(whole.Args[0]), l.value(whole.Args[1]), l.value(n.Args[1]))
	}
	base := l.place(whole)
	if n.Op == ast.OpMember {
		return l.member(n, base)
	}
	if l.misfits[base.Type].matrix != nil {
		base = l.loaded(base, matrixForm(whole.Type))
	}
	var index *ast.Node
	if len(n.Args) > 1 {
		index = l.value(n.Args[1])
	}
	switch {
	case base == whole && (index == nil || index == n.Args[1]):
		return n
	case index != nil && (whole.Type.IsMatrix() && whole.Type.Cols == 1 && l.matrices || base.Type.IsScalar()): // its only part
		if index.IsConstant() {
			return base
		}
		return l.then(n.Pos, []*ast.Node{index}, base)
	}
	lowered := l.b.Copy(n)
	if lowered.Args[0] = base; index != nil {
		lowered.Args[1] = index
		if base.Type != whole.Type {
			lowered.Type = base.Type.Element()
		}
	}
	return lowered
}

// member returns the member of the lowered base that holds the member n.
func (l *lowering) member(n, base *ast.Node) *ast.Node {
	whole := n.Args[0]
	if base == whole {
		return n
	}
	if whole.Type.Kind == types.Block && base.Type.Kind == types.Struct { // a pair
		base = l.b.Member(n.Pos, base, 0)
	}
	lowered := l.b.Copy(n)
	if lowered.Args[0] = base; whole.Type.Record != nil && hasBitFields(whole.Type.Record) {
		lowered.Args[1] = l.b.Int(n.Pos, bitPlaces(whole.Type.Record)[n.FieldIndex()].field)
	}
	lowered.Type = lowered.Field().Type
	return lowered
}

// then returns an expression that runs some steps and has the given value.
func (l *lowering) then(pos source.Pos, steps []*ast.Node, value *ast.Node) *ast.Node {
	if len(steps) == 0 {
		return value
	}
	return l.b.Node(ast.OpSequence, pos, value.Type, append(steps, value)...)
}

// save evaluates a lowered value into a new variable, unless it is constant.
func (l *lowering) save(steps *[]*ast.Node, n *ast.Node) *ast.Node {
	if n.IsConstant() {
		return n
	}
	saved := l.b.Symbol(n.Pos, l.b.Var(n.Pos, "saved", n.Type, types.Qualifier{}))
	*steps = append(*steps, l.b.Node(ast.OpAssign, n.Pos, n.Type, saved, n))
	return saved
}

// pin evaluates what chooses a lowered place, so that it can be named twice.
func (l *lowering) pin(steps *[]*ast.Node, n *ast.Node) *ast.Node {
	switch {
	case n.Op == ast.OpSymbol:
		return n
	case n.Op == ast.OpSequence && !n.Type.IsReference():
		last := len(n.Args) - 1
		*steps = append(*steps, n.Args[:last]...)
		return l.pin(steps, n.Args[last])
	case !n.Op.IsAccess():
		return l.save(steps, n)
	}
	n = l.b.Copy(n)
	if n.Args[0] = l.pin(steps, n.Args[0]); n.Op == ast.OpIndexIndirect {
		flags := n.Args[1].Qual.Flags & types.NonUniform
		n.Args[1] = l.b.Copy(l.save(steps, n.Args[1]))
		n.Args[1].Qual.Flags |= flags
	}
	return n
}
