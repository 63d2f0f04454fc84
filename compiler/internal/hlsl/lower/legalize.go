package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// legalizations are the parts of legalization that need HLSL's types, and so come before the module.
// Each makes a module valid for Vulkan, or gives a value to what it would leave undefined. None changes another result.
// docs/legalization.md has the same table.
type legalizations struct {
	forms    bool // a matrix that SPIR-V does not have, and a comparison with integer texels, get types that it has
	ports    bool // inputs and outputs get the types that Vulkan wants, and those that it forbids are left out
	uniforms bool // the numbers in a struct of resources go to $Global
	zeros    bool // a static without an initializer, and a gap between clip distances, are zero
	operands bool // % takes mixed signs as C does, and min, max and clamp prefer a number to a NaN
	refusals bool // what no valid module can express is an error
}

// legalizationsOf returns all of them, or none under Unlegalized, which DXC's dialect takes to mean only unoptimized.
func legalizationsOf(opts *Options) legalizations {
	on := !opts.Unlegalized || opts.Version != 0
	return legalizations{forms: on, ports: on, uniforms: on, zeros: on, operands: on, refusals: on}
}

// NoteUninitialized takes a variable that is declared without a value.
func (p *Program) NoteUninitialized(v *ast.Var) {
	if p.legalizes.zeros && v.Qual.Storage == types.Global && IsData(v.Type) {
		v.Qual.Flags |= types.NullInit
	}
}
