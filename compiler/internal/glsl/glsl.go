// Package glsl is the front end for GLSL and ESSL: a recursive-descent parser
// that checks as it goes and builds the typed tree.
package glsl

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// Options say what a source file is compiled as.
type Options struct {
	Stage  ast.Stage
	Target ast.Target

	EntryName        string // the entry point's name in SPIR-V; "" means main
	SourceEntryPoint string // the function that is the entry point; "" means main

	// DefaultVersion is the version of a file without #version; 0 means ESSL 100.
	DefaultVersion int
	// Version, if its Number is not 0, overrides the file's #version.
	Version pp.VersionLine

	// These say that linking will assign the bindings and locations that the source leaves out.
	AutoMapBindings, AutoMapLocations bool

	Relaxed *Relaxed // nil for Vulkan's own rules
	Limits  builtin.Limits

	Memory *sema.Memory // where the tree is made; may be nil
}

// Parse checks one file and returns its tree, which is incomplete if there
// were errors. They are reported to in.Diags.
func Parse(in pp.Input, opts Options) *ast.Unit {
	p := newParser(in, opts)
	if p.b.Memory, p.scopes.Memory = opts.Memory, opts.Memory; p.b.Rules.Converts == nil {
		p.b.Rules = p.rules()
	}
	p.unit.Body, p.unit.Globals = p.b.Lists()
	p.initDeclarations()
	p.parse()
	if opts.Relaxed != nil && in.Diags.ErrorCount() == 0 {
		p.lowerCounters()
	}
	p.unit.Extensions = p.requested.AppendNames(p.extensionRoom[:0])
	return p.unit
}

// Preprocess returns the text of one file after preprocessing.
func Preprocess(in pp.Input, opts Options) string {
	// What #extension and #pragma ask for is not checked, since nothing is compiled.
	p := newParser(in, opts)
	p.diags = source.NewDiagnostics(in.Diags.Set)
	return p.source.Print()
}

func newParser(in pp.Input, opts Options) *parser {
	opts.Target.Relaxed = opts.Relaxed != nil
	m := memoryIn(opts.Memory)
	file := m.files.Take()
	p := &file.parser
	p.memory, p.source, p.unit = m, &file.source, &file.unit
	p.opts, p.diags, p.stage = opts, in.Diags, opts.Stage
	p.vulkan, p.spirv = opts.Target.Client == ast.Vulkan, opts.Target.Client != ast.NoClient
	p.deduceVersion(in.File)
	p.env = builtin.Env{Version: p.version, Profile: p.profile, Stage: p.stage, Target: opts.Target}
	*p.unit = ast.Unit{
		Stage: p.stage, Version: p.version, Profile: p.profile, Target: opts.Target,
		Files: in.Diags.Set, EntryName: cmp.Or(opts.EntryName, "main"), Dialect: p.dialect(),
	}
	p.source.Start(in, p.preprocessing(), directives{p})
	return p
}

// parse reads the whole file, or as far as a limit lets it.
func (p *parser) parse() {
	defer func() {
		if r := recover(); r != nil && r != any(endOfParse{}) {
			panic(r)
		}
	}()
	p.current = -1
	p.next()
	p.translationUnit()
	if p.syntaxErrors == 0 { // or what these miss may have been skipped
		p.finishDeclarations()
		p.finishBodies()
	}
}
