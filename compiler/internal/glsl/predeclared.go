package glsl

// This file brings built-in variables into scope as the shader names them.
//
// A built-in enters at sema.BuiltInDepth. When the shader changes it, by
// redeclaring, qualifying or sizing it, the global scope adopts it.

import (
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

type predeclared struct {
	variableGates ast.Map[*ast.Var, []ext.ID] // of the built-ins that need an extension
	usedMembers   ast.Map[string, bool]       // of anonymous input and output blocks
	gathered      gathered
}

// lookup returns the meaning of a name, or nil. Built-in functions have no symbols.
func (p *parser) lookup(name string) *sema.Symbol {
	if sym := p.scopes.Lookup(name); sym != nil || !isBuiltInName(name) {
		return sym
	}
	return p.predeclare(name)
}

// lookupToken is lookup for the current token, an identifier.
func (p *parser) lookupToken() *sema.Symbol {
	t := p.token()
	if sym := p.scopes.LookupKey(t.Text, t.Key()); sym != nil || !isBuiltInName(t.Text) {
		return sym
	}
	return p.predeclare(t.Text)
}

// predeclare brings the built-in of that name into scope. It returns nil if there is none.
func (p *parser) predeclare(name string) *sema.Symbol {
	b, ok := p.env.SharedVariable(name)
	if !ok {
		return nil
	}
	switch b.Var = p.b.CopyVar(b.Var); {
	case !b.IsType && !b.Var.Anonymous && b.Var.Name != name: // an alias
		return p.lookup(b.Var.Name)
	case b.IsType:
		p.scopes.DeclareAt(sema.BuiltInDepth, sema.Symbol{Kind: sema.TypeName, Name: name, Type: b.Var.Type})
	default:
		p.opts.Limits.Apply(b.Var)
		p.declareBuiltInAt(sema.BuiltInDepth, b.Var)
	}
	if b.Extensions != nil && b.Member < 0 {
		p.variableGates.Put(b.Var, b.Extensions)
	}
	return p.scopes.Lookup(name)
}

func (p *parser) declareBuiltInAt(depth int, v *ast.Var) {
	if !v.Anonymous {
		p.scopes.DeclareAt(depth, sema.Symbol{Kind: sema.Variable, Name: v.Name, Var: v})
		return
	}
	for i := range v.Type.Record.Fields {
		p.scopes.DeclareAt(depth, sema.Symbol{Kind: sema.Member, Name: v.Type.Record.Fields[i].Name, Var: v, Index: i})
	}
}

// adopt moves a built-in to the global scope, if it is not there yet, and returns its symbol.
func (p *parser) adopt(sym *sema.Symbol) *sema.Symbol {
	if sym.Depth != sema.BuiltInDepth {
		return sym
	}
	if sym.Var.Anonymous {
		sym.Var.Name = p.nextAnonymousName()
	}
	p.declareBuiltInAt(sema.GlobalDepth, sym.Var)
	return p.scopes.Lookup(sym.Name)
}

// adoptAndList is adopt, and also makes the built-in one of the unit's globals.
func (p *parser) adoptAndList(sym *sema.Symbol) *sema.Symbol {
	if sym.Depth == sema.BuiltInDepth {
		p.unit.Globals = append(p.unit.Globals, sym.Var)
		if p.stage.IsSizedByLayout(sym.Var.Type, sym.Var.Qual) {
			p.arrayedIO = append(p.arrayedIO, sym.Var)
		}
	}
	return p.adopt(sym)
}

// adoptUnlisted is adopt for a built-in that the tree dump leaves out of the globals.
func (p *parser) adoptUnlisted(sym *sema.Symbol) *sema.Symbol {
	if sym.Depth == sema.BuiltInDepth {
		p.unit.Unlisted = append(p.unit.Unlisted, sym.Var)
	}
	return p.adopt(sym)
}

// listBuiltIn makes a built-in, if there is one of that name, one of the unit's globals.
func (p *parser) listBuiltIn(name string) {
	if sym := p.lookup(name); sym != nil && sym.Var != nil && sym.Var.Predeclared {
		p.unit.Globals = append(p.unit.Globals, sym.Var)
	}
}

var firstAnonymousNames = [...]string{"anon@0", "anon@1", "anon@2", "anon@3"}

func (p *parser) nextAnonymousName() string {
	if p.anonymous++; p.anonymous <= len(firstAnonymousNames) {
		return firstAnonymousNames[p.anonymous-1]
	}
	return "anon@" + strconv.Itoa(p.anonymous-1)
}

// meaning returns the type and the qualifier of a variable, or of a member of an anonymous block.
func meaning(sym *sema.Symbol) (*types.Type, *types.Qualifier) {
	if sym.Kind == sema.Member {
		f := &sym.Var.Type.Record.Fields[sym.Index]
		return f.Type, &f.Qual
	}
	return sym.Var.Type, &sym.Var.Qual
}

// isUsedInterface reports whether sym is an input, output or resource that an expression has named.
func (p *parser) isUsedInterface(sym *sema.Symbol) bool {
	if sym.Kind == sema.Member {
		return p.usedMembers.Get(sym.Name)
	}
	s := sym.Var.Qual.Storage
	isParameter := s >= types.ParamIn && s <= types.ReadOnly
	return sym.Var.Used && s >= types.Uniform && !isParameter
}

// noteUse is told that an expression names sym.
func (p *parser) noteUse(pos source.Pos, sym *sema.Symbol) {
	v := sym.Var
	if sym.Kind == sema.Member && v.Qual.Storage >= types.In {
		p.usedMembers.Put(sym.Name, true)
	}
	if t, _ := meaning(sym); !t.IsBasic() {
		p.chargeUse(pos, t)
	}
	if v.Type.Kind == types.Reference && v.Qual.Has(types.CoherenceFlags|types.NonPrivate) {
		p.unit.Modes.UseVulkanMemoryModel = true // the only way to say that of a pointer's accesses
	}
	if v.Qual.Storage == types.Temp && sym.Depth == sema.GlobalDepth && p.fn != nil && !p.inEntryPoint() {
		p.keepGlobal(v)
	}
	if !v.Predeclared {
		return
	}
	p.checkBuiltInGate(pos, sym)
	p.checkPrimitiveIndices(pos, v)
	p.noteBuiltinConstant(sym.Name)
	if v.Qual.BuiltIn == types.BuiltInWorkGroupSize && !p.hasLocalSize() {
		p.errorf(pos, "gl_WorkGroupSize has no value until layout(local_size_x = N) in; is declared")
	}
	switch {
	case sym.Depth != sema.BuiltInDepth || !v.Type.ContainsUnsized():
	case tessStages.Has(p.stage) && v.Qual.Storage == types.In:
		p.adoptUnlisted(sym)
	default:
		p.adoptAndList(sym)
	}
}

// checkBuiltInGate checks that the extension of a built-in, if it has one, is enabled.
func (p *parser) checkBuiltInGate(pos source.Pos, sym *sema.Symbol) {
	if exts := p.variableGates.Get(sym.Var); exts != nil {
		p.requireExtension(pos, sym.Name, exts...)
	}
	if sym.Kind == sema.Member && sym.Var.Predeclared {
		p.checkBuiltInMember(pos, sym.Var, &sym.Var.Type.Record.Fields[sym.Index])
	}
}

// noteMemberUse is told that an expression selects a member of base.
func (p *parser) noteMemberUse(pos source.Pos, base *ast.Node, index int) {
	if base.Type.Kind != types.Block {
		return
	}
	p.chargeUse(pos, base.Type.Record.Fields[index].Type)
	if v := base.Root().Var; v != nil && v.Predeclared {
		p.checkBuiltInMember(pos, v, &base.Type.Record.Fields[index])
	}
}

func (p *parser) checkBuiltInMember(pos source.Pos, block *ast.Var, f *types.Field) {
	if exts := p.env.MemberExtensions(block, f.Name); exts != nil {
		p.requireExtension(pos, f.Name, exts...)
	}
}

// checkBuiltInLength checks the length that a redeclaration gives a built-in array.
func (p *parser) checkBuiltInLength(pos source.Pos, name string, b types.BuiltIn, n int) {
	most := builtInArrayLimit(b)
	if b == types.BuiltInTexCoord {
		most = builtin.MaxTextureCoords
	}
	if n > most {
		p.errorf(pos, "%s can have at most %d elements", name, most)
	}
}

// checkPrimitiveIndices reports a mesh shader's use of the indices of another primitive than it declares.
func (p *parser) checkPrimitiveIndices(pos source.Pos, v *ast.Var) {
	var primitive ast.Primitive
	switch v.Qual.BuiltIn {
	case types.BuiltInPrimitivePointIndices:
		primitive = ast.Points
	case types.BuiltInPrimitiveLineIndices:
		primitive = ast.Lines
	case types.BuiltInPrimitiveTriangleIndices:
		primitive = ast.Triangles
	default:
		return
	}
	if declared := p.unit.Modes.OutputPrimitive; declared != ast.NoPrimitive && declared != primitive {
		p.errorf(pos, "'%s' is for %s, but this shader puts out %s", v.Name, primitive, declared)
	}
}
