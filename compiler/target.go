package compiler

import (
	"cmp"
	"fmt"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A Target is the environment that runs a module.
type Target uint8

// The targets.
const (
	Vulkan1_0 Target = iota
	Vulkan1_1
	Vulkan1_2
	Vulkan1_3
	Vulkan1_4
	OpenGL

	// NoTarget checks GLSL of any version by the language's own rules, and makes no module.
	NoTarget
)

var targets = [...]struct {
	name  string
	spirv spirv.Version
}{
	Vulkan1_0: {"vulkan1.0", spirv.Version1_0},
	Vulkan1_1: {"vulkan1.1", spirv.Version1_3},
	Vulkan1_2: {"vulkan1.2", spirv.Version1_5},
	Vulkan1_3: {"vulkan1.3", spirv.Version1_6},
	Vulkan1_4: {"vulkan1.4", spirv.Version1_6},
	OpenGL:    {"opengl", spirv.Version1_0},
	NoTarget:  {"none", 0},
}

// String returns the name that [ParseTarget] takes.
func (t Target) String() string { return targets[min(t, NoTarget)].name }

// ParseTarget returns the target named "vulkan1.0" to "vulkan1.4", or "opengl".
func ParseTarget(name string) (Target, error) {
	for t := range NoTarget {
		if targets[t].name == name {
			return t, nil
		}
	}
	return 0, fmt.Errorf("unknown target %q: use vulkan1.0 to vulkan1.4, or opengl", name)
}

func (o *Options) target() ast.Target {
	version := uint32(cmp.Or(o.SPIRV, targets[o.Target].spirv))
	switch o.Target {
	case NoTarget:
		return ast.Target{}
	case OpenGL:
		return ast.Target{Client: ast.OpenGL, SPIRV: version}
	}
	return ast.Target{Client: ast.Vulkan, SPIRV: version}
}
