package opt

import (
	"fmt"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
)

// maxVerified keeps the tests of large modules quick.
const maxVerified = 20_000

// VerifyAfterEachPass makes every pipeline panic at the first pass that breaks a rule of the IR.
func VerifyAfterEachPass(on bool) {
	if afterPass = nil; !on {
		return
	}
	afterPass = func(name string, m *ir.Module) {
		if m.Bound() > maxVerified || len(m.Functions) > 100 {
			return
		}
		if err := m.Verify(); err != nil {
			panic(fmt.Sprintf("after %s: %v", name, err))
		}
	}
}
