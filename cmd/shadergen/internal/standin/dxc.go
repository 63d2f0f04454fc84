package standin

// This file carries out "shadergen dxc".

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

// A dxcJob is one "shadergen dxc" command line.
type dxcJob struct {
	job
	spirv, hasProfile bool
	stage             compiler.Stage // zero for a library

	listing, header, variable, preprocessedTo string
	onlyRule, alsoRule                        bool
}

// DXC carries out "shadergen dxc" and returns its exit status.
func DXC(args []string, host Host) int {
	j := dxcJob{job: newJob(host)}
	j.overwrites, j.options.HLSLVersion, j.options.Optimize = true, compiler.HLSL2021, compiler.OptimizeSpeed
	err := j.parseDXC(args)
	if err == nil {
		err = j.run()
	}
	err = errors.Join(err, j.stdout.Flush())
	if failed, ok := errors.AsType[*compiler.Error](err); ok {
		j.report(failed.Diagnostics)
	} else if err != nil {
		fmt.Fprintln(host.Stderr, "dxc: error:", err)
	}
	if err != nil {
		return exitFailure
	}
	return exitOK
}

func (j *dxcJob) parseDXC(args []string) error {
	// Scripts pass an empty word for a flag that they do not need.
	args = slices.DeleteFunc(slices.Clone(args), func(word string) bool { return word == "" })
	return j.parse(args, j.flags(), respellDXC, func(name string) {
		j.sources = append(j.sources, compiler.Source{Name: name, Language: compiler.HLSL})
	})
}

// respellDXC turns /T and --T into -T, but leaves the path of a file as it is.
func respellDXC(word string) string {
	if _, err := os.Stat(word); err != nil && strings.HasPrefix(word, "/") {
		return "-" + word[1:]
	}
	return strings.Replace(word, "--", "-", 1)
}

func (j *dxcJob) run() error {
	switch {
	case j.reply != "":
		_, err := j.stdout.WriteString(j.reply)
		return err
	case len(j.sources) != 1:
		return fmt.Errorf("one input file is needed, and %d are given", len(j.sources))
	case j.preprocess || j.onlyRule:
	case !j.hasProfile:
		return errors.New("the profile is missing, as in -T ps_6_0")
	case !j.spirv:
		return errDXIL
	}
	src, err := j.read(j.sources[0])
	if err != nil {
		return err
	}
	src.Stage = j.stage
	var includes []string
	if j.preprocess || j.onlyRule {
		includes, err = j.writePreprocessed(src)
	} else {
		includes, err = j.compile(src)
	}
	if err != nil || !j.onlyRule && !j.alsoRule && j.depfile == "" {
		return err
	}
	file := "-"
	if j.alsoRule {
		file = withSuffix(cmp.Or(j.output, src.Name), ".d")
	}
	rule := makeRule(makeEscaper().Replace(cmp.Or(j.output, src.Name)), makeEscaper(), j.inputs(includes))
	return j.save(cmp.Or(j.depfile, file), makeRules, []byte(rule), includes)
}

func withSuffix(name, suffix string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + suffix
}

func (j *dxcJob) writePreprocessed(src compiler.Source) (includes []string, err error) {
	text, includes, err := j.preprocessed(j.options, src)
	if err != nil || j.onlyRule {
		return includes, err
	}
	return includes, j.save(cmp.Or(j.preprocessedTo, withSuffix(src.Name, ".i")), preprocessed, []byte(text), includes)
}

func (j *dxcJob) compile(src compiler.Source) (includes []string, err error) {
	o := &j.options
	o.SourceEntryPoint = cmp.Or(o.SourceEntryPoint, "main")
	o.EntryPoint = cmp.Or(o.EntryPoint, o.SourceEntryPoint)
	result, err := compiler.Compile(o, src)
	if err != nil {
		return nil, err
	}
	if errors, _ := j.report(result.Warnings); errors > 0 {
		return nil, &compiler.Error{} // they are reported
	}
	if j.output+j.listing+j.header == "" {
		j.listing = "-"
	}
	j.arrayName = cmp.Or(j.variable, "g_"+o.SourceEntryPoint)
	for _, out := range []choice[moduleFormat]{{j.output, formatBinary}, {j.listing, formatAssembly}, {j.header, formatBytes}} {
		if j.format = out.value; out.name != "" {
			err = errors.Join(err, j.writeModule(out.name, result.SPIRV, result.Includes))
		}
	}
	return result.Includes, err
}
