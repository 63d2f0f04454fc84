package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (p *printer) opcodes(g *grammar) {
	p.line("// The opcodes.\nconst (")
	for _, in := range g.Instructions {
		for _, name := range append([]string{in.Name}, in.Aliases...) {
			p.line("%s Op = %d", name, in.Opcode)
		}
	}
	p.line(")")
}

func (p *printer) enums(g *grammar) {
	p.line("// The kinds of operand.\nconst (\n_ OperandKind = iota")
	for _, k := range g.Kinds {
		p.line("Kind%s", k.Name)
	}
	p.line(")")
	for _, k := range g.Kinds {
		if len(k.Enumerants) > 0 {
			p.enum(k)
		}
	}
}

func (p *printer) enum(k kind) {
	what, verb := "an enumeration", "%d"
	if k.Category == "BitEnum" {
		what, verb = "a bit mask", "%#x"
	}
	p.line("// %s is %s of the SPIR-V specification.\ntype %[1]s uint32", k.Name, what)
	p.line("// The values of %s.\nconst (", k.Name)
	for _, e := range k.Enumerants {
		for _, name := range append([]string{e.Name}, e.Aliases...) {
			p.line("%s%s %s = %s", k.Name, name, k.Name, fmt.Sprintf(verb, e.Value))
		}
	}
	p.line(")")
	p.line("// String returns the specification's name for v.")
	p.line("func (v %s) String() string { return Kind%[1]s.nameOf(uint32(v)) }", k.Name)
}

func (p *printer) extendedSets(sets []*grammar) {
	for i, g := range sets {
		name := extendedSets[i].typeName
		p.line("// Import%s is the name under which OpExtInstImport imports [%[1]s].", name)
		p.line("const Import%s = %q", name, extendedSets[i].importName)
		p.line("// %s is an instruction of the extended set %s.\ntype %[1]s uint32", name, extendedSets[i].importName)
		p.line("// The instructions of %s.\nconst (", name)
		for _, in := range g.Instructions {
			p.line("%s%s %s = %d", name, in.Name, name, in.Opcode)
		}
		p.line(")")
	}
	p.line("var extendedSets = [...]extendedSet{")
	for i, g := range sets {
		p.line("{Import%s, []string{", extendedSets[i].typeName)
		for _, in := range g.Instructions {
			p.line("%d: %q,", in.Opcode, in.Name)
		}
		p.line("}},")
	}
	p.line("}")
}

func (p *printer) tables(g *grammar) {
	slices.SortStableFunc(g.Instructions, func(a, b instruction) int { return cmp.Compare(a.Opcode, b.Opcode) })
	p.line("var opTable = [...]entry{\n{},")
	for _, in := range g.Instructions {
		p.entry(in.Opcode, in.Name, in.Operands, in.requirements)
	}
	p.line("}\n\n// opIndex gives an opcode's place in opTable, or 0.\nvar opIndex = [...]uint16{")
	for i, in := range g.Instructions {
		p.line("%s: %d,", in.Name, i+1)
	}
	p.line("}\n\nvar kindTable = [...]kindEntry{")
	for _, k := range g.Kinds {
		p.line("Kind%s: {%[1]q, category%s, []entry{", k.Name, k.Category)
		slices.SortStableFunc(k.Enumerants, func(a, b enumerant) int { return cmp.Compare(a.Value, b.Value) })
		for _, e := range k.Enumerants {
			p.entry(e.Value, e.Name, e.Parameters, e.requirements)
		}
		p.line("}},")
	}
	p.line("}")
}

var quantifiers = map[string]string{"": "one", "?": "optional", "*": "repeated"}

func (p *printer) entry(value number, name string, operands []operand, r requirements) {
	version := "0"
	switch r.Version {
	case "None":
	case "":
		version = "Version1_0"
	default:
		version = "Version" + strings.ReplaceAll(r.Version, ".", "_")
	}
	p.line("{%d, %q, %s, Requirements{%s, %s, %s}},", value, name,
		list("operandSpec", operands, func(o operand) string { return "{Kind" + o.Kind + ", " + quantifiers[o.Quantifier] + "}" }),
		list("Capability", r.Capabilities, func(c string) string { return "Capability" + c }),
		list("string", r.Extensions, func(e string) string { return `"` + e + `"` }),
		version)
}

func list[T any](elem string, items []T, text func(T) string) string {
	if len(items) == 0 {
		return "nil"
	}
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = text(item)
	}
	return "[]" + elem + "{" + strings.Join(parts, ", ") + "}"
}
