// Package hlsl is the HLSL front end. It parses and checks in one pass, and
// lowers what is particular to HLSL, so that later stages see the same typed
// tree as for GLSL.
//
// The files named parse_*.go hold the grammar, and the others the rules.
//
// HLSL indexes a matrix by row and SPIR-V by column. A floatRxC is therefore
// held as the transposed matrix, of R columns: mul swaps its operands, and
// row_major and column_major trade places.
package hlsl

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Options say what to compile a file as.
type Options struct {
	Stage  ast.Stage
	Target ast.Target

	// Entry is the function that becomes the entry point, "main" if empty.
	// EntryName is its name in SPIR-V, Entry if empty.
	Entry, EntryName string

	// Native16 gives half and the min16 types 16 bits, not 32 at relaxed precision.
	Native16 bool

	// InvertY negates the y of the position that the shader writes.
	InvertY bool

	// Unlegalized keeps closer to glslang's tree. It leaves out the lowering whose only
	// purpose is a valid module, such as passing a bool between stages as a uint, and
	// keeps glslang's order of arguments and types of results.
	Unlegalized bool

	Memory *sema.Memory // where the tree is made; may be nil
}

const version = 500

// Parse compiles one file to a unit, which is complete only if in.Diags got no errors.
func Parse(in pp.Input, opts Options) *ast.Unit {
	p := newParser(in, opts)
	p.run(func() {
		if opts.Stage == ast.Task || opts.Stage == ast.Mesh {
			p.fatalf(in.File.Pos(0), "mesh and amplification shaders are not supported in HLSL; write them in GLSL")
		}
		p.parseFile()
		p.finish()
	})
	unit := p.unit
	p.release()
	return unit
}

// Preprocess returns the file as the parser would see it.
func Preprocess(in pp.Input) string {
	return pp.New(in, pp.Dialect{HLSL: true, Version: version}, &directives{diags: in.Diags}).Print()
}

func newParser(in pp.Input, opts Options) *parser {
	if opts.Entry == "" {
		opts.Entry = "main"
	}
	if opts.EntryName == "" {
		opts.EntryName = opts.Entry
	}
	p := parsers.Get().(*parser)
	p.opts, p.diags, p.directives.diags = opts, in.Diags, in.Diags
	p.b.Rules = expressionRules()
	p.b.Memory, p.variables.Memory, p.typeNames.Memory = opts.Memory, opts.Memory, opts.Memory
	p.unit = &ast.Unit{
		Stage: opts.Stage, Version: version, Target: opts.Target, Files: in.Diags.Set, EntryName: opts.EntryName,
		Dialect: ast.Dialect{
			SourceLanguage: uint32(spirv.SourceLanguageHLSL), RelaxedOffsets: true, EagerLogic: true, OpaqueValues: true,
			InterpolatedStructs: true, UnsignedLength: true, NeedsLegalization: true,
		},
	}
	const room = 16 // enough for a small shader
	p.unit.Body, p.unit.Globals = p.b.List(make([]*ast.Node, room))[:0], p.b.Params(make([]*ast.Var, room))[:0]
	p.unit.Modes.OriginUpperLeft = opts.Stage == ast.Fragment
	p.source = pp.New(in, pp.Dialect{HLSL: true, Version: version}, &p.directives)
	return p
}

// finish does what had to wait for the whole file.
func (p *parser) finish() {
	if p.diags.ErrorCount() > 0 {
		return
	}
	if p.globalBlock != nil {
		p.checkBlockSize(p.globalBlock.Type.Record)
	}
	p.finishStreams()
	p.finishHull()
	p.finishCounters()
	p.finishBlockNames()
	p.finishShadowTextures()
	p.checkDemands()
	if p.hasPrecise {
		p.b.PropagatePrecise(p.unit)
	}
}

// directives is the front end's part in preprocessing.
type directives struct {
	diags *source.Diagnostics
	pack  types.MatrixOrder // from #pragma pack_matrix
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
	order := types.NoOrder
	if len(tokens) == 4 && tokens[1].Kind == pp.LParen && tokens[3].Kind == pp.RParen {
		order = matrixOrder(strings.ToLower(tokens[2].Text))
	}
	if order == types.NoOrder {
		d.diags.Warnf(pos, "pack_matrix takes row_major or column_major in parentheses; using column_major")
		order = defaultOrder
	}
	d.pack = order
}

func (*directives) Enabled(string) bool { return true }

func (*directives) Predefined(string) (int, bool) { return 0, false }

// defaultOrder is HLSL's column_major.
const defaultOrder = types.RowMajor

// matrixOrder returns the order of the transposed matrix that a keyword asks for.
func matrixOrder(keyword string) types.MatrixOrder {
	switch keyword {
	case "row_major":
		return types.ColumnMajor
	case "column_major":
		return types.RowMajor
	}
	return types.NoOrder
}
