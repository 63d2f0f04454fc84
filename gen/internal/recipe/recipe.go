// Package recipe records in generated code how a pipeline was compiled, so that it can be compiled again.
package recipe

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

// A Source is how one stage was made. Its paths are relative to the generated package.
type Source struct {
	File     string            `json:"file"`
	Stage    compiler.Stage    `json:"stage,omitzero"`
	Language compiler.Language `json:"language,omitzero"`

	EntryPoint  string                `json:"entry,omitzero"`
	Target      compiler.Target       `json:"target,omitzero"`
	Defines     []string              `json:"defines,omitempty"`
	IncludeDirs []string              `json:"includes,omitempty"`
	Optimize    compiler.Optimization `json:"optimize,omitzero"`
	Debug       compiler.DebugLevel   `json:"debug,omitzero"`
	GLSLVersion string                `json:"glsl,omitzero"`
	HLSLVersion compiler.HLSLVersion  `json:"hlsl,omitzero"`
	Native16    bool                  `json:"native16,omitzero"`
	InvertY     bool                  `json:"invertY,omitzero"`
	DXC         *compiler.DXCOptions  `json:"dxc,omitzero"`
}

// New returns the record of a compilation for the package in dir. It is nil if an absolute
// path leads out of dir, since the output would then differ between machines.
func New(dir string, o compiler.Options, src compiler.Source) *Source {
	paths := append([]string{src.Name}, o.IncludeDirs...)
	for i, path := range paths {
		if dir == "." && filepath.IsLocal(path) { // as most are, and Abs asks the system each time
			paths[i] = filepath.ToSlash(filepath.Clean(path))
			continue
		}
		from, err1 := filepath.Abs(dir)
		to, err2 := filepath.Abs(path)
		relative, err3 := filepath.Rel(from, to)
		if errors.Join(err1, err2, err3) != nil || filepath.IsAbs(path) && !filepath.IsLocal(relative) {
			return nil
		}
		paths[i] = filepath.ToSlash(relative)
	}
	if stage, _ := compiler.Classify(src.Name); stage == src.Stage {
		src.Stage = 0
	}
	return &Source{
		paths[0], src.Stage, src.Language,
		o.EntryPoint, o.Target, o.Defines, paths[1:], o.Optimize, o.Debug, o.GLSLVersion, o.HLSLVersion, o.Native16, o.InvertY, o.DXC,
	}
}

// Options returns the options that s records.
func (s *Source) Options() compiler.Options {
	return compiler.Options{
		EntryPoint: s.EntryPoint, Target: s.Target, Defines: s.Defines, IncludeDirs: s.IncludeDirs, Optimize: s.Optimize, Debug: s.Debug,
		GLSLVersion: s.GLSLVersion, HLSLVersion: s.HLSLVersion, Native16: s.Native16, InvertY: s.InvertY, DXC: s.DXC, Facts: true,
	}
}

// Format returns the recipe of a pipeline's stages, or "" if one of them has no record.
func Format(stages ...*Source) string {
	if len(stages) == 0 || slices.Contains(stages, nil) {
		return ""
	}
	text, _ := json.Marshal(stages) // plain data cannot fail
	return string(text)
}

// Parse undoes [Format]. A field of a later release is an error, as the code would differ without it.
func Parse(text string) (stages []Source, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&stages)
	return stages, err
}
