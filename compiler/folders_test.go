package compiler_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Each shader under testdata/same, tree and errors is a test. docs/testing.md
// describes them.

// spaces matches those that only align a listing.
var spaces = regexp.MustCompile(`(?m)^ +|( ) +`)

func TestSame(t *testing.T) {
	eachShader(t, "same", "-V --aml --amb", func(t *testing.T, s *shader) {
		result, err := compiler.Compile(&s.options, s.sources...)
		if err != nil {
			t.Fatal(err)
		}
		module, err := spirv.Parse(result.SPIRV)
		if err != nil {
			t.Fatal(err)
		}
		if reftest.Golden(t, s.golden(), spaces.ReplaceAllString(module.Listing(), "$1")); !reftest.Has(t, "glslang", "spirv-val", "spirv-dis") {
			return
		}
		want := reftest.Glslang(t, s.dir, s.args...).Accepted(t).Module
		reftest.SameModule(t, want, result.SPIRV)
		// HLSL's raw module may be invalid, and then glslang's is too.
		if problem := reftest.Invalid(t, result.SPIRV, s.environment()); problem != "" &&
			(!s.options.Unlegalized || reftest.Invalid(t, want, s.environment()) == "") {
			t.Errorf("spirv-val: %s", problem)
		}
	})
}

func TestTree(t *testing.T) {
	eachShader(t, "tree", "-l", func(t *testing.T, s *shader) {
		var trees strings.Builder
		s.options.Trees = &trees
		if _, err := compiler.CompileProgram(&s.options, s.sources...); err != nil {
			t.Fatal(err)
		}
		if reftest.Golden(t, s.golden(), trees.String()); reftest.Has(t, "glslang") {
			reftest.SameDump(t, reftest.Glslang(t, s.dir, append(s.args, "-i")...).Accepted(t).Text, trees.String())
		}
	})
}

func TestErrors(t *testing.T) {
	eachShader(t, "errors", "-V --aml --amb", func(t *testing.T, s *shader) {
		results, err := compiler.CompileProgram(&s.options, s.sources...)
		var diagnostics []compiler.Diagnostic
		if failed := new(compiler.Error); errors.As(err, &failed) {
			diagnostics = failed.Diagnostics
		} else if err != nil {
			t.Fatal(err)
		} else if diagnostics = results[0].Warnings; len(diagnostics) == 0 {
			t.Fatal("the shader compiles without a diagnostic")
		}
		reports := map[string][]reftest.Report{}
		for _, d := range diagnostics {
			r := reftest.Report{Line: d.Position.Line, Warning: d.Severity == compiler.SeverityWarning, Text: d.Message}
			for _, n := range d.Notes {
				r.Text += "\n" + n.Message
			}
			reports[d.Position.File] = append(reports[d.Position.File], r)
		}
		for _, src := range s.sources {
			reftest.CheckReports(t, string(src.Text), reports[src.Name])
			delete(reports, src.Name)
		}
		for name, elsewhere := range reports {
			text, _ := s.options.ReadFile(name) // one without a place has no file, and is unexpected
			reftest.CheckReports(t, string(text), elsewhere)
		}
	})
}

// A shader is a test file and its command line, for both compilers.
type shader struct {
	path    string
	dir     string
	args    []string
	options compiler.Options
	sources []compiler.Source
}

// golden returns the path of the shader's expected output.
func (s *shader) golden() string {
	return filepath.Join("testdata", "golden", strings.TrimPrefix(s.path, "testdata")+".txt")
}

func eachShader(t *testing.T, folder, defaults string, test func(*testing.T, *shader)) {
	root := filepath.Join("testdata", folder)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "parts" {
			return fs.SkipDir
		}
		if stage, _ := compiler.Classify(path); stage != 0 {
			t.Run(filepath.ToSlash(path[len(root)+1:]), func(t *testing.T) {
				t.Parallel()
				test(t, loadShader(t, path, defaults))
			})
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

var flagsComment = regexp.MustCompile(`// flags:(.*)`)

func loadShader(t testing.TB, path, defaults string) *shader {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	s := &shader{path: path, dir: filepath.Dir(path), args: []string{filepath.Base(path)}}
	if m := flagsComment.FindSubmatch(text); m != nil {
		s.args = append(s.args, strings.Fields(string(m[1]))...)
	}
	if _, language := compiler.Classify(path); language == compiler.HLSL {
		defaults = "-V -D -Od --aml --amb -e main"
	}
	if !slices.ContainsFunc(s.args, func(arg string) bool { return arg == "-V" || arg == "-G" || arg == "-l" }) {
		s.args = append(strings.Fields(defaults), s.args...)
	}
	s.options.ReadFile = func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(s.dir, name)) }
	s.obeyFlags(t)
	return s
}

// obeyFlags knows the few of glslang's flags that test shaders use.
func (s *shader) obeyFlags(t testing.TB) {
	o := &s.options
	if !slices.Contains(s.args, "-V") {
		o.Target = compiler.NoTarget
	}
	switches := map[string]*bool{
		"--aml": &o.AutoLocations, "--amb": &o.AutoBindings, "-Od": &o.Unlegalized, "--invert-y": &o.InvertY,
		"--hlsl-enable-16bit-types": &o.Native16, "-V": new(bool), "-l": new(bool), "-D": new(bool),
	}
	values := map[string]*string{"-e": &o.EntryPoint, "--source-entrypoint": &o.SourceEntryPoint}
	for args := s.args; len(args) > 0; args = args[1:] {
		var err error
		switch arg := args[0]; {
		case switches[arg] != nil:
			*switches[arg] = true
		case values[arg] != nil:
			*values[arg], args = args[1], args[1:]
		case arg == "-HV":
			o.HLSLVersion, err = compiler.ParseHLSLVersion(args[1])
			args = args[1:]
		case arg == "-G":
			o.Target = compiler.OpenGL
		case arg == "-g":
			o.Debug = compiler.DebugSource
		case arg == "-g0":
			o.Debug = compiler.DebugNone
		case arg == "--target-env" && strings.HasPrefix(args[1], "spirv1."):
			o.SPIRV, args = spirv.Version1_0+spirv.Version(args[1][len("spirv1.")]-'0')<<8, args[1:]
		case arg == "--target-env":
			o.Target, err = compiler.ParseTarget(args[1])
			args = args[1:]
		case strings.HasPrefix(arg, "-D"):
			o.Defines = append(o.Defines, arg[2:])
		case strings.HasPrefix(arg, "-I"):
			o.IncludeDirs = append(o.IncludeDirs, arg[2:])
		default:
			src := compiler.Source{Name: arg}
			src.Text, err = o.ReadFile(arg)
			s.sources = append(s.sources, src)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// environment is the target as spirv-val names it.
func (s *shader) environment() string {
	switch o := &s.options; {
	case o.Target == compiler.OpenGL:
		return "opengl4.5"
	case o.Target == compiler.Vulkan1_1 && o.SPIRV == spirv.Version1_4:
		return "vulkan1.1spv1.4"
	default:
		return o.Target.String()
	}
}
