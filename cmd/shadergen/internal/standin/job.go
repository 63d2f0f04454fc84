package standin

// This file holds what the commands share: one set of options, their sources and their diagnostics.

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A job is what a command line asks for, in whichever spelling.
type job struct {
	options compiler.Options
	sources []compiler.Source // without their text

	output, depfile string
	format          moduleFormat
	arrayName       string // of formatHex

	preprocess        bool
	noWarnings        bool
	warningsAreErrors bool
	reply             string // to -h and its like, which leave nothing else to do

	// overwrites lets an output replace a file of another kind, unless that has a shader's name.
	overwrites bool

	unread []string // of the command line
	host   Host
	stdout *bufio.Writer
}

func newJob(host Host) job {
	return job{options: compiler.Options{ReadFile: host.ReadFile}, host: host, stdout: bufio.NewWriter(host.Stdout)}
}

// version replies with our version, and that of the tool whose command line this is.
func (j *job) version(tool string) action {
	return func(string) error { j.reply = j.host.Version() + ", with the flags of " + tool; return nil }
}

// define obeys "NAME[=VALUE]". It goes by the preamble, to keep its order with undefine.
func (j *job) define(macro string) error {
	return j.addDirective("#define ", strings.Replace(macro, "=", " ", 1))
}

func (j *job) undefine(name string) error { return j.addDirective("#undef ", name) }

func (j *job) addDirective(directive, text string) error {
	if text == "" || strings.ContainsAny(text, "\r\n") {
		return errors.New("needs a value of one line")
	}
	j.options.Preamble += directive + text + "\n"
	return nil
}

// spirvVersion returns the version that name gives as prefix + "1.N", or 0.
func spirvVersion(prefix, name string) spirv.Version {
	for v := spirv.Version1_0; v <= spirv.Version1_6; v += 1 << 8 {
		if name == prefix+v.String() {
			return v
		}
	}
	return 0
}

// stdinName is the name of a source that comes from standard input.
const stdinName = "<stdin>"

// read returns src with its text.
func (j *job) read(src compiler.Source) (_ compiler.Source, err error) {
	if src.Name == "-" {
		src.Name = stdinName
		src.Text, err = io.ReadAll(j.host.Stdin)
	} else {
		src.Text, err = j.host.ReadFile(src.Name)
	}
	return src, err
}

// preprocessed returns the preprocessed source, and the files that it includes.
func (j *job) preprocessed(options compiler.Options, src compiler.Source) (text string, includes []string, err error) {
	options.ReadFile = func(name string) ([]byte, error) {
		data, err := j.host.ReadFile(name)
		if err == nil {
			includes = append(includes, name)
		}
		return data, err
	}
	text, err = compiler.Preprocess(&options, src)
	return text, includes, err
}

func isHLSL(src compiler.Source) bool {
	_, language := compiler.Classify(src.Name)
	return src.Language == compiler.HLSL || src.Language == 0 && language == compiler.HLSL
}

// graded returns the diagnostics that count, with the severity that the flags give them.
func (j *job) graded(diagnostics []compiler.Diagnostic) []compiler.Diagnostic {
	diagnostics = slices.DeleteFunc(slices.Clone(diagnostics), func(d compiler.Diagnostic) bool {
		return j.noWarnings && d.Severity == compiler.SeverityWarning
	})
	for i := range diagnostics {
		if j.warningsAreErrors {
			diagnostics[i].Severity = compiler.SeverityError
		}
	}
	return diagnostics
}

// report prints diagnostics, and returns how many were errors and how many warnings.
func (j *job) report(diagnostics []compiler.Diagnostic) (errors, warnings int) {
	for _, d := range j.graded(diagnostics) {
		fmt.Fprintln(j.host.Stderr, d)
		if d.Severity == compiler.SeverityError {
			errors++
		} else {
			warnings++
		}
	}
	return errors, warnings
}
