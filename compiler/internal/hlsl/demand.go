package hlsl

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A demand is an error, or a need of the stage, that counts only if the entry point reaches it. One
// file may hold the functions of several stages.
type demand struct {
	in      *ast.Func // nil in a global's initializer
	pos     source.Pos
	message string
	apply   func() // if there is no message
}

func (p *program) errorIfReached(pos source.Pos, message string) {
	p.demands = append(p.demands, demand{in: p.caller(), pos: pos, message: message})
}

func (p *program) whenReached(apply func()) {
	p.demands = append(p.demands, demand{in: p.caller(), apply: apply})
}

// requireStage reports whether the shader's stage is among the given ones.
func (p *program) requireStage(pos source.Pos, what string, stages ast.Stages) bool {
	if !stages.Has(p.opts.Stage) {
		p.errorIfReached(pos, "'"+what+"' cannot be used in the "+stageName(p.opts.Stage)+" stage")
	}
	return stages.Has(p.opts.Stage)
}

func (p *program) caller() *ast.Func {
	if p.fn == nil {
		return nil
	}
	return p.fn.Func
}

// reached returns the functions that the entry point calls, itself included. Nil stands for the initializers of globals.
func (p *program) reached() map[*ast.Func]bool {
	reached := map[*ast.Func]bool{nil: true, p.unit.Entry: true}
	for calls := slices.Concat(p.unit.GlobalCalls, p.unit.Entry.Calls); len(calls) > 0; calls = calls[1:] {
		if f := calls[0].Func; !reached[f] {
			reached[f], calls = true, append(calls, f.Calls...)
		}
	}
	return reached
}

func (p *program) checkDemands() {
	if p.demands == nil || p.unit.Entry == nil {
		return
	}
	reached := p.reached()
	for _, d := range p.demands {
		switch {
		case !reached[d.in]:
		case d.apply != nil:
			d.apply()
		default:
			p.errorf(d.pos, "%s", d.message)
		}
	}
}

func stageName(s ast.Stage) string {
	switch s {
	case ast.TessControl:
		return "hull"
	case ast.TessEvaluation:
		return "domain"
	case ast.Fragment:
		return "pixel"
	case ast.Task:
		return "amplification"
	}
	return s.String()
}

// requireModel reports what came with a later shader model than the profile's.
func (p *program) requireModel(pos source.Pos, what string, model int) {
	if p.opts.shaderModel() < model {
		p.errorIfReached(pos, fmt.Sprintf("'%s' needs shader model %d.%d or later in the profile", what, model/10, model%10))
	}
}
