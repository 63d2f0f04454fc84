package gen

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
	"github.com/go-shadergen/shadergen/reflect"
)

// A unit is one module: a precompiled file, or one compilation of a source.
type unit struct {
	model.Shader
	entry   entryPoint // of a source; no name means main
	variant string     // the pipeline whose own macros it is compiled with
	defines []string

	code     []byte // little-endian
	inPlace  bool   // the input file is just code, and so can be embedded as it is
	warnings []compiler.Diagnostic
}

// load compiles and reflects every input. What several pipelines share is loaded once.
func (g *generator) load(groups []*group) ([]*unit, error) {
	var units []*unit
	known := map[string]*unit{}
	for _, group := range groups {
		for _, in := range group.inputs {
			entries, err := g.entryPoints(in, group.defines)
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				u := newUnit(in, entry, group)
				key := fmt.Sprintf("%q %v %q", u.File, entry, u.defines)
				if known[key] == nil {
					known[key], units = u, append(units, u)
				}
				in.units = append(in.units, known[key])
			}
		}
	}
	if len(units) == 0 {
		return nil, errors.New("none of the files has an entry point; " + entryPointAdvice)
	}
	errs := make([]error, len(units))
	parallel.For(len(units), func(i int) { errs[i] = g.loadUnit(units[i]) })
	for _, u := range units {
		g.result.Warnings = appendNew(g.result.Warnings, u.warnings)
	}
	return units, joinErrors(errs)
}

func newUnit(in *input, entry entryPoint, group *group) *unit {
	u := &unit{Shader: model.Shader{File: in.file, Base: stemOf(in.file), Stem: stemOf(in.file)}, entry: entry}
	if len(group.defines) > 0 && !isModule(in.file) {
		u.defines, u.variant, u.Stem = group.defines, group.name, group.name
	}
	return u
}

const entryPointAdvice = `mark each with [shader("vertex")] or the like, call them VSMain, PSMain and so on, or name one as lit.hlsl:Shade:frag`

// entryPoints returns what to compile of an input.
func (g *generator) entryPoints(in *input, defines []string) ([]entryPoint, error) {
	stage, language := compiler.Classify(in.file)
	switch {
	case isModule(in.file):
		return []entryPoint{{}}, nil
	case in.stage != 0:
		return []entryPoint{{in.entry, in.stage}}, nil
	case stage != 0 || language != compiler.HLSL: // the compiler explains an unknown suffix
		return []entryPoint{{in.entry, stage}}, nil
	}
	text, err := os.ReadFile(in.file)
	if err != nil {
		return nil, err
	}
	preprocessed, err := compiler.Preprocess(g.options(defines), compiler.Source{Name: in.file, Text: text})
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(findEntryPoints(preprocessed), func(e entryPoint) bool { return in.entry != "" && e.name != in.entry })
	switch {
	case len(entries) > 0 || in.globbed:
		return entries, nil
	case in.entry != "":
		return nil, fmt.Errorf("%s: nothing gives the stage of %s; name it, as %[1]s:%[2]s:frag", in.file, in.entry)
	}
	return nil, fmt.Errorf("%s has no stage in its name and no known entry point; %s", in.file, entryPointAdvice)
}

func (g *generator) options(defines []string) *compiler.Options {
	// A pipeline's own macro overrides the one for all.
	shared := slices.DeleteFunc(slices.Clone(g.Defines), func(define string) bool {
		return slices.ContainsFunc(defines, func(own string) bool { return macroName(own) == macroName(define) })
	})
	return &compiler.Options{Target: g.Target, Defines: append(shared, defines...), ReadFile: os.ReadFile, IncludeDirs: g.IncludeDirs, Facts: true}
}

func macroName(define string) string {
	name, _, _ := strings.Cut(define, "=")
	return name
}

func (g *generator) loadUnit(u *unit) error {
	data, err := os.ReadFile(u.File)
	if err != nil {
		return err
	}
	var words []uint32
	if isModule(u.File) {
		if words, err = spirv.Words(data); err != nil {
			return fmt.Errorf("%s: %w", u.File, err)
		}
	} else if words, err = g.compile(u, data); err != nil {
		return err
	}
	if u.Module, err = reflect.ReadWords(words); err != nil {
		return fmt.Errorf("%s: %w", u.File, err)
	}
	u.code, err = binary.Append(make([]byte, 0, 4*len(words)), binary.LittleEndian, words)
	u.inPlace = slices.Equal(u.code, data)
	return err
}

func (g *generator) compile(u *unit, text []byte) ([]uint32, error) {
	opts := g.options(u.defines)
	opts.EntryPoint = u.entry.name
	if u.entry.stage >= compiler.RayGeneration {
		opts.Target = max(opts.Target, compiler.Vulkan1_2)
	}
	// HLSL numbers what the source does not, and alike for all entry points of a file.
	if _, language := compiler.Classify(u.File); language == compiler.HLSL {
		opts.AutoLocations, opts.AutoBindings, opts.BindUnused = true, true, true
	}

	result, err := compiler.Compile(opts, compiler.Source{Name: u.File, Text: text, Stage: u.entry.stage})
	if failed, ok := errors.AsType[*compiler.Error](err); ok {
		rewordAdvice(failed.Diagnostics)
	}
	if err != nil {
		return nil, err
	}
	u.Facts, u.warnings = result.Facts, result.Warnings
	return result.SPIRV, nil
}

// rewordAdvice drops the advice to use flags that only shadergen compile has.
func rewordAdvice(diagnostics []compiler.Diagnostic) {
	flags := strings.NewReplacer(", or compile with --aml", "", ", or compile with --amb", "")
	for i := range diagnostics {
		diagnostics[i].Message = flags.Replace(diagnostics[i].Message)
	}
}

// joinErrors merges the diagnostics of several compilations. Those of a shared
// include are kept once.
func joinErrors(errs []error) error {
	var all compiler.Error
	var others []error
	for _, err := range errs {
		if failed, ok := errors.AsType[*compiler.Error](err); ok {
			all.Diagnostics = appendNew(all.Diagnostics, failed.Diagnostics)
		} else {
			others = append(others, err)
		}
	}
	if len(all.Diagnostics) > 0 {
		others = append(others, &all)
	}
	return errors.Join(others...)
}

func appendNew(list, more []compiler.Diagnostic) []compiler.Diagnostic {
	earlier := list
	for _, d := range more {
		if !slices.ContainsFunc(earlier, func(e compiler.Diagnostic) bool { return e.Position == d.Position && e.Message == d.Message }) {
			list = append(list, d)
		}
	}
	return list
}
