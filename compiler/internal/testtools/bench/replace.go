package main

// This file measures a rebuild: one process for each shader, whose output exists.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// replace takes one sample of each of SPIRV-Cross's test shaders that both compile.
func (b *bench) replace() error {
	cases, err := os.ReadFile(filepath.Join(*corpus, "cases.tsv"))
	if err != nil {
		return err
	}
	var changed, equal, theirs, empty, least cost
	out := b.path("replaced.spv")
	for line := range strings.Lines(string(cases)) {
		words := strings.Fields(line)
		if len(words) < 3 || !strings.HasPrefix(words[1], "spirv-cross/") {
			continue
		}
		dir, args := filepath.Join(*corpus, words[1]), slices.Concat(words[2:], []string{"-o", out})
		shadergen := slices.Concat([]string{b.path("shadergen"), "compile"}, args)
		if _, err := output(dir, shadergen...); err != nil {
			continue
		}
		if err := flush(out); err != nil {
			return err
		}
		if b.measure(&theirs, dir, append([]string{"glslang"}, args...)...) != nil {
			continue
		}
		// A first run of each makes up for what glslang has driven out of the processor's caches.
		err := errors.Join(
			b.measure(new(cost), dir, shadergen...), flush(out), b.measure(&equal, dir, shadergen...),
			os.Truncate(out, 20), flush(out), b.measure(&changed, dir, shadergen...), // a bare header is another module
			b.measure(new(cost), dir, b.path("replace"), out), flush(out), b.measure(&least, dir, b.path("replace"), out),
			b.measure(new(cost), dir, b.path("empty")), flush(out), b.measure(&empty, dir, b.path("empty")))
		if err != nil {
			return err
		}
	}
	if len(changed.time) == 0 {
		return errors.New("no shader compiles with both")
	}
	what, ours, besideEmpty := "%d of SPIRV-Cross's test shaders, each a process that replaces another module", changed.time, "an empty Go program "+empty.time.time()
	row(fmt.Sprintf(what, len(ours)), ours.time(), "glslang "+theirs.time.time(), theirs.time.over(ours), atLeast(50))
	row("The same", ours.time(), besideEmpty, ours.over(empty.time), atMost(1.6))
	row("Those processes, onto the module that they would write", equal.time.time(), besideEmpty, equal.time.over(empty.time), bound{})
	row("A Go program that only replaces that file", least.time.time(), besideEmpty, least.time.over(empty.time), bound{})
	return nil
}

// flush puts a file on the disk, as the output of an earlier build would be.
func flush(name string) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
