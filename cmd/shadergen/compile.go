package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
)

// The exit statuses of "shadergen compile" are glslang's.
const (
	compileUsageError = 1 // also a file that cannot be read or written
	compileError      = 2
	compileLinkError  = 3
)

// A compileJob is one "shadergen compile" command line.
type compileJob struct {
	compileFlags
	stdin          io.Reader
	stdout, stderr io.Writer
}

// runCompile carries out "shadergen compile" and returns its exit status.
func runCompile(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := bufio.NewWriter(stdout)
	job := compileJob{stdin: stdin, stdout: out, stderr: stderr}
	err := job.parse(args)
	if err == nil {
		err = job.run()
	}
	err = errors.Join(err, out.Flush())

	var failed *compiler.Error
	switch {
	case err == nil:
		return exitOK
	case !errors.As(err, &failed):
		fmt.Fprintln(stderr, "shadergen compile:", err)
		return compileUsageError
	}
	job.report(failed.Diagnostics)
	if failed.Linking {
		return compileLinkError
	}
	return compileError
}

func (j *compileJob) run() error {
	if j.help {
		_, err := io.WriteString(j.stdout, compileUsage)
		return err
	}
	sources, err := j.readSources()
	if err != nil {
		return err
	}
	if err := j.settle(sources); err != nil {
		return err
	}
	if j.trees {
		j.options.Trees = j.stdout
	}
	if !j.link {
		return j.checkEach(sources)
	}
	results, err := compiler.CompileProgram(&j.options, sources...)
	if err != nil {
		return err
	}
	j.report(results[0].Warnings)
	if j.options.Target == compiler.NoTarget {
		return nil
	}
	return j.write(results)
}

func (j *compileJob) readSources() ([]compiler.Source, error) {
	if j.fromStdin {
		if j.stage == 0 {
			return nil, errors.New("--stdin needs the stage, as in -S frag")
		}
		text, err := io.ReadAll(j.stdin)
		return []compiler.Source{{Name: "stdin", Text: text, Stage: j.stage, Language: j.language}}, err
	}
	if len(j.files) == 0 {
		return nil, errors.New("no shader file is given; -h lists the flags")
	}
	sources := make([]compiler.Source, len(j.files))
	for i, name := range j.files {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		sources[i] = compiler.Source{Name: name, Text: text, Stage: j.stage, Language: j.language}
	}
	return sources, nil
}

// checkEach preprocesses or checks every source by itself, and goes on after one fails.
func (j *compileJob) checkEach(sources []compiler.Source) error {
	var all compiler.Error
	for _, src := range sources {
		var failed *compiler.Error
		if err := j.check(src); errors.As(err, &failed) {
			all.Diagnostics = append(all.Diagnostics, failed.Diagnostics...)
		} else if err != nil {
			return err
		}
	}
	if all.Diagnostics != nil {
		return &all
	}
	return nil
}

func (j *compileJob) check(src compiler.Source) error {
	if !j.preprocess {
		warnings, err := compiler.Check(&j.options, src)
		j.report(warnings)
		return err
	}
	text, err := compiler.Preprocess(&j.options, src)
	if err == nil {
		_, err = io.WriteString(j.stdout, text)
	}
	return err
}

func (j *compileJob) report(diagnostics []compiler.Diagnostic) {
	for _, d := range diagnostics {
		if d.Severity == compiler.SeverityError || !j.noWarnings {
			fmt.Fprintln(j.stderr, d)
		}
	}
}

// settle works out the options that depend on several flags, and refuses those that conflict.
func (j *compileJob) settle(sources []compiler.Source) error {
	hlsl := slices.ContainsFunc(sources, func(src compiler.Source) bool {
		_, language := compiler.Classify(src.Name)
		return src.Language == compiler.HLSL || language == compiler.HLSL
	})
	if !hlsl && j.options.SourceEntryPoint == "" {
		j.options.EntryPoint = "" // for GLSL, glslang heeds -e only beside --source-entrypoint
	}
	j.options.ReadFile = os.ReadFile
	generates := j.vulkan || j.openGL
	j.link = j.link || generates
	switch {
	case j.vulkan && j.openGL:
		return errors.New("choose one of Vulkan (-V) and OpenGL (-G)")
	case j.preprocess && j.link:
		return errors.New("-E cannot be used with -l, -V or -G")
	case j.openGL && hlsl:
		return errors.New("HLSL compiles for Vulkan only: use -V")
	case j.openGL:
		j.options.Target = compiler.OpenGL
	case generates:
	case j.output != "" || j.depfile != "" || j.hex || j.options.SPIRV != 0:
		return errors.New("no module is asked for: add -V or -G")
	case hlsl && !j.preprocess:
		return errors.New("HLSL needs -V or -E")
	default:
		j.options.Target = compiler.NoTarget
	}
	return nil
}
