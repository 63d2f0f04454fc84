package gen

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// A group is the inputs of one listed pipeline or, if it has no name, all those
// that are to be sorted into pipelines by their stems.
type group struct {
	name    string
	defines []string
	inputs  []*input

	combination model.Combination // of the axes, under which it is compiled
}

// An input is a file, or one entry point of it.
type input struct {
	group   *group
	file    string // slash-separated
	entry   string
	stage   compiler.Stage
	globbed bool // it may turn out to be an include
	header  bool // it is an include that is generated from

	units []*unit // once loaded
}

func parseArguments(args []string) ([]*group, error) {
	loose := &group{}
	groups := []*group{loose}
	for _, arg := range args {
		name, list, listed := strings.Cut(arg, "=")
		if !listed || !isPipelineName(name) || exists(arg) {
			if err := loose.add(arg); err != nil {
				return nil, err
			}
			continue
		}
		g := &group{name: name}
		for item := range strings.SplitSeq(list, ",") {
			if define, ok := strings.CutPrefix(item, "-D"); ok {
				g.defines = append(g.defines, define)
			} else if err := g.add(item); err != nil {
				return nil, err
			}
		}
		if len(g.inputs) == 0 {
			return nil, fmt.Errorf("the pipeline %s lists no shader", name)
		}
		groups = append(groups, g)
	}
	for _, g := range groups {
		g.inputs = distinct(g.inputs, func(in *input) [2]string { return [2]string{in.file, in.entry} })
	}
	return groups, nil
}

func isPipelineName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
	})
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return !errors.Is(err, fs.ErrNotExist)
}

// add adds the files that an argument names.
func (g *group) add(arg string) error {
	pattern, entry, stage, err := splitEntry(arg)
	if err != nil {
		return err
	}
	files, err := expand(pattern)
	for _, file := range files {
		g.inputs = append(g.inputs, &input{group: g, file: path.Clean(filepath.ToSlash(file)), entry: entry, stage: stage, globbed: file != pattern})
	}
	return err
}

// splitEntry splits "file.hlsl:entry:stage", where the last two are optional.
func splitEntry(arg string) (file, entry string, stage compiler.Stage, err error) {
	for _, suffix := range [...]string{".hlsl:", ".spv:", ".vert:", ".tesc:", ".tese:", ".geom:", ".frag:", ".comp:", ".task:", ".mesh:"} {
		for i := len(arg) - len(suffix); i >= 0; i-- {
			if !strings.EqualFold(arg[i:i+len(suffix)], suffix) || exists(arg) {
				continue
			}
			entry, stageName, hasStage := strings.Cut(arg[i+len(suffix):], ":")
			if stage = compiler.ParseStage(stageName); entry == "" || hasStage && stage == 0 {
				err = fmt.Errorf("cannot read %q; name an entry point as lit.hlsl:Shade:frag", arg)
			}
			return arg[:i+len(suffix)-1], entry, stage, err
		}
	}
	return arg, "", 0, nil
}

// expand expands a glob, as go generate has no shell to do it. A glob passes
// over what cannot be a shader by itself, such as includes and earlier output.
func expand(pattern string) ([]string, error) {
	if !strings.ContainsAny(pattern, "*?[") || exists(pattern) {
		return []string{pattern}, nil
	}
	files, err := filepath.Glob(pattern)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	matched := files
	files = slices.DeleteFunc(slices.Clone(matched), func(file string) bool {
		stage, language := compiler.Classify(file)
		if isModule(file) {
			return !isModule(pattern)
		}
		return stage == 0 && language != compiler.HLSL
	})
	if len(files) == 0 && isInclude(pattern) {
		files = matched // includes alone are generated from
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no shader matches %s", pattern)
	}
	return files, nil
}

func isModule(file string) bool { return strings.EqualFold(filepath.Ext(file), ".spv") }

// stemOf returns a file's name without the suffixes that give its language and stage.
func stemOf(file string) string {
	name := path.Base(file)
	for _, suffix := range [...]string{".spv", ".hlsl", ".glsl"} {
		if strings.EqualFold(path.Ext(name), suffix) {
			name = name[:len(name)-len(suffix)]
		}
	}
	if ext := path.Ext(name); ext != "" && compiler.ParseStage(ext[1:]) != 0 {
		name = strings.TrimSuffix(name, ext)
	}
	return name
}
