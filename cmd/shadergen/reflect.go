package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/cmd/shadergen/internal/standin"
	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen"
	"github.com/go-shadergen/shadergen/reflect"
)

const reflectUsage = `usage: shadergen reflect [flags] file

Prints the interface of a GLSL or HLSL shader, or of a .spv file.

`

// runReflect carries out "shadergen reflect".
func runReflect(args []string, host standin.Host) int {
	stdout, stderr := host.Stdout, host.Stderr
	options, args, err := standin.CutHLSLFlags(args)
	if err != nil {
		fmt.Fprintln(stderr, "shadergen reflect:", err)
		return exitUsage
	}
	options.ReadFile = host.ReadFile
	request := reflectRequest{options: options}
	flags := request.flags(stderr)
	files, err := parseAnywhere(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return exitOK
	case err != nil:
		return exitUsage
	case len(files) != 1:
		flags.Usage()
		return exitUsage
	}
	module, err := request.read(files[0], stderr)
	if err == nil {
		err = request.print(stdout, module)
	}
	if compileErr, ok := errors.AsType[*compiler.Error](err); ok {
		fmt.Fprintln(stderr, compileErr)
	} else if err != nil {
		fmt.Fprintf(stderr, "%s: error: %v\n", files[0], err)
	} else {
		return exitOK
	}
	return exitFailure
}

type reflectRequest struct {
	json    bool
	stage   compiler.Stage
	options compiler.Options
}

func (r *reflectRequest) flags(stderr io.Writer) *flag.FlagSet {
	flags := flag.NewFlagSet("reflect", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, reflectUsage)
		flags.PrintDefaults()
	}
	opts := &r.options
	opts.Facts = true
	flags.BoolVar(&r.json, "json", false, "print JSON")
	flags.StringVar(&opts.EntryPoint, "e", "main", "the entry point's `name`, for HLSL")
	flags.Func("S", "the `stage`, such as vert, if the file's name does not give it", func(name string) error {
		if r.stage = compiler.ParseStage(name); r.stage == 0 {
			return errors.New("want a stage's suffix, such as vert, frag or comp")
		}
		return nil
	})
	addSourceFlags(flags, &opts.Target, &opts.IncludeDirs, &opts.Defines)
	return flags
}

func (r *reflectRequest) read(path string, warnings io.Writer) (*reflect.Module, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(path), ".spv") {
		return reflect.Read(data)
	}
	stage, _ := compiler.Classify(path)
	if stage = cmp.Or(r.stage, stage); stage == 0 {
		return nil, errors.New("the name does not say which stage this is: give it with -S, and for HLSL the entry point with -e")
	}
	result, err := gen.Compile(r.options, compiler.Source{Name: filepath.ToSlash(path), Text: data, Stage: stage})
	if err != nil {
		return nil, err
	}
	for _, w := range result.Warnings {
		fmt.Fprintln(warnings, w)
	}
	module, err := reflect.ReadWords(result.SPIRV)
	if err == nil && !r.json { // JSON is the same for a source and its module
		restoreBooleans(module, result.Facts)
	}
	return module, err
}

// restoreBooleans retypes the members that the source declares as booleans, and a block stores as integers.
func restoreBooleans(m *reflect.Module, facts *compiler.Facts) {
	sources := map[string][]compiler.Declaration{}
	for _, d := range facts.Structs {
		sources[d.Name] = append(sources[d.Name], d)
	}
	for _, t := range m.Structs {
		for _, d := range sources[t.Name] {
			if !slices.EqualFunc(d.Members, t.Members, func(a compiler.Declaration, b reflect.Member) bool { return a.Name == b.Name }) {
				continue
			}
			for i, member := range d.Members {
				if member.Boolean {
					t.Members[i].Type = asBoolean(*t.Members[i].Type)
				}
			}
			break
		}
	}
}

func asBoolean(t reflect.Type) *reflect.Type {
	if t.Elem != nil {
		t.Elem = asBoolean(*t.Elem)
	} else {
		t.Kind = reflect.Bool
	}
	return &t
}

func (r *reflectRequest) print(w io.Writer, m *reflect.Module) error {
	if !r.json {
		_, err := io.WriteString(w, describeModule(m))
		return err
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(m)
}
