package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A demand is an error that counts only if the entry point reaches it. One
// file may hold the functions of several stages.
type demand struct {
	in      *ast.Func // nil in a global's initializer
	pos     source.Pos
	message string
}

func (p *parser) errorIfReached(pos source.Pos, message string) {
	p.demands = append(p.demands, demand{p.caller(), pos, message})
}

// requireStage reports whether the shader's stage is among the given ones.
func (p *parser) requireStage(pos source.Pos, what string, stages ast.Stages) bool {
	if !stages.Has(p.opts.Stage) {
		p.errorIfReached(pos, "'"+what+"' cannot be used in the "+stageName(p.opts.Stage)+" stage")
	}
	return stages.Has(p.opts.Stage)
}

func (p *parser) caller() *ast.Func {
	if p.fn == nil {
		return nil
	}
	return p.fn.Func
}

func (p *parser) checkDemands() {
	if p.demands == nil || p.unit.Entry == nil {
		return
	}
	reached := map[*ast.Func]bool{nil: true}
	for calls := slices.Concat(p.unit.GlobalCalls, p.unit.Entry.Calls); len(calls) > 0; calls = calls[1:] {
		if f := calls[0].Func; !reached[f] {
			reached[f], calls = true, append(calls, f.Calls...)
		}
	}
	for _, d := range p.demands {
		if reached[d.in] {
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
	}
	return s.String()
}
