// Package hlsl is the HLSL front end, for both dialects. It makes the same typed tree as for GLSL.
//
// It has three parts:
//
//   - syntax parses a file to a tree, in which templates stay as written.
//   - check walks that tree. It resolves names and overloads, and instantiates templates.
//   - lower makes the typed tree of what check has resolved, and takes out of it what only HLSL has.
package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/check"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
)

type (
	// Options say what to compile a file as.
	Options = lower.Options
	// DXC holds the options that need a Version.
	DXC = lower.DXC
	// A Version chooses the dialect.
	Version = lower.Version
)

// Parse compiles one file to a unit, which is complete only if in.Diags got no errors.
func Parse(in pp.Input, opts Options) *ast.Unit { return check.File(in, opts) }

// Preprocess returns the file as the parser would see it.
func Preprocess(in pp.Input, opts Options) string { return check.Preprocess(in, opts) }

// Entries returns the entry points of a library. It only parses.
func Entries(in pp.Input, opts Options) []check.Entry { return check.Entries(in, opts) }
