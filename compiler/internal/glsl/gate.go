package glsl

// This file decides whether the version, profile, stage, target and enabled
// extensions allow a construct, and says what would if they do not.

import (
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A gate says where a construct exists: from an ESSL version on, from a desktop
// version on, or with any one of some extensions. A version of 0 means none.
//
// Tables point to their gates: one that copied a gate would be filled in at start-up.
type gate struct {
	es, desktop int
	exts        anyOf
}

type anyOf = []ext.ID

// since returns the gate of a construct of those versions, or of those extensions.
func since(es, desktop int, exts ...ext.ID) gate { return gate{es, desktop, exts} }

// with returns the gate of a construct that only extensions provide.
func with(exts ...ext.ID) gate { return gate{exts: exts} }

// The first versions, for what a profile has always had.
const anyES, anyDesktop = 100, 110

var (
	always      = gate{es: anyES, desktop: anyDesktop}
	desktopOnly = gate{desktop: anyDesktop}
	never       = gate{}
)

// on reports whether any of the extensions is enabled.
func (p *parser) on(exts ...ext.ID) bool { return p.enabled.HasAny(exts...) }

// atLeast reports whether the version is es or later in ESSL, or desktop or later elsewhere. 0 means never.
func (p *parser) atLeast(es, desktop int) bool {
	if p.es {
		return es != 0 && p.version >= es
	}
	return desktop != 0 && p.version >= desktop
}

// applies reports whether one of g's extensions can open it in this profile.
func (p *parser) applies(g gate, id ext.ID) bool {
	return g.es == 0 && g.desktop == 0 || id.Serves(p.es)
}

// allows reports whether the gate is open.
func (p *parser) allows(g gate) bool {
	if p.atLeast(g.es, g.desktop) {
		return true
	}
	for _, id := range g.exts {
		if p.enabled.Has(id) && p.applies(g, id) {
			return true
		}
	}
	return false
}

// require reports an error unless the gate is open. What is the subject of the
// message, in the singular: "a switch statement", "'flat'".
func (p *parser) require(pos source.Pos, what string, g gate) bool {
	if p.atLeast(g.es, g.desktop) {
		return true
	}
	warned := ext.None
	for _, id := range g.exts {
		switch {
		case !p.enabled.Has(id) || !p.applies(g, id):
		case p.warned.Has(id):
			warned = id
		default:
			return true
		}
	}
	if warned != ext.None {
		p.warnf(pos, "%s uses the extension %s", strings.Clone(what), warned)
		return true
	}
	p.errorf(pos, "%s %s", strings.Clone(what), p.describeGate(g)) // a copy, so that callers can build what on their stacks
	return false
}

// requireWord is require for a word of the language, which it quotes only for a message.
func (p *parser) requireWord(pos source.Pos, word string, g gate) {
	if !p.admits(g) {
		p.require(pos, quote(word), g)
	}
}

// admits reports whether require is sure to say nothing, so that its subject need not be spelt.
func (p *parser) admits(g gate) bool {
	return p.atLeast(g.es, g.desktop) || p.warned == ext.Set{} && p.allows(g)
}

// requireExtension reports an error unless one of the extensions is enabled.
func (p *parser) requireExtension(pos source.Pos, what string, exts ...ext.ID) bool {
	return p.require(pos, what, gate{exts: exts})
}

// describeGate returns the end of a sentence that says what would open g.
func (p *parser) describeGate(g gate) string {
	var ways []string
	switch {
	case p.es && g.es != 0:
		ways = append(ways, "#version "+strconv.Itoa(g.es)+" es")
	case !p.es && g.desktop != 0:
		ways = append(ways, "#version "+strconv.Itoa(g.desktop))
	}
	for _, id := range g.exts {
		if p.applies(g, id) {
			ways = append(ways, "#extension "+id.String())
		}
	}
	switch {
	case len(ways) > 0:
		return "needs " + alternatives(ways)
	case p.es:
		return "does not exist in ESSL, only in desktop GLSL"
	default:
		return "does not exist in desktop GLSL, only in ESSL"
	}
}

// removed reports an error from the ESSL version es on, and from the core profile's version core on. 0 means never.
func (p *parser) removed(pos source.Pos, what string, es, core int) bool {
	if !p.atLeast(es, core) || !p.es && p.profile != ast.Core {
		return false
	}
	if p.es {
		p.errorf(pos, "%s was removed in ESSL %d", what, es)
	} else {
		p.errorf(pos, "%s was removed from the core profile in version %d", what, core)
	}
	return true
}

// The sets of stages that rules name.
const (
	vertexStage       ast.Stages = 1 << ast.Vertex
	tessControlStage  ast.Stages = 1 << ast.TessControl
	tessEvalStage     ast.Stages = 1 << ast.TessEvaluation
	geometryStage     ast.Stages = 1 << ast.Geometry
	fragmentStage     ast.Stages = 1 << ast.Fragment
	computeStage      ast.Stages = 1 << ast.Compute
	rayGenStage       ast.Stages = 1 << ast.RayGeneration
	intersectionStage ast.Stages = 1 << ast.Intersection
	anyHitStage       ast.Stages = 1 << ast.AnyHit
	closestHitStage   ast.Stages = 1 << ast.ClosestHit
	missStage         ast.Stages = 1 << ast.Miss
	callableStage     ast.Stages = 1 << ast.Callable
	taskStage         ast.Stages = 1 << ast.Task
	meshStage         ast.Stages = 1 << ast.Mesh

	tessStages      = tessControlStage | tessEvalStage
	preRasterStages = vertexStage | tessStages | geometryStage
	workgroupStages = computeStage | taskStage | meshStage
	tracingStages   = rayGenStage | closestHitStage | missStage // those that may trace rays
	rayStages       = tracingStages | intersectionStage | anyHitStage | callableStage
)

// requireStage reports an error unless the shader is of one of the stages.
func (p *parser) requireStage(pos source.Pos, what string, stages ast.Stages) bool {
	if stages.Has(p.stage) {
		return true
	}
	var names []string
	for s := range ast.StageCount {
		if stages.Has(s) {
			names = append(names, s.String())
		}
	}
	p.errorf(pos, "%s is for %s shaders, not for %s shaders", what, alternatives(names), p.stage)
	return false
}

// requireVulkan reports an error unless the target is Vulkan.
func (p *parser) requireVulkan(pos source.Pos, what string) bool {
	if !p.vulkan {
		p.errorf(pos, "%s needs a Vulkan target (-V)", what)
	}
	return p.vulkan
}

// firstTargets names the first Vulkan version that has each minor version of SPIR-V.
var firstTargets = [...]string{1: "vulkan1.1", "vulkan1.1", "vulkan1.1", "vulkan1.2", "vulkan1.2", "vulkan1.3"}

// requireSPIRV reports an error unless the target is SPIR-V 1.minor or later.
func (p *parser) requireSPIRV(pos source.Pos, what string, minor uint32) bool {
	switch {
	case p.opts.Target.AtLeastSPIRV(minor):
		return true
	case minor == 0:
		p.errorf(pos, "%s needs a SPIR-V target (-V or -G)", what)
	default:
		p.errorf(pos, "%s needs SPIR-V 1.%d or later: target %s", what, minor, firstTargets[minor])
	}
	return false
}
