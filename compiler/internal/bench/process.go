package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/workload"
)

// A bench holds the programs that are built for a run.
type bench struct{ scratch string }

func (b *bench) path(name string) string { return filepath.Join(b.scratch, name) }

func (b *bench) build() error {
	glslang, err := exec.LookPath("glslang")
	if err != nil {
		return err
	}
	if glslang, err = filepath.EvalSymlinks(glslang); err != nil {
		return err
	}
	const peer = "compiler/internal/bench/peer/"
	prefix := filepath.Dir(filepath.Dir(glslang))
	for _, command := range [][]string{
		{"go", "build", "-o", b.path("shadergen"), "./cmd/shadergen"},
		{"cc", "-O2", peer + "measure.c", "-o", b.path("measure")},
		{
			"cc", "-O2", peer + "glslang-warm.c", "-o", b.path("glslang-warm"), "-I" + prefix + "/include",
			"-L" + prefix + "/lib", "-Wl,-rpath," + prefix + "/lib", "-lglslang", "-lglslang-default-resource-limits",
		},
	} {
		if _, err := output(".", command...); err != nil {
			return err
		}
	}
	return nil
}

func output(dir string, command ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%.200s: %w\n%s%s", strings.Join(command, " "), err, out, &stderr)
	}
	return string(out), nil
}

// A cost is the wall time and the peak memory of a command's runs.
type cost struct{ time, memory series }

func (b *bench) measure(into *cost, dir string, command ...string) error {
	out, err := output(dir, append([]string{b.path("measure")}, command...)...)
	if err != nil {
		return err
	}
	var nanoseconds, kibibytes float64
	if _, err := fmt.Sscan(out, &nanoseconds, &kibibytes); err != nil {
		return err
	}
	into.time, into.memory = append(into.time, nanoseconds), append(into.memory, kibibytes*1024)
	return nil
}

// compare times both compilers on one shader, in turns. Each writes a new file,
// since replacing one makes some file systems wait for the disk.
func (b *bench) compare(path string) (ours, theirs cost, err error) {
	out := b.path("out.spv")
	run := func(into *cost, command ...string) error {
		return errors.Join(b.measure(into, ".", append(command, "-V", path, "-o", out)...), os.Remove(out))
	}
	for i := 0; i < *rounds && err == nil; i++ {
		err = errors.Join(run(&theirs, "glslang"), run(&ours, b.path("shadergen"), "compile"))
	}
	return ours, theirs, err
}

// oneShader is compare for a shader of ordinary size.
func (b *bench) oneShader() (ours, theirs cost, lines int, err error) {
	text := workload.Uber(0, 1)
	if err = os.WriteFile(b.path("one.frag"), []byte(text), 0o644); err == nil {
		ours, theirs, err = b.compare(b.path("one.frag"))
	}
	return ours, theirs, strings.Count(text, "\n"), err
}

func (b *bench) process() error {
	rows := func(what string, ours, theirs cost) {
		row(what+", as a process", ours.time.time(), "glslang "+theirs.time.time(),
			theirs.time.median()/ours.time.median(), atLeast(30))
		row("Its peak memory", ours.memory.memory(), "glslang "+theirs.memory.memory(),
			theirs.memory.median()/ours.memory.median(), atLeast(3))
	}
	ours, theirs, err := b.compare("example/cube/cube.frag")
	if err != nil {
		return err
	}
	rows("The cube example's fragment shader", ours, theirs)
	ours, theirs, lines, err := b.oneShader()
	if err != nil {
		return err
	}
	rows(fmt.Sprintf("A shader of %d lines", lines), ours, theirs)
	return nil
}

const batchSize = 300

// batch times the generator, from sources to Go files in an empty folder.
func (b *bench) batch() error {
	_, glslang, lines, err := b.oneShader()
	if err != nil {
		return err
	}
	var byCores [3]cost
	for round := range *rounds {
		for cores := 1; cores <= 2; cores++ {
			dir := b.path(fmt.Sprint("batch", round, "-", cores))
			if err := writeBatch(dir); err != nil {
				return err
			}
			err := b.measure(&byCores[cores], dir, "env", "GOMAXPROCS="+strconv.Itoa(cores), b.path("shadergen"), "-pkg", "shaders", "*.frag")
			if err != nil {
				return err
			}
		}
	}
	one, two := byCores[1].time, byCores[2].time
	row(fmt.Sprintf("%d shaders of %d lines, to Go files", batchSize, lines), two.time()+", "+byCores[2].memory.memory(),
		"one glslang process "+glslang.time.time(), two.median()/glslang.time.median(), atMost(4))
	row("That batch on two cores", two.time(), "on one "+one.time(), one.median()/two.median(), atLeast(1.6))
	return nil
}

func writeBatch(dir string) error {
	err := os.Mkdir(dir, 0o755)
	for i := 0; i < batchSize && err == nil; i++ {
		err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("effect%d.frag", i)), []byte(workload.Uber(i, 1)), 0o644)
	}
	return err
}
