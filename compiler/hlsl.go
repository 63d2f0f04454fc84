package compiler

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/link"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file hands DXC's options to the HLSL front end, and compiles libraries.

// packings holds those of constant buffers and of the others.
var packings = [...][2]types.Packing{
	RelaxedLayout: {types.Relaxed140, types.Relaxed430},
	DirectXLayout: {types.RegisterPacking, types.NaturalPacking},
	OpenGLLayout:  {types.Std140, types.Std430},
	ScalarLayout:  {types.NaturalPacking, types.NaturalPacking},
}

func (c *compilation) dxcOptions() hlsl.DXC {
	if c.HLSLVersion == 0 {
		o := hlsl.DXC{Reflect: c.ReflectHLSL}
		if len(c.Registers) > 0 {
			o.Bindings.Registers = map[lower.Register]lower.Slot{}
		}
		for _, r := range c.Registers {
			o.Bindings.Registers[lower.Register{Class: r.Class, Number: types.Some(r.Number)}] = lower.Slot(r.To)
		}
		return o
	}
	o := cmp.Or(c.DXC, &DXCOptions{})
	bindings := lower.Bindings{
		ShiftUnregistered: o.ShiftUnregistered, DefaultSpace: o.DefaultSpace, Registers: map[lower.Register]lower.Slot{},
		Globals: (*lower.Slot)(o.Globals), ResourceHeap: (*lower.Slot)(o.ResourceHeap),
		SamplerHeap: (*lower.Slot)(o.SamplerHeap), CounterHeap: (*lower.Slot)(o.CounterHeap),
	}
	for _, s := range o.Shifts {
		bindings.Shifts = append(bindings.Shifts, lower.Shift(s))
	}
	for _, r := range o.Registers {
		bindings.Registers[lower.Register{Class: r.Class, Number: types.Some(r.Number), Space: types.Some(r.Space)}] = lower.Slot(r.To)
	}
	return hlsl.DXC{
		ShaderModel: o.ShaderModel, Library: o.Library, ConstantPacking: packings[o.Layout][0], StoragePacking: packings[o.Layout][1],
		RowMajor: o.RowMajor, LegacyMatrixOrder: o.LegacyMatrixOrder, Bindings: bindings, KeepUnused: c.BindUnused || c.KeepBindings,
		AlphabeticalLocations: o.AlphabeticalLocations, DirectXPositionW: o.DirectXPositionW,
		ZeroBaseVertex: o.ZeroBaseVertex, ZeroBaseInstance: o.ZeroBaseInstance, StrictMath: o.StrictMath, FiniteMath: o.FiniteMath,
		MaximalReconvergence: o.MaximalReconvergence, VulkanMemoryModel: o.VulkanMemoryModel,
		UnknownImageFormat: o.UnknownImageFormat, FlattenArrays: o.FlattenArrays, Reflect: o.Reflect || c.ReflectHLSL,
	}
}

func (c *compilation) compile(sources []Source) (results []*Result, err error) {
	if c.DXC != nil && c.DXC.Library {
		results, err = c.library(sources)
	} else {
		results, err = c.program(sources)
	}
	if c.DXC == nil || len(c.DXC.Extensions) == 0 {
		return results, err
	}
	for _, r := range results {
		if err := c.DXC.checkExtensions(r.SPIRV); err != nil {
			return nil, fmt.Errorf("%s: %w", sources[0].Name, err)
		}
	}
	return results, err
}

func (o *DXCOptions) checkExtensions(words []uint32) error {
	const header = 5
	for at := header; at < len(words) && spirv.Op(words[at]) != spirv.OpMemoryModel; at += int(words[at] >> 16) {
		if spirv.Op(words[at]) != spirv.OpExtension {
			continue
		}
		name, _ := spirv.DecodeString(words[at+1:])
		if !slices.Contains(o.Extensions, name) && (!slices.Contains(o.Extensions, "KHR") || !strings.HasPrefix(name, "SPV_KHR_")) {
			return fmt.Errorf("the shader needs %s; allow it with -fspv-extension=%s", name, name)
		}
	}
	return nil
}

// library compiles each entry point by itself, and merges the modules. The result has the stage of the first.
func (c *compilation) library(sources []Source) ([]*Result, error) {
	if len(sources) > 1 {
		return nil, errors.New("a library is made of one source")
	}
	src := sources[0]
	src.Language, src.Stage = HLSL, Compute
	in, err := c.open(&src)
	if err != nil {
		return nil, err
	}
	entries := hlsl.Entries(in, c.hlslOptions(src.Stage))
	if len(entries) == 0 && c.diags.ErrorCount() == 0 {
		c.diags.Errorf(in.File.Pos(0), "the library has no entry point: mark one with an attribute such as [shader(\"compute\")]")
	}
	if err := c.failure(false); err != nil {
		return nil, err
	}
	var parts []*Result
	for _, entry := range entries {
		opts := *c.Options
		opts.EntryPoint, opts.SourceEntryPoint, src.Stage = entry.Name, "", stageOf(entry.Stage)
		if err := run(&opts, func(own *compilation) error {
			results, err := own.program([]Source{src})
			parts = append(parts, results...)
			return err
		}); err != nil {
			return nil, err
		}
	}
	return parts[:1], mergeResults(parts)
}

// mergeResults adds to the first all that the others have.
func mergeResults(parts []*Result) (err error) {
	whole := parts[0]
	if len(parts) == 1 || whole.SPIRV == nil {
		return nil
	}
	var modules, unoptimized [][]uint32
	for _, r := range parts {
		modules, unoptimized = append(modules, r.SPIRV), append(unoptimized, r.Unoptimized)
		whole.Warnings = appendNew(whole.Warnings, r.Warnings, func(d Diagnostic) string { return d.Position.String() + d.Message })
		if whole.Facts != nil {
			key := func(d Declaration) string { return d.Position.String() + d.Name }
			whole.Facts.Variables = appendNew(whole.Facts.Variables, r.Facts.Variables, key)
			whole.Facts.Structs = appendNew(whole.Facts.Structs, r.Facts.Structs, key)
			whole.Facts.Stored = appendNew(whole.Facts.Stored, r.Facts.Stored, func(s *StoredStruct) string { return key(s.Declaration) })
		}
	}
	if whole.SPIRV, err = link.Modules(modules); err == nil {
		whole.Unoptimized, err = link.Modules(unoptimized)
	}
	return err
}

func appendNew[T any](list, more []T, key func(T) string) []T {
	seen := map[string]bool{}
	for _, item := range list {
		seen[key(item)] = true
	}
	for _, item := range more {
		if !seen[key(item)] {
			list = append(list, item)
		}
	}
	return list
}
