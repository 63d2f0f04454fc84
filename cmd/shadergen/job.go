package main

// This file holds what the stand-ins for other compilers share: one set of
// options, and the reader of the table in which each spells them.

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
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
	stdin  io.Reader
	stdout *bufio.Writer
	stderr io.Writer
}

// readSource reads sources and includes. The watcher stands in for it, to learn what a directive depends on.
var readSource = os.ReadFile

func newJob(stdin io.Reader, stdout, stderr io.Writer) job {
	debug.SetGCPercent(400) // a run is short, and most then end before a collection
	return job{options: compiler.Options{ReadFile: readSource}, stdin: stdin, stdout: bufio.NewWriter(stdout), stderr: stderr}
}

// An option is one row of a command line's table. Package flag cannot read
// these: -D is one flag and -DNAME another, and some take several words.
type option struct {
	names string // separated by spaces
	form  form
	obey  action
}

// An action obeys a flag. It may take further words from job.unread.
type action func(value string) error

// A form says where a flag's value stands.
type form uint8

const (
	alone    form = 1 << iota // it has none
	separate                  // -o FILE
	joined                    // -DNAME, or -std=450 with the name "-std="
)

// parse obeys the flags of args, and calls file for each other word. If the
// table knows no such word, it tries the spelling that respell gives.
func (j *job) parse(args []string, table []option, respell func(string) string, file func(name string)) error {
	for j.unread = args; len(j.unread) > 0; {
		word := j.take()
		o, value := findOption(table, word)
		if o == nil && respell != nil {
			o, value = findOption(table, respell(word))
		}
		switch {
		case o != nil:
			if err := j.obey(o, word, value); err != nil {
				return err
			}
		case word == "-" || !strings.HasPrefix(word, "-"):
			file(word)
		default:
			return fmt.Errorf("%s: this flag is not supported; -h lists those that are", word)
		}
	}
	return nil
}

// obey obeys the flag that word spells, with the value that is joined to it or else follows.
func (j *job) obey(o *option, word, value string) error {
	if value == "" && o.form&alone == 0 {
		if o.form&separate == 0 || len(j.unread) == 0 {
			return fmt.Errorf("%s needs a value", word)
		}
		value = j.take()
	}
	if err := o.obey(value); err != nil {
		return fmt.Errorf("%s: %w", word, err)
	}
	return nil
}

// cut obeys the flags of a table in a command line that package flag reads otherwise, and returns the other words.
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

// findOption returns the first row with the word as a name or, failing that,
// the one whose joined name is the longest start of it.
func findOption(table []option, word string) (found *option, value string) {
	for i := range table {
		for name := range strings.SplitSeq(table[i].names, " ") {
			switch rest, ok := strings.CutPrefix(word, name); {
			case ok && rest == "":
				return &table[i], ""
			case ok && table[i].form&joined != 0 && (found == nil || len(rest) < len(value)):
				found, value = &table[i], rest
			}
		}
	}
	return found, value
}

// take consumes the next word of the command line, or returns "".
func (j *job) take() (word string) {
	if len(j.unread) > 0 {
		word, j.unread = j.unread[0], j.unread[1:]
	}
	return word
}

// takeIf consumes the next word if parse makes something other than zero of it.
func takeIf[T comparable](j *job, parse func(string) T) (value T) {
	if zero := value; len(j.unread) > 0 {
		if value = parse(j.unread[0]); value != zero {
			j.take()
		}
	}
	return value
}

// whole reads the words as numbers that are not negative.
func whole(words ...string) (numbers []int, ok bool) {
	for _, word := range words {
		n, err := strconv.ParseUint(word, 10, 31)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, int(n))
	}
	return numbers, true
}

// takeNumbers consumes the words that are numbers.
func (j *job) takeNumbers() (numbers []int) {
	for len(j.unread) > 0 {
		n, ok := whole(j.unread[0])
		if !ok {
			break
		}
		numbers = append(numbers, n...)
		j.take()
	}
	return numbers
}

func set[T any](field *T, value T) action {
	return func(string) error { *field = value; return nil }
}

func on(field *bool) action { return set(field, true) }

func store(field *string) action {
	return func(value string) error { *field = value; return nil }
}

func appendTo(list *[]string) action {
	return func(value string) error { *list = append(*list, value); return nil }
}

// A choice is one value of a flag.
type choice[T any] struct {
	name  string
	value T
}

func choose[T any](field *T, choices ...choice[T]) action {
	return func(name string) error {
		var names []string
		for _, c := range choices {
			if names = append(names, c.name); c.name == name {
				*field = c.value
				return nil
			}
		}
		return fmt.Errorf("unknown value %q: use %s", name, strings.Join(names, ", "))
	}
}

func chooseLanguage(field *compiler.Language) action {
	return choose(field, []choice[compiler.Language]{{"glsl", compiler.GLSL}, {"hlsl", compiler.HLSL}}...)
}

func ignore(string) error { return nil }

// version replies with our version, and that of the tool whose command line this is.
func (j *job) version(tool string) action {
	return func(string) error { j.reply = buildVersion() + ", with the flags of " + tool; return nil }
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
		src.Text, err = io.ReadAll(j.stdin)
	} else {
		src.Text, err = readSource(src.Name)
	}
	return src, err
}

// preprocess returns the preprocessed source, and the files that it includes.
func preprocess(options compiler.Options, src compiler.Source) (text string, includes []string, err error) {
	options.ReadFile = func(name string) ([]byte, error) {
		data, err := readSource(name)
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
		fmt.Fprintln(j.stderr, d)
		if d.Severity == compiler.SeverityError {
			errors++
		} else {
			warnings++
		}
	}
	return errors, warnings
}
