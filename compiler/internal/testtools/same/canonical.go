package same

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An instruction is one line of spirv-dis --raw-id output.
type instruction struct {
	result, op string
	operands   []string
}

// A module gives each id a name that does not depend on its number.
type module struct {
	header    []instruction            // capabilities, entry points and the like
	globals   []instruction            // types, constants and variables
	defs      map[string]instruction   // the globals and function variables, by id
	notes     map[string][]instruction // names and decorations, by target
	functions map[string][]instruction

	names   map[string]string
	serials map[string]int
	pending []string // functions that were named but not yet listed
}

// canonical lists what a module means: its header, its interface, and every
// instruction that an entry point reaches, in order. Id numbers, the order of
// declarations, unused declarations, debug information and the names of
// functions and their variables do not show.
func canonical(text string) []line {
	m := parseModule(text)
	var entries, header, code []line
	for _, in := range m.header {
		if in.op == "OpEntryPoint" {
			m.name(in.operands[1])
		}
	}
	for len(m.pending) > 0 {
		id := m.pending[0]
		m.pending = m.pending[1:]
		for _, in := range m.functions[id] {
			code = append(code, m.line(in))
		}
	}
	for _, in := range m.globals {
		if m.isInterface(in) {
			entries = append(entries, m.line(in))
		}
	}
	for _, in := range m.header {
		if in.op == "OpEntryPoint" {
			slices.SortFunc(in.operands[3:], func(a, b string) int { return strings.Compare(m.name(a), m.name(b)) })
		}
		header = append(header, m.line(in))
	}
	byKey := func(a, b line) int { return strings.Compare(a.key, b.key) }
	slices.SortFunc(entries, byKey)
	slices.SortFunc(header, byKey)
	return slices.Concat(entries, code, slices.Compact(header))
}

var token = regexp.MustCompile(`"(?:[^"\\]|\\[\s\S])*"|\n|\S+`)

func parseInstructions(text string) []instruction {
	var all []instruction
	var words []string
	for _, word := range token.FindAllString(text+"\n", -1) {
		switch {
		case word != "\n":
			words = append(words, word)
			continue
		case len(words) > 2 && words[1] == "=":
			all = append(all, instruction{words[0], words[2], words[3:]})
		case len(words) > 0:
			all = append(all, instruction{"", words[0], words[1:]})
		}
		words = nil
	}
	return all
}

func parseModule(text string) *module {
	m := &module{
		defs: map[string]instruction{}, notes: map[string][]instruction{}, functions: map[string][]instruction{},
		names: map[string]string{}, serials: map[string]int{},
	}
	function := ""
	for _, in := range parseInstructions(text) {
		if in.op == "OpFunction" {
			function = in.result
		}
		switch {
		case strings.HasPrefix(in.op, "OpSource"), in.op == "OpModuleProcessed", in.op == "OpLine", in.op == "OpNoLine",
			in.op == "OpTypeForwardPointer":
		case strings.HasSuffix(in.op, "Name"), strings.Contains(in.op, "Decorate"):
			m.notes[in.operands[0]] = append(m.notes[in.operands[0]], in)
		case function != "" && in.op == "OpVariable":
			m.defs[in.result] = in
		case function != "":
			m.functions[function] = append(m.functions[function], in)
		case in.result != "":
			m.defs[in.result] = in
			m.globals = append(m.globals, in)
		default:
			m.header = append(m.header, in)
		}
	}
	return m
}

// isInterface reports whether the application can see a global, used or not.
func (m *module) isInterface(in instruction) bool {
	if in.op == "OpVariable" {
		return in.operands[1] != "Private" && in.operands[1] != "Workgroup"
	}
	return slices.ContainsFunc(m.notes[in.result], func(note instruction) bool {
		return note.op == "OpDecorate" && (note.operands[1] == "SpecId" || note.operands[1] == "BuiltIn")
	})
}

// name names a type or constant by its structure, and anything else by the
// order in which the code first mentions it.
func (m *module) name(id string) string {
	if !strings.HasPrefix(id, "%") {
		return id
	}
	if name, ok := m.names[id]; ok {
		return name
	}
	def, declared := m.defs[id]
	name := "%"
	switch _, isFunction := m.functions[id]; {
	case isFunction:
		name = "%function"
		m.pending = append(m.pending, id)
	case declared:
		m.names[id] = "%cycle"
		name = label(def, m.describe(def))
	}
	if !declared || strings.HasSuffix(def.op, "Variable") {
		m.serials[name]++
		name = fmt.Sprint(name, "#", m.serials[name])
	}
	m.names[id] = name
	return name
}

// label keeps a short description readable and shortens a long one to a hash.
func label(def instruction, description string) string {
	if len(description) <= 90 {
		return "(" + description + ")"
	}
	sum := sha256.Sum256([]byte(description))
	return fmt.Sprintf("(%s… %x)", strings.TrimPrefix(def.op, "Op"), sum[:6])
}

func (m *module) describe(in instruction) string {
	words := []string{strings.TrimPrefix(strings.TrimPrefix(in.op, "Op"), "Type")}
	for _, operand := range in.operands {
		words = append(words, m.name(operand))
	}
	named := in.op == "OpTypeStruct" || (in.op == "OpVariable" || strings.HasPrefix(in.op, "OpSpec")) && m.isInterface(in)
	var notes []string
	for _, note := range m.notes[in.result] {
		if named || !strings.HasSuffix(note.op, "Name") {
			notes = append(notes, "["+m.describe(instruction{op: note.op, operands: note.operands[1:]})+"]")
		}
	}
	slices.Sort(notes)
	return strings.Join(append(words, slices.Compact(notes)...), " ")
}

func (m *module) line(in instruction) line {
	key := m.describe(in)
	if _, declared := m.defs[in.result]; in.result != "" && !declared {
		key = m.name(in.result) + " = " + key
	}
	if in.result == "" {
		return line{key, key}
	}
	return line{key, key + "    ; " + in.result + " in spirv-dis --raw-id"}
}
