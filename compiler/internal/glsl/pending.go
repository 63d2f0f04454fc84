package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
)

func (p *parser) builtinEnv() builtin.Env {
	return builtin.Env{Version: p.version, Profile: p.profile, Stage: p.stage, Target: p.opts.Target}
}

func (p *parser) unsupportedBody() *ast.Node {
	p.fatalf(p.tok.Pos, "declarations are not supported")
	return nil
}
