package compiler

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/codegen"
	"github.com/go-shadergen/shadergen/compiler/internal/glsl"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl"
	"github.com/go-shadergen/shadergen/compiler/internal/link"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file hands the options to each pass.

func (c *compilation) glslOptions(stage Stage) glsl.Options {
	version, _ := glsl.ParseVersion(c.GLSLVersion)
	return glsl.Options{
		Stage: stage.internal(), Target: c.target(), Version: version, Relaxed: c.Relaxed.internal(), Limits: c.Limits,
		EntryName: c.EntryPoint, SourceEntryPoint: c.SourceEntryPoint,
		AutoMapBindings: c.AutoBindings, AutoMapLocations: c.AutoLocations, Memory: c.memory,
	}
}

func (c *compilation) hlslOptions(stage Stage) hlsl.Options {
	return hlsl.Options{
		Stage: stage.internal(), Target: c.target(), Entry: cmp.Or(c.SourceEntryPoint, c.EntryPoint), EntryName: c.EntryPoint,
		InvertY: c.InvertY, Unlegalized: c.Unlegalized, Native16: c.Native16, Memory: c.memory,
		Version: hlsl.Version(c.HLSLVersion), DXC: c.dxcOptions(),
	}
}

func (c *compilation) parse(in pp.Input, src Source) *ast.Unit {
	if src.Language == HLSL {
		return hlsl.Parse(in, c.hlslOptions(src.Stage))
	}
	unit := glsl.Parse(in, c.glslOptions(src.Stage))
	unit.Dialect.RelaxedOffsets = c.HLSLOffsets
	return unit
}

func (c *compilation) preprocessSource(in pp.Input, src Source) string {
	if src.Language == HLSL {
		return hlsl.Preprocess(in, c.hlslOptions(src.Stage))
	}
	return glsl.Preprocess(in, c.glslOptions(src.Stage))
}

func (c *compilation) link(units []link.Input) ([]*ast.Unit, error) {
	stages := c.linker.Link(units, c.diags)
	if err := c.failure(true); err != nil {
		return nil, err
	}
	linked, headings := c.unitRoom[:0], ""
	for _, s := range stages {
		linked = append(linked, s.Unit)
		if c.Trees != nil {
			headings += s.Heading()
		}
	}
	if err := c.dump(headings, linked...); err != nil {
		return nil, err
	}
	for _, s := range stages {
		s.Resolve()
		if c.HLSLVersion == 0 || !s.Dialect.NeedsLegalization { // DXC's dialect has bound everything
			mapping := c.mapping(stageOf(s.Stage))
			s.Map(&mapping)
		}
		if c.CombineSamplers {
			s.CombineSamplers()
		}
	}
	return linked, c.failure(true)
}

func (c *compilation) mapping(stage Stage) link.Mapping {
	m := link.Mapping{Locations: c.AutoLocations, Bindings: c.AutoBindings, Unused: c.BindUnused, Registers: c.RegisterShifts}
	for _, s := range c.Shifts {
		shift := link.Shift{Class: link.Class(s.Resource), Base: s.Base}
		if s.OneSet {
			shift.Set = types.Some(s.Set)
		}
		if slices.Contains([]Stage{0, stage}, s.Stage) {
			m.Shifts = append(m.Shifts, shift)
		}
	}
	return m
}

func (c *compilation) generate(unit *ast.Unit) []uint32 {
	options := codegen.Options{
		Debug: c.Debug == DebugSource || c.Debug == DebugInfoSource, DebugInfo: c.Debug >= DebugInfo,
		Strip: c.Debug == DebugNone, NaNClamp: c.NaNClamp, Trace: c.trace,
		InvertY: c.InvertY && !unit.Dialect.NeedsLegalization, // the HLSL front end inverts in its entry point
	}
	if !unit.Dialect.NeedsLegalization || c.Unlegalized && c.HLSLVersion == 0 && !unit.Dialect.NeedsInlining {
		return codegen.Generate(unit, options, c.diags)
	}
	d := drafts.Get().(*draft)
	defer drafts.Put(d)
	options.Positions, options.Memory = &d.positions, d.words
	if d.words = codegen.Generate(unit, options, c.diags); d.words == nil {
		return nil
	}
	return c.legalize(d.words, d.positions)
}

// A draft is a module that is yet to be legalized. That makes a new one, so its memory is reused.
type draft struct {
	words     []uint32
	positions []source.Pos
}

var drafts = sync.Pool{New: func() any { return new(draft) }}
