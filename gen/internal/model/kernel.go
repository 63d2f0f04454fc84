package model

// This file models -compute: a kernel of package compute for each compute pipeline, with a struct of its arguments.

import (
	"slices"

	"github.com/go-shadergen/shadergen/reflect"
)

// ComputePath is the import path of package compute.
const ComputePath = "github.com/go-shadergen/shadergen/gen/compute"

// A Kernel is a compute pipeline as package compute runs it.
type Kernel struct {
	Pipeline  *Pipeline
	Var, Args string // Go names
	Fields    []Argument
}

// An Argument is a field of a kernel's arguments. It has the name of the pipeline's member.
type Argument struct {
	Member *Member
	Form   ArgumentForm
	Types  []*Type // that the form takes
	// Set, Binding and Count are those of a binding. Count is 0 if the shader does not fix it.
	Set, Binding, Count int
}

// An ArgumentForm says what a caller gives for an argument.
type ArgumentForm int

// The forms.
const (
	PushArgument      ArgumentForm = iota // a T
	ConstantsArgument                     // a *T
	ValueArgument                         // a T, for a uniform block
	BufferArgument                        // a buffer of T
	BlockArgument                         // a header and elements
	TexelsArgument
	ImageArgument
	TextureArgument
	SamplerArgument
	SceneArgument
	AnyArgument // where variables of several types share a binding
)

func (b *builder) addKernels() {
	found := false
	for _, p := range b.Pipelines {
		if p.merged.Stages == reflect.Compute {
			b.addKernel(p)
			found = true
		}
	}
	if !found && len(b.Pipelines) > 0 {
		b.warnf(place{file: b.Pipelines[0].Stages[0].File}, "-compute has no effect, since no shader is a compute shader")
	}
}

func (b *builder) addKernel(p *Pipeline) {
	k := &Kernel{Pipeline: p}
	for _, m := range p.Members {
		switch v := m.Value.(type) {
		case reflect.PushRange:
			k.Fields = append(k.Fields, Argument{Member: m, Form: PushArgument, Types: m.Type.Args, Count: 1})
		case *Constants:
			k.Fields = append(k.Fields, Argument{Member: m, Form: ConstantsArgument, Types: m.Type.Args, Count: 1})
		case HeapView:
			b.warnf(p.Sets[v.Set][v.Index].at, "pipeline %s gets no kernel: package compute cannot bind a heap of several types", p.Name)
			return
		case BindingIndex:
			// The shader's own view of the binding, which a named set may widen.
			number := p.Sets[v.Set][v.Index].Binding
			i := slices.IndexFunc(p.merged.Bindings, func(b reflect.LayoutBinding) bool { return b.Set == v.Set && b.Binding == number })
			if !b.addBindingArgument(k, m, p.merged.Bindings[i]) {
				return
			}
		}
	}
	b.importName(ComputePath, "compute")
	b.Kernels = append(b.Kernels, k)
}

// addBindingArgument reports whether the kernel can be run.
func (b *builder) addBindingArgument(k *Kernel, m *Member, binding reflect.LayoutBinding) bool {
	if alias := slices.IndexFunc(k.Fields, func(a Argument) bool {
		return a.Form >= ValueArgument && a.Set == binding.Set && a.Binding == binding.Binding
	}); alias >= 0 {
		if a := &k.Fields[alias]; a.Form <= BlockArgument {
			a.Form, a.Types = AnyArgument, nil
		}
		return true
	}
	a := Argument{Member: m, Set: binding.Set, Binding: binding.Binding, Count: binding.Count}
	if t := binding.Variables[0].Type; t.Kind == reflect.Array && t.Spec != nil {
		a.Count = 0 // a specialization constant gives it
	}
	switch binding.Descriptor {
	case reflect.UniformBuffer:
		a.Form, a.Types = blockArgument(m.Type.Args, ValueArgument)
	case reflect.StorageBuffer:
		a.Form, a.Types = blockArgument(m.Type.Args, BufferArgument)
	case reflect.UniformTexelBuffer, reflect.StorageTexelBuffer:
		a.Form = TexelsArgument
	case reflect.SampledImage, reflect.StorageImage:
		a.Form = ImageArgument
	case reflect.CombinedImageSampler:
		a.Form = TextureArgument
	case reflect.Sampler:
		a.Form = SamplerArgument
	case reflect.AccelerationStructure:
		a.Form = SceneArgument
	default:
		used := slices.ContainsFunc(binding.Variables, func(v reflect.ShaderBinding) bool { return v.Used })
		if s, v := k.Pipeline.Stages[0], binding.Variables[0]; used {
			b.warnf(s.place(s.variable(v.Name, "")), "pipeline %s gets no kernel: package compute cannot bind any %v", k.Pipeline.Name, binding.Descriptor)
		}
		return !used
	}
	k.Fields = append(k.Fields, a)
	return true
}

// blockArgument takes the type of a block, and that of its runtime array's elements if it has one.
func blockArgument(types []*Type, fixed ArgumentForm) (ArgumentForm, []*Type) {
	if len(types) == 0 {
		return AnyArgument, nil
	}
	if f := types[0].Decl.Growing; f != nil && f.Type.Elem != nil {
		types = []*Type{arrayOf(f.Offset, basic("byte", 1)), f.Type.Elem}
	}
	switch {
	case len(types) == 1:
		return fixed, types
	case types[0].Size == 0:
		return BufferArgument, types[1:]
	}
	return BlockArgument, types
}

// nameKernels comes last, so that -compute renames nothing else.
func (b *builder) nameKernels(taken scope) {
	for _, k := range b.Kernels {
		name := exported(k.Pipeline.Name)
		taken.assign([]request{
			{name: &k.Var, candidates: []string{name + "Kernel", name + "PipelineKernel"}},
			{name: &k.Args, candidates: []string{name + "Args", name + "KernelArgs"}},
		})
	}
}
