package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/same"
)

// An outcome is what one compiler did with one case.
type outcome struct {
	Exit    int    // -1 if it was killed or did not start
	Text    string // standard output and standard error together
	Invalid string // what spirv-val objects to
	Module  string // the module as spirv-dis prints it
}

func compile(c testCase, command ...string) outcome {
	scratch, err := os.MkdirTemp("", "conformance")
	if err != nil {
		return outcome{Exit: -1, Text: err.Error()}
	}
	defer os.RemoveAll(scratch)

	module := filepath.Join(scratch, "out.spv")
	command = slices.Concat(command, c.args)
	emits := slices.Contains(c.args, "-V") || slices.Contains(c.args, "-G")
	if emits {
		command = append(command, "-o", module)
	}
	var o outcome
	o.Text, o.Exit = execute(c.dir, command...)
	if o.Exit != 0 || !emits {
		return o
	}
	if text, exit := execute("", "spirv-val", "--scalar-block-layout", "--target-env", c.targetEnv(), module); exit != 0 {
		o.Invalid = "spirv-val: " + text
	}
	if text, exit := execute("", slices.Concat([]string{"spirv-dis", module}, same.DisassemblyFlags)...); exit == 0 {
		o.Module = text
	}
	return o
}

func execute(dir string, command ...string) (text string, exit int) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return err.Error(), -1
	}
	return string(bytes.ToValidUTF8(out, []byte("?"))), cmd.ProcessState.ExitCode()
}

// An oracle runs glslang, and remembers its answers between runs.
type oracle struct{ cache, versions string }

func newOracle() (oracle, error) {
	var o oracle
	for _, tool := range []string{"glslang", "spirv-val", "spirv-dis"} {
		text, exit := execute("", tool, "--version")
		if exit != 0 {
			return o, fmt.Errorf("%s is not on PATH; docs/testing.md says how to install it", tool)
		}
		o.versions += text
	}
	root, err := os.UserCacheDir()
	if err != nil {
		return o, err
	}
	o.cache = filepath.Join(root, "shadergen-conformance")
	return o, os.MkdirAll(o.cache, 0o755)
}

func (o oracle) compile(c testCase) outcome {
	dir, _ := filepath.Abs(c.dir)
	key := sha256.New()
	fmt.Fprintln(key, o.versions, dir, c.args)
	for _, arg := range c.args {
		if source, err := os.ReadFile(filepath.Join(dir, arg)); err == nil {
			key.Write(source)
		}
	}
	path := filepath.Join(o.cache, fmt.Sprintf("%x.json", key.Sum(nil)))

	var known outcome
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &known) == nil {
		return known
	}
	fresh := compile(c, "glslang")
	if data, err := json.Marshal(fresh); err == nil && fresh.Exit >= 0 {
		_ = os.WriteFile(path, data, 0o644) // a cache that cannot be written only costs time
	}
	return fresh
}

func head(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[:min(len(lines), 4)], "\n")
}
