package builtin

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Variable is a built-in variable, constant, block or struct type, or a
// member of an anonymous block. Each look-up makes a new one.
type Variable struct {
	// Var is the variable. For a member it is the anonymous block, whose other
	// members must then be declared with it, so that they share one Var.
	Var *ast.Var

	// Member is the index of the member of an anonymous block, or -1.
	Member int

	// IsType says that the name is that of the struct Var.Type.
	IsType bool

	// Extensions lists those of which one must be on to use the name, if any.
	// For block members, see [Env.MemberExtensions].
	Extensions []ext.ID
}

// A variable is one line of the tables.
type variable struct {
	name    string
	storage types.Storage
	typ     string // in the notation of signature.go
	builtIn types.BuiltIn
}

// A constant has one value for each component.
type constant struct {
	name, typ string
	values    []int64
}

// A block is a built-in interface block.
type block struct {
	name     string
	instance string // with its dimension, or empty
	storage  types.Storage
	flags    types.Flags
	members  []*memberGroup
}

type memberGroup struct {
	when      availability
	variables []variable
}

// A variableGroup holds what the same shaders have.
type variableGroup struct {
	when      availability
	variables []variable
	constants []constant
	blocks    []block
}

var variableTables = [...][]variableGroup{
	blockVariables, stageVariables, sharedVariables, rayVariables, legacyVariables, limitConstants, namedConstants,
}

func eachGroup(yield func(*variableGroup) bool) {
	for _, table := range variableTables {
		for i := range table {
			if !yield(&table[i]) {
				return
			}
		}
	}
}

// names lists what the group declares in e.
func (g *variableGroup) names(e Env) []string {
	var names []string
	for _, v := range g.variables {
		names = append(names, v.name)
	}
	for _, c := range g.constants {
		names = append(names, c.name)
	}
	for i := range g.blocks {
		if b := &g.blocks[i]; b.instance != "" {
			names = append(names, b.instanceName())
		} else {
			for _, f := range e.newBlock(b).Type.Record.Fields {
				names = append(names, f.Name)
			}
		}
	}
	return names
}

// SharedVariable is [Env.Variable] with one answer for the whole process, which must be copied before it changes.
func (e Env) SharedVariable(name string) (Variable, bool) {
	if x := e.find(name); x != nil && x.variable != nil {
		return *x.variable, true
	}
	v, ok := e.Variable(name)
	if ok {
		remember(&expansion{hash: e.hashOf(name), name: strings.Clone(name), env: e, variable: &v})
	}
	return v, ok
}

// Variable returns the built-in variable, constant or struct type of that name.
func (e Env) Variable(name string) (Variable, bool) {
	if !strings.HasPrefix(name, "gl_") {
		return Variable{}, false
	}
	if suffix, ok := strings.CutPrefix(name, "gl_HitT"); ok && (suffix == "EXT" || suffix == "NV") && hits.Has(e.Stage) {
		name = "gl_RayTmax" + suffix // one variable has both names
	}
	if e.Target.Relaxed && e.Stage == ast.Vertex && (name == "gl_VertexID" || name == "gl_InstanceID") {
		name = strings.TrimSuffix(name, "ID") + "Index"
	}
	for g := range eachGroup {
		if !g.when.holds(e) {
			continue
		}
		if v := e.findIn(g, name); v.Var != nil {
			return v, true
		}
	}
	return Variable{}, false
}

func (e Env) findIn(g *variableGroup, name string) Variable {
	for i := range g.variables {
		if v := &g.variables[i]; v.name == name {
			return Variable{e.newVariable(v), -1, v.storage == types.Temp, g.when.needs(e)}
		}
	}
	for i := range g.constants {
		if c := &g.constants[i]; c.name == name {
			return Variable{e.newConstant(c), -1, false, g.when.needs(e)}
		}
	}
	for i := range g.blocks {
		b := &g.blocks[i]
		if b.instanceName() == name {
			return Variable{Var: e.newBlock(b), Member: -1}
		}
		if m := b.groupOf(e, name); b.instance == "" && m != nil {
			v := e.newBlock(b)
			return Variable{Var: v, Member: v.Type.Record.Index(name), Extensions: m.when.needs(e)}
		}
	}
	return Variable{}
}

func (b *block) instanceName() string {
	name, _, _ := strings.Cut(b.instance, "[")
	return name
}

// groupOf returns the group that gives the block a member, or nil.
func (b *block) groupOf(e Env, member string) *memberGroup {
	for _, m := range b.members {
		if slices.ContainsFunc(m.variables, func(v variable) bool { return v.name == member }) && m.when.holds(e) {
			return m
		}
	}
	return nil
}

func (e Env) findBlock(name string, storage types.Storage) *block {
	for i := range blockVariables {
		g := &blockVariables[i]
		for j := range g.blocks {
			if b := &g.blocks[j]; b.name == name && b.storage == storage && g.when.holds(e) {
				return b
			}
		}
	}
	return nil
}

// Block returns the built-in block with that block name, such as gl_PerVertex,
// among the stage's inputs or outputs.
func (e Env) Block(name string, storage types.Storage) (Variable, bool) {
	b := e.findBlock(name, storage)
	if b == nil {
		return Variable{}, false
	}
	return Variable{Var: e.newBlock(b), Member: -1}, true
}

// MemberExtensions lists the extensions of which one must be on to use a member of a built-in block.
func (e Env) MemberExtensions(v *ast.Var, member string) []ext.ID {
	if v.Type.Kind != types.Block {
		return nil
	}
	if b := e.findBlock(v.Type.Record.Name, v.Qual.Storage); b != nil {
		if m := b.groupOf(e, member); m != nil {
			return m.when.needs(e)
		}
	}
	return nil
}

func (e Env) declare(name, typ string, storage types.Storage) *ast.Var {
	t := e.parseTerm(typ)
	v := &ast.Var{Name: name, Type: t.resolve(binding{}), Qual: t.qual, Predeclared: true}
	v.Qual.Storage = storage
	e.setStream(&v.Qual)
	return v
}

func (e Env) setStream(q *types.Qualifier) {
	if e.Stage == ast.Geometry && q.Storage.IsOutput() {
		q.EditLayout().Stream = types.Some(0)
	}
}

func (e Env) newVariable(from *variable) *ast.Var {
	v := e.declare(from.name, from.typ, from.storage)
	v.Qual.BuiltIn = from.builtIn
	switch {
	case from.name == "gl_SIMDGroupSizeAMD", strings.HasPrefix(from.name, "gl_HitKind"): // common to all stages
	case from.storage == types.Out && from.builtIn == types.NotBuiltIn:
		v.Qual.EditLayout().Location = types.Some(0)
	case e.Stage == ast.Vertex && from.storage == types.Out:
		v.Qual.Flags |= types.Smooth
	case e.Stage == ast.Fragment && from.storage == types.In && from.builtIn != types.BuiltInHelperInvocation:
		v.Qual.Flags |= interpolationOf(v)
	case from.storage == types.In && changesWithinRay(from.builtIn) && (rays &^ anyHit).Has(e.Stage):
		v.Qual.Flags |= types.Volatile
	}
	return v
}

func interpolationOf(v *ast.Var) types.Flags {
	if v.Type.Kind.IsInteger() {
		return types.Flat
	}
	return types.Smooth
}

// changesWithinRay reports whether a value may change when a shader call moves the invocation.
func changesWithinRay(b types.BuiltIn) bool {
	return b >= types.BuiltInSubgroupSize && b <= types.BuiltInSubgroupLtMaskARB || b == types.BuiltInWarpIDNV || b == types.BuiltInSMIDNV
}

func (e Env) newConstant(c *constant) *ast.Var {
	v := e.declare(c.name, c.typ, types.Const)
	for _, n := range c.values {
		if v.Type.Kind == types.Bool {
			v.Values = append(v.Values, ast.BoolValue(n != 0))
		} else {
			v.Values = append(v.Values, ast.IntValue(v.Type.Kind, n))
		}
	}
	if c.name == "gl_WorkGroupSize" {
		v.Qual.BuiltIn = types.BuiltInWorkGroupSize
	}
	return v
}

func (e Env) newBlock(b *block) *ast.Var {
	record := &types.Record{Name: b.name, Fields: make([]types.Field, 0, 4)}
	for _, m := range b.members {
		if m.when.holds(e) {
			for j := range m.variables {
				record.Fields = append(record.Fields, e.newMember(b, &m.variables[j]))
			}
		}
	}
	v := &ast.Var{Name: "anon@1", Type: types.BlockOf(record), Anonymous: true, Predeclared: true}
	v.Qual = types.Qualifier{Storage: b.storage, Flags: b.flags}
	e.setStream(&v.Qual)
	if b.instance != "" {
		var t term
		v.Name, v.Anonymous = t.parseLengths(b.instance), false
		v.Type = types.ArrayOf(v.Type, types.Length{N: t.lengths[0]})
	}
	return v
}

func (e Env) newMember(b *block, m *variable) types.Field {
	t := e.parseTerm(m.typ)
	q := types.Qualifier{Storage: b.storage, Precision: t.qual.Precision, BuiltIn: m.builtIn, Flags: t.qual.Flags | b.flags}
	if b.instance == "" && b.storage == types.Out {
		q.Storage = m.storage
	}
	e.setStream(&q)
	return types.Field{Name: m.name, Type: t.resolve(binding{}), Qual: q}
}

// structType returns a new built-in struct type.
func (e Env) structType(name string) *types.Type {
	record := &types.Record{Name: name}
	i := slices.IndexFunc(structs[:], func(s structure) bool { return s.name == name })
	for declaration := range strings.SplitSeq(structs[i].fields, "; ") {
		typ, names, _ := strings.Cut(declaration, ": ")
		t := e.parseTerm(typ)
		t.qual.Storage = types.Global
		for field := range strings.FieldsSeq(names) {
			record.Fields = append(record.Fields, types.Field{Name: field, Type: t.fixed, Qual: t.qual})
		}
	}
	return types.StructOf(record)
}
