// Package builtin describes GLSL's built-in functions, variables and constants:
// their types, and the versions, stages and extensions that have them.
//
// The tables are static data. A family of functions is expanded when a shader
// first names it, and the expansion is shared by the whole process.
package builtin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
)

// An Env is what decides which built-ins a shader sees. Extensions do not: a
// built-in of an extension is found, and names the extensions that allow its use.
type Env struct {
	Version int
	Profile ast.Profile
	Stage   ast.Stage
	Target  ast.Target
}

func (e Env) isES() bool { return e.Profile == ast.ES }

// obeysPrecision reports whether precision qualifiers mean anything.
func (e Env) obeysPrecision() bool { return e.isES() || e.Target.Client == ast.Vulkan }

// since reports whether the version is at least the given one of its language. Zero means none.
func (e Env) since(es, desktop int16) bool {
	return ext.Since{ES: es, Desktop: desktop}.Includes(e.isES(), e.Version)
}

// An availability says which shaders have a built-in.
type availability struct {
	es, desktop int16 // the first versions that have it; zero for none

	// The first versions that lack it again. The compatibility profile keeps everything.
	esEnd, desktopEnd int16

	// One of the extensions must be on, unless the version is a core one or later.
	extensions, esExtensions []ext.ID // esExtensions is nil if they are the same
	esCore, desktopCore      int16

	// laxES says that glslang asks ESSL for the extension only in the fragment stage, and shaders rely on that.
	laxES bool

	stages  ast.Stages // zero for all
	clients clients    // zero for all
	relaxed bool       // Vulkan has it too under the relaxed rules
	legacy  bool       // of desktop GLSL's fixed function, which only the compatibility profile kept
}

type clients uint8

const (
	vulkan    clients = 1 << ast.Vulkan
	notSPIRV  clients = 1 << ast.NoClient
	notVulkan         = notSPIRV | 1<<ast.OpenGL
	anySPIRV          = vulkan | 1<<ast.OpenGL
)

const (
	vertex       ast.Stages = 1 << ast.Vertex
	tessControl  ast.Stages = 1 << ast.TessControl
	tessEval     ast.Stages = 1 << ast.TessEvaluation
	geometry     ast.Stages = 1 << ast.Geometry
	fragment     ast.Stages = 1 << ast.Fragment
	compute      ast.Stages = 1 << ast.Compute
	rayGen       ast.Stages = 1 << ast.RayGeneration
	intersection ast.Stages = 1 << ast.Intersection
	anyHit       ast.Stages = 1 << ast.AnyHit
	closestHit   ast.Stages = 1 << ast.ClosestHit
	miss         ast.Stages = 1 << ast.Miss
	callable     ast.Stages = 1 << ast.Callable
	task         ast.Stages = 1 << ast.Task
	mesh         ast.Stages = 1 << ast.Mesh

	tessellation = tessControl | tessEval
	graphics     = vertex | tessellation | geometry | fragment
	workgroups   = compute | task | mesh
	hits         = anyHit | closestHit
	candidates   = intersection | hits
	alongRay     = candidates | miss
	tracers      = rayGen | closestHit | miss
	rays         = rayGen | alongRay | callable
)

func (a *availability) inVersion(e Env) bool {
	if !e.since(a.es, a.desktop) {
		return false
	}
	return e.Profile == ast.Compatibility || !e.since(a.esEnd, a.desktopEnd) && (!a.legacy || e.Version < 150)
}

func (a *availability) inStage(e Env) bool { return a.stages == 0 || a.stages.Has(e.Stage) }

func (a *availability) forClient(e Env) bool {
	return a.clients == 0 || a.clients&(1<<e.Target.Client) != 0
}

func (a *availability) holds(e Env) bool {
	return a.inStage(e) && (a.forClient(e) || a.relaxed && e.Target.Relaxed) && a.inVersion(e)
}

// needs returns the extensions of which one must be on.
func (a *availability) needs(e Env) []ext.ID {
	switch {
	case e.since(a.esCore, a.desktopCore), a.laxES && e.isES() && e.Stage != ast.Fragment:
		return nil
	case e.isES() && a.esExtensions != nil:
		return a.esExtensions
	default:
		return a.extensions
	}
}

// missing lists what a shader in e would need to have the built-in.
func (a *availability) missing(e Env) []string {
	var needs []string
	if !a.inStage(e) {
		var stages []string
		for s := range ast.StageCount {
			if a.stages.Has(s) {
				stages = append(stages, s.String())
			}
		}
		needs = append(needs, "the "+strings.Join(stages, " or ")+" stage")
	}
	if !a.inVersion(e) {
		needs = append(needs, a.missingVersion(e))
	}
	if !a.forClient(e) {
		needs = append(needs, map[clients]string{
			vulkan: "a Vulkan target", notVulkan: "a target other than Vulkan",
			anySPIRV: "a SPIR-V target", notSPIRV: "a target other than SPIR-V",
		}[a.clients])
	}
	return needs
}

func (a *availability) missingVersion(e Env) string {
	first, suffix := a.desktop, ""
	if e.isES() && a.es != 0 || a.desktop == 0 {
		first = a.es
		if first > 100 {
			suffix = " es"
		}
	}
	switch {
	case !e.since(a.es, a.desktop):
		return "#version " + strconv.Itoa(int(first)) + suffix
	case e.isES():
		return "a version before " + strconv.Itoa(int(a.esEnd))
	default:
		return "the compatibility profile"
	}
}

// Requirement says what a shader needs to have a name that this one lacks, as
// in "the fragment stage". It is empty if no shader has the name.
func (e Env) Requirement(name string) string {
	var fewest []string
	consider := func(a *availability) {
		if needs := a.missing(e); len(needs) > 0 && (fewest == nil || len(needs) < len(fewest)) {
			fewest = needs
		}
	}
	for _, f := range familiesNamed(name) {
		consider(&f.group.when)
	}
	for g := range eachGroup {
		if strings.HasPrefix(name, "gl_") && slices.Contains(g.names(e), name) {
			consider(&g.when)
		}
	}
	return strings.Join(fewest, " and ")
}

// Names returns the names of the built-ins, for suggestions.
func (e Env) Names() []string {
	var names []string
	eachFamily(func(_ int, g *functionGroup, name string) {
		if g.when.holds(e) {
			names = append(names, name)
		}
	})
	for g := range eachGroup {
		if g.when.holds(e) {
			names = append(names, g.names(e)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
