// Package model decides what the generated code declares: a Go type with exact
// padding for each block, a table for each pipeline, and a name for everything.
package model

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
	"github.com/go-shadergen/shadergen/gen/internal/recipe"
	"github.com/go-shadergen/shadergen/reflect"
)

// A Plan is the shaders that are to form one pipeline.
type Plan struct {
	Name    string
	Stages  []Stage
	Variant *Variant // nil unless it varies on some axis
}

// A Stage is one entry point of a shader.
type Stage struct {
	*Shader
	Entry  *reflect.EntryPoint
	Recipe *recipe.Source // nil if it cannot be recorded
}

// A Model is the content of one generated file.
type Model struct {
	Options
	Shaders   []*Shader
	Constants []*Constant
	Decls     []*Decl
	Sets      []*Set // the named sets that the file declares
	Pipelines []*Pipeline
	Passages  []*Passage // that several signatures have
	Families  []*Family
	Kernels   []*Kernel
	SDL       SDL
	Warnings  []compiler.Diagnostic
	Marks

	// Renamed holds the support code's names that the user has taken, with their substitutes.
	Renamed map[string]string
	// Imports holds the name of each package outside the standard library, by path.
	Imports map[string]string

	sharedOrigins []gopkg.Shared
}

type builder struct {
	Model
	pkg *gopkg.Package

	decls     map[string]*Decl // by key
	constants map[string]bool  // by key
	sets      map[string]*Set  // by name, with those of other files
	variant   *Variant         // of the pipeline at hand, which messages name
	unfilled  []*Decl          // reached only through buffer references so far
	measures  map[measureKey]measure
	errors    []compiler.Diagnostic
	reported  map[string]bool
}

// Build models the pipelines for the package pkg. Faults in the shaders are
// returned as a [compiler.Error].
func (opts Options) Build(shaders []*Shader, plans []Plan, pkg *gopkg.Package) (*Model, error) {
	b := &builder{
		Model: Model{Options: opts, Shaders: shaders, Imports: map[string]string{}}, pkg: pkg,
		decls: map[string]*Decl{}, constants: map[string]bool{}, measures: map[measureKey]measure{},
		reported: map[string]bool{},
	}
	if opts.Support.Path != "" {
		b.importName(opts.Support.Path, opts.Support.Name)
	}
	for _, used := range opts.Use {
		b.importName(used.Path, used.Name)
	}
	b.borrowSets()
	for _, s := range shaders {
		b.checkLimits(s)
	}
	if len(b.errors) > 0 {
		return nil, &compiler.Error{Diagnostics: b.errors}
	}
	parallel.Ordered(len(shaders), func(i int) { shaders[i].prepare() }, func(i int) { b.addShader(shaders[i]) })
	pipelines, errs := make([]*Pipeline, len(plans)), make([]error, len(plans))
	parallel.Ordered(len(plans), func(i int) { pipelines[i], errs[i] = merge(plans[i]) }, func(i int) {
		if b.variant = plans[i].Variant; errs[i] != nil {
			b.reportMismatches(plans[i], errs[i])
		} else {
			b.addPipeline(pipelines[i])
		}
	})
	b.variant = nil
	for _, s := range shaders {
		b.addUntyped(s)
	}
	for i := 0; i < len(b.unfilled); i++ {
		b.fill(b.unfilled[i])
	}
	if len(b.errors) == 0 {
		b.checkAnnotations()
		b.shareSets()
		b.Pipelines = slices.DeleteFunc(b.Pipelines, func(p *Pipeline) bool { return p.Stages[0].Header })
	}
	if opts.Compute {
		b.addKernels()
	}
	if opts.SDL3 {
		b.addSDL(plans)
	}
	if len(b.errors) > 0 {
		return nil, &compiler.Error{Diagnostics: b.errors}
	}
	if err := b.matchConstants(); err != nil {
		return nil, err
	}
	if err := b.nameAll(); err != nil {
		return nil, err
	}
	b.checkNames()
	if b.checkUsedAreCurrent(); len(b.errors) > 0 {
		return nil, &compiler.Error{Diagnostics: b.errors}
	}
	b.warnOfCopies()
	if opts.Exported {
		b.recordOrigins()
	}
	err := b.matchClaims()
	if opts.Lean {
		b.aliasVertices()
	}
	return &b.Model, err
}

func (b *builder) addShader(s *Shader) {
	for _, fault := range s.faults {
		b.report(compiler.SeverityError, fault)
	}
	b.addConstants(s)
	b.addEnums(s)
}

// A place is where in a shader something is declared, as far as that is known.
type place struct {
	file     string
	position compiler.Position
	lineText string
}

func (p place) String() string {
	if p.position.IsValid() {
		return p.position.String()
	}
	return p.file
}

func (p place) note(message string) compiler.Note {
	if !p.position.IsValid() {
		message = p.file + ": " + message
	}
	return compiler.Note{Position: p.position, Message: message, LineText: p.lineText}
}

func (b *builder) errorf(at place, format string, args ...any) {
	b.report(compiler.SeverityError, at.note(fmt.Sprintf(format, args...)))
}

func (b *builder) warnf(at place, format string, args ...any) {
	b.report(compiler.SeverityWarning, at.note(fmt.Sprintf(format, args...)))
}

// report drops repeats, which come of shared includes and shaders.
func (b *builder) report(severity compiler.Severity, main compiler.Note, notes ...compiler.Note) {
	if len(b.errors) > maxErrors {
		return
	}
	d := compiler.Diagnostic{Severity: severity, Position: main.Position, Message: main.Message, LineText: main.LineText, Notes: notes}
	text := d.String()
	if b.variant != nil {
		d.Notes = append(d.Notes, compiler.Note{Message: fmt.Sprintf("in the variant %v of %s", b.variant.Combination, b.variant.Family)})
	}
	switch {
	case b.reported[text]:
	case severity == compiler.SeverityError && len(b.errors) == maxErrors:
		b.errors = append(b.errors, compiler.Diagnostic{Position: d.Position, Message: fmt.Sprint("too many errors: the limit is ", maxErrors)})
	case severity == compiler.SeverityError:
		b.errors = append(b.errors, d)
	case len(b.Warnings) < maxErrors:
		b.Warnings = append(b.Warnings, d)
	}
	b.reported[text] = true
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
