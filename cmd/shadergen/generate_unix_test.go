//go:build unix

package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// folderOfShaders returns a folder of n shaders, whose blocks hold the given members.
func folderOfShaders(t *testing.T, dir string, n int, members string) string {
	t.Helper()
	for i := range n {
		text := fmt.Sprintf("#version 450\nlayout(binding = 0) buffer Data%d { %s };\nvoid main() {}\n", i, members)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("s%d.comp", i)), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// outputsIn returns the content of every file in dir but the shaders.
func outputsIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".comp" {
			files[entry.Name()] = reader{t, dir}.read(filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

// generateIn returns the command, which the shell runs after the commands in setUp.
func generateIn(dir, setUp string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", setUp+" exec shadergen -pkg p '*.comp'")
	cmd.Dir = dir
	return cmd
}

func mustGenerateIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	if out, err := generateIn(dir, "").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return outputsIn(t, dir)
}

// A limit on the size of files stops a write halfway, as a full disk does.
func TestFullDiskChangesNothing(t *testing.T) {
	dir := folderOfShaders(t, t.TempDir(), 20, "float a;")
	before := mustGenerateIn(t, dir)
	folderOfShaders(t, dir, 20, "float a, b;")
	out, err := generateIn(dir, "ulimit -f 8;").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "writing shaders_gen.go") {
		t.Errorf("got %v and %q, want an error that names the file", err, out)
	}
	if !maps.Equal(outputsIn(t, dir), before) {
		t.Error("the failed run changed or left files")
	}
}

func TestInterruptLeavesWholeFiles(t *testing.T) {
	const shaders = 200
	want := mustGenerateIn(t, folderOfShaders(t, t.TempDir(), shaders, "float a;"))
	dir := folderOfShaders(t, t.TempDir(), shaders, "float a;")
	cmd := generateIn(dir, "")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for writing := false; !writing && len(ended) == 0; {
		entries, _ := os.ReadDir(dir)
		writing = len(entries) > shaders
	}
	_ = cmd.Process.Signal(os.Interrupt) // it may have ended by now
	<-ended
	if !maps.Equal(outputsIn(t, dir), want) {
		t.Error("an interrupt during writing left other files than a whole run does")
	}
}
