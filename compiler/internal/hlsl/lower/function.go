package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Function is an ast.Func with its declaration.
type Function struct {
	*ast.Func
	Returns    Declared // its name is the function's
	Parameters []Parameter
	Attributes []Attribute
	Owner      *Record // of a method
	IsConst    bool    // the method leaves its object as it is
}

type Parameter struct {
	Declared
	Fallback *ast.Node // the default argument
	Var      *ast.Var
}

func (param *Parameter) IsRead() bool {
	return !param.Role.IsStream() && (param.Has(ModIn) || !param.Has(ModOut))
}

func (param *Parameter) IsWritten() bool { return param.Has(ModOut) && !param.isShared() }

// writes returns how many of its arguments f may write, its object included.
func (f *Function) writes() (n int) {
	for _, v := range f.Params {
		if v.Qual.Storage.IsWrittenParam() || f.ImplicitThis && v == f.Params[0] {
			n++
		}
	}
	return n
}

// isShared reports whether the parameter is the very object that is passed, and no copy.
func (param *Parameter) isShared() bool {
	return param.Type.Kind == types.Block && param.IsRead() || param.Type.Kind == types.RayQuery
}

// SameType is types.Identical, but tells buffers apart by their access.
func SameType(a, b *types.Type) bool {
	return types.Identical(a, b) && (a.Kind != types.Block || a.Record == b.Record)
}

// PassAsStruct makes a ConstantBuffer<T> that is not bound the T that it holds, which cannot change.
func (p *Program) PassAsStruct(d *Declared) {
	if content := p.Contents[d.Type.Record]; content != nil {
		d.Type, d.Role = d.Type.WithBase(content), Plain
	}
}

func (p *Program) MakeParameter(param *Parameter) *ast.Var {
	q := param.Qual.Temporary()
	switch {
	case param.Type.Kind == types.Block && param.isShared():
		q = p.blockQualifier(&param.Declared)
		p.SharedBlocks[param.Type.Record].nameless = !p.Rules.DXCInterface
	case param.Type.Kind == types.String:
		p.Errorf(param.Pos, "a string as a parameter is not supported")
	case param.IsWritten() && param.IsRead():
		q.Storage = types.ParamInOut
	case param.IsWritten():
		q.Storage = types.ParamOut
		p.NoteValue(param.Type)
	case param.Has(ModUniform):
		q.Storage = types.Uniform
	case param.Has(ModConst):
		q.Storage = types.ReadOnly
	default:
		q.Storage = types.ParamIn
	}
	if param.Type.Kind == types.Sampler {
		p.InheritLayout(&q, param.Qual.Layout())
	}
	q.Flags |= param.Qual.Flags & (types.SpirvByReference | types.SpirvLiteral)
	param.Var = p.B.Var(param.Pos, param.Name, param.Type, q)
	p.NoteFlavor(param.Var, &param.Declared)
	return param.Var
}

func (p *Program) isParameter(v *ast.Var) bool {
	return p.Current != nil && slices.Contains(p.Current.Params, v)
}

// AddFunction takes note of a function that has its declaration in the tree.
func (p *Program) AddFunction(f *Function, hasBody bool) {
	p.applyFunctionAttributes(f, hasBody)
	p.allFunctions = append(p.allFunctions, f)
}

// NoteDefined forgets what was assumed of a method while it had no body.
func (p *Program) NoteDefined(f *Function) {
	if p.objectUses[f.Func] != nil {
		p.objectUses = nil
	}
}
