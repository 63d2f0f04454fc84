package reflect

import (
	"cmp"
	"fmt"
	"strings"
)

// MismatchKind is a class of fault in a pipeline.
type MismatchKind int

// The faults that [NewPipeline] finds.
const (
	StageConflict        MismatchKind = iota + 1 // a stage given twice, or stages of two kinds of pipeline
	UnfedInput                                   // an input that the stage before does not write
	LocationConflict                             // different types at one location
	DescriptorConflict                           // one binding with two descriptor types
	LayoutConflict                               // one buffer with two layouts
	PushConstantConflict                         // push constants that overlap with different meanings
	Unbindable                                   // a uniform that no descriptor set can provide
	MissingStage                                 // a stage without the one that it needs
	ModeConflict                                 // execution modes that disagree, such as tessellation's primitive and the geometry stage's
	InvalidInterface                             // inputs or outputs that are wrong within one stage
	ImageConflict                                // images that no one view can serve
	PayloadConflict                              // a task or ray payload with two types
	NameConflict                                 // one offset, location or binding whose names disagree; only a warning
	SemanticConflict                             // one location with two HLSL semantics; only a warning
	UnknownCapability                            // a capability that the module's version of SPIR-V lacks, or, as a warning, the Vulkan registry
)

// Mismatch is one fault in a pipeline.
type Mismatch struct {
	Kind    MismatchKind
	Message string  // what is wrong, without the places
	Places  []Place // where the fault shows, then what it clashes with
}

// Place is a declaration in a shader. Variable, Block and Member are empty where
// it is the shader as a whole.
type Place struct {
	Shader   int    // an index of the shaders given to NewPipeline
	Name     string // the shader's
	Variable string // empty for a block without an instance name
	Block    string // the name of the variable's type, if that is a struct
	Member   string // the member of Block
	Detail   string // what is declared there, such as "input vec3 normal"
}

// Error returns the message, and each place on a line of its own.
func (m *Mismatch) Error() string {
	var b strings.Builder
	b.WriteString(m.Message)
	for _, p := range m.Places {
		fmt.Fprintf(&b, "\n\t%s: %s", p.Name, p.Detail)
	}
	return b.String()
}

// Mismatches is the error that [NewPipeline] returns.
type Mismatches []*Mismatch

// Error returns all the messages.
func (ms Mismatches) Error() string {
	lines := make([]string, len(ms))
	for i, m := range ms {
		lines[i] = m.Error()
	}
	return strings.Join(lines, "\n")
}

func (c *checker) report(kind MismatchKind, message string, places ...Place) {
	c.found = append(c.found, &Mismatch{kind, message, places})
}

func (c *checker) warn(kind MismatchKind, message string, places ...Place) {
	c.Warnings = append(c.Warnings, &Mismatch{kind, message, places})
}

func (c *checker) place(shader int, format string, args ...any) Place {
	s := c.Shaders[shader]
	return Place{Shader: shader, Name: cmp.Or(s.Name, s.Entry.Stage.String()+" shader"), Detail: fmt.Sprintf(format, args...)}
}

// in narrows p to a variable of type t.
func (p Place) in(variable string, t *Type) Place {
	p.Variable = variable
	if t = t.Base(); t.Kind == Struct {
		p.Block = t.Name
	}
	return p
}

func (c *checker) bindingPlace(v ShaderBinding) Place {
	declaration := strings.TrimSpace(v.Type.String() + " " + v.Name)
	if v.Descriptor != NoDescriptor {
		declaration = v.Descriptor.String() + " (" + declaration + ")"
	}
	return c.place(v.Shader, "%s", declaration).in(v.Name, v.Type)
}
