package check

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// directives is the front end's part in preprocessing.
type directives struct {
	diags *source.Diagnostics
	opts  *lower.Options
	pack  syntax.Keywords // from #pragma pack_matrix
}

func (d *directives) Version(pos source.Pos, _ int, _ string) {
	d.diags.Errorf(pos, "HLSL has no #version; remove the line, or compile the file as GLSL")
}

func (d *directives) Extension(pos source.Pos, _, _ string) {
	d.diags.Warnf(pos, "#extension has no effect in HLSL")
}

func (d *directives) Pragma(pos source.Pos, tokens []pp.Token) {
	if len(tokens) == 0 || !strings.EqualFold(tokens[0].Text, "pack_matrix") {
		return
	}
	word := ""
	if len(tokens) == 4 && tokens[1].Kind == pp.LParen && tokens[3].Kind == pp.RParen {
		word = strings.ToLower(tokens[2].Text)
	}
	if d.pack = syntax.ColumnMajor; word == "row_major" {
		d.pack = syntax.RowMajor
	} else if word != "column_major" {
		d.diags.Warnf(pos, "pack_matrix takes row_major or column_major in parentheses; using column_major")
	}
}

func (*directives) Enabled(string) bool { return true }

// stageMacros are the values of __SHADER_TARGET_STAGE, which are Direct3D's kinds of shader.
var stageMacros = [...]struct {
	name  string
	stage ast.Stage
	value int
}{
	{"PIXEL", ast.Fragment, 0}, {"VERTEX", ast.Vertex, 1}, {"GEOMETRY", ast.Geometry, 2}, {"HULL", ast.TessControl, 3},
	{"DOMAIN", ast.TessEvaluation, 4}, {"COMPUTE", ast.Compute, 5}, {"LIBRARY", ast.StageCount, libraryStage},
	{"MESH", ast.Mesh, 13}, {"AMPLIFICATION", ast.Task, 14},
}

const libraryStage = 6

func (d *directives) Predefined(name string) (int, bool) {
	if !lower.RulesOf(d.opts).DXCMacros {
		return 0, false
	}
	switch opts := d.opts; name {
	case "__spirv__", "__hlsl_dx_compiler", "__DXC_VERSION_MAJOR", "__has_feature hlsl_vk_buffer_pointer":
		return 1, true
	case "__DXC_VERSION_MINOR":
		return 8, true
	case "__DXC_VERSION_RELEASE", "__DXC_VERSION_COMMITS":
		return 0, true
	case "__HLSL_VERSION":
		return int(opts.Version), true
	case "__HLSL_ENABLE_16_BIT":
		return 1, opts.Native16
	case "__SHADER_TARGET_MAJOR":
		return opts.Model() / 10, true
	case "__SHADER_TARGET_MINOR":
		return opts.Model() % 10, true
	case "__SPIRV_MAJOR_VERSION__":
		return int(opts.Target.SPIRV >> 16), true
	case "__SPIRV_MINOR_VERSION__":
		return int(opts.Target.SPIRV >> 8 & 0xff), true
	}
	kind, isKind := strings.CutPrefix(name, "__SHADER_STAGE_")
	isTarget := name == "__SHADER_TARGET_STAGE"
	for _, m := range stageMacros {
		if isKind && kind == m.name || isTarget && m.stage == d.opts.Stage && !d.opts.Library {
			return m.value, true
		}
	}
	return libraryStage, isTarget
}
