package hlsl

import (
	"cmp"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// resources holds what is known of the things that the application provides.
type resources struct {
	globalBlock     *ast.Var
	globalLayout    *types.Layout // which an attribute may change after the block has been made
	anonymousBlocks int
	blockTypes      map[blockKey]*types.Type
	sharedBlocks    map[*types.Record]*sharedBlock
	contents        map[*types.Record]*types.Type // the struct that a block was made from
	specConstants   map[types.Number]*ast.Var

	bound        []lower.Resource // in the order of declaration
	heaps        map[*types.Type]*ast.Var
	heapViews    []*ast.Var               // the same, in order
	ordered      map[*ast.Var]bool        // the rasterizer-ordered views
	requirements map[*ast.Var][]attribute // what a use needs of SPIR-V
	storedTypes  []*types.Type            // the structs in byte-address buffers
	referents    []*types.Referent
	pointers     map[string]*types.Type
	pointees     map[*types.Referent]declared
	counters
	texelStructs []*types.Type

	pieces   map[*ast.Var]*piece
	gathered map[*ast.Node]*piece // values that were put together from pieces
}

// A piece is a uniform as Vulkan sees it. A struct that holds resources falls
// into pieces, since each resource needs a binding of its own.
type piece struct {
	v      *ast.Var // a resource, $Global, or the stand-in for what has pieces
	member int      // of $Global
	pieces []*piece
}

// makeUniform makes the variables behind a uniform.
func (p *program) makeUniform(d *declared, name string) *piece {
	switch t := d.typ; {
	case t.Kind == types.Struct && holdsResource(t):
		binding := firstSlot{d.qual.Layout().Binding, d.register}
		budget := maxMembers
		return p.splitUniform(d, name, &binding, &budget)
	case t.Kind == types.Block || t.IsOpaque():
		return keep(&p.pieceSlab, piece{v: p.makeResource(d, name)})
	}
	member := p.addGlobalMember(d, name)
	return keep(&p.pieceSlab, piece{v: p.globalBlock, member: member})
}

// A firstSlot is the binding and the register of the next resource within a struct.
type firstSlot struct {
	binding  types.Number
	register lower.Register
}

func (p *program) takeSlot(d *declared, slot *firstSlot) {
	if slot.binding.IsSet() {
		p.b.EditLayout(&d.qual).Binding, slot.binding = slot.binding, types.Some(slot.binding.Int()+1)
	}
	if d.register = slot.register; d.register.Number.IsSet() {
		d.register.Class, slot.register.Number = 0, types.Some(d.register.Number.Int()+1)
	}
}

// splitUniform gives the resources within a struct the bindings that follow its own.
func (p *program) splitUniform(d *declared, name string, binding *firstSlot, budget *int) *piece {
	t := d.typ
	if *budget--; *budget < 0 || t.IsUnsized() {
		p.fatalf(d.pos, "a struct that holds resources needs a fixed size: the limit is %d members", maxMembers)
	}
	if t.Kind != types.Struct || !holdsResource(t) {
		if !holdsResource(t) && !p.rules.verbatim {
			return p.makeUniform(d, name)
		}
		p.takeSlot(d, binding)
		return keep(&p.pieceSlab, piece{v: p.makeResource(d, name)})
	}
	whole := &piece{v: p.b.Var(d.pos, name, t, types.Qualifier{Storage: types.Uniform}), pieces: make([]*piece, t.Parts())}
	put(&p.pieces, whole.v, whole)
	for i := range whole.pieces {
		inner, suffix := *d, "["+strconv.Itoa(i)+"]"
		if inner.typ = t.Elem; t.IsRecord() {
			inner = p.membersOf(t)[i]
			p.b.EditLayout(&inner.qual).Set, suffix = d.qual.Layout().Set, "."+inner.name
		}
		whole.pieces[i] = p.splitUniform(&inner, name+suffix, binding, budget)
	}
	return whole
}

func (p *program) makeResource(d *declared, name string) *ast.Var {
	if d.typ.Kind == types.RayQuery {
		p.errorf(d.pos, "a RayQuery must be a local or static variable")
	}
	own := d.qual.Layout()
	q := types.Qualifier{Storage: types.Uniform, Flags: d.qual.Flags & types.MemoryFlags}
	if d.typ.Kind == types.Block {
		if own.Has(types.PushConstant) && (d.role != constantBuffer || d.typ.IsArray()) {
			p.errorf(d.pos, "push constants must be one struct, cbuffer or ConstantBuffer")
		}
		if content := p.contents[d.typ.Record]; content != nil { // its attributes came after its type
			d.typ = d.typ.WithBase(p.constantBufferType(d, content))
		}
		q = p.blockQualifier(d)
	} else {
		l := types.Layout{Set: own.Set, Binding: own.Binding, Format: own.Format}
		if l.Format != types.NoFormat && l.Format.Texel().IsFloat() != d.typ.Sampler.Texel.IsFloat() {
			p.errorf(d.pos, "the format %s does not suit %s", l.Format, TypeName(d.typ))
		}
		if d.typ.Sampler.Class == types.SubpassInput {
			l.InputAttachment = own.InputAttachment
		}
		q.SetLayout(own)
		p.setLayout(&q, l)
	}
	v := p.b.Var(d.pos, name, d.typ, q)
	p.keepSpirvDecorations(&v.Qual, d)
	p.addResource(v, d)
	p.nameBlock(v, false)
	return v
}

func (p *program) declarePiece(d *declared, u *piece) {
	if u.v.Anonymous {
		p.declare(&p.variables, sema.Symbol{Kind: sema.Member, Name: d.name, Pos: d.pos, Var: u.v, Index: u.member})
	} else {
		p.declareVar(d.name, u.v)
	}
}

// pieceOf returns the pieces that n stands for, or nil.
func (p *program) pieceOf(n *ast.Node) *piece {
	if n.Op != ast.OpSymbol {
		return nil
	}
	return p.pieces[n.Var]
}

func (p *program) usePiece(pos source.Pos, u *piece) *ast.Node {
	if u.v.Anonymous {
		return p.b.AnonymousMember(pos, u.v, u.member)
	}
	if u.pieces == nil {
		pos = source.NoPos
	}
	n := p.b.Use(pos, u.v)
	p.noteResourceUse(n)
	return n
}

// whole returns n as a value: a struct that was split is put together again,
// and a block that was made from a struct becomes that struct.
func (p *program) whole(n *ast.Node) *ast.Node {
	p.weigh(n.Pos, len(n.Values))
	p.weighType(n.Pos, n.Type)
	u := p.pieceOf(n)
	if u == nil {
		return p.blockAsStruct(n)
	}
	pos := cmp.Or(n.Pos, u.v.Pos)
	shadow := p.temporary(pos, "aggShadow", n.Type)
	value := p.b.Comma(pos, p.sequence(pos, p.copyPieces(nil, pos, shadow, u)...), shadow)
	put(&p.gathered, value, u)
	return value
}

func (p *program) blockAsStruct(n *ast.Node) *ast.Node {
	if n.Type.Kind != types.Block || n.Type.IsArray() || p.contents[n.Type.Record] == nil {
		return n
	}
	var s steps
	n = p.shareTarget(&s, n)
	p.expand(n.Pos, n.Type.Parts())
	members := make([]*ast.Node, n.Type.Parts())
	for i := range members {
		members[i] = p.b.Member(n.Pos, n, i)
	}
	return p.then(n.Pos, s, p.b.Aggregate(n.Pos, p.contents[n.Type.Record], types.Qualifier{}, members...))
}

func (p *program) copyPieces(s steps, pos source.Pos, target *ast.Node, from *piece) steps {
	if from.pieces == nil {
		return append(s, p.move(pos, target, p.usePiece(pos, from)))
	}
	p.expand(pos, len(from.pieces))
	for i, inner := range from.pieces {
		s = p.copyPieces(s, pos, p.part(pos, target, i), inner)
	}
	return s
}

func (p *program) noteResourceUse(n *ast.Node) {
	switch {
	case n.Op != ast.OpSymbol || n.Qual.Storage == types.Temp:
		return
	case n.Qual.Storage == types.SpirvStorage:
		p.whenReached(func() { p.requireOfSpirv(p.requirements[n.Var]) })
	case p.ordered[n.Var] && p.requireStage(n.Pos, n.Var.Name, pixel):
		p.whenReached(p.orderByRasterizer)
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
		if f := n.Qual.Layout().Format; f != types.NoFormat && f.Texel().IsUnsigned() != n.Type.Sampler.Texel.IsUnsigned() && !p.rules.verbatim {
			p.errorIfReached(n.Pos, "the format "+f.String()+" does not suit "+TypeName(n.Type))
		}
	}
}
