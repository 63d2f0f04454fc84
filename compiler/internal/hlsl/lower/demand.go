package lower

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

func (p *Program) errorIfReached(pos source.Pos, message string) {
	p.demands = append(p.demands, demand{in: p.caller(), pos: pos, message: message})
}

func (p *Program) WhenReached(apply func()) {
	p.demands = append(p.demands, demand{in: p.caller(), apply: apply})
}

// RequireStage reports whether the shader's stage is among the given ones.
func (p *Program) RequireStage(pos source.Pos, what string, stages ast.Stages) bool {
	if !stages.Has(p.Opts.Stage) {
		p.errorIfReached(pos, "'"+what+"' cannot be used in the "+stageName(p.Opts.Stage)+" stage")
	}
	return stages.Has(p.Opts.Stage)
}

func (p *Program) caller() *ast.Func {
	if p.Current == nil {
		return nil
	}
	return p.Current.Func
}

// reached returns the functions that the entry point calls, itself included. Nil stands for the initializers of globals.
func (p *Program) reached() map[*ast.Func]bool {
	reached := map[*ast.Func]bool{nil: true, p.Unit.Entry: true}
	for calls := slices.Concat(p.Unit.GlobalCalls, p.Unit.Entry.Calls); len(calls) > 0; calls = calls[1:] {
		if f := calls[0].Func; !reached[f] {
			reached[f], calls = true, append(calls, f.Calls...)
		}
	}
	return reached
}

func (p *Program) checkDemands() {
	if p.demands == nil || p.Unit.Entry == nil {
		return
	}
	reached := p.reached()
	for _, d := range p.demands {
		switch {
		case !reached[d.in]:
		case d.apply != nil:
			d.apply()
		default:
			p.Errorf(d.pos, "%s", d.message)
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

// RequireModel reports what came with a later shader model than the profile's.
func (p *Program) RequireModel(pos source.Pos, what string, model int) {
	if p.Opts.Model() < model {
		p.errorIfReached(pos, fmt.Sprintf("'%s' needs shader model %d.%d or later in the profile", what, model/10, model%10))
	}
}
