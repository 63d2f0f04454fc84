package hlsl_test

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/gen/compute"
)

// The shaders under testdata/run check their own results on a device. A comment may name their options.
var runOptions = map[string]func(*compiler.Options){
	"":                                    func(*compiler.Options) {},
	"16-bit types":                        func(o *compiler.Options) { o.Native16 = true },
	"DirectX layout":                      func(o *compiler.Options) { o.DXC.Layout = compiler.DirectXLayout },
	"resource heap at binding 4":          func(o *compiler.Options) { o.DXC.ResourceHeap = &compiler.Binding{Binding: 4} },
	"HLSL 2018":                           func(o *compiler.Options) { o.HLSLVersion = compiler.HLSL2018 },
	"HLSL 202x":                           func(o *compiler.Options) { o.HLSLVersion = compiler.HLSL202x },
	"glslang's dialect":                   func(o *compiler.Options) { o.HLSLVersion, o.DXC = 0, nil },
	"glslang's dialect, also unlegalized": func(o *compiler.Options) { o.HLSLVersion, o.DXC = 0, nil },
}

var optionsComment = regexp.MustCompile(`^(?:// options: (.*))?`)

type runShader struct {
	path, text string
	options    *compiler.Options
}

func runShaders(t testing.TB) (shaders []runShader) {
	paths, err := filepath.Glob("testdata/run/*.hlsl")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no shaders: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		options := &compiler.Options{Target: compiler.Vulkan1_2, ReadFile: os.ReadFile, HLSLVersion: compiler.HLSL2021, DXC: &compiler.DXCOptions{}}
		runOptions[string(optionsComment.FindSubmatch(text)[1])](options)
		shaders = append(shaders, runShader{filepath.ToSlash(path), string(text), options})
	}
	return shaders
}

// modules returns the shader as it is legalized and optimized, and as it is before that if its options ask.
func (s runShader) modules(t *testing.T) (modules [][]uint32) {
	source := compiler.Source{Name: s.path, Text: []byte(s.text), Stage: compiler.Compute}
	if strings.HasSuffix(optionsComment.FindString(s.text), "unlegalized") {
		options := *s.options
		options.Unlegalized = true
		result, err := compiler.Compile(&options, source)
		must(t, err)
		modules = append(modules, result.SPIRV)
	}
	s.options.Optimize = compiler.OptimizeSpeed
	result, err := compiler.Compile(s.options, source)
	must(t, err)
	return append(modules, result.Unoptimized, result.SPIRV)
}

// What check.hlsli writes for a line.
const held, failed = 1, 2

func TestResults(t *testing.T) {
	device, err := compute.Open(t.Context())
	if errors.Is(err, compute.ErrNoDevice) {
		reftest.Missing(t, err.Error())
	}
	must(t, err)
	defer device.Close()
	for _, s := range runShaders(t) {
		t.Run(filepath.Base(s.path), func(t *testing.T) {
			for _, module := range s.modules(t) {
				if problem := reftest.Invalid(t, module, "vulkan1.2"); problem != "" {
					t.Fatal(problem)
				}
				checkLines(t, device, module, strings.Split(s.text, "\n"))
			}
		})
	}
}

func checkLines(t *testing.T, device *compute.Device, module []uint32, lines []string) {
	ctx, counting := t.Context(), make([]float32, 256)
	for i := range counting {
		counting[i] = float32(i)
	}
	floats := func() *compute.Buffer[float32] {
		b, err := compute.Upload(ctx, device, counting)
		must(t, err)
		return b
	}
	words := func(n int) *compute.Buffer[uint32] {
		b, err := compute.Upload(ctx, device, make([]uint32, n))
		must(t, err)
		return b
	}
	code, err := binary.Append(nil, binary.LittleEndian, module)
	must(t, err)
	kernel, err := compute.Load(code, "")
	must(t, err)
	layers, err := compute.NewImage(ctx, device, compute.ImageInfo{Format: compute.R32F, Width: 4, Height: 4, Layers: 2, Levels: 2})
	must(t, err)
	texels, err := binary.Append(nil, binary.LittleEndian, counting[:2*(4*4+2*2)])
	must(t, err)
	must(t, layers.WriteBytes(ctx, texels))
	out := words(len(lines) + 1)
	err = kernel.Run(ctx, device, compute.Args{
		compute.Bind(0, 0, out), compute.Bind(0, 1, floats()), compute.Bind(0, 2, floats()), compute.Bind(0, 3, words(1)),
		compute.Bind(0, 4, floats(), floats()), compute.Bind(0, 5, layers), compute.Bind(0, 6, compute.Sampler{}),
		compute.Bind(0, 7, floats().Texels(compute.R32F)), compute.Bind(0, 8, words(1)),
	}, 1, 1, 1)
	if errors.Is(err, compute.ErrUnsupported) {
		t.Skip(err)
	}
	must(t, err)
	verdicts, err := out.Read(ctx)
	must(t, err)
	for i, line := range lines {
		switch verdict := verdicts[i+1]; {
		case verdict&failed != 0:
			t.Errorf("line %d is false: %s", i+1, strings.TrimSpace(line))
		case verdict != held && strings.Contains(line, "CHECK("):
			t.Errorf("line %d was not run", i+1)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
