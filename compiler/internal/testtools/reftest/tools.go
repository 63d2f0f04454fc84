// Package reftest supports the compiler's tests: it runs the reference tools,
// compares our output with theirs, and checks the errors that a shader expects.
package reftest

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/same"
)

// Validate fails the test unless spirv-val accepts a module for env, such as "vulkan1.2".
func Validate(t testing.TB, module []uint32, env string) {
	t.Helper()
	if problem := Invalid(t, module, env); problem != "" {
		t.Errorf("spirv-val: %s", problem)
	}
}

// Invalid returns what spirv-val objects to in a module, or "".
func Invalid(t testing.TB, module []uint32, env string) string {
	t.Helper()
	if out, err := onModule(t, module, "spirv-val", "--scalar-block-layout", "--target-env", env); err != nil {
		return out + err.Error()
	}
	return ""
}

// Disassemble returns a module as spirv-dis prints it, with raw ids.
func Disassemble(t testing.TB, module []uint32) string {
	t.Helper()
	out, err := onModule(t, module, "spirv-dis", same.DisassemblyFlags...)
	if err != nil {
		t.Fatalf("spirv-dis: %v\n%s", err, out)
	}
	return out
}

func onModule(t testing.TB, module []uint32, tool string, flags ...string) (string, error) {
	t.Helper()
	data, err := binary.Append(nil, binary.LittleEndian, module)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "module.spv")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(Tool(t, tool), slices.Concat(flags, []string{path})...).CombinedOutput()
	return string(out), err
}

// SameModule fails the test unless ours is the same module as glslang's.
func SameModule(t testing.TB, glslang, ours []uint32) {
	t.Helper()
	if difference := same.Module(Disassemble(t, glslang), Disassemble(t, ours)); difference != "" {
		t.Errorf("the modules differ:\n%s", difference)
	}
}

// SameDump fails the test unless our tree dump or listing is glslang's, line for line.
func SameDump(t testing.TB, glslang, ours string) {
	t.Helper()
	if difference := same.Dump(glslang, ours); difference != "" {
		t.Errorf("the dumps differ:\n%s", difference)
	}
}
