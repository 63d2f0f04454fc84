package compiler

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/codegen"
	"github.com/go-shadergen/shadergen/compiler/internal/facts"
	"github.com/go-shadergen/shadergen/compiler/internal/link"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A compilation owns all the state of one call.
type compilation struct {
	*Options
	files        source.Set
	diags        *source.Diagnostics
	linker       link.Linker
	includer     includer
	memory       *sema.Memory
	records      [ast.StageCount]*facts.Record // if Facts is set
	spareRecords *ast.Spares[facts.Record]
	trace        *codegen.Trace // while the faults of a module are being placed

	// Most compilations have one source.
	inputRoom [1]link.Input
	unitRoom  [1]*ast.Unit
}

// A workspace is a compilation with the memory that it starts with.
type workspace struct {
	compilation
	reported source.Diagnostics
	trees    sema.Memory
	recorded ast.Spares[facts.Record]
	uses     uint
}

// workspaces lends each call the emptied workspace of an earlier one. No result refers to it.
var workspaces = sync.Pool{New: func() any { return new(workspace) }}

const usesPerYield = 8

// yieldToCollector lets a garbage collection finish. Compiling never blocks, so on one processor the
// collector's worker would wait up to 20 ms for a preemption, and all that time each write of a
// pointer is slow. With more processors it has one to run on, and a yield would only wake a thread.
func yieldToCollector() {
	if runtime.GOMAXPROCS(0) == 1 {
		runtime.Gosched()
	}
}

// run does work in a fresh compilation. A fault in the compiler becomes an
// error, so that it cannot take the host program down.
func run(opts *Options, work func(*compilation) error) (err error) {
	if opts == nil {
		opts = &Options{}
	}
	if err := opts.validate(); err != nil {
		return err
	}
	w := workspaces.Get().(*workspace)
	c := &w.compilation
	c.Options, c.memory, c.spareRecords, c.diags, w.reported.Set = opts, &w.trees, &w.recorded, &w.reported, &c.files
	c.includer = includer{read: opts.ReadFile, dirs: opts.IncludeDirs, files: &c.files}
	defer func() {
		if fault := recover(); fault != nil {
			report := Diagnostic{Message: fmt.Sprintf("internal compiler error: %v; please report it, with the shader", fault)}
			report.Notes = callers()
			err = &Error{Diagnostics: append(export(c.diags), report)}
		}
	}()
	err = work(c)
	w.trees.Reset()
	w.recorded.Reset((*facts.Record).Reset)
	w.compilation, w.reported = compilation{}, source.Diagnostics{}
	w.uses++
	isDue := w.uses%usesPerYield == 0
	if workspaces.Put(w); isDue {
		yieldToCollector()
	}
	return err
}

// callers returns the places in the compiler through which a panic came.
func callers() (notes []Note) {
	var counters [32]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(3, counters[:])])
	for more := true; more && len(notes) < 12; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if _, file, ok := strings.Cut(frame.File, "/compiler/"); ok {
			notes = append(notes, Note{Message: fmt.Sprintf("in %s:%d", file, frame.Line)})
		}
	}
	return notes
}

// failure returns the diagnostics as an error, or nil if none is an error.
func (c *compilation) failure(linking bool) error {
	if c.diags.ErrorCount() == 0 {
		return nil
	}
	return &Error{Diagnostics: export(c.diags), Linking: linking}
}

// open fills in what the name of src implies, and returns it as input for a front end.
func (c *compilation) open(src *Source) (pp.Input, error) {
	stage, language := Classify(src.Name)
	src.Language = cmp.Or(src.Language, language)
	if src.Stage > Mesh || src.Language > HLSL {
		return pp.Input{}, fmt.Errorf("%s: unknown stage or language", src.Name)
	}
	how := source.Decode
	if src.Language == GLSL && !c.Facts && c.ReadFile == nil && c.Trees == nil {
		how = c.files.Borrow // none of the caller's code runs meanwhile, and only diagnostics quote the text
	}
	text, err := decode(src.Text, how)
	if err == nil && c.files.Size() > source.MaxSize {
		err = fmt.Errorf("too much source: the limit is %d MiB", source.MaxSize>>20)
	}
	if err != nil {
		return pp.Input{}, fmt.Errorf("%s: %w", src.Name, err)
	}
	in := pp.Input{Diags: c.diags, File: c.files.Add(src.Name, text, source.NoPos), Preamble: c.preamble()}
	if c.ReadFile != nil {
		in.Includer = &c.includer
	}
	in.ImplicitInclude = c.ImplicitInclude && src.Language == GLSL
	if src.Stage == 0 && c.StagePragma {
		stage = cmp.Or(c.stageOfPragma(in, src.Language), stage)
	}
	src.Stage = cmp.Or(src.Stage, stage)
	return in, nil
}

func (c *compilation) preprocess(src Source) (string, error) {
	in, err := c.open(&src)
	if err != nil {
		return "", err
	}
	src.Stage = cmp.Or(src.Stage, Vertex)
	text := c.preprocessSource(in, src)
	return text, c.failure(false)
}

func (c *compilation) parseAll(sources []Source) ([]link.Input, error) {
	units := slices.Grow(c.inputRoom[:0], len(sources))[:len(sources)]
	for i, src := range sources {
		in, err := c.open(&src)
		if err != nil {
			return nil, err
		}
		if src.Stage == 0 && c.diags.ErrorCount() > 0 {
			return nil, c.failure(false)
		}
		if src.Stage == 0 {
			return nil, fmt.Errorf("%s: %w: end it in one of .%s, with .glsl or .hlsl after that if you like",
				src.Name, ErrNoStage, strings.Join(stageSuffixes[1:], " ."))
		}
		if c.Facts {
			in.Record = &c.record(src.Stage.internal()).Record
		}
		units[i] = link.Input{Unit: c.parse(in, src), Start: in.File.Pos(0)}
		if c.diags.ErrorCount() == 0 {
			if c.Facts {
				c.records[src.Stage.internal()].Parsed(units[i].Unit)
			}
			if err := c.dump(src.Name, units[i].Unit); err != nil {
				return nil, err
			}
		}
	}
	return units, c.failure(false)
}

func (c *compilation) record(stage ast.Stage) *facts.Record {
	if c.records[stage] == nil {
		c.records[stage] = c.spareRecords.Take()
	}
	return c.records[stage]
}

func (c *compilation) program(sources []Source) ([]*Result, error) {
	units, err := c.parseAll(sources)
	if err != nil {
		return nil, err
	}
	stages, err := c.link(units)
	if err != nil {
		return nil, err
	}
	results := make([]*Result, len(stages))
	for i, unit := range stages {
		results[i] = &Result{Stage: stageOf(unit.Stage), Includes: c.includer.found}
		if c.Facts {
			results[i].Facts = exportFacts(facts.Collect(unit, c.records[unit.Stage]))
		}
		if c.Target != NoTarget {
			results[i].Unoptimized = c.validModule(unit)
			results[i].SPIRV = c.optimize(results[i].Unoptimized)
		}
	}
	if err := c.failure(false); err != nil {
		return nil, err
	}
	warnings := export(c.diags)
	for _, r := range results {
		r.Warnings = warnings
	}
	return results, nil
}

// dump prints a heading, a line end and trees, if they were asked for.
func (c *compilation) dump(heading string, units ...*ast.Unit) error {
	if c.Trees == nil {
		return nil
	}
	if _, err := io.WriteString(c.Trees, heading+"\n"); err != nil {
		return err
	}
	for _, unit := range units {
		if err := unit.Dump(c.Trees); err != nil {
			return err
		}
	}
	return nil
}
