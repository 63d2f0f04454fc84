package main

// This file tries one program.

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/interp"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/randprog/known"
	"github.com/go-shadergen/shadergen/gen/compute"
)

// The outcomes of a trial.
const (
	right = "right"
	// The module is wrong if the interpreter says so. Where only the driver disagrees, the fault is taken to be the driver's.
	wrong        = "WRONG"
	driverWrong  = "driver-wrong"
	driverFailed = "driver-failed"
)

var levels = map[string]compiler.Optimization{"0": compiler.OptimizeNone, "O": compiler.OptimizeSpeed, "Os": compiler.OptimizeSize}

// build compiles a program, and runs it in the interpreter.
func build(seed uint64, level compiler.Optimization) (p known.Program, module []uint32, err error) {
	p = known.Generate(seed)
	// The two targets differ in how they select vectors and copy structs.
	options := compiler.Options{Target: []compiler.Target{compiler.Vulkan1_1, compiler.Vulkan1_2}[seed%2], Optimize: level}
	result, err := compiler.Compile(&options, compiler.Source{Name: "a.comp", Text: []byte(p.Text)})
	if err != nil {
		return p, nil, err
	}
	got, err := interp.Run(result.SPIRV, p.Inputs[:], p.Special)
	if err == nil && !slices.Equal(got, p.Answer[:]) {
		err = fmt.Errorf("got %d, want %d", got, p.Answer)
	}
	return p, result.SPIRV, err
}

// try returns the outcome of a program. Device may be nil.
func try(ctx context.Context, device *compute.Device, seed uint64, level compiler.Optimization) (outcome string, err error) {
	p, module, err := build(seed, level)
	if err != nil {
		return wrong, err
	}
	if device == nil {
		return right, nil
	}
	switch got, err := runOn(ctx, device, p, module); {
	case err != nil:
		return driverFailed, err
	case !slices.Equal(got, p.Answer[:]):
		return driverWrong, fmt.Errorf("got %d, want %d", got, p.Answer)
	}
	return right, nil
}

func runOn(ctx context.Context, device *compute.Device, p known.Program, module []uint32) ([]uint32, error) {
	data, err := binary.Append(nil, binary.LittleEndian, module)
	if err != nil {
		return nil, err
	}
	kernel, err := compute.Load(data, "")
	if err != nil {
		return nil, err
	}
	defer kernel.Release(device)
	buffer, err := compute.Upload(ctx, device, make([]uint32, len(p.Answer)))
	if err != nil {
		return nil, err
	}
	defer buffer.Close()
	if err := kernel.Run(ctx, device, compute.Args{compute.Push(p.Inputs), compute.Constant(0, p.Special), compute.Bind(0, 0, buffer)}, 1, 1, 1); err != nil {
		return nil, err
	}
	return buffer.Read(ctx)
}
