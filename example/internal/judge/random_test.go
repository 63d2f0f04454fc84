package judge

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen"
	"github.com/go-shadergen/shadergen/gen/shader"
	"github.com/go-shadergen/shadergen/reflect"
)

var (
	pipelineCount = flag.Int("pipelines", 2*len(faults), "how many random pipelines to judge; every second one has a fault")
	firstSeed     = flag.Int("seed", 0, "the seed of the first")
)

// A trial is one random pipeline.
type trial struct {
	seed          int
	fault         *fault
	minor, raised int // the target, and what its stages raise that to
	// valid holds the sources of the pipeline without its fault, and faulty those with it.
	valid, faulty []compiler.Source
}

func (d *draft) sources() (sources []compiler.Source) {
	for _, s := range d.stages {
		sources = append(sources, compiler.Source{Name: "a." + s.suffix, Text: []byte(d.source(s))})
	}
	return sources
}

func newTrial(seed int) *trial {
	for attempt := uint64(0); ; attempt++ {
		d := newDraft(uint64(seed), attempt)
		r := &trial{seed: seed, minor: d.minor, raised: d.version(), valid: d.sources()}
		if seed%2 == 0 {
			return r
		}
		if r.fault = &faults[seed/2%len(faults)]; r.fault.plant(d, func() { r.valid = d.sources() }) {
			r.faulty = d.sources()
			return r
		}
	}
}

func (r *trial) write(t *testing.T, dir, prefix string, sources []compiler.Source) (files []string) {
	t.Helper()
	for _, s := range sources {
		files = append(files, filepath.Join(dir, fmt.Sprint(prefix, r.seed, filepath.Ext(s.Name))))
		writeFile(t, files[len(files)-1], string(s.Text))
	}
	return files
}

func (r *trial) errorf(t *testing.T, sources []compiler.Source, format string, args ...any) {
	t.Helper()
	var text string
	for _, s := range sources {
		text += fmt.Sprintf("\n-- %s --\n%s", s.Name, s.Text)
	}
	t.Errorf("seed %d, for Vulkan 1.%d: %s%s", r.seed, r.minor, fmt.Sprintf(format, args...), text)
}

// A tally counts outcomes.
type tally map[string]int

func (c tally) log(t *testing.T) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(c)) {
		t.Logf("%5d %s", c[name], name)
	}
}

func TestRandomPipelines(t *testing.T) {
	needJudge(t)
	const batchSize = 200
	dir, counts := t.TempDir(), tally{}
	var byTarget [5][]*trial
	for i := range *pipelineCount {
		r := newTrial(*firstSeed + i)
		if _, err := gen.Generate(config(t.TempDir(), r.minor, r.write(t, dir, "v", r.valid))); err != nil {
			r.errorf(t, r.valid, "a valid pipeline is refused: %v", err)
			continue
		}
		byTarget[r.minor] = append(byTarget[r.minor], r)
	}
	for minor, trials := range byTarget {
		for batch := range slices.Chunk(trials, batchSize) {
			var files [][]string
			for _, r := range batch {
				files = append(files, r.write(t, dir, "v", r.valid))
			}
			for i, tables := range tablesOf(t, minor, files) {
				if r := batch[i]; r.fault == nil {
					r.judgeValid(t, tables, counts)
				} else {
					r.judgeFaulty(t, dir, tables, counts)
				}
			}
		}
	}
	counts.log(t)
	if judged := counts["valid, accepted by both"]; judged < *pipelineCount*4/10 {
		t.Errorf("the device could judge only %d valid pipelines", judged)
	}
}

func (r *trial) judgeValid(t *testing.T, tables shader.ShaderPipeline, counts tally) {
	t.Helper()
	switch messages, err := Create(tables); {
	case errors.Is(err, ErrUnsupported):
		counts["valid, "+err.Error()]++
	case err != nil || len(messages) > 0:
		r.errorf(t, r.valid, "accepted with %v, but: %v %s", tables.Needs, err, strings.Join(messages, "\n"))
	default:
		counts["valid, accepted by both"]++
	}
}

// judgeFaulty needs tables for a pipeline that shadergen refuses. It takes those of the valid
// twin, with the faulty modules and with all that each of them needs.
func (r *trial) judgeFaulty(t *testing.T, dir string, tables shader.ShaderPipeline, counts tally) {
	t.Helper()
	_, refusal := gen.Generate(config(t.TempDir(), r.minor, r.write(t, dir, "f", r.faulty)))
	if refusal == nil || !strings.Contains(refusal.Error(), r.fault.message) {
		r.errorf(t, r.faulty, "%s: got %v, want %q", r.fault.name, refusal, r.fault.message)
		return
	}
	needs := reflect.Needs(tables.Needs)
	tables.Shaders = nil
	for _, source := range r.faulty {
		code, alone := r.compile(t, source)
		tables.Shaders, needs = append(tables.Shaders, code), needs.With(alone.Features...)
	}
	tables.Needs = shader.ShaderNeeds(needs)
	switch messages, err := Create(tables); {
	case errors.Is(err, ErrUnsupported):
		counts["faulty, "+err.Error()]++
	case err != nil || len(messages) == 0 && r.fault.seen:
		r.errorf(t, r.faulty, "%s: the layer accepts it (%v), and we say %v", r.fault.name, err, refusal)
	case len(messages) == 0:
		counts["faulty, refused by shadergen alone: "+r.fault.name]++
	default:
		rule, _, _ := strings.Cut(messages[0], ":")
		counts["faulty, refused by both"]++
		counts[fmt.Sprintf("faulty, refused by both: %s, %s", r.fault.name, rule)]++
	}
}

func (r *trial) compile(t *testing.T, source compiler.Source) (shader.ShaderCode, reflect.Needs) {
	t.Helper()
	result, err := gen.Compile(compiler.Options{Target: compiler.Vulkan1_0 + compiler.Target(r.raised)}, source)
	if err != nil {
		t.Fatalf("seed %d: %v", r.seed, err)
	}
	module, err := reflect.ReadWords(result.SPIRV)
	if err != nil {
		t.Fatal(err)
	}
	entry := module.EntryPoints[0]
	alone, err := reflect.NewPipeline(reflect.Shader{Module: module, Entry: entry})
	if err != nil {
		t.Fatalf("seed %d: %v", r.seed, err)
	}
	code, err := binary.Append(nil, binary.LittleEndian, result.SPIRV)
	if err != nil {
		t.Fatal(err)
	}
	return shader.ShaderCode{Stage: shader.ShaderStageFlags(entry.Stage), EntryPoint: entry.Name, SPIRV: code}, alone.Needs()
}
