package judge

// This file judges the pipelines of a checkout of SaschaWillems/Vulkan.

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/gen"
	"github.com/go-shadergen/shadergen/gen/shader"
	"github.com/go-shadergen/shadergen/reflect"
)

// sampleEvents matches what a sample's C++ does to its list of stages.
var sampleEvents = regexp.MustCompile(`(?m)^(?:\t|void )[\w :]*\w\([^;\n]*\)\s*\{` + // a function begins
	`|(?:(\w+(?:\[\d\]|\.stage)) = )?loadShader\(getShadersPath\(\) \+ "([\w/]+\.\w+)\.spv"` +
	`|\.stageCount = (\d)\b|(vkCreate\w+Pipelines)\w*\(`)

// samplePipelines returns the shaders of each pipeline that the samples create.
func samplePipelines(t *testing.T, root string) (pipelines [][]string) {
	t.Helper()
	programs, _ := filepath.Glob(filepath.Join(root, "examples", "*", "*.cpp"))
	for _, program := range programs {
		text, err := os.ReadFile(program)
		if err != nil {
			t.Fatal(err)
		}
		stages, count := map[string]string{}, 0
		for _, m := range sampleEvents.FindAllStringSubmatch(string(text), -1) {
			switch slot, file := m[1], m[2]; {
			case file != "" && slot == "" && strings.HasPrefix(filepath.Ext(file), ".r"):
				stages[file] = file
			case file != "" && slot == "":
				stages[filepath.Ext(file)] = file
			case file != "":
				array, _, _ := strings.Cut(slot, "[")
				maps.DeleteFunc(stages, func(other, _ string) bool { return strings.Contains(other, "[") && !strings.HasPrefix(other, array) })
				stages[slot] = file
			case m[3] != "":
				count, _ = strconv.Atoi(m[3])
			case m[4] != "":
				var files []string
				for _, slot := range slices.Sorted(maps.Keys(stages)) {
					if strings.HasSuffix(stages[slot], ".comp") == strings.Contains(m[4], "Compute") && (count == 0 || len(files) < count) {
						files = append(files, stages[slot])
					}
				}
				if len(files) > 0 && !slices.ContainsFunc(pipelines, func(p []string) bool { return slices.Equal(p, files) }) {
					pipelines = append(pipelines, files)
				}
			default:
				stages, count = map[string]string{}, 0
			}
		}
	}
	return withTheRest(root, pipelines)
}

// withTheRest adds the shaders whose names the samples put together at run time: a callable
// shader to its folder's pipeline, and the others as pipelines by stem.
func withTheRest(root string, pipelines [][]string) [][]string {
	listed, byStem := slices.Concat(pipelines...), map[string][]string{}
	modules, _ := fs.Glob(os.DirFS(filepath.Join(root, "shaders", "glsl")), "*/*.spv")
	for _, module := range modules {
		switch name := strings.TrimSuffix(module, ".spv"); {
		case slices.Contains(listed, name):
		case path.Ext(name) == ".rcall":
			i := slices.IndexFunc(pipelines, func(p []string) bool { return path.Dir(p[0]) == path.Dir(name) })
			pipelines[i] = append(pipelines[i], name)
		default:
			stem := strings.TrimSuffix(name, path.Ext(name))
			byStem[stem] = append(byStem[stem], name)
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		if slices.Contains(byStem[stem], stem+".vert") || slices.Contains(byStem[stem], stem+".comp") {
			pipelines = append(pipelines, byStem[stem])
		}
	}
	return pipelines
}

func TestSamples(t *testing.T) {
	root := os.Getenv("SHADERGEN_SAMPLES")
	if root == "" {
		t.Skip("set SHADERGEN_SAMPLES to a checkout of SaschaWillems/Vulkan")
	}
	needJudge(t)
	pipelines := samplePipelines(t, root)
	if len(pipelines) == 0 {
		t.Fatal("no pipeline in ", root)
	}
	twins := map[string]shader.ShaderPipeline{}
	for _, form := range []struct{ name, folder, suffix string }{
		{"GLSL sources", "glsl", ""}, {"glslang's modules", "glsl", ".spv"}, {"DXC's modules", "hlsl", ".spv"}, {"Slang's modules", "slang", ".spv"},
	} {
		t.Run(form.name, func(t *testing.T) {
			var present [][]string
			for _, names := range pipelines {
				var files []string
				for _, name := range names {
					found, _ := filepath.Glob(filepath.Join(root, "shaders", form.folder, name+form.suffix))
					files = append(files, found...)
				}
				if len(files) == len(names) {
					present = append(present, files)
				}
			}
			judgeSamples(t, present, twins)
		})
	}
}

// nameOf returns what a pipeline's forms have in common.
func nameOf(files []string) (name string) {
	for _, file := range files {
		name += filepath.Base(filepath.Dir(file)) + "/" + strings.TrimSuffix(filepath.Base(file), ".spv") + " "
	}
	return name
}

// judgeRefused puts the modules into the tables of the same pipeline in another language.
func judgeRefused(t *testing.T, files []string, refusal error, tables shader.ShaderPipeline) {
	t.Helper()
	tables.Shaders = slices.Clone(tables.Shaders)
	for _, file := range files {
		code, _ := os.ReadFile(file)
		module, err := reflect.Read(code)
		if err != nil || len(tables.Shaders) != len(files) {
			t.Errorf("refused, and the layer cannot be asked: %v", refusal)
			return
		}
		i := slices.IndexFunc(tables.Shaders, func(c shader.ShaderCode) bool { return reflect.Stage(c.Stage) == module.EntryPoints[0].Stage })
		tables.Shaders[i].SPIRV = code
	}
	if messages, err := Create(tables); len(messages) == 0 {
		t.Errorf("the layer accepts (%v) what we refuse: %v", err, refusal)
	} else {
		t.Logf("refused: %v\nThe layer says: %s", refusal, messages[0])
	}
}

func judgeSamples(t *testing.T, pipelines [][]string, twins map[string]shader.ShaderPipeline) {
	const minor = 2
	counts := tally{}
	var accepted [][]string
	for _, files := range pipelines {
		result, err := gen.Generate(config(t.TempDir(), minor, files))
		if err != nil {
			judgeRefused(t, files, err, twins[nameOf(files)])
			counts["refused"]++
			continue
		}
		for _, w := range result.Warnings {
			t.Log(w)
			counts["(warnings)"]++
		}
		accepted = append(accepted, files)
	}
	for i, tables := range tablesOf(t, minor, accepted) {
		twins[nameOf(accepted[i])] = tables
		switch messages, err := Create(tables); {
		case errors.Is(err, ErrUnsupported):
			counts[err.Error()]++
		case err != nil || len(messages) > 0:
			t.Errorf("%s is accepted with %v, but: %v %s", accepted[i], tables.Needs, err, strings.Join(messages, "\n"))
		default:
			counts["accepted by both"]++
		}
	}
	counts.log(t)
}
