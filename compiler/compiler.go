package compiler

import (
	"errors"
	"fmt"
	"io/fs"
)

// A Source is one shader file.
type Source struct {
	// Name is shown in diagnostics, and its folder is searched for includes.
	Name string
	// Text is UTF-8, or UTF-16 with a byte order mark, with any kind of line end.
	// It must not change during a call, and no result refers to it.
	Text []byte

	// If Stage or Language is zero, it comes from Name, as [Classify] says.
	Stage    Stage
	Language Language
}

// A Result is one compiled stage.
type Result struct {
	Stage    Stage
	SPIRV    []uint32 // nil with NoTarget
	Includes []string // the paths of the included files, each once
	Warnings []Diagnostic
	Facts    *Facts // if Options.Facts is set

	// Unoptimized is the module that [OptimizeNone] gives, and at that level it is SPIRV itself.
	// Reflect this one: optimization removes the resources that a shader does not use.
	Unoptimized []uint32
}

// Compile compiles the sources of one stage, usually a single file, into a module.
func Compile(opts *Options, sources ...Source) (*Result, error) {
	results, err := CompileProgram(opts, sources...)
	if err != nil {
		return nil, err
	}
	if len(results) > 1 {
		return nil, fmt.Errorf("the sources are of %d stages; compile them apart, or with CompileProgram", len(results))
	}
	return results[0], nil
}

// CompileFS is [Compile] for the named files of fsys. Includes come from fsys
// too, in place of opts.ReadFile, and cannot leave it.
func CompileFS(opts *Options, fsys fs.FS, names ...string) (*Result, error) {
	var o Options
	if opts != nil {
		o = *opts
	}
	o.ReadFile = readerOf(fsys)
	sources := make([]Source, len(names))
	for i, name := range names {
		text, err := o.ReadFile(name)
		if err != nil {
			return nil, err
		}
		sources[i] = Source{Name: name, Text: text}
	}
	return Compile(&o, sources...)
}

// CompileProgram compiles sources of several stages together, as glslang links
// a program: it checks the stages against each other, and gives an unsized
// uniform array one length. Automatic locations and bindings are each stage's
// own. The results are in the order of the stages, and each lists the includes
// and warnings of all.
func CompileProgram(opts *Options, sources ...Source) (results []*Result, err error) {
	if len(sources) == 0 {
		return nil, errors.New("no source to compile")
	}
	err = run(opts, func(c *compilation) error {
		results, err = c.compile(sources)
		return err
	})
	return results, err
}

// Check checks one source by itself, and returns its warnings. It does not
// link, so the entry point and the bodies of functions may be missing.
func Check(opts *Options, src Source) (warnings []Diagnostic, err error) {
	err = run(opts, func(c *compilation) error {
		if _, err := c.parseAll([]Source{src}); err != nil {
			return err
		}
		warnings = export(c.diags)
		return nil
	})
	return warnings, err
}

// Preprocess returns a source's text after preprocessing, with each token on
// its own source line. The stage may be unknown.
func Preprocess(opts *Options, src Source) (text string, err error) {
	err = run(opts, func(c *compilation) error {
		text, err = c.preprocess(src)
		return err
	})
	return text, err
}
