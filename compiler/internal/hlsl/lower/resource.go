package lower

import (
	"cmp"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// resources holds what is known of the things that the application provides.
type resources struct {
	globalBlock     *ast.Var
	globalLayout    *types.Layout // which an attribute may change after the block has been made
	anonymousBlocks int
	blockTypes      map[blockKey]*types.Type
	SharedBlocks    map[*types.Record]*sharedBlock
	Contents        map[*types.Record]*types.Type // the struct that a block was made from

	bound        []resource // in the order of declaration
	heaps        map[*types.Type]*ast.Var
	heapViews    []*ast.Var               // the same, in order
	ordered      map[*ast.Var]bool        // the rasterizer-ordered views
	Requirements map[*ast.Var][]Attribute // what a use needs of SPIR-V
	storedTypes  []*types.Type            // the structs in byte-address buffers
	referents    []*types.Referent
	pointers     map[pointerKey]*types.Type
	Pointees     map[*types.Referent]Declared
	counters
	texelStructs []*types.Type

	onlyMove map[*ast.Var]*ast.Node // of a variable that holds a buffer, or nil if it is written otherwise too

	pieces   map[*ast.Var]*Piece
	gathered map[*ast.Node]*Piece // values that were put together from pieces
}

// A Piece is a uniform as Vulkan sees it. A struct that holds resources falls
// into pieces, since each resource needs a binding of its own.
type Piece struct {
	Var    *ast.Var // a resource, $Global, or the stand-in for what has pieces
	Member int      // of $Global
	pieces []*Piece
}

// MakeUniform makes the variables behind a uniform.
func (p *Program) MakeUniform(d *Declared, name string) *Piece {
	switch t := d.Type; {
	case t.Kind == types.Struct && HoldsResource(t) || p.isFlattened(t):
		binding := firstSlot{d.Qual.Layout().Binding, d.Register}
		budget := maxMembers
		return p.splitUniform(d, name, &binding, &budget)
	case t.Kind == types.Block || t.IsOpaque():
		return Keep(&p.pieceSlab, Piece{Var: p.makeResource(d, name)})
	}
	member := p.addGlobalMember(d, name)
	return Keep(&p.pieceSlab, Piece{Var: p.globalBlock, Member: member})
}

// isFlattened reports whether t is an array whose every resource takes a binding of its own.
func (p *Program) isFlattened(t *types.Type) bool {
	return p.Opts.FlattenArrays && t.IsSized() && HoldsResource(t)
}

// A firstSlot is the binding and the register of the next resource within a struct.
type firstSlot struct {
	binding  types.Number
	register Register
}

func (p *Program) takeSlot(d *Declared, slot *firstSlot) {
	if slot.binding.IsSet() {
		p.B.EditLayout(&d.Qual).Binding, slot.binding = slot.binding, types.Some(slot.binding.Int()+1)
	}
	if d.Register = slot.register; d.Register.Number.IsSet() {
		d.Register.Class, slot.register.Number = 0, types.Some(d.Register.Number.Int()+1)
	}
}

// splitUniform gives the resources within a struct the bindings that follow its own.
func (p *Program) splitUniform(d *Declared, name string, binding *firstSlot, budget *int) *Piece {
	t := d.Type
	if *budget--; *budget < 0 || t.IsUnsized() {
		p.Fatalf(d.Pos, "a struct that holds resources needs a fixed size: the limit is %d members", maxMembers)
	}
	if (t.Kind != types.Struct || !HoldsResource(t)) && !p.isFlattened(t) {
		if !HoldsResource(t) && p.legalizes() {
			return p.MakeUniform(d, name)
		}
		p.takeSlot(d, binding)
		return Keep(&p.pieceSlab, Piece{Var: p.makeResource(d, name)})
	}
	whole := &Piece{Var: p.B.Var(d.Pos, name, t, types.Qualifier{Storage: types.Uniform}), pieces: make([]*Piece, t.Parts())}
	Put(&p.pieces, whole.Var, whole)
	for i := range whole.pieces {
		inner, suffix := *d, "["+strconv.Itoa(i)+"]"
		if inner.Type = t.Elem; t.IsRecord() {
			inner = p.membersOf(t)[i]
			p.B.EditLayout(&inner.Qual).Set, suffix = d.Qual.Layout().Set, "."+inner.Name
		}
		whole.pieces[i] = p.splitUniform(&inner, name+suffix, binding, budget)
	}
	return whole
}

func (p *Program) makeResource(d *Declared, name string) *ast.Var {
	if d.Type.Kind == types.RayQuery {
		p.Errorf(d.Pos, "a RayQuery must be a local or static variable")
	}
	own := d.Qual.Layout()
	q := types.Qualifier{Storage: types.Uniform, Flags: d.Qual.Flags & types.MemoryFlags}
	if d.Type.Kind == types.Block {
		if own.Has(types.PushConstant) && (d.Role != ConstantBuffer || d.Type.IsArray()) {
			p.Errorf(d.Pos, "push constants must be one struct, cbuffer or ConstantBuffer")
		}
		if content := p.Contents[d.Type.Record]; content != nil { // its attributes came after its type
			d.Type = d.Type.WithBase(p.constantBufferType(d, content))
		}
		q = p.blockQualifier(d)
	} else {
		l := types.Layout{Set: own.Set, Binding: own.Binding, Format: own.Format}
		if l.Format != types.NoFormat && l.Format.Texel().IsFloat() != d.Type.Sampler.Texel.IsFloat() {
			p.Errorf(d.Pos, "the format %s does not suit %s", l.Format, TypeName(d.Type))
		}
		if d.Type.Sampler.Class == types.SubpassInput {
			l.InputAttachment = own.InputAttachment
		}
		q.SetLayout(own)
		p.setLayout(&q, l)
	}
	v := p.B.Var(d.Pos, name, d.Type, q)
	p.KeepSpirvDecorations(&v.Qual, d)
	p.addResource(v, d)
	p.nameBlock(v, false)
	return v
}

// pieceOf returns the pieces that n stands for, or nil.
func (p *Program) pieceOf(n *ast.Node) *Piece {
	if n.Op != ast.OpSymbol {
		return nil
	}
	return p.pieces[n.Var]
}

func (p *Program) usePiece(pos source.Pos, u *Piece) *ast.Node {
	if u.Var.Anonymous {
		return p.B.AnonymousMember(pos, u.Var, u.Member)
	}
	if u.pieces == nil {
		pos = source.NoPos
	}
	n := p.B.Use(pos, u.Var)
	p.NoteResourceUse(n)
	return n
}

// Whole returns n as a value: a struct that was split is put together again,
// and a block that was made from a struct becomes that struct.
func (p *Program) Whole(n *ast.Node) *ast.Node {
	p.Weigh(n.Pos, len(n.Values))
	p.weighType(n.Pos, n.Type)
	u := p.pieceOf(n)
	if u == nil {
		return p.blockAsStruct(n)
	}
	pos := cmp.Or(n.Pos, u.Var.Pos)
	shadow := p.temporary(pos, "aggShadow", n.Type)
	value := p.B.Comma(pos, p.Sequence(pos, p.copyPieces(nil, pos, shadow, u)...), shadow)
	Put(&p.gathered, value, u)
	return value
}

func (p *Program) blockAsStruct(n *ast.Node) *ast.Node {
	if n.Type.Kind != types.Block || n.Type.IsUnsized() || p.Contents[n.Type.Record] == nil {
		return n
	}
	var s steps
	n = p.shareTarget(&s, n)
	p.expand(n.Pos, n.Type.Parts())
	if n.Type.Parts() == 0 {
		return p.filled(n.Pos, p.Contents[n.Type.Record], 0)
	}
	members := make([]*ast.Node, n.Type.Parts())
	for i := range members {
		members[i] = p.blockAsStruct(p.part(n.Pos, n, i))
	}
	return p.then(n.Pos, s, p.B.Aggregate(n.Pos, n.Type.WithBase(p.Contents[n.Type.Record]), types.Qualifier{}, members...))
}

func (p *Program) copyPieces(s steps, pos source.Pos, target *ast.Node, from *Piece) steps {
	if from.pieces == nil && target.Type.Kind == types.Block && target.Type.IsArray() {
		return append(s, p.moveBuffer(pos, target, p.usePiece(pos, from)))
	}
	if from.pieces == nil {
		return append(s, p.move(pos, target, p.usePiece(pos, from)))
	}
	p.expand(pos, len(from.pieces))
	for i, inner := range from.pieces {
		s = p.copyPieces(s, pos, p.part(pos, target, i), inner)
	}
	return s
}

func (p *Program) NoteResourceUse(n *ast.Node) {
	switch {
	case n.Op != ast.OpSymbol || n.Qual.Storage == types.Temp:
		return
	case n.Qual.Storage == types.SpirvStorage:
		p.WhenReached(func() { p.RequireOfSpirv(p.Requirements[n.Var]) })
	case p.ordered[n.Var] && p.RequireStage(n.Pos, n.Var.Name, Pixel):
		p.WhenReached(p.orderByRasterizer)
	}
	switch {
	case n.Type.Kind == types.Block:
		p.nameBlock(n.Var, true)
	case n.Type.Kind == types.Sampler && n.Qual.Storage == types.Uniform && !p.isParameter(n.Var):
		use := p.textures[n.Var]
		if use == nil {
			use = p.textureSlab.New()
			p.textures[n.Var] = use
		}
		use.mentions++
		if f := n.Qual.Layout().Format; f != types.NoFormat && f.Texel().IsUnsigned() != n.Type.Sampler.Texel.IsUnsigned() {
			p.errorIfReached(n.Pos, "the format "+f.String()+" does not suit "+TypeName(n.Type))
		}
	}
}
