package model

import (
	"fmt"
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/reflect"
)

// A Pipeline is one generated variable, and the tables behind it.
type Pipeline struct {
	Plan
	Var, Type, Tables string // Go names
	Summary           string
	Members           []*Member

	Sets             [][]Binding
	Named            map[int]*Set // the sets that it shares, by number
	PushRanges       []reflect.PushRange
	VertexBindings   []VertexBinding
	VertexAttributes []VertexAttribute
	Outputs          []*Output
	ColorAttachments int
	Needs            reflect.Needs
	Signature        string
	Passages         []*Passage // of a long signature

	merged *reflect.Pipeline
	marks  map[int]*setMark
}

// A Member is a field of a pipeline's variable.
type Member struct {
	Name    string
	Type    *Type // nil for the outputs
	Summary string
	Doc     []string
	// Value is a StageIndex, a BindingIndex, a VertexBinding, a reflect.PushRange,
	// a HeapView, a heap's []reflect.DescriptorType, a Workgroup, the pipeline's *Constants or its []*Output.
	Value any

	candidates []string
}

// These values of a Member refer to the pipeline's tables.
type (
	StageIndex   int
	BindingIndex struct{ Set, Index int }
)

// A Workgroup is a local size.
type Workgroup [3]int

// An Output is a fragment output.
type Output struct {
	Name            string
	Location, Index int
	Summary         string
	Doc             []string
}

var stageNames = [...]string{"Vert", "Tesc", "Tese", "Geom", "Frag", "Comp", "Task", "Mesh", "Rgen", "Rahit", "Rchit", "Rmiss", "Rint", "Rcall"}

func stageName(s reflect.Stage) string { return stageNames[bits.TrailingZeros32(uint32(s))] }

func (p *Pipeline) add(m *Member, candidates ...string) {
	m.candidates = candidates
	p.Members = append(p.Members, m)
}

// merge checks the stages against each other. It shares nothing with other pipelines.
func merge(plan Plan) (*Pipeline, error) {
	var files []string
	for _, s := range plan.Stages {
		files = append(files, path.Base(s.File))
	}
	merged, err := link(plan)
	if err != nil {
		return nil, err
	}
	p := &Pipeline{Plan: plan, merged: merged, Needs: merged.Needs(), Signature: merged.Signature()}
	p.Summary = "is the pipeline of " + joinWords(slices.Compact(files)) + "."
	if plan.Variant != nil {
		p.Summary = strings.TrimSuffix(p.Summary, ".") + " with " + plan.Variant.String() + "."
	}
	p.addStages()
	return p, nil
}

func (b *builder) addPipeline(p *Pipeline) {
	b.Pipelines = append(b.Pipelines, p)
	b.addBindings(p)
	b.addPushConstants(p)
	if s := p.Stages[0]; s.Header {
		if len(s.constants)+len(s.Entry.Bindings)+len(s.Entry.PushConstants) == 0 {
			b.warnf(place{file: s.File}, "the include gives no Go code: it has no resource, block or constant, and a struct has a layout only in a block")
		}
		return
	}
	b.warnOfPipeline(p)
	b.addVertexInputs(p)
	b.addSpecialization(p)
	p.addOutputs()
	for _, s := range p.Stages {
		for _, record := range s.Entry.ShaderRecords {
			b.blockType(s.Shader, record.Type, recordBlock, exported(s.Stem)+"Record")
		}
	}
}

func joinWords(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

func (p *Pipeline) addStages() {
	for i, s := range p.Stages {
		stage := stageName(s.Entry.Stage)
		p.add(&Member{Type: generic("ShaderCode"), Value: StageIndex(i), Summary: path.Base(s.File)},
			stage, exported(s.Base)+stage, exported(s.Entry.Name)+stage)
		if s.Entry.Workgroup == [3]int{} {
			continue
		}
		summary := "the local size"
		if s.Entry.WorkgroupSpec != [3]*reflect.Specialization{} {
			summary += ", with specialization constants at their defaults"
		}
		p.add(&Member{Type: generic("ShaderWorkgroup"), Value: Workgroup(s.Entry.Workgroup), Summary: summary}, workgroupName(s.Entry.Stage))
	}
}

func workgroupName(stage reflect.Stage) string {
	if stage == reflect.Compute {
		return "Workgroup"
	}
	return stageName(stage) + "Workgroup"
}

func (p *Pipeline) stage(stage reflect.Stage) Stage {
	return p.Stages[slices.IndexFunc(p.Stages, func(s Stage) bool { return s.Entry.Stage == stage })]
}

func (p *Pipeline) addOutputs() {
	var requests []request
	for _, v := range p.merged.FragmentOutputs {
		if v.Location < 0 {
			continue
		}
		s := p.stage(reflect.Fragment)
		source := s.input(v.Name)
		name := s.goName(source, v.Name)
		if name == "" || name == "EntryPointOutput" { // the second is an HLSL function's result
			name = fmt.Sprint("Target", v.Location)
		}
		out := &Output{Location: v.Location, Index: v.Index, Summary: s.spell(v.Type, false), Doc: s.prose(source)}
		p.Outputs = append(p.Outputs, out)
		requests = append(requests, request{name: &out.Name, candidates: []string{name}})
		for _, slot := range v.Slots {
			p.ColorAttachments = max(p.ColorAttachments, slot.Location+1)
		}
	}
	scope{}.assign(requests)
	if len(p.Outputs) > 0 {
		p.add(&Member{Value: p.Outputs}, "Outputs")
	}
}

// fromShader reports whether the shader names the member.
func (m *Member) fromShader() bool {
	switch m.Value.(type) {
	case BindingIndex, HeapView, reflect.PushRange:
		return true
	}
	return false
}
