package gen

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

// Compile compiles one source as [Generate] does, so that the module has the
// interface that generated code expects. It is [compiler.Compile], but that mesh,
// task and ray tracing shaders are raised to Vulkan 1.2, and that HLSL is given
// the locations and bindings that it lacks, alike for all entry points of a file.
// The result's Unoptimized, which is the module to reflect, always has names.
func Compile(opts compiler.Options, src compiler.Source) (*compiler.Result, error) {
	stage, language := compiler.Classify(src.Name)
	if stageFlag(cmp.Or(src.Stage, stage))&needVulkan1_2 != 0 {
		opts.Target = max(opts.Target, compiler.Vulkan1_2)
	}
	if cmp.Or(src.Language, language) == compiler.HLSL {
		opts.AutoLocations, opts.AutoBindings, opts.BindUnused = true, true, true
	}
	result, err := compiler.Compile(&opts, src)
	if failed, ok := errors.AsType[*compiler.Error](err); ok {
		rewordAdvice(failed.Diagnostics)
	}
	if err != nil || opts.Debug != compiler.DebugNone {
		return result, err
	}
	opts.Debug, opts.Optimize = compiler.DebugNames, compiler.OptimizeNone
	named, err := compiler.Compile(&opts, src)
	if err != nil {
		return nil, err
	}
	named.SPIRV = result.SPIRV
	return named, nil
}

// rewordAdvice drops the advice to use flags that only shadergen compile has.
func rewordAdvice(diagnostics []compiler.Diagnostic) {
	flags := strings.NewReplacer(", or compile with --aml", "", ", or compile with --amb", "")
	for i := range diagnostics {
		diagnostics[i].Message = flags.Replace(diagnostics[i].Message)
	}
}

// options returns the options for a pipeline whose own macros, which override those for all, are defines.
func (g *generator) options(defines []string) compiler.Options {
	shared := slices.DeleteFunc(slices.Clone(g.Defines), func(define string) bool {
		return slices.ContainsFunc(defines, func(own string) bool { return macroName(own) == macroName(define) })
	})
	return compiler.Options{
		Target: g.Target, Defines: append(shared, defines...), ReadFile: g.files.read, IncludeDirs: g.IncludeDirs, Facts: true,
		Optimize: g.Optimize, Debug: g.Debug, GLSLVersion: g.GLSLVersion,
		HLSLVersion: g.HLSLVersion, DXC: g.DXC, Native16: g.Native16, InvertY: g.InvertY,
	}
}

// namedLanguage returns the language that the configuration gives a file, or 0 if its name is to decide.
func (c *Config) namedLanguage(file string) compiler.Language {
	if suffix := strings.ToLower(path.Ext(file)); suffix == ".glsl" || suffix == ".hlsl" {
		return 0
	}
	return c.Language
}

func macroName(define string) string {
	name, _, _ := strings.Cut(define, "=")
	return name
}

// joinErrors merges the diagnostics of several compilations.
func joinErrors(errs []error) error {
	var diagnostics []compiler.Diagnostic
	var others []error
	for _, err := range errs {
		if failed, ok := errors.AsType[*compiler.Error](err); ok {
			diagnostics = append(diagnostics, failed.Diagnostics...)
		} else {
			others = append(others, err)
		}
	}
	if len(diagnostics) > 0 {
		others = append(others, &compiler.Error{Diagnostics: withoutRepeats(diagnostics)})
	}
	return errors.Join(others...)
}

// withoutRepeats keeps the diagnostics of a shared include once.
func withoutRepeats(diagnostics []compiler.Diagnostic) []compiler.Diagnostic {
	type key struct {
		compiler.Position
		message string
	}
	return distinct(diagnostics, func(d compiler.Diagnostic) key { return key{d.Position, d.Message} })
}

// distinct keeps the first of the items that have one key.
func distinct[T any, K comparable](items []T, key func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[key(item)]
		seen[key(item)] = true
		return repeated
	})
}
