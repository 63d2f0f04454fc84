package link

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// singletons are the kinds of global of which a stage may have one.
var singletons = [...]string{"push_constant block", "shader record block", "taskPayloadSharedEXT variable", "taskNV block"}

// singletonKinds says which of those v is.
func singletonKinds(v *ast.Var) [len(singletons)]bool {
	layout := v.Qual.Layout()
	return [...]bool{
		layout.Has(types.PushConstant) && !layout.Bank.IsSet(),
		layout.Has(types.ShaderRecord),
		v.Qual.Storage == types.TaskPayload,
		v.Qual.Has(types.PerTask) && v.Type.Kind == types.Block,
	}
}

// checkGlobals holds the rules on what a stage declares in all.
func (s *Stage) checkGlobals() {
	s.checkRedeclarations()
	var first [len(singletons)]*ast.Var
	var sharedBlock, sharedVariable, output, unplacedOutput *ast.Var
	outputs := 0
	for _, v := range s.Globals {
		for i, is := range singletonKinds(v) {
			if !is {
				continue
			}
			if first[i] != nil {
				s.diags.Errorf(v.Pos, "a stage can have only one %s", singletons[i]).Notef(first[i].Pos, "the other is here")
			}
			first[i] = v
		}
		switch {
		case v.Qual.Storage == types.Shared && v.Type.Kind == types.Block:
			sharedBlock = v
		case v.Qual.Storage == types.Shared:
			sharedVariable = v
		case v.Qual.Storage == types.Out && !isBuiltIn(v):
			if outputs++; !v.Qual.Layout().HasLocation() {
				unplacedOutput = v
			}
			if v.Used {
				output = v
			}
		}
	}
	if sharedBlock != nil && sharedVariable != nil {
		s.diags.Errorf(sharedVariable.Pos, "a stage with a shared block must put all its shared variables in blocks").
			Notef(sharedBlock.Pos, "the block is here")
	}
	if s.Stage == ast.Fragment && s.Dialect.PlacedOutputs && outputs > 1 && unplacedOutput != nil {
		s.diags.Errorf(unplacedOutput.Pos, "'%s' needs a location, since the shader has several outputs", unplacedOutput.Name)
	}
	if s.Target.Client == ast.NoClient {
		s.checkOldOutputs(output)
	}
}

// checkOldOutputs refuses the mix of an output that SPIR-V lacks with its successor.
func (s *Stage) checkOldOutputs(userOutput *ast.Var) {
	uses := map[string]source.Pos{}
	for _, root := range s.Body {
		ast.Inspect(root, func(n *ast.Node) bool {
			switch {
			case n.Op == ast.OpSymbol && n.Var.Predeclared:
				uses[n.Var.Name] = n.Pos
			case n.Op == ast.OpMember && n.Qual.BuiltIn != 0:
				uses[n.Field().Name] = n.Pos
			}
			return true
		})
	}
	const own = "an output of its own"
	if userOutput != nil {
		uses[own] = userOutput.Pos
	}
	for _, pair := range [...][2]string{
		{"gl_ClipVertex", "gl_ClipDistance"}, {"gl_ClipVertex", "gl_CullDistance"},
		{"gl_FragColor", "gl_FragData"}, {"gl_FragColor", own}, {"gl_FragData", own},
	} {
		pos, usesFirst := uses[pair[0]]
		if other, usesSecond := uses[pair[1]]; usesFirst && usesSecond {
			s.diags.Errorf(pos, "a shader cannot use both %s and %s", pair[0], pair[1]).Notef(other, "the other is here")
		}
	}
}

// isBuiltIn reports whether v is a built-in variable, or a block of them.
func isBuiltIn(v *ast.Var) bool {
	if r := v.Type.Record; r != nil && (len(r.Fields) == 0 || r.Fields[0].Qual.BuiltIn != 0) {
		return true
	}
	return v.Qual.BuiltIn != 0
}
