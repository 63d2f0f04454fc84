package compute

// This file holds kernels, and the dispatches that are made of them.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A Kernel is a compute shader that takes arguments of type A. It belongs to
// no device: each makes its pipeline at the first dispatch, and keeps it.
type Kernel[A any] struct {
	program program
	args    func(A) Args
}

// A program is a kernel without its type.
type program struct {
	name  string // for messages
	shape func() (*shape, error)
}

// Load returns the kernel for an entry point of a SPIR-V module. entryPoint may be
// empty if the module has just one compute shader. The module must be valid: drivers do not check.
func Load(module []byte, entryPoint string) (*Kernel[Args], error) {
	k := NewKernel(cmp.Or(entryPoint, "shader"), slices.Clone(module), entryPoint, func(args Args) Args { return args })
	if _, err := k.program.shape(); err != nil {
		return nil, err
	}
	return k, nil
}

// NewKernel returns a kernel whose arguments go through args. Generated code
// calls it. It keeps module, and reads it when the kernel is first used.
func NewKernel[A any](name string, module []byte, entryPoint string, args func(A) Args) *Kernel[A] {
	return &Kernel[A]{args: args, program: program{name, sync.OnceValues(func() (*shape, error) {
		words, err := spirv.Words(module)
		if err != nil {
			return nil, err
		}
		return newShape(words, entryPoint)
	})}}
}

var errNoKernel = errors.New("the kernel is nil, or was not made by Load or NewKernel")

// Needs returns what the kernel asks of a device.
func (k *Kernel[A]) Needs() (Needs, error) {
	if k == nil || k.args == nil {
		return Needs{}, errNoKernel
	}
	s, err := k.program.shape()
	if err != nil {
		return Needs{}, fmt.Errorf("%s: %w", k.program.name, err)
	}
	return mergeNeeds([]Needer{s.needs}) // a copy
}

// Run runs at least x by y by z invocations, in whole workgroups, and waits for them.
func (k *Kernel[A]) Run(ctx context.Context, d *Device, args A, x, y, z int) error {
	return d.Run(ctx, k.Dispatch(args, x, y, z))
}

// A Dispatch is a kernel with its arguments and size, for [Device.Run]. It may be run many times.
type Dispatch struct {
	program  *program
	args     Args
	size     [3]int
	inGroups bool
}

// Dispatch returns a dispatch of at least x by y by z invocations, in whole workgroups.
func (k *Kernel[A]) Dispatch(args A, x, y, z int) Dispatch {
	if k == nil || k.args == nil {
		return Dispatch{}
	}
	return Dispatch{program: &k.program, args: k.args(args), size: [3]int{x, y, z}}
}

// Groups returns a dispatch of x by y by z workgroups.
func (k *Kernel[A]) Groups(args A, x, y, z int) Dispatch {
	dispatch := k.Dispatch(args, x, y, z)
	dispatch.inGroups = true
	return dispatch
}

// Release frees the pipelines that d has made for k. [Device.Close] does that too.
// The kernel can still be run.
func (k *Kernel[A]) Release(d *Device) {
	if k != nil && d != nil && d.turn != nil {
		d.inTurn(func() { d.release(&k.program) })
	}
}
