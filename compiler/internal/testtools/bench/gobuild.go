package main

// This file measures go build on generated code, beside the output of the first release.

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

const release = "3fa7ce1"

var released = flag.String("released", "", "the `path` of shadergen "+release+"; by default it is built from git")

// A generated is a package of distinct pipelines, and what it costs to build.
type generated struct {
	pipelines int
	command   []string
	dir       string
	cost
	processor series // the time of all cores together, which other work on the machine changes least
}

func (b *bench) goBuild() error {
	old, err := b.releasedCommand()
	if err != nil {
		return err
	}
	ours, lean := []string{b.path("shadergen")}, []string{b.path("shadergen"), "-lean"}
	warmUp, before := &generated{pipelines: 1, command: ours}, &generated{pipelines: 300, command: []string{old}}
	sizes := func(command []string) [2]*generated {
		return [2]*generated{{pipelines: 300, command: command}, {pipelines: 1000, command: command}}
	}
	plain, leaner := sizes(ours), sizes(lean)
	all := []*generated{warmUp, before, leaner[0], plain[0], leaner[1], plain[1]}
	for i, g := range all {
		if err := g.write(b.path(fmt.Sprint("gobuild", i))); err != nil {
			return err
		}
	}
	for round := range max(*rounds/5, 1) { // a round takes over a minute
		for _, g := range all {
			if err := g.build(b, round); err != nil {
				return err
			}
		}
	}
	for i, pair := range [][2]*generated{leaner, plain} {
		flags, small, large := [...]string{", with `-lean`", ", with no flag"}[i], pair[0], pair[1]
		row("`go build` of 300 pipelines"+flags, small.time.time(), release+" "+before.time.time(), small.time.over(before.time), atMost(1.0/4))
		row("Its processor time", small.processor.time(), release+" "+before.processor.time(), small.processor.over(before.processor), atMost(1.0/4))
		row("Its peak memory", small.memory.memory(), release+" "+before.memory.memory(), small.memory.over(before.memory), atMost(1.0/3))
		row("1,000 pipelines"+flags, large.time.time()+", "+large.memory.memory(), "300: "+small.time.time(), large.time.over(small.time), atMost(4))
		row("Its processor time", large.processor.time(), "300: "+small.processor.time(), large.processor.over(small.processor), atMost(4))
	}
	return nil
}

// build makes the package stale with a new constant. A cache of its own keeps the user's small.
func (g *generated) build(b *bench, round int) error {
	if err := os.WriteFile(filepath.Join(g.dir, "round.go"), fmt.Appendln(nil, "package shaders; const round =", round), 0o644); err != nil {
		return err
	}
	cmd := exec.Command(b.path("measure"), "go", "build")
	cmd.Dir, cmd.Stderr, cmd.Env = g.dir, os.Stderr, append(os.Environ(), "GOGC=", "GOCACHE="+b.path("gocache"))
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("go build of %d pipelines: %w", g.pipelines, err)
	}
	var nanoseconds, kibibytes float64
	_, err = fmt.Sscan(string(out), &nanoseconds, &kibibytes)
	g.time, g.memory = append(g.time, nanoseconds), append(g.memory, kibibytes*1024)
	g.processor = append(g.processor, float64(cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()))
	return err
}

func (g *generated) write(dir string) error {
	g.dir = dir
	if _, err := output(".", "python3", "compiler/internal/testtools/workload/pipelines.py", strconv.Itoa(g.pipelines), dir); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module shaders\n\ngo 1.23\n"), 0o644); err != nil {
		return err
	}
	_, err := output(dir, append(g.command, "-pkg", "shaders", "*.vert", "*.frag")...)
	return err
}

func (b *bench) releasedCommand() (string, error) {
	if *released != "" {
		return filepath.Abs(*released)
	}
	for _, command := range [][]string{
		{"git", "archive", "--prefix=release/", "-o", b.path("release.tar"), release},
		{"tar", "-xf", b.path("release.tar"), "-C", b.scratch},
		{"go", "build", "-C", b.path("release"), "-o", b.path("released"), "./cmd/shadergen"},
	} {
		if _, err := output(".", command...); err != nil {
			return "", err
		}
	}
	return b.path("released"), nil
}
