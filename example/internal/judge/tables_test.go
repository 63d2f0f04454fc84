package judge

// This file runs the generator as a user does, and reads its tables from a program built with them.

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen"
	"github.com/go-shadergen/shadergen/gen/shader"
	"github.com/go-shadergen/shadergen/reflect"
)

// needJudge skips the test on a driver without mesh shaders, such as Debian's lavapipe.
func needJudge(t *testing.T) {
	t.Helper()
	needs := reflect.Needs{APIVersion: reflect.APIVersion(4), Extensions: []string{"VK_EXT_mesh_shader"}}
	physical, err := driver(needs.APIVersion)
	if err == nil {
		err = supports(physical, needs)
	}
	switch {
	case err == nil:
	case errors.Is(err, ErrUnsupported) || os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1":
		t.Skip("needs a Vulkan 1.4 driver with mesh shaders, and the validation layer: ", err)
	default:
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func config(dir string, minor int, pipelines ...[]string) gen.Config {
	c := gen.Config{Output: filepath.Join(dir, gen.DefaultOutput), Package: "main", Target: compiler.Vulkan1_0 + compiler.Target(minor)}
	for i, files := range pipelines {
		c.Shaders = append(c.Shaders, fmt.Sprintf("p%d=%s", i, strings.Join(files, ",")))
	}
	return c
}

// tablesOf returns the generated tables of pipelines, each a list of files.
func tablesOf(t *testing.T, minor int, pipelines [][]string) []shader.ShaderPipeline {
	t.Helper()
	dir := t.TempDir()
	result, err := gen.Generate(config(dir, minor, pipelines...))
	if err == nil {
		err = result.Write()
	}
	if err != nil {
		t.Fatal(err)
	}
	var names string
	for i := range pipelines {
		names += fmt.Sprintf("&P%dPipeline.ShaderPipeline, ", i)
	}
	writeFile(t, filepath.Join(dir, "go.mod"), "module tables\n\ngo 1.26\n")
	writeFile(t, filepath.Join(dir, "main.go"), `package main
import ("encoding/json"; "os")
func main() { json.NewEncoder(os.Stdout).Encode([]*ShaderPipeline{`+names+`}) }`)
	cmd := exec.Command("go", "run", "-gcflags=-N -l", ".")
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	text, err := cmd.Output()
	var tables []shader.ShaderPipeline
	if err == nil {
		err = json.Unmarshal(text, &tables)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tables
}
