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

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/workload"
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
	const peer = "compiler/internal/testtools/bench/peer/"
	prefix := filepath.Dir(filepath.Dir(glslang))
	for _, command := range [][]string{
		{"go", "build", "-o", b.path("shadergen"), "./cmd/shadergen"},
		{"go", "build", "-o", b.path("empty"), "./" + peer + "empty"},
		{"go", "build", "-o", b.path("replace"), "./" + peer + "replace"},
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

// compile measures one compiler on one shader. It writes a new file, since
// replacing one makes some file systems wait for the disk.
func (b *bench) compile(into *cost, shader string, compiler ...string) error {
	out := b.path("out.spv")
	return errors.Join(b.measure(into, ".", append(compiler, "-V", shader, "-o", out)...), os.Remove(out))
}

// ordinaryShader writes a shader of ordinary size, and returns its path and its number of lines.
func (b *bench) ordinaryShader() (path string, lines int, err error) {
	path, text := b.path("one.frag"), workload.Uber(0, 1)
	return path, strings.Count(text, "\n"), os.WriteFile(path, []byte(text), 0o644)
}

func (b *bench) process() error {
	path, lines, err := b.ordinaryShader()
	if err != nil {
		return err
	}
	type subject struct{ what, path string }
	shaders := []subject{
		{"The cube example's fragment shader", "example/cube/cube.frag"},
		{fmt.Sprintf("A shader of %d lines", lines), path},
	}
	if *extra != "" {
		shaders = append(shaders, subject{"`" + filepath.Base(*extra) + "`", *extra})
	}
	for _, shader := range shaders {
		var ours, theirs cost
		for range quickRounds() {
			err := errors.Join(b.compile(&theirs, shader.path, "glslang"), b.compile(&ours, shader.path, b.path("shadergen"), "compile"))
			if err != nil {
				return err
			}
		}
		row(shader.what+", as a process", ours.time.time(), "glslang "+theirs.time.time(), theirs.time.over(ours.time), atLeast(30))
		row("Its peak memory", ours.memory.memory(), "glslang "+theirs.memory.memory(), theirs.memory.over(ours.memory), atLeast(3))
	}
	return nil
}

const batchSize = 300

// batch times the generator, from sources to Go files in an empty folder.
func (b *bench) batch() error {
	path, lines, err := b.ordinaryShader()
	if err != nil {
		return err
	}
	var glslang cost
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
		if err := b.compile(&glslang, path, "glslang"); err != nil {
			return err
		}
	}
	one, two := byCores[1].time, byCores[2].time
	row(fmt.Sprintf("%d shaders of %d lines, to Go files", batchSize, lines), two.time()+", "+byCores[2].memory.memory(),
		"one glslang process "+glslang.time.time(), two.over(glslang.time), atMost(1))
	row("That batch on two cores", two.time(), "on one "+one.time(), one.over(two), atLeast(1.6))
	return nil
}

func writeBatch(dir string) error {
	err := os.Mkdir(dir, 0o755)
	for i := 0; i < batchSize && err == nil; i++ {
		err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("effect%d.frag", i)), []byte(workload.Uber(i, 1)), 0o644)
	}
	return err
}
