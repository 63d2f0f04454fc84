package model

import "github.com/go-shadergen/shadergen/reflect"

const (
	maxDeclarations = 1 << 16 // of one shader, each of which becomes lines of Go
	maxAliases      = 1024    // variables on one binding, which are compared in pairs
	maxErrors       = 1000    // and as many warnings
)

// checkLimits reports a shader that is too large to generate code for.
func (b *builder) checkLimits(s *Shader) {
	at := place{file: s.File}
	if n := s.declarations(); n > maxDeclarations {
		b.errorf(at, "the shader has %d constants, structs, members, resources, inputs and outputs: the limit is %d", n, maxDeclarations)
	}
	if binding, found := crowdedBinding(s.Module.Bindings); found {
		b.errorf(at, "set %d, binding %d has too many variables: the limit is %d", binding.Set, binding.Binding, maxAliases)
	}
}

func (s *Shader) declarations() int {
	n := len(s.Module.Structs)
	if s.Facts != nil {
		n += len(s.Facts.Constants)
	}
	for _, t := range s.Module.Structs {
		n += len(t.Members)
	}
	for _, e := range s.Module.EntryPoints {
		n += len(e.Bindings) + len(e.Inputs) + len(e.Outputs) + len(s.Module.SpecConstants)
	}
	return n
}

// crowdedBinding finds a binding with more than maxAliases variables, in a sorted list.
func crowdedBinding(sorted []reflect.Binding) (binding reflect.Binding, found bool) {
	for i := maxAliases; i < len(sorted); i++ {
		if first, last := sorted[i-maxAliases], sorted[i]; first.Set == last.Set && first.Binding == last.Binding && last.Binding >= 0 {
			return last, true
		}
	}
	return binding, false
}
