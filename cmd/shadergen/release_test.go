package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/go-shadergen/shadergen/reflect"
)

// release1 is a project as a user of commit 3fa7ce1 stored it: sources, all that
// was generated, what its program printed, and the output of reflect -json.
const release1 = "testdata/release1"

func readRelease1(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(release1, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func runIn(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOFLAGS=-trimpath", "GOPROXY=off", "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", command, err, out)
	}
	return string(out)
}

func TestRelease1ProgramKeepsWorking(t *testing.T) {
	for name, command := range map[string][]string{
		"as stored":                 {"go", "vet"},
		"regenerated":               {"go", "generate"},
		"one directive regenerated": {"go", "generate", "-run", "post_gen"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(release1)); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/game\n\ngo 1.23\n"), 0o666); err != nil {
				t.Fatal(err)
			}
			runIn(t, dir, command...)
			if got, want := runIn(t, dir, "go", "run", "."), string(readRelease1(t, "output.txt")); got != want {
				t.Errorf("the program prints\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestRelease1SignaturesStillDecide(t *testing.T) {
	var signatures []string
	for _, match := range regexp.MustCompile(`Signature: (".*"),`).FindAllSubmatch(readRelease1(t, "post_gen.go"), -1) {
		signature, err := strconv.Unquote(string(match[1]))
		if err != nil {
			t.Fatal(err)
		}
		signatures = append(signatures, signature)
	}
	for i, files := range [][]string{{"step.comp.spv"}, {"tone.VSMain.spv", "tone.PSMain.spv"}} {
		var shaders []reflect.Shader
		for _, file := range files {
			module, err := reflect.Read(readRelease1(t, file))
			if err != nil {
				t.Fatal(err)
			}
			shaders = append(shaders, reflect.Shader{Module: module, Entry: module.EntryPoints[0]})
		}
		pipeline, err := reflect.NewPipeline(shaders...)
		if err != nil {
			t.Fatal(err)
		}
		if err := pipeline.Fits(signatures[i]); err != nil {
			t.Errorf("%v does not fit its own signature: %v", files, err)
		}
		if pipeline.Fits(signatures[1-i]) == nil {
			t.Errorf("%v fits the signature of another pipeline", files)
		}
	}
}

func TestRelease1JSONKeepsEveryValue(t *testing.T) {
	for _, shader := range []string{"lit.vert", "step.comp"} {
		var stored, now any
		if err := json.Unmarshal(readRelease1(t, shader+".json"), &stored); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal([]byte(runIn(t, release1, "shadergen", "reflect", "-json", shader+".spv")), &now); err != nil {
			t.Fatal(err)
		}
		for _, lost := range lostValues(shader, stored, now) {
			t.Error(lost)
		}
	}
}

// lostValues lists what a reader of stored would miss in now. Only new keys are allowed.
func lostValues(path string, stored, now any) (lost []string) {
	switch stored := stored.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range stored {
			lost = append(lost, lostValues(path+"."+key, value, object[key])...)
		}
		slices.Sort(lost)
	case []any:
		list, _ := now.([]any)
		if len(list) != len(stored) {
			return []string{fmt.Sprintf("%s has %d items, and had %d", path, len(list), len(stored))}
		}
		for i, value := range stored {
			lost = append(lost, lostValues(fmt.Sprintf("%s[%d]", path, i), value, list[i])...)
		}
	default:
		if stored != now {
			return []string{fmt.Sprintf("%s is %v, and was %v", path, now, stored)}
		}
	}
	return lost
}
