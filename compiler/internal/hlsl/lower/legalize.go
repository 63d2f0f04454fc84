package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// legalizes reports whether lowering does the parts of legalization that need HLSL's types, and so come before the
// module. Each makes it valid for Vulkan, or gives a value to what it would leave undefined, and none changes another
// result: docs/legalization.md lists them. DXC's dialect takes Unlegalized to mean only unoptimized.
func (p *Program) legalizes() bool { return !p.Opts.Unlegalized || p.Opts.Version != 0 }

// NoteUninitialized takes a variable that is declared without a value.
func (p *Program) NoteUninitialized(v *ast.Var) {
	if p.legalizes() && v.Qual.Storage == types.Global && IsData(v.Type) {
		v.Qual.Flags |= types.NullInit
	}
}
