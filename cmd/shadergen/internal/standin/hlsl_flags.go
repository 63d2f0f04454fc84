package standin

// This file is the table of the flags of DXC's dialect, which the generator,
// compile and dxc all spell as DXC does.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

const hlslUsage = `  -HV VERSION          read HLSL as DXC does: 2018, 2021 or 202x
  -enable-16bit-types  make half and the min16 types 16 bits wide
  -Zpr, -Zpc           store matrices by rows, or by columns
  -Gis                 keep floating-point operations as written
  -fvk-use-dx-layout, -fvk-use-gl-layout, -fvk-use-scalar-layout
                       lay buffers out by these rules
  -fvk-b-shift N SPACE add N to the b registers of a space, or of all; also s, t and u
  -fvk-bind-register REGISTER SPACE BINDING SET
                       place one register, such as t3
  -fvk-bind-globals BINDING SET
                       place $Globals; also resource-heap, sampler-heap and counter-heap
  -fvk-invert-y        negate the y of the position
                       docs/dxc.md lists the rarer -fvk- and -fspv- flags
`

// dxc returns the options of DXC's dialect. They stay nil until a flag sets one.
func (j *job) dxc() *compiler.DXCOptions {
	if j.options.DXC == nil {
		j.options.DXC = &compiler.DXCOptions{}
	}
	return j.options.DXC
}

func (j *job) hlslFlags() []option {
	type dxc = compiler.DXCOptions
	with := func(change func(*dxc)) action {
		return func(string) error { change(j.dxc()); return nil }
	}
	return []option{
		{"-HV", joined | separate, j.setHLSLVersion},
		{"-enable-16bit-types", alone, on(&j.options.Native16)},
		{"-fvk-invert-y", alone, on(&j.options.InvertY)},
		{"-Zpr", alone, with(func(o *dxc) { o.RowMajor = true })},
		{"-Zpc", alone, with(func(o *dxc) { o.RowMajor = false })},
		{"-Gis", alone, with(func(o *dxc) { o.StrictMath = true })},
		{"-ffinite-math-only", alone, with(func(o *dxc) { o.FiniteMath = true })},
		{"-fno-finite-math-only", alone, with(func(o *dxc) { o.FiniteMath = false })},

		{"-fvk-use-dx-layout", alone, j.useLayout(compiler.DirectXLayout)},
		{"-fvk-use-gl-layout", alone, j.useLayout(compiler.OpenGLLayout)},
		{"-fvk-use-scalar-layout", alone, j.useLayout(compiler.ScalarLayout)},
		{"-fspv-use-legacy-buffer-matrix-order", alone, with(func(o *dxc) { o.LegacyMatrixOrder = true })},

		{"-fvk-b-shift", separate, j.shiftRegisters('b')},
		{"-fvk-s-shift", separate, j.shiftRegisters('s')},
		{"-fvk-t-shift", separate, j.shiftRegisters('t')},
		{"-fvk-u-shift", separate, j.shiftRegisters('u')},
		{"-fvk-auto-shift-bindings", alone, with(func(o *dxc) { o.ShiftUnregistered = true })},
		{"-fvk-bind-register -vkbr", separate, j.bindRegister},
		{"-auto-binding-space", separate, j.setDefaultSpace},
		{"-fvk-bind-globals", alone, j.bind(func(o *dxc, to *compiler.Binding) { o.Globals = to })},
		{"-fvk-bind-resource-heap", alone, j.bind(func(o *dxc, to *compiler.Binding) { o.ResourceHeap = to })},
		{"-fvk-bind-sampler-heap", alone, j.bind(func(o *dxc, to *compiler.Binding) { o.SamplerHeap = to })},
		{"-fvk-bind-counter-heap", alone, j.bind(func(o *dxc, to *compiler.Binding) { o.CounterHeap = to })},

		{"-fvk-stage-io-order=alpha", alone, with(func(o *dxc) { o.AlphabeticalLocations = true })},
		{"-fvk-stage-io-order=decl", alone, with(func(o *dxc) { o.AlphabeticalLocations = false })},
		{"-fvk-use-dx-position-w", alone, with(func(o *dxc) { o.DirectXPositionW = true })},
		{"-fvk-support-nonzero-base-vertex", alone, with(func(o *dxc) { o.ZeroBaseVertex = true })},
		{"-fvk-support-nonzero-base-instance", alone, with(func(o *dxc) { o.ZeroBaseInstance = true })},
		{"-fspv-enable-maximal-reconvergence", alone, with(func(o *dxc) { o.MaximalReconvergence = true })},
		{"-fspv-use-vulkan-memory-model", alone, with(func(o *dxc) { o.VulkanMemoryModel = true })},
		{"-fspv-flatten-resource-arrays", alone, with(func(o *dxc) { o.FlattenArrays = true })},
		{"-fspv-use-unknown-image-format", alone, with(func(o *dxc) { o.UnknownImageFormat = true })},
		{"-fspv-reflect", alone, with(func(o *dxc) { o.Reflect = true })},
	}
}

func (j *job) setHLSLVersion(name string) (err error) {
	j.options.HLSLVersion, err = compiler.ParseHLSLVersion(strings.TrimPrefix(name, "="))
	return err
}

func (j *job) useLayout(layout compiler.BufferLayout) action {
	return func(string) error {
		if was := j.dxc().Layout; was != compiler.RelaxedLayout && was != layout {
			return errors.New("another layout is already chosen")
		}
		j.dxc().Layout = layout
		return nil
	}
}

func (j *job) shiftRegisters(class byte) action {
	return func(base string) error {
		shift, space := compiler.RegisterShift{Class: class, Space: compiler.AllSpaces}, j.take()
		if n, ok := whole(base, space); ok {
			shift.Base, shift.Space = n[0], n[1]
		} else if n, ok := whole(base); ok && space == "all" {
			shift.Base = n[0]
		} else {
			return errors.New("needs a number, and a space's number or all")
		}
		j.dxc().Shifts = append(j.dxc().Shifts, shift)
		return nil
	}
}

// parseRegister returns the zero value for a word that is no register, such as t3.
func parseRegister(word string) compiler.RegisterBinding {
	n, ok := whole(word[min(len(word), 1):])
	if !ok || !strings.ContainsAny(word[:1], "bstu") {
		return compiler.RegisterBinding{}
	}
	return compiler.RegisterBinding{Class: word[0], Number: n[0]}
}

func (j *job) bindRegister(register string) error {
	r := parseRegister(register)
	n, ok := whole(j.take(), j.take(), j.take())
	if r.Class == 0 || !ok {
		return errors.New("needs a register such as t3, its space, a binding and a set")
	}
	r.Space, r.To = n[0], compiler.Binding{Binding: n[1], Set: n[2]}
	j.dxc().Registers = append(j.dxc().Registers, r)
	return nil
}

func (j *job) bind(place func(*compiler.DXCOptions, *compiler.Binding)) action {
	return func(string) error {
		n, ok := whole(j.take(), j.take())
		if !ok {
			return errors.New("needs a binding and a set")
		}
		place(j.dxc(), &compiler.Binding{Binding: n[0], Set: n[1]})
		return nil
	}
}

func (j *job) setDefaultSpace(space string) error {
	n, ok := whole(space)
	if !ok {
		return fmt.Errorf("%q is not the number of a space", space)
	}
	j.dxc().DefaultSpace = n[0]
	return nil
}
