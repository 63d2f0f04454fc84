package gopkg

// This file reads //go:generate lines, by the rules in "go help generate".

import (
	"errors"
	"fmt"
	"go/build"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// DefaultOutput is the Go file of a directive that has no -o.
const DefaultOutput = "shaders_gen.go"

// A Directive is a //go:generate line that runs shadergen. See gen.Directive.
type Directive struct {
	File    string
	Line    int
	Package string
	Dir     string
	Args    []string
}

func (d Directive) place() string { return fmt.Sprintf("%s:%d:1", d.File, d.Line) }

// Directives lists the directives that go generate would run in a folder, in its order.
func Directives(dir string, tags ...string) ([]Directive, error) {
	files, err := readFolder(dir)
	if err != nil {
		return nil, err
	}
	var all []Directive
	for _, f := range files {
		if !f.generates(allTags(tags)) {
			continue
		}
		directives, err := f.directives()
		if err != nil {
			return nil, err
		}
		all = append(all, directives...)
	}
	return all, nil
}

// generates reports whether go generate reads the file when it is given its package.
func (f *goFile) generates(tags []string) bool {
	return hostBuild(append(slices.Clip(tags), "generate")...).meets(f.constraint)
}

// directives returns those before the first line that go generate would refuse.
func (f *goFile) directives() (found []Directive, err error) {
	aliases, number := map[string][]string{}, 0
	for line := range strings.Lines(string(f.text)) {
		number++
		command, ok := strings.CutPrefix(line, "//go:generate")
		if !ok || strings.IndexAny(command, " \t") != 0 {
			continue
		}
		d := Directive{File: f.path, Line: number, Package: f.pkg(), Dir: filepath.Dir(f.path)}
		words, err := d.words(command, aliases)
		switch {
		case err != nil:
			return found, fmt.Errorf("%s: error: %w", d.place(), err)
		case words[0] == "-command" && len(words) > 2:
			aliases[words[1]] = words[2:]
		case d.takeArguments(words):
			found = append(found, d)
		}
	}
	return found, nil
}

// words returns the command line of d, with its alias and its variables replaced.
func (d *Directive) words(command string, aliases map[string][]string) ([]string, error) {
	command, ended := strings.CutSuffix(command, "\n")
	words, err := splitWords(strings.TrimSuffix(command, "\r"), false)
	switch {
	case err != nil:
		return nil, err
	case !ended:
		return nil, errors.New("go generate needs a line end after the directive")
	case len(words) == 0:
		return nil, errors.New("the directive has no command")
	case aliases[words[0]] != nil:
		words = slices.Concat(aliases[words[0]], words[1:])
	}
	for i := range words {
		words[i] = os.Expand(words[i], d.variable)
	}
	return words, nil
}

func (d *Directive) variable(name string) string {
	switch name {
	case "GOOS":
		return build.Default.GOOS
	case "GOARCH":
		return build.Default.GOARCH
	case "GOROOT":
		return build.Default.GOROOT
	case "GOFILE":
		return filepath.Base(d.File)
	case "GOLINE":
		return strconv.Itoa(d.Line)
	case "GOPACKAGE":
		return d.Package
	case "DOLLAR":
		return "$"
	case "PWD":
		return absolute(d.Dir)
	}
	return os.Getenv(name)
}

// splitWords splits a line at spaces and tabs. A word that begins with a double
// quote is a Go string. If comments is set, one that begins with # ends the line.
func splitWords(line string, comments bool) (words []string, err error) {
	for {
		if line = strings.TrimLeft(line, " \t"); line == "" || comments && line[0] == '#' {
			return words, nil
		}
		word := line[:strings.IndexAny(line+" ", " \t")]
		rest := line[len(word):]
		if line[0] == '"' {
			quoted, err := strconv.QuotedPrefix(line)
			if rest = line[len(quoted):]; err != nil || strings.IndexAny(rest+" ", " \t") != 0 {
				return nil, fmt.Errorf("the argument at %s is not one Go string; close its quote, and double each backslash", word)
			}
			word, _ = strconv.Unquote(quoted) // which has just been checked
		}
		words, line = append(words, word), rest
	}
}

// goFlagsWithValue are the flags of go run and go tool that take the next word.
var goFlagsWithValue = strings.Fields(`C asmflags buildmode compiler covermode coverpkg exec gccgoflags gcflags
	installsuffix ldflags mod modfile overlay p pgo pkgdir tags toolexec`)

// takeArguments reports whether a command runs shadergen, by itself or through
// env, go run or go tool, and if so notes with what and where.
func (d *Directive) takeArguments(words []string) bool {
	if program(words[0]) == "env" {
		for words = words[1:]; len(words) > 0 && strings.Contains(words[0], "="); {
			words = words[1:]
		}
	}
	if len(words) > 0 && program(words[0]) == "go" {
		if words = d.skipGoFlags(words[1:]); len(words) == 0 || words[0] != "run" && words[0] != "tool" {
			return false
		}
		words = d.skipGoFlags(words[1:])
	}
	if len(words) == 0 || program(words[0]) != "shadergen" {
		return false
	}
	d.Args = words[1:]
	return true
}

func (d *Directive) skipGoFlags(words []string) []string {
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		flag, value, joined := strings.Cut(strings.TrimLeft(words[0], "-"), "=")
		if words = words[1:]; !joined && len(words) > 0 && slices.Contains(goFlagsWithValue, flag) {
			value, words = words[0], words[1:]
		}
		if flag == "C" {
			d.Dir = inFolder(d.Dir, value)
		}
	}
	return words
}

// program returns the name of a program or a main package, without folder, version and suffix.
func program(word string) string {
	name, _, _ := strings.Cut(path.Base(filepath.ToSlash(word)), "@")
	return strings.TrimSuffix(name, ".exe")
}

// subcommands write no bindings of their own.
var subcommands = []string{"compile", "dxc", "generate", "glslc", "reflect", "watch"}

// Output returns the Go file that d writes, or "" if it writes none.
func (d Directive) Output() string {
	args, _, err := ExpandArguments(d.Dir, d.Args)
	if err != nil || len(args) == 0 || slices.Contains(subcommands, args[0]) {
		return ""
	}
	output := DefaultOutput
	for i, arg := range args {
		flag, value, joined := strings.Cut(arg, "=")
		if strings.HasPrefix(flag, "--") {
			flag = flag[1:]
		}
		switch on, _ := strconv.ParseBool(value); {
		case flag == "-h" || flag == "-help" || (flag == "-check" || flag == "-version") && (on || !joined):
			return ""
		case flag == "-o" && joined:
			output = value
		case flag == "-o" && i+1 < len(args):
			output = args[i+1]
		}
	}
	return inFolder(d.Dir, output)
}
