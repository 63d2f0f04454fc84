package standin

// This file carries out "shadergen glslc". Its rules come from glslc's manual and from what glslc does.

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

// A glslcJob is one "shadergen glslc" command line.
type glslcJob struct {
	job
	entries []string // of the sources

	// These hold for the files that follow them.
	stage    compiler.Stage
	language compiler.Language
	entry    string

	each, assembly       bool
	onlyRules, alsoRules bool
	ruleTarget           string
	registers            [compiler.Mesh + 1][]compiler.RegisterBinding // by stage, after those for all
	maxBound             uint64

	errors, warnings int
}

// Glslc carries out "shadergen glslc" and returns its exit status.
func Glslc(args []string, host Host) int {
	j := glslcJob{job: newJob(host)}
	j.overwrites, j.options.ImplicitInclude, j.options.StagePragma = true, true, true
	j.options.Limits = glslcLimits()
	err := j.parse(args, j.flags(), nil, func(name string) {
		j.sources = append(j.sources, compiler.Source{Name: name, Stage: j.stage, Language: j.language})
		j.entries = append(j.entries, j.entry)
	})
	if err == nil {
		err = j.run()
	}
	err = errors.Join(err, j.stdout.Flush())
	if err != nil {
		fmt.Fprintln(host.Stderr, "glslc: error:", strings.ReplaceAll(err.Error(), "\n", "\nglslc: error: "))
	}
	if counts := slices.Concat(counted(j.warnings, "warning"), counted(j.errors, "error")); counts != nil {
		fmt.Fprintln(host.Stderr, strings.Join(counts, " and "), "generated.")
	}
	if err != nil || j.errors > 0 {
		return exitFailure
	}
	return exitOK
}

func counted(n int, noun string) []string {
	switch n {
	case 0:
		return nil
	case 1:
		return []string{"1 " + noun}
	}
	return []string{fmt.Sprintf("%d %ss", n, noun)}
}

func (j *glslcJob) run() error {
	if j.reply != "" {
		_, err := j.stdout.WriteString(j.reply)
		return err
	}
	if err := j.settle(); err != nil {
		return err
	}
	var errs []error
	for i, src := range j.sources {
		err := j.process(src, j.entries[i])
		if failed, ok := errors.AsType[*compiler.Error](err); ok {
			j.tally(failed.Diagnostics)
		} else {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// settle works out the options that depend on several flags, and refuses those that conflict.
func (j *glslcJob) settle() error {
	j.preprocess, j.noWarnings = j.preprocess || j.onlyRules, j.noWarnings || j.onlyRules
	j.each = j.each || j.assembly || j.preprocess
	several, namesRule := len(j.sources) > 1, j.depfile != "" || j.ruleTarget != ""
	switch {
	case len(j.sources) == 0:
		return errors.New("no input files")
	case several && !j.each:
		return errors.New("several files cannot be linked: add -c to compile each by itself")
	case several && j.output != "" && (!j.preprocess || j.output != "-"):
		return errors.New("-o names one file, but there are several outputs")
	case j.onlyRules && j.alsoRules:
		return errors.New("choose one of -M and -MD")
	case namesRule && !j.onlyRules && !j.alsoRules:
		return errors.New("-MF and -MT need -M or -MD")
	case namesRule && several:
		return errors.New("-MF and -MT are for one input file")
	case j.format != formatBinary && (j.assembly || j.preprocess):
		return errors.New("-mfmt is for binary modules, and not for -S, -E or -M")
	case j.options.Target == compiler.OpenGL && slices.ContainsFunc(j.sources, isHLSL):
		return errors.New("HLSL compiles for Vulkan only")
	case j.assembly:
		j.format = formatAssembly
	}
	if j.options.Optimize != compiler.OptimizeNone && j.options.Debug == compiler.DebugNames {
		j.options.Debug = compiler.DebugNone
	}
	return nil
}

// tally reports diagnostics, and whether none is an error. It leaves out our own
// advice, since builds that glslc passes in silence may fail on any message.
func (j *glslcJob) tally(diagnostics []compiler.Diagnostic) bool {
	flags := strings.NewReplacer("with --aml", "with -fauto-map-locations", "with --amb", "with -fauto-bind-uniforms")
	for i := range diagnostics {
		diagnostics[i].Message = flags.Replace(diagnostics[i].Message)
	}
	errors, warnings := j.report(slices.DeleteFunc(diagnostics, func(d compiler.Diagnostic) bool { return d.Advice }))
	j.errors, j.warnings = j.errors+errors, j.warnings+warnings
	return errors == 0
}

// process does all that is asked for one file.
func (j *glslcJob) process(named compiler.Source, entry string) error {
	if filepath.Ext(named.Name) == ".spvasm" {
		return fmt.Errorf("%s: assembling is not supported; use spirv-as", named.Name)
	}
	src, err := j.read(named)
	if err != nil {
		return err
	}
	options := j.options
	if isHLSL(src) {
		stage, _ := compiler.Classify(src.Name)
		options.EntryPoint, options.Registers = entry, slices.Concat(j.registers[0], j.registers[cmp.Or(src.Stage, stage)])
	}
	var includes []string
	if j.preprocess {
		includes, err = j.writePreprocessed(options, src)
	} else {
		includes, err = j.compile(options, src, j.outputOf(named.Name))
	}
	if err != nil || !j.onlyRules && !j.alsoRules {
		return err
	}
	return j.writeRule(named.Name, includes)
}

func (j *glslcJob) compile(options compiler.Options, src compiler.Source, output string) (includes []string, err error) {
	result, err := compiler.Compile(&options, src)
	switch {
	case errors.Is(err, compiler.ErrNoStage):
		return nil, fmt.Errorf("%s: the stage is unknown: give it by -fshader-stage before the file, by #pragma shader_stage, or by a suffix such as .vert", src.Name)
	case err != nil:
		return nil, err
	case len(result.Warnings) > 0 && !j.tally(result.Warnings):
		return nil, &compiler.Error{} // they are reported
	}
	if bound := result.SPIRV[3]; j.maxBound != 0 && uint64(bound) > j.maxBound {
		return nil, fmt.Errorf("%s: the module's id bound is %d, over the %d of -fmax-id-bound", src.Name, bound, j.maxBound)
	}
	return result.Includes, j.writeModule(output, result.SPIRV, result.Includes)
}

func (j *glslcJob) writePreprocessed(options compiler.Options, src compiler.Source) (includes []string, err error) {
	text, includes, err := j.preprocessed(options, src)
	if err != nil || j.onlyRules {
		return includes, err
	}
	return includes, j.save(cmp.Or(j.output, "-"), preprocessed, []byte(text), includes)
}

func (j *glslcJob) writeRule(input string, includes []string) error {
	escaper := makeEscaper() // unlike glslc
	target := cmp.Or(j.output, j.defaultName(input))
	file := cmp.Or(j.depfile, target+".d")
	if j.onlyRules {
		target, file = j.defaultName(input), cmp.Or(j.depfile, j.output, "-")
	}
	rule := makeRule(cmp.Or(j.ruleTarget, escaper.Replace(target)), escaper, append([]string{input}, includes...))
	return j.save(file, makeRules, []byte(rule), includes)
}

func (j *glslcJob) outputOf(input string) string {
	if j.output == "" && j.each {
		return j.defaultName(input)
	}
	return cmp.Or(j.output, "a.spv")
}

// defaultName is in the current folder. It keeps the suffix of one of the six oldest stages, and drops any other.
func (j *glslcJob) defaultName(input string) string {
	name, suffix := filepath.Base(input), filepath.Ext(input)
	if stage := compiler.ParseStage(strings.TrimPrefix(suffix, ".")); stage == 0 || stage > compiler.Compute {
		name = strings.TrimSuffix(name, suffix)
	}
	if j.assembly {
		return name + ".spvasm"
	}
	return name + ".spv"
}
