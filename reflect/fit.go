package reflect

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const signatureHeader = "shadergen interface 1"

// Signature returns, as lines of text, all that a program relies on when it
// drives p. Generated code keeps it for [Pipeline.Fits].
func (p *Pipeline) Signature() string {
	facts := p.facts()
	parts := append(make([]string, 0, 1+4*len(facts)), signatureHeader+"\n")
	for _, f := range facts {
		parts = append(parts, f.subject, ": ", f.value, "\n")
	}
	return strings.Join(parts, "")
}

// Fits reports whether p can take the place of the pipeline that had the given
// [Pipeline.Signature], with the same layouts, buffers and vertex data. It returns
// nil if so, and otherwise an error that lists the differences.
//
// p may use less than the earlier pipeline, and may change its code, what its
// stages pass to each other and the defaults of specialization constants.
func (p *Pipeline) Fits(signature string) error {
	lines := strings.Split(signature, "\n")
	if lines[0] != signatureHeader {
		return errors.New("the signature is not from this version of shadergen; run go generate")
	}
	before := map[string][]string{}
	for _, line := range lines[1:] {
		subject, value, _ := strings.Cut(line, ": ")
		before[subject] = append(before[subject], value)
	}
	var changes []error
	for _, f := range p.facts() {
		switch was := before[f.subject]; {
		case len(was) == 0:
			changes = append(changes, fmt.Errorf("%s is new: %s", f.subject, f.value))
		case !slices.Contains(was, f.value):
			changes = append(changes, fmt.Errorf("%s was %s and is now %s", f.subject, was[0], f.value))
		}
	}
	return errors.Join(changes...)
}

// A fact is one demand that a pipeline makes of the program.
type fact struct{ subject, value string }

// factList gathers facts without repeats.
type factList struct {
	facts    []fact
	seen     map[fact]bool
	digests  map[*Type]string
	pointees []*Type // reached through buffer references
}

// add adds a fact whose value is the words that are not empty.
func (l *factList) add(subject string, words ...string) {
	f := fact{subject, strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")}
	if strings.Contains(f.value, "\n") { // in a name
		f.value = strings.Join(strings.Fields(f.value), " ")
	}
	if !l.seen[f] {
		l.seen[f] = true
		l.facts = append(l.facts, f)
	}
}

// coreCapabilities need no feature of a Vulkan device.
var coreCapabilities = [...]spirv.Capability{
	spirv.CapabilityMatrix, spirv.CapabilityShader, spirv.CapabilityInputAttachment, spirv.CapabilitySampled1D,
	spirv.CapabilityImage1D, spirv.CapabilitySampledBuffer, spirv.CapabilityImageBuffer, spirv.CapabilityImageQuery,
	spirv.CapabilityDerivativeControl, spirv.CapabilityStorageImageExtendedFormats,
}

func (p *Pipeline) facts() []fact {
	const usual = 48
	l := &factList{facts: make([]fact, 0, usual), seen: make(map[fact]bool, usual), digests: map[*Type]string{}}
	for _, s := range p.Shaders {
		l.shader(s)
	}
	for _, b := range p.Bindings {
		for _, v := range b.Variables {
			subject := fmt.Sprintf("set %d binding %d", b.Set, b.Binding)
			l.add(subject+" in the "+p.Shaders[v.Shader].Entry.Stage.String()+" stage", v.demand())
			l.members(subject, v.Type.Base())
		}
	}
	l.locations("vertex input", p.VertexInputs)
	l.locations("fragment output", p.FragmentOutputs)
	for _, c := range p.Capabilities {
		if !slices.Contains(coreCapabilities[:], c) {
			l.add("capability "+c.String(), "needed")
		}
	}
	for done, i := map[*Type]bool{}, 0; i < len(l.pointees); i++ {
		if t := l.pointees[i]; !done[t] {
			done[t] = true
			l.members("reference "+strings.Join(strings.FieldsFunc(t.String(), isSeparator), "_"), t)
		}
	}
	return l.facts
}

// isSeparator reports whether r, in a name, would end a line of a signature or its subject.
func isSeparator(r rune) bool { return r == ':' || unicode.IsSpace(r) }

func (b Binding) demand() string {
	text := fmt.Sprintf("%v x%d", b.Descriptor, b.Count)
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
		l.add(stage+" workgroup", fmt.Sprintf("%dx%dx%d", size[0], size[1], size[2]))
	}
	for _, b := range activeBlocks(s.Entry.PushConstants) {
		l.members(stage+" push constant", b.Type)
	}
	for _, b := range s.Entry.ShaderRecords {
		l.members(stage+" shader record", b.Type)
	}
	for _, c := range s.Module.SpecConstants {
		l.add(fmt.Sprintf("%s constant %d", stage, c.ID), c.Type.String(), c.Name)
	}
}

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
	for _, m := range block.Members {
		l.add(subject+" offset "+strconv.Itoa(m.Offset), m.Type.String(), m.Name, strings.TrimSpace(m.Type.strides()), l.digest(m.Type.Base()))
	}
}

// digest stands for the members of a struct, however deep. It is empty for other types.
func (l *factList) digest(t *Type) string {
	if t.Kind == Pointer && t.Elem != nil {
		l.pointees = append(l.pointees, t.Elem.Base())
	}
	if t.Kind != Struct || l.digests[t] != "" {
		return l.digests[t]
	}
	h := sha256.New()
	for i, m := range t.Members {
		fmt.Fprintln(h, t.describeMember(i), l.digest(m.Type.Base()))
	}
	l.digests[t] = fmt.Sprintf("{%x}", h.Sum(nil)[:8])
	return l.digests[t]
}
