package reflect

// This file lists what a program relies on when it drives a pipeline.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const (
	signatureHeader = "shadergen interface 2"
	versionSubject  = "the Vulkan version"
	innerMark       = " #" // before the number of a struct, whose members have lines of their own
)

// A Constant is a named number or layout of a shader's source, which a module does not keep.
type Constant struct {
	Stage Stage
	Name  string
	Value any // an int64, a uint64, a float64 or a string
}

// Signature returns, as lines of text, all that a program relies on when it
// drives p. Generated code keeps it for [Pipeline.Fits].
func (p *Pipeline) Signature() string {
	l := p.facts(false, 0)
	defer l.release()
	l.text = append(l.text, signatureHeader+"\n"...)
	numbers := map[*Type]string{}
	for i := 0; i < len(l.facts); i++ {
		f := l.facts[i]
		l.text = append(append(append(l.text, f.subject...), ": "...), f.value...)
		if f.inner != nil && numbers[f.inner] == "" {
			numbers[f.inner] = "#" + strconv.Itoa(len(numbers))
			for _, m := range f.inner.Members {
				l.facts = append(l.facts, memberFact(numbers[f.inner], m))
			}
		}
		if f.inner != nil {
			l.text = append(append(l.text, ' '), numbers[f.inner]...)
		}
		l.text = append(l.text, '\n')
	}
	return string(l.text)
}

// A fact is one demand that a pipeline makes of the program.
type fact struct {
	subject, value string
	inner          *Type // the struct that a member holds or refers to
	optional       bool  // it may be new, but may not change
	refers         bool  // inner lies behind a buffer reference
	derived        bool  // it may follow from the facts before it, and is reported only if they hold
}

// factList gathers facts without repeats.
type factList struct {
	facts []fact
	seen  map[fact]bool
	text  []byte // of the signature

	v1       bool
	digests  map[*Type]string
	pointees []*Type // reached through buffer references
}

var factLists = sync.Pool{New: func() any { return &factList{seen: map[fact]bool{}} }}

// release hands l's memory to the next list.
func (l *factList) release() {
	clear(l.facts)
	clear(l.seen)
	*l = factList{facts: l.facts[:0], seen: l.seen, text: l.text[:0]}
	factLists.Put(l)
}

// phrase joins the words that are not empty.
func phrase(words ...string) string {
	text := strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
	if strings.Contains(text, "\n") { // in a name
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// word makes a name fit for a subject.
func word(name string) string {
	separates := func(r rune) bool { return r == ':' || unicode.IsSpace(r) }
	if !strings.ContainsFunc(name, separates) {
		return name
	}
	return strings.Join(strings.FieldsFunc(name, separates), "_")
}

func (l *factList) add(subject string, words ...string) {
	l.put(fact{subject: subject, value: phrase(words...)})
}

func (l *factList) put(f fact) {
	if !l.v1 {
		f.value = withoutMarks(f.value)
	}
	if !l.seen[f] {
		l.seen[f] = true
		l.facts = append(l.facts, f)
	}
}

// withoutMarks keeps a name from passing for the number of a struct or the end of a line.
func withoutMarks(value string) string {
	return strings.ReplaceAll(strings.ReplaceAll(value, innerMark, " _"), "\r", "")
}

// coreCapabilities need no feature of a Vulkan device.
var coreCapabilities = [...]spirv.Capability{
	spirv.CapabilityMatrix, spirv.CapabilityShader, spirv.CapabilityInputAttachment, spirv.CapabilitySampled1D,
	spirv.CapabilityImage1D, spirv.CapabilitySampledBuffer, spirv.CapabilityImageBuffer, spirv.CapabilityImageQuery,
	spirv.CapabilityDerivativeControl, spirv.CapabilityStorageImageExtendedFormats,
}

// facts states p for a device of at least Vulkan 1.minor.
func (p *Pipeline) facts(v1 bool, minor int) *factList {
	l := factLists.Get().(*factList)
	if l.v1 = v1; v1 {
		l.digests = map[*Type]string{}
	}
	for _, s := range p.Shaders {
		l.shader(s)
	}
	for _, b := range p.Bindings {
		subject := "set " + strconv.Itoa(b.Set) + " binding " + strconv.Itoa(b.Binding)
		for _, v := range b.Variables {
			l.binding(subject, p.Shaders[v.Shader].Entry.Stage.String(), v.Binding)
		}
	}
	l.locations("vertex input", p.VertexInputs)
	l.locations("fragment output", p.FragmentOutputs)
	for _, c := range p.Capabilities {
		if !slices.Contains(coreCapabilities[:], c) {
			l.add("capability "+c.String(), "needed")
		}
	}
	if v1 {
		l.referencesV1()
		return l
	}
	if i := p.index(Geometry); i >= 0 && p.Stages&tessStages == 0 { // it must suit the program's topology
		l.add("geometry input", p.Shaders[i].Entry.inputPrimitive())
	}
	for _, c := range p.Constants {
		l.put(fact{subject: c.Stage.String() + " constant named " + word(c.Name), value: fmt.Sprint(c.Value), optional: true})
	}
	needs := p.needsFrom(minor)
	for _, name := range needs.Features {
		l.put(fact{subject: "feature " + name, value: "needed", derived: true})
	}
	for _, name := range needs.Extensions {
		l.put(fact{subject: "extension " + name, value: "needed", derived: true})
	}
	l.put(fact{subject: versionSubject, value: "1." + strconv.Itoa(minorOf(needs.APIVersion)), derived: true})
	return l
}

func (l *factList) binding(subject, stage string, b Binding) {
	base := b.Type.Base()
	l.add(subject+" in the "+stage+" stage", b.demand(), l.sizedBy(b.Type))
	l.members(subject, base)
	// A resource may be renamed, but a name that moves would get the other's descriptor.
	if !l.v1 && b.Name != "" {
		l.put(fact{subject: stage + " variable " + word(b.Name), value: subject, optional: true})
	}
	if !l.v1 && base.Kind == Struct && base.Name != "" {
		l.put(fact{subject: stage + " block " + word(base.Name), value: subject, optional: true})
	}
}

func (b Binding) demand() string {
	text := b.Descriptor.String() + " x" + strconv.Itoa(b.Count)
	if im := b.Type.Base().Image; im != nil {
		text += " " + b.Type.Base().String()
		if im.Format != spirv.ImageFormatUnknown {
			text += " " + im.Format.String()
		}
	}
	if b.Descriptor == InputAttachment {
		text += fmt.Sprint(" index ", b.InputAttachment)
	}
	return text
}

func (l *factList) shader(s Shader) {
	stage := s.Entry.Stage.String()
	l.add(stage+" entry point", s.Entry.Name)
	if size := s.Entry.Workgroup; size != [3]int{} {
		words := []string{fmt.Sprintf("%dx%dx%d", size[0], size[1], size[2])}
		for axis, spec := range s.Entry.WorkgroupSpec {
			if spec != nil && !l.v1 {
				words = append(words, spec.describe("xyz"[axis:axis+1]))
			}
		}
		l.add(stage+" workgroup", words...)
	}
	for _, b := range activeBlocks(s.Entry.PushConstants) {
		l.members(stage+" push constant", b.Type)
	}
	for _, b := range s.Entry.ShaderRecords {
		l.members(stage+" shader record", b.Type)
	}
	for _, t := range s.Module.Pointees {
		l.put(fact{subject: stage + " pointee " + word(t.Name), value: "struct", inner: t, optional: true})
	}
	for _, c := range s.Module.SpecConstants {
		l.add(fmt.Sprintf("%s constant %d", stage, c.ID), c.Type.String(), c.Name)
	}
}

func (s *Specialization) describe(what string) string {
	if s.Derived {
		return fmt.Sprintf("(%s from constants %v)", what, s.IDs)
	}
	return fmt.Sprintf("(%s is constant %d)", what, s.IDs[0])
}

func (l *factList) sizedBy(t *Type) string {
	if l.v1 {
		return ""
	}
	return t.specNote()
}

// specNote names the specialization constants behind the lengths of an array.
func (t *Type) specNote() (note string) {
	for ; t.Kind == Array; t = t.Elem {
		if t.Spec != nil {
			note += t.Spec.describe("length")
		}
	}
	return note
}

func (t *Type) layoutNote() string { return strings.TrimSpace(t.strides()) }

func (l *factList) locations(kind string, variables []Variable) {
	for _, v := range variables {
		for _, s := range v.Slots {
			subject := fmt.Sprintf("%s location %d", kind, s.Location)
			if s.Component != 0 {
				subject += fmt.Sprint(" component ", s.Component)
			}
			if v.Index != 0 {
				subject += fmt.Sprint(" index ", v.Index)
			}
			l.add(subject, s.Type.String(), v.Name+s.Path)
		}
	}
}

func (l *factList) members(subject string, block *Type) {
	if l.v1 {
		l.membersV1(subject, block)
		return
	}
	for _, m := range block.Members {
		l.put(memberFact(subject, m))
	}
}

func memberSubject(holder string, m Member) string {
	return holder + " offset " + strconv.Itoa(m.Offset)
}

func memberFact(holder string, m Member) fact {
	f := fact{subject: memberSubject(holder, m), value: withoutMarks(phrase(m.Type.String(), m.Name, m.Type.layoutNote(), m.Type.specNote()))}
	inner := m.Type.Base()
	if inner.Kind == Pointer && inner.Elem != nil {
		inner, f.refers = inner.Elem.Base(), true
	}
	if inner.Kind == Struct {
		f.inner = inner
	}
	return f
}
