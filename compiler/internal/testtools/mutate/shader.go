package main

// This file loads the shaders that are mutated, with their options.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A shader is a source with the options to compile it.
type shader struct {
	source  compiler.Source
	options compiler.Options
}

func (s *shader) isHLSL() bool { return s.source.Language == compiler.HLSL }

// environment is the target as spirv-val names it.
func (s *shader) environment() string {
	switch {
	case s.options.Target == compiler.OpenGL:
		return "opengl4.5"
	case s.options.Target == compiler.Vulkan1_1 && s.options.SPIRV == spirv.Version1_4:
		return "vulkan1.1spv1.4"
	}
	return s.options.Target.String()
}

// flags are the options as "shadergen compile" takes them, but for DXC's -HV.
func (s *shader) flags() string {
	o := &s.options
	flags := []string{"--target-env", o.Target.String(), "-S", s.source.Stage.String()}
	add := func(wanted bool, words ...string) {
		if wanted {
			flags = append(flags, words...)
		}
	}
	add(o.SPIRV != 0, "--target-env", "spirv"+o.SPIRV.String())
	add(s.isHLSL(), "-D", "-e", o.EntryPoint)
	add(o.HLSLVersion != 0, "-HV", o.HLSLVersion.String())
	add(o.Native16, "--hlsl-enable-16bit-types")
	add(o.AutoLocations, "--aml", "--amb")
	add(o.Optimize == compiler.OptimizeSpeed, "-O")
	add(o.Optimize == compiler.OptimizeSize, "-Os")
	add(o.Debug == compiler.DebugSource, "-g")
	add(o.Debug == compiler.DebugInfo, "-gV")
	add(o.Debug == compiler.DebugInfoSource, "-gVS")
	return strings.Join(flags, " ")
}

// loadSeeds returns the shaders of the list and under the folders.
func loadSeeds(cases string, folders []string) (seeds []shader, err error) {
	if cases != "" {
		if seeds, err = listedSeeds(cases); err != nil {
			return nil, err
		}
	}
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if stage, _ := compiler.Classify(path); err != nil || stage == 0 {
				return err
			}
			s, err := loadSeed(path, nil)
			s.options.IncludeDirs = []string{folder}
			seeds = append(seeds, s)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(seeds) == 0 {
		return nil, errors.New("no shaders: give -cases or a folder")
	}
	return seeds, nil
}

func listedSeeds(cases string) (seeds []shader, err error) {
	list, err := os.ReadFile(cases)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(list)) {
		words := strings.Fields(line) // the suite, the folder, the flags and the file
		if len(words) < 3 || !slices.Contains([]string{"vulkan", "vendor", "opengl", "hlsl-legal"}, words[0]) {
			continue
		}
		s, err := loadSeed(filepath.Join(filepath.Dir(cases), words[1], words[len(words)-1]), words[2:])
		if err != nil {
			return nil, err
		}
		seeds = append(seeds, s)
	}
	return seeds, nil
}

var flagsComment = regexp.MustCompile(`// flags:(.*)`)

// loadSeed heeds those of glslang's flags, given or in a comment, that decide whether a shader compiles.
func loadSeed(path string, flags []string) (shader, error) {
	text, err := os.ReadFile(path)
	s := shader{
		source:  compiler.Source{Name: path, Text: text},
		options: compiler.Options{AutoLocations: true, AutoBindings: true, ReadFile: os.ReadFile, EntryPoint: "main"},
	}
	s.source.Stage, s.source.Language = compiler.Classify(path)
	if m := flagsComment.FindSubmatch(text); m != nil {
		flags = strings.Fields(string(m[1]))
	}
	for i, flag := range flags {
		switch target, notTarget := compiler.ParseTarget(flag); {
		case notTarget == nil:
			s.options.Target = target
		case flag == "-G":
			s.options.Target = compiler.OpenGL
		case flag == "spirv1.4":
			s.options.Target, s.options.SPIRV = max(s.options.Target, compiler.Vulkan1_1), spirv.Version1_4
		case flag == "-D":
			s.source.Language = compiler.HLSL
		case flag == "--hlsl-enable-16bit-types":
			s.options.Native16 = true
		case i > 0 && flags[i-1] == "-e" && s.isHLSL():
			s.options.EntryPoint = flag
		}
	}
	return s, err
}
