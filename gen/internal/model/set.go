package model

// This file gathers each set that shadergen:set names from all the pipelines that
// name it, so that they have one layout for it.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/annotation"
	"github.com/go-shadergen/shadergen/gen/shader"
	"github.com/go-shadergen/shadergen/reflect"
)

// AllStages is VK_SHADER_STAGE_ALL.
const AllStages = reflect.Stage(shader.ShaderStageAll)

// leastPushBytes is the maxPushConstantsSize that every device has.
const leastPushBytes = 128

// A Set is the layout of a descriptor set.
type Set struct {
	setMark
	Bindings []Binding

	Var, Type, Resources string    // Go names
	Members              []*Member // each Value is a BindingIndex
	Borrowed             bool      // another file declares it, and it cannot grow

	owner string // the file or package that it is borrowed from
	below []*Set // the lower sets of every pipeline that has it
	users []*Pipeline
}

// A setMark is what annotations say of a set. Its pipelines may be in other packages,
// so the defaults are those that suit any.
type setMark struct {
	Name      string // empty for a pipeline's own set
	Number    int
	stages    reflect.Stage
	pushBytes int
	pushed    bool
	at        place
}

func (m setMark) String() string {
	text := fmt.Sprintf("set %d", m.Number)
	if m.stages != AllStages {
		text += fmt.Sprintf(" for the stages %v", m.stages)
	}
	if text += fmt.Sprintf(" with %d bytes of push constants", m.pushBytes); m.pushed {
		text += ", pushed"
	}
	return text
}

// readSetMarks finds the sets that a pipeline names.
func (b *builder) readSetMarks(p *Pipeline, resources [][]resource) {
	p.marks = map[int]*setMark{}
	for i, merged := range p.merged.Bindings {
		for _, r := range resources[i] {
			switch a, at := r.annotation(annotation.Set, r.sources...); {
			case a.Kind == "":
			case p.marks[merged.Set] == nil:
				p.marks[merged.Set] = &setMark{Name: a.Name, Number: merged.Set, stages: AllStages, pushBytes: leastPushBytes, at: at}
			case p.marks[merged.Set].Name != a.Name:
				other := p.marks[merged.Set]
				b.conflict(at, other.at, "here it is "+other.Name, "set %d has two names in %s; give %s another set number", merged.Set, p.title(), a.Name)
			}
		}
	}
	stated := map[setOption]statement{}
	for i, merged := range p.merged.Bindings {
		for _, r := range resources[i] {
			b.readSetOptions(p.marks[merged.Set], r, stated)
		}
	}
}

// A setOption is one kind of annotation on one set, and a statement is what was first said of it.
type (
	setOption struct {
		mark *setMark
		kind annotation.Kind
	}
	statement struct {
		annotation.Annotation
		at place
	}
)

func (b *builder) readSetOptions(mark *setMark, r resource, stated map[setOption]statement) {
	for _, kind := range [...]annotation.Kind{annotation.Stages, annotation.PushConstants, annotation.PushDescriptors} {
		a, at := r.annotation(kind, r.sources...)
		if a.Kind == "" {
			continue
		}
		first, repeated := stated[setOption{mark, kind}]
		if !repeated {
			stated[setOption{mark, kind}] = statement{a, at}
		}
		switch {
		case mark == nil:
			b.errorf(at, "shadergen:%s is for a named set; add shadergen:set NAME", kind)
		case repeated && (first.Stages != a.Stages || first.Count != a.Count):
			b.conflict(at, first.at, "here is the other", "set %s has two different shadergen:%s, and that is for the whole set; keep one", mark.Name, kind)
		case kind == annotation.Stages:
			mark.stages = a.Stages
		case kind == annotation.PushConstants:
			mark.pushBytes = a.Count
		default:
			mark.pushed = true
		}
	}
}

// shareSets gives the pipelines that name a set one layout for it, and makes them compatible for it.
func (b *builder) shareSets() {
	for _, p := range b.Pipelines {
		b.variant = p.Variant
		for _, number := range slices.Sorted(maps.Keys(p.marks)) {
			b.join(p, p.marks[number])
		}
	}
	b.variant = nil
	if len(b.errors) > 0 {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(b.sets)) {
		set := b.sets[name]
		set.listMembers()
		for _, p := range set.users {
			p.adopt(set)
		}
	}
	b.alignLowerSets()
	for _, p := range b.Pipelines {
		b.variant = p.Variant
		b.sharePushRange(p)
		b.finishSets(p)
	}
	b.variant = nil
}

// join checks what a pipeline declares of a set against what is known of it, and adds the rest.
func (b *builder) join(p *Pipeline, mark *setMark) {
	set := b.sets[mark.Name]
	if set == nil {
		set = &Set{setMark: *mark}
		b.sets[mark.Name], b.Sets = set, append(b.Sets, set)
	}
	if mark.String() != set.String() {
		b.conflict(mark.at, set.at, "here it is "+set.String(), "%s is %v here, and not elsewhere; %s", set.Name, mark, set.advice(mark.at))
		return
	}
	set.users = append(set.users, p)
	for _, binding := range p.Sets[set.Number] {
		b.checkStages(p, set, binding)
		if binding.Stages = set.stages; binding.Descriptor == reflect.InputAttachment {
			binding.Stages = reflect.Fragment // VUID-VkDescriptorSetLayoutBinding-descriptorType-01510
		}
		i, found := set.find(binding.Binding)
		switch {
		case !found && set.Borrowed:
			b.conflict(binding.at, set.at, "the set is declared here", "set %s has no binding %d; %s", set.Name, binding.Binding, set.advice(binding.at))
		case !found:
			set.Bindings = slices.Insert(set.Bindings, i, binding)
		case binding.layoutKey() != set.Bindings[i].layoutKey() || !set.Bindings[i].sharesHolding(binding):
			here, there := binding.describe(), "here it is "+set.Bindings[i].describe()
			if strings.HasSuffix(there, here) {
				there += ", with other members or offsets"
			}
			b.conflict(binding.at, set.Bindings[i].at, there, "binding %d of set %s is %s in %s, and differs elsewhere; %s", binding.Binding, set.Name, here, p.title(), set.advice(binding.at))
		}
	}
}

func (s *Set) find(binding int) (index int, found bool) {
	return slices.BinarySearchFunc(s.Bindings, binding, func(b Binding, number int) int { return cmp.Compare(b.Binding, number) })
}

// title names a pipeline in a message. Its variants have one title, so that a fault of them all is reported once.
func (p *Pipeline) title() string {
	switch {
	case p.Stages[0].Header:
		return "include " + p.Stages[0].File
	case p.Variant != nil:
		return "pipeline " + p.Variant.Family
	}
	return "pipeline " + p.Name
}

// advice says how to mend a declaration that does not fit the set.
func (s *Set) advice(at place) string {
	switch {
	case s.Borrowed && at.sameFile(s.at):
		return "run go generate for " + s.owner + " first, with the same macros and flags"
	case s.Borrowed:
		return "declare it in the set's include, with the same macros and flags, and run go generate for " + s.owner + " first"
	}
	return "declare the set once, in an include, and let no macro change it"
}

func (b *builder) checkStages(p *Pipeline, set *Set, binding Binding) {
	for _, v := range binding.Variables {
		if stage := p.Stages[v.Shader].Entry.Stage; v.Used && set.stages&stage == 0 {
			b.conflict(binding.at, set.at, "the set is declared here", "the %v stage of %s uses this, and set %s is not for that stage; add %s to shadergen:stages",
				stage, p.title(), set.Name, strings.ToLower(stageName(stage)))
		}
	}
}

// layoutKey holds all that Vulkan compares of a binding.
func (binding Binding) layoutKey() [5]int {
	return [...]int{binding.Binding, int(binding.Descriptor), binding.Count, int(binding.Stages), binding.Flags}
}

// sharesHolding reports whether two declarations agree on what the binding holds. Each may have aliases beside that.
func (binding Binding) sharesHolding(other Binding) bool {
	return slices.ContainsFunc(binding.holds, func(key string) bool { return slices.Contains(other.holds, key) })
}

func (binding Binding) describe() string {
	text := strings.TrimSpace(fmt.Sprint(binding.Descriptor, " ", binding.label))
	if binding.Count != 1 {
		text += fmt.Sprintf("[%d]", binding.Count)
	}
	if binding.Flags&shader.ShaderUpdateAfterBind != 0 {
		text += ", update-after-bind"
	}
	if binding.Flags&shader.ShaderVariableCount != 0 {
		text += ", variable-count"
	}
	return text
}

func (s *Set) listMembers() {
	for i, binding := range s.Bindings {
		for _, m := range binding.members {
			member := *m
			member.Value = BindingIndex{s.Number, i}
			s.Members = append(s.Members, &member)
		}
	}
}

// adopt puts a named set in the place of what the pipeline declares of it.
func (p *Pipeline) adopt(set *Set) {
	for len(p.Sets) <= set.Number {
		p.Sets = append(p.Sets, nil)
	}
	for _, binding := range p.Sets[set.Number] {
		i, _ := set.find(binding.Binding)
		for _, m := range binding.members {
			m.Value = BindingIndex{set.Number, i}
		}
	}
	if p.Named == nil {
		p.Named = map[int]*Set{}
	}
	p.Sets[set.Number], p.Named[set.Number] = set.Bindings, set
}

// layout returns one of the pipeline's sets, which may be its own, or empty.
func (p *Pipeline) layout(number int) *Set {
	if set := p.Named[number]; set != nil {
		return set
	}
	own := &Set{setMark: setMark{Number: number, at: place{file: p.Stages[0].File}}, Bindings: p.Sets[number]}
	if len(own.Bindings) > 0 {
		own.at = own.Bindings[0].at
	}
	return own
}

// setMemberNames are the fields and methods of ShaderNamedSet, with every adapter, and of a struct of resources.
var setMemberNames = []string{
	"ShaderNamedSet", "ShaderSet", "Name", "Number", "Flags", "Bindings", "WithVariableCount", "VariableCount", "PoolSizes", "PushedAt", "CheckElement",
	"Writes", "LayoutInfo", "CreateLayout", "PoolInfo", "Allocate", "Bind", "WriteElement", "Write", "Descriptors", "ShaderDescribe",
}

func (b *builder) nameSets(taken scope) {
	for _, set := range b.Sets {
		set.Var, set.Type, set.Resources = set.Name+"Set", set.Name+"SetType", set.Name+"Resources"
		for _, name := range [...]string{set.Var, set.Type, set.Resources} {
			if taken[name] {
				b.errorf(set.at, "set %s needs the Go name %s, which the package has already; give the set another name", set.Name, name)
			}
			taken[name] = true
		}
		var requests []request
		for _, m := range set.Members {
			requests = append(requests, request{name: &m.Name, candidates: m.candidates})
		}
		scopeOf(setMemberNames...).assign(requests)
	}
}
