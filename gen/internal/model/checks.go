package model

// This file gives the checks between stages what only sources know, and reports what they find.

import (
	"errors"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/recipe"
	"github.com/go-shadergen/shadergen/reflect"
)

// link checks the stages against each other.
func link(plan Plan) (*reflect.Pipeline, error) {
	var stages []recipe.Stage
	for _, s := range plan.Stages {
		stages = append(stages, recipe.Stage{Shader: reflect.Shader{Name: s.File, Module: s.Module, Entry: s.Entry}, Facts: s.Facts})
	}
	return recipe.Link(plan.Stages[0].APIVersion, stages)
}

// reportMismatches gives the faults between stages their places in the source.
func (b *builder) reportMismatches(plan Plan, err error) {
	var mismatches reflect.Mismatches
	if !errors.As(err, &mismatches) {
		b.errorf(place{file: plan.Stages[0].File}, "%v", err)
	}
	b.reportAll(compiler.SeverityError, plan, mismatches)
}

func (b *builder) reportAll(severity compiler.Severity, plan Plan, mismatches reflect.Mismatches) {
	for _, m := range mismatches {
		var notes []compiler.Note
		for _, at := range m.Places {
			notes = append(notes, plan.Stages[at.Shader].locate(at).note(at.Detail))
		}
		message := m.Message
		if m.Kind == reflect.StageConflict || m.Kind == reflect.MissingStage {
			message += "; list each pipeline by itself, as name=a.vert,b.frag"
		}
		first := m.Places[0]
		main := plan.Stages[first.Shader].locate(first).note(message)
		main.LineText = "" // the first note shows it
		b.report(severity, main, notes...)
	}
}

func (s Stage) locate(at reflect.Place) place {
	found := s.input(at.Variable)
	if at.Variable == "" {
		found = s.variable("", at.Block)
	}
	for _, block := range s.structs[at.Block] {
		if member := memberNamed(block, at.Member); member != unknown {
			return s.place(member)
		}
	}
	return s.place(found)
}

// warnOfPipeline reports what is valid but surely not meant, and what had to be guessed.
func (b *builder) warnOfPipeline(p *Pipeline) {
	b.reportAll(compiler.SeverityWarning, p.Plan, p.merged.Warnings)
	for _, s := range p.Stages {
		if _, known := s.Module.Transposed(); !known && slices.ContainsFunc(s.Module.Structs, holdsMatrix) {
			b.warnf(place{file: s.File}, "the module does not say its language, so its matrices are taken as GLSL's, and HLSL's would be transposed; "+
				"give -x glsl or -x hlsl")
		}
	}
}

func holdsMatrix(t *reflect.Type) bool {
	return t.Layout != "" && slices.ContainsFunc(t.Members, func(m reflect.Member) bool { return m.Type.Base().Kind == reflect.Matrix })
}

// transposes reports whether the shader's language counts a matrix the other way round than SPIR-V.
func (s *Shader) transposes() bool {
	transposed, _ := s.Module.Transposed()
	return transposed
}
