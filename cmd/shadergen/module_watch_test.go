package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestWatchRunsWhatAChangeTouches(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		t.Helper()
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const head = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"
	const empty = head + "void main() {}\n"
	write("go.mod", "module example.com/user\n\ngo 1.23\n")
	write("a/a.go", "package a\n//go:generate shadergen shaders/*\n")
	write("a/shaders/one.comp", empty)
	write("b/b.go", "package b\n//go:generate shadergen *\n")
	write("b/b.comp", empty)

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	printed, out := io.Pipe()
	go func() {
		c := moduleCommand{printer: printer{json: true, stdout: out}, patterns: []string{"./..."}}
		out.CloseWithError(c.watch(ctx))
	}()
	defer func() { cancel(); _, _ = io.Copy(io.Discard, printed) }()
	lines := bufio.NewScanner(printed)

	// expect passes over a run that wrote nothing, as the events of a save may come after its run.
	var last string
	expect := func(directive string, failed bool, written string) {
		t.Helper()
		for lines.Scan() {
			var run runSummary
			if err := json.Unmarshal(lines.Bytes(), &run); err != nil {
				t.Fatal(err)
			}
			run.Directive = filepath.ToSlash(run.Directive)
			if run.Directive == "" || run.Directive == last && len(run.Written) == 0 && (!failed || !run.Failed) {
				continue
			}
			wrote := slices.ContainsFunc(run.Written, func(path string) bool { return strings.HasSuffix(path, written) })
			if last = directive; run.Directive != directive || run.Failed != failed || wrote == failed {
				t.Fatalf("got %s, want a run of %s that writes %q", lines.Text(), directive, written)
			}
			return
		}
		t.Fatalf("%s never ran: %v", directive, lines.Err())
	}
	expect("a/a.go:2", false, "one.comp.spv")
	expect("b/b.go:2", false, "b.comp.spv")

	write("a/shaders/two.comp", empty)
	expect("a/a.go:2", false, "two.comp.spv")

	write("b/b.comp", head+"#include \"../lib/size.glsl\"\nvoid main() {}\n")
	expect("b/b.go:2", true, "")
	write("lib/size.glsl", "layout(local_size_x = 8) in;\n")
	expect("b/b.go:2", false, "b.comp.spv")
	write("lib/size.glsl", "layout(local_size_x = 16) in;\n")
	expect("b/b.go:2", false, "b.comp.spv")

	write("c/c.comp", empty)
	write("c/c.go", "package c\n//go:generate shadergen c.comp\n")
	expect("c/c.go:2", false, "c.comp.spv")

	write("a/a.go", "package a\n//go:generate shadergen shaders/one.comp\n")
	expect("a/a.go:2", false, "shaders_gen.go")

	write("d/d.comp", empty)
	write("d/d.go", "package d\n//go:generate shadergen glslc d.comp -o raw.spv\n")
	expect("d/d.go:2", false, "raw.spv")
	write("d/d.comp", empty+"layout(local_size_x = 8) in;\n")
	expect("d/d.go:2", false, "raw.spv")
}
