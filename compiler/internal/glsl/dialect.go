package glsl

// This file tells the shared passes the rules of this version.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (p *parser) preprocessing() pp.Dialect {
	d := pp.Dialect{
		Version: p.version, VersionDirective: true, VersionOnFirstLine: p.atLeast(300, 0),
		LineNamesNext: p.atLeast(anyES, 330), Splices: p.atLeast(300, 420), UndefinedIsError: p.es,
		HashOperators: p.atLeast(0, 130), Reserved: pp.PrefixedNames,
	}
	if p.es {
		d.Reserved = choose(p.version < 300, pp.UnderscoredNames, pp.PredefinedNames)
	}
	return d
}

func (p *parser) dialect() ast.Dialect {
	return ast.Dialect{
		SourceLanguage:  uint32(choose(p.es, spirv.SourceLanguageESSL, spirv.SourceLanguageGLSL)),
		OneFilePerStage: p.es, PlacedOutputs: p.es,
	}
}
