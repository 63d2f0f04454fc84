package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/workload"
)

var warmOptions = compiler.Options{Target: compiler.Vulkan1_2, Unlegalized: true}

func (b *bench) warmCorpus() error {
	var paths []string
	err := filepath.WalkDir(filepath.Join(*corpus, "spirv-cross"), func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	if err != nil {
		return err
	}
	return b.warm("SPIRV-Cross's test shaders", paths, compiler.GLSL, &warmOptions, atLeast(11))
}

func (b *bench) warmLarge() error {
	text := workload.Uber(0, workload.LargeMaterials)
	if err := os.WriteFile(b.path("large.frag"), []byte(text), 0o644); err != nil {
		return err
	}
	return b.warm(fmt.Sprintf("a shader of %d lines", strings.Count(text, "\n")), []string{b.path("large.frag")}, compiler.GLSL, &warmOptions, atLeast(3))
}

func (b *bench) warmHLSL() error {
	return b.warmHLSLTests("HLSL test shaders under -Od", "-D", &warmOptions, atLeast(3))
}

func (b *bench) warmLegalized() error {
	return b.warmHLSLTests("HLSL test shaders, legalized", "-L", &compiler.Options{Target: warmOptions.Target, AutoBindings: true, AutoLocations: true}, atLeast(5))
}

func (b *bench) warmHLSLTests(what, peerFlag string, options *compiler.Options, must bound) error {
	cases, err := os.ReadFile(filepath.Join(*corpus, "cases.tsv"))
	if err != nil {
		return err
	}
	paths := []string{peerFlag}
	for line := range strings.Lines(string(cases)) {
		if words := strings.Fields(line); strings.HasPrefix(line, "hlsl\t") && strings.Contains(line, " -e main ") {
			paths = append(paths, filepath.Join(*corpus, words[1], words[len(words)-1]))
		}
	}
	return b.warm(what, paths, compiler.HLSL, options, must)
}

// warm compares the libraries on the files that both compile. glslang gets its
// best time for each file; we get our mean, with the garbage collector's work.
func (b *bench) warm(what string, paths []string, language compiler.Language, options *compiler.Options, must bound) error {
	var ours usage
	var theirs series
	var sources []compiler.Source
	for range *rounds {
		out, err := output(".", append([]string{b.path("glslang-warm")}, paths...)...)
		if err != nil {
			return err
		}
		total := 0.0
		sources = nil
		for line := range strings.Lines(out) {
			number, path, _ := strings.Cut(strings.TrimSpace(line), " ")
			nanoseconds, err := strconv.ParseFloat(number, 64)
			if err != nil {
				continue // glslang's own message
			}
			src := compiler.Source{Name: path, Language: language}
			if src.Text, err = os.ReadFile(path); err != nil {
				return err
			}
			if _, err := compiler.Compile(options, src); err == nil {
				sources, total = append(sources, src), total+nanoseconds
			}
		}
		if len(sources) == 0 {
			return errors.New("no shader compiles with both")
		}
		theirs = append(theirs, total/float64(len(sources)))
		if err := ours.sample(options, sources...); err != nil {
			return err
		}
	}
	if len(sources) > 1 {
		what += fmt.Sprintf(", the mean of %d", len(sources))
	}
	row("Warm library, "+what,
		fmt.Sprintf("%s, %.0f allocations, %.0f KiB", ours.time.time(), ours.allocations.median(), ours.bytes.median()/1024),
		"glslang "+theirs.time(), theirs.over(ours.time), must)
	return nil
}

// A usage is what one compilation takes, on one thread.
type usage struct{ time, allocations, bytes series }

// sample compiles the sources in turn for long enough to count the garbage collector's work.
func (u *usage) sample(options *compiler.Options, sources ...compiler.Source) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var before, after runtime.MemStats
	if _, err := compiler.Compile(options, sources[0]); err != nil { // so that the compiler is warm at this size
		return err
	}
	runtime.ReadMemStats(&before)
	start, count := time.Now(), 0.0
	for time.Since(start) < 300*time.Millisecond || count < 8 {
		for _, src := range sources {
			if _, err := compiler.Compile(options, src); err != nil {
				return err
			}
			count++
		}
	}
	u.time = append(u.time, float64(time.Since(start))/count)
	runtime.ReadMemStats(&after)
	u.allocations = append(u.allocations, float64(after.Mallocs-before.Mallocs)/count)
	u.bytes = append(u.bytes, float64(after.TotalAlloc-before.TotalAlloc)/count)
	return nil
}

// footprint returns the bytes that a compilation allocates when it has no memory to reuse.
func footprint(src compiler.Source) (float64, error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC() // a pool survives one collection
	runtime.ReadMemStats(&before)
	_, err := compiler.Compile(&warmOptions, src)
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc), err
}

func (b *bench) growth() error {
	for _, g := range workload.Growths {
		var used [2]usage
		var bytes [2]series
		for range *rounds {
			for i, n := range [...]int{2000, 20_000} {
				src := compiler.Source{Name: "growing.comp", Text: []byte(g.Shader(n))}
				size, err := footprint(src)
				if err := errors.Join(err, used[i].sample(&warmOptions, src)); err != nil {
					return err
				}
				bytes[i] = append(bytes[i], size)
			}
		}
		small, large := used[0].time, used[1].time
		row("20,000 "+g.Name, large.time(), "2,000: "+small.time(), large.over(small), atMost(12))
		row("The memory for them", bytes[1].memory(), "2,000: "+bytes[0].memory(), bytes[1].over(bytes[0]), atMost(12))
	}
	return nil
}
