package standin

// This file holds the flags that several commands spell alike, and lends them to those that package flag reads.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
)

// codeFlags are those for optimization and debug information that compile, glslc and the generator have alike.
func (j *job) codeFlags() []option {
	o := &j.options
	return []option{
		{"-O", alone, set(&o.Optimize, compiler.OptimizeSpeed)},
		{"-Os", alone, set(&o.Optimize, compiler.OptimizeSize)},
		{"-g", alone, set(&o.Debug, compiler.DebugSource)},
		{"-gV", alone, set(&o.Debug, compiler.DebugInfo)},
		{"-gVS", alone, set(&o.Debug, compiler.DebugInfoSource)},
	}
}

// CutHLSLFlags obeys the flags of DXC's dialect, and returns the other words.
func CutHLSLFlags(args []string) (_ compiler.Options, rest []string, err error) {
	var j job
	rest, err = j.cut(args, j.hlslFlags())
	return j.options, rest, err
}

// CutCompilerFlags also obeys those for optimization, debug information and the language.
func CutCompilerFlags(args []string) (_ compiler.Options, language compiler.Language, rest []string, err error) {
	var j job
	o := &j.options
	rest, err = j.cut(args, slices.Concat(j.hlslFlags(), j.codeFlags(), []option{
		{"-O0", alone, set(&o.Optimize, compiler.OptimizeNone)},
		{"-g0", alone, set(&o.Debug, compiler.DebugNone)},
		{"-x", separate, chooseLanguage(&language)},
		{"-glsl-version --glsl-version", separate, store(&o.GLSLVersion)},
		{"-glsl-version= --glsl-version=", joined, store(&o.GLSLVersion)},
	}))
	return j.options, language, rest, err
}

// cut obeys the flags of a table, and returns the other words.
func (j *job) cut(args []string, table []option) (rest []string, err error) {
	for j.unread = args; len(j.unread) > 0 && err == nil; {
		word := j.take()
		if o, value := findOption(table, word); o == nil {
			rest = append(rest, word)
		} else {
			err = j.obey(o, word, value)
		}
	}
	return rest, err
}
