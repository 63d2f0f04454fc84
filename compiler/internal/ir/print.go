package ir

// This file prints functions, for people who debug a pass.

import (
	"fmt"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Print returns f as text, with the values of its scalar constants and its lines.
func (m *Module) Print(f *Function) string {
	var text strings.Builder
	line := func(in *Inst) { fmt.Fprintf(&text, "\t%s\n", m.printInst(in)) }
	fmt.Fprintf(&text, "function %%%d %s\n", f.Def.Result, m.Name(f.Def.Result))
	for _, list := range [][]*Inst{f.Params, f.Locals} {
		for _, in := range list {
			line(in)
		}
	}
	for _, b := range f.Blocks {
		fmt.Fprintf(&text, "%%%d:\n", b.Label)
		b.Each(line)
	}
	return text.String()
}

func (m *Module) printInst(in *Inst) string {
	var words []string
	if in.Result != 0 {
		words = append(words, fmt.Sprintf("%%%d =", in.Result))
	}
	words = append(words, strings.TrimPrefix(in.Op.String(), "Op"))
	first := len(words)
	for _, w := range in.Operands {
		words = append(words, fmt.Sprint(w))
	}
	at := 0
	m.EachID(in, func(x *ID) {
		for x != &in.Operands[at] {
			at++
		}
		words[first+at] = fmt.Sprintf("%%%d", m.Resolve(*x))
		if bits, ok := m.Scalar(*x); ok && m.Def(m.TypeOf(*x)).Op != spirv.OpTypeFloat {
			words[first+at] += fmt.Sprintf("(%d)", int32(bits))
		}
	})
	if in.Place != nil && in.Place.Line != nil {
		words = append(words, fmt.Sprintf("; line %d", in.Place.Line.Operands[1]))
	}
	return strings.Join(words, " ")
}
