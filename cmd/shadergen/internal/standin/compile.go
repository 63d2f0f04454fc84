package standin

// This file carries out "shadergen compile", which stands in for glslang.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The exit statuses of "shadergen compile" are glslang's.
const (
	compileUsageError = 1 // also a file that cannot be read or written
	compileError      = 2
	compileLinkError  = 3
)

// A compileJob is one "shadergen compile" command line.
type compileJob struct {
	job
	stage    compiler.Stage // of all the sources
	language compiler.Language
	relaxed  bool
	blocks   compiler.RelaxedRules

	vulkan, openGL, link     bool
	trees, listing, assembly bool
	fromStdin, validate      bool
}

// Compile carries out "shadergen compile" and returns its exit status.
func Compile(args []string, host Host) int {
	j := compileJob{job: newJob(host)}
	err := j.parse(args, j.flags(), lowerLongFlag, func(name string) { j.sources = append(j.sources, compiler.Source{Name: name}) })
	if err == nil {
		err = j.run()
	}
	err = errors.Join(err, j.stdout.Flush())

	var failed *compiler.Error
	switch {
	case err == nil:
		return exitOK
	case !errors.As(err, &failed):
		fmt.Fprintln(host.Stderr, "shadergen compile:", err)
		return compileUsageError
	}
	j.report(failed.Diagnostics)
	if failed.Linking {
		return compileLinkError
	}
	return compileError
}

func (j *compileJob) run() error {
	if j.reply != "" {
		_, err := j.stdout.WriteString(j.reply)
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

func (j *compileJob) readSources() (sources []compiler.Source, err error) {
	if j.fromStdin {
		if j.stage == 0 {
			return nil, errors.New("--stdin needs the stage, as in -S frag")
		}
		text, err := io.ReadAll(j.host.Stdin)
		return []compiler.Source{{Name: "stdin", Text: text, Stage: j.stage, Language: j.language}}, err
	}
	if len(j.sources) == 0 {
		return nil, errors.New("no shader file is given; -h lists the flags")
	}
	for _, src := range j.sources {
		src.Stage, src.Language = j.stage, j.language
		if src, err = j.read(src); err != nil {
			return nil, err
		}
		sources = append(sources, src)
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
		_, err = j.stdout.WriteString(text)
	}
	return err
}

// settle works out the options that depend on several flags, and refuses those that conflict.
func (j *compileJob) settle(sources []compiler.Source) error {
	hlsl := slices.ContainsFunc(sources, isHLSL)
	if !hlsl && j.options.SourceEntryPoint == "" {
		j.options.EntryPoint = "" // for GLSL, glslang heeds -e only beside --source-entrypoint
	}
	if j.relaxed {
		j.options.Relaxed = &j.blocks
	}
	generates := j.vulkan || j.openGL
	j.link = j.link || generates
	switch {
	case j.vulkan && j.openGL:
		return errors.New("choose one of Vulkan (-V) and OpenGL (-G)")
	case j.preprocess && j.link:
		return errors.New("-E cannot be used with -l, -V or -G")
	case j.openGL && hlsl:
		return errors.New("HLSL compiles for Vulkan only: use -V")
	case j.validate && hlsl && j.options.Unlegalized:
		return errors.New("--spirv-val cannot vouch for HLSL under -Od: drop one of them")
	case j.openGL:
		j.options.Target = compiler.OpenGL
	case generates:
	case j.output != "" || j.depfile != "" || j.format != formatBinary || j.options.SPIRV != 0:
		return errors.New("no module is asked for: add -V or -G")
	case hlsl && !j.preprocess:
		return errors.New("HLSL needs -V or -E")
	default:
		j.options.Target = compiler.NoTarget
	}
	return nil
}

// write saves the modules, and what else the flags ask for.
func (j *compileJob) write(results []*compiler.Result) error {
	if j.output != "" && len(results) > 1 {
		return fmt.Errorf("-o names one file, but the sources are of %d stages", len(results))
	}
	var rules strings.Builder
	for _, r := range results {
		name := cmp.Or(j.output, r.Stage.String()+".spv")
		if err := j.writeModule(name, r.SPIRV, r.Includes); err != nil {
			return err
		}
		if err := j.print(r.SPIRV); err != nil {
			return err
		}
		if j.depfile != "" {
			escaper := strings.NewReplacer(" ", `\ `, ":", `\:`, "#", `\#`, "[", `\[`, "]", `\]`, `\`, `\\`, "$", "$$")
			rules.WriteString(makeRule(escaper.Replace(name), escaper, j.inputs(r.Includes)))
		}
	}
	if j.depfile == "" {
		return nil
	}
	return j.save(j.depfile, makeRules, []byte(rules.String()), results[0].Includes)
}

// print prints a module, if that is asked for.
func (j *compileJob) print(words []uint32) error {
	if !j.listing && !j.assembly {
		return nil
	}
	module, err := spirv.Parse(words)
	if err == nil && j.assembly {
		_, err = j.stdout.WriteString(module.Assembly())
	}
	if err == nil && j.listing {
		_, err = j.stdout.WriteString(module.Listing())
	}
	return err
}
