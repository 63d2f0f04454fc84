package glsl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

var (
	esVersions      = []int{100, 300, 310, 320}
	desktopVersions = []int{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460}
)

// firstProfileVersion is the first desktop version that has profiles.
const firstProfileVersion = 150

// stageVersions holds the first versions in which a stage can be compiled, and
// the gate that must be open by the end of the file.
var stageVersions = [ast.StageCount]struct {
	es, desktop int
	gate        *gate
}{
	ast.Vertex:         {anyES, anyDesktop, &always},
	ast.TessControl:    {310, 150, &tessellationGate},
	ast.TessEvaluation: {310, 150, &tessellationGate},
	ast.Geometry:       {310, 150, &gate{es: 320, desktop: 150, exts: anyOf{ext.EXT_geometry_shader, ext.OES_geometry_shader}}},
	ast.Fragment:       {anyES, anyDesktop, &always},
	ast.Compute:        {310, 420, &gate{es: 310, desktop: 430, exts: anyOf{ext.ARB_compute_shader}}},
	ast.RayGeneration:  {0, 460, &always},
	ast.Intersection:   {0, 460, &always},
	ast.AnyHit:         {0, 460, &always},
	ast.ClosestHit:     {0, 460, &always},
	ast.Miss:           {0, 460, &always},
	ast.Callable:       {0, 460, &always},
	ast.Task:           {320, 450, &meshGate},
	ast.Mesh:           {320, 450, &meshGate},
}

var (
	tessellationGate = since(320, 400, ext.EXT_tessellation_shader, ext.OES_tessellation_shader, ext.ARB_tessellation_shader)
	meshGate         = with(ext.EXT_mesh_shader, ext.NV_mesh_shader)
)

// deduceVersion sets the version and profile. After an error it goes on with
// the nearest that would do.
func (p *parser) deduceVersion(file *source.File) {
	line := pp.ScanVersion(file.Text)
	pos := file.Pos(line.Offset)
	if forced := p.opts.Version; forced.Number != 0 {
		if line.Number != 0 && line.Number != forced.Number {
			p.warnf(pos, "#version %d is overridden: the shader is compiled as version %d", line.Number, forced.Number)
		}
		line = forced
	}
	if line.Number == 0 && p.opts.DefaultVersion == 0 && (p.spirv || stageVersions[p.stage].es != anyES) {
		version := max(450, stageVersions[p.stage].desktop)
		p.errorf(pos, "the shader has no #version line: start it with \"#version %d\"", version)
		p.setVersion(version, ast.Core)
		return
	}
	version := cmp.Or(line.Number, p.opts.DefaultVersion, anyES)
	p.setVersion(version, p.deduceProfile(pos, version, line.Profile))
	if !slices.Contains(esVersions, version) && !slices.Contains(desktopVersions, version) {
		p.errorf(pos, "there is no GLSL version %d: use one of %v, or of %v for ESSL", version, desktopVersions, esVersions)
		p.raiseVersion(310, 450)
	}

	if stage := stageVersions[p.stage]; !p.atLeast(stage.es, stage.desktop) {
		p.requireVersion(pos, "a "+p.stage.String()+" shader", stage.es, stage.desktop)
	}
	switch {
	case p.vulkan:
		p.requireVersion(pos, "SPIR-V for Vulkan", 310, 140)
	case p.spirv:
		p.requireVersion(pos, "SPIR-V for OpenGL", 310, 330)
	}
	if p.spirv && p.profile == ast.Compatibility {
		p.warnf(pos, "SPIR-V has no compatibility profile, and what only that profile has cannot be used")
	}
}

// ParseVersion reads a version and profile written as one word, such as "450", "450core" or "310es".
func ParseVersion(word string) (version pp.VersionLine, ok bool) {
	if word == "" {
		return version, false
	}
	version = pp.ScanVersion("#version " + word)
	switch n := version.Number; {
	case word != strconv.Itoa(n)+version.Profile:
	case slices.Contains(esVersions, n):
		ok = version.Profile == "es" || version.Profile == ""
		if version.Profile = "es"; n == anyES {
			version.Profile = ""
		}
	case slices.Contains(desktopVersions, n):
		ok = version.Profile == "" || n >= firstProfileVersion && (version.Profile == "core" || version.Profile == "compatibility")
	}
	return version, ok
}

func (p *parser) deduceProfile(pos source.Pos, version int, word string) ast.Profile {
	isES := slices.Contains(esVersions, version)
	switch {
	case word != "" && version < firstProfileVersion:
		p.errorf(pos, "#version %d takes no profile", version)
	case isES && version != anyES && word != "es":
		p.errorf(pos, "version %d is ESSL: write \"#version %d es\"", version, version)
	case !isES && word == "es":
		p.errorf(pos, "the profile es is for versions 300, 310 and 320")
	case word == "compatibility":
		return ast.Compatibility
	}
	switch {
	case isES:
		return ast.ES
	case version >= firstProfileVersion:
		return ast.Core
	default:
		return ast.NoProfile
	}
}

func (p *parser) setVersion(version int, profile ast.Profile) {
	p.version, p.profile, p.es = version, profile, profile == ast.ES
}

func (p *parser) requireVersion(pos source.Pos, what string, es, desktop int) {
	if !p.require(pos, what, since(es, desktop)) {
		p.raiseVersion(es, desktop)
	}
}

func (p *parser) raiseVersion(es, desktop int) {
	switch {
	case p.es && es != 0:
		p.version = es
	case desktop >= firstProfileVersion && p.profile != ast.Compatibility:
		p.setVersion(desktop, ast.Core)
	default:
		p.version = desktop
	}
}
