package main

// This file reads the list of tests, and takes each from its source to an outcome.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A test is one file of the suite.
type test struct {
	name         string
	compilations []compilation
	onLavapipe   bool
}

// A compilation is one part of a test, with its flags.
type compilation struct {
	part  string
	flags []string
}

// readCases reads cases.tsv, whose columns are a test, a part, its flags, and whether lavapipe runs it.
func readCases(dir string, match *regexp.Regexp) ([]*test, error) {
	list, err := os.ReadFile(filepath.Join(dir, "cases.tsv"))
	if err != nil {
		return nil, err
	}
	var tests []*test
	for _, line := range slices.Collect(strings.Lines(string(list)))[1:] {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		switch {
		case len(columns) != 4:
			return nil, fmt.Errorf("cases.tsv: %q does not have four columns", line)
		case !match.MatchString(columns[0]):
			continue
		case len(tests) == 0 || tests[len(tests)-1].name != columns[0]:
			tests = append(tests, &test{name: columns[0], onLavapipe: columns[3] == "yes"})
		}
		t := tests[len(tests)-1]
		t.compilations = append(t.compilations, compilation{columns[1], strings.Fields(columns[2])})
	}
	return tests, nil
}

// An outcome is what became of a test.
type outcome struct {
	invalid  error // a part did not give a valid module
	runnable bool  // it is a compute test that lavapipe can run, and whose results are in the test
	wrong    error
	skipped  string // why a compute test that the suite runs on lavapipe is not runnable
}

func (o outcome) print(name string) {
	switch {
	case o.invalid != nil:
		fmt.Printf("invalid  %s: %v\n", name, o.invalid)
	case o.wrong != nil:
		fmt.Printf("wrong    %s: %v\n", name, o.wrong)
	case o.skipped != "":
		fmt.Printf("not run  %s: %s\n", name, o.skipped)
	}
}

// The files that the judge of one test finds in its folder, beside the test's parts.
const (
	wholeTest  = "test.txt"
	moduleFile = "module.spv"
)

var (
	partStart = regexp.MustCompile(`(?m)^(?:#|//)--- (\S+).*\n`)
	runLine   = regexp.MustCompile(`RUN: *%offloader .*?%t/(\S+)`)
)

// unrunnable lists what shows that a test cannot be judged here.
var unrunnable = []struct{ text, why string }{
	{"not %offloader", "it tests an error of the suite's own runner"},
	{"imgdiff", "its result is a picture that is kept elsewhere"},
}

func (t *test) try() (o outcome) {
	dir, err := os.MkdirTemp("", "offload")
	if err != nil {
		return outcome{invalid: err}
	}
	defer os.RemoveAll(dir)
	text, err := t.unpack(dir)
	if err != nil {
		return outcome{invalid: err}
	}
	if !*compileOnly && (t.onLavapipe || *everywhere) && slices.ContainsFunc(t.compilations[0].flags, isComputeProfile) {
		for _, u := range unrunnable {
			if strings.Contains(text, u.text) {
				o.skipped = u.why
			}
		}
		o.runnable = o.skipped == ""
	}
	for _, c := range t.compilations {
		if o.invalid = c.compile(dir); o.invalid != nil {
			return o
		}
	}
	if o.runnable {
		o.wrong = judgeApart(dir)
	}
	return o
}

func isComputeProfile(flag string) bool { return strings.HasPrefix(flag, "cs_") }

// unpack writes the test and each of its parts into dir.
func (t *test) unpack(dir string) (string, error) {
	data, err := os.ReadFile(filepath.Join(*folder, t.name))
	if err != nil {
		return "", err
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	err = os.WriteFile(filepath.Join(dir, wholeTest), []byte(text), 0o666)
	bodies := partStart.Split(text, -1)[1:]
	for i, start := range partStart.FindAllStringSubmatch(text, -1) {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, filepath.Base(start[1])), []byte(bodies[i]), 0o666))
	}
	return text, err
}

func (c compilation) compile(dir string) error {
	args := slices.Concat([]string{"dxc", "-spirv", "-fspv-target-env=vulkan1.3", "-Fo", moduleFile, c.part}, c.flags, strings.Fields(*extraFlags))
	if err := command(dir, *shadergen, args...); err != nil {
		return err
	}
	args = []string{"--target-env", "vulkan1.3", moduleFile}
	if slices.Contains(c.flags, "-fvk-use-dx-layout") || slices.Contains(c.flags, "-fvk-use-scalar-layout") {
		args = append(args, "--scalar-block-layout")
	}
	return command(dir, "spirv-val", args...)
}

// judgeApart runs a test in a process of its own, since a wrong module may crash or hang the driver.
func judgeApart(dir string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return command(dir, self, "-judge", ".")
}

// command returns the first error that a program prints, if it fails.
func command(dir, program string, args ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	lines := bytes.Split(out, []byte("\n"))
	first := max(slices.IndexFunc(lines, func(line []byte) bool { return bytes.Contains(line, []byte("error")) }), 0)
	return fmt.Errorf("%.300s (%w)", lines[first], err)
}
