package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var codeBlock = regexp.MustCompile("(?s)```\\w*\n(.*?)```")

// TestReadme follows the README in a new module, and compares what it shows with what happens.
func TestReadme(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	user := reader{t, t.TempDir()}
	readme := user.read(filepath.Join(root, "README.md"))
	block := func(holding string) string {
		for _, match := range codeBlock.FindAllStringSubmatch(readme, -1) {
			if strings.Contains(match[1], holding) {
				return match[1]
			}
		}
		t.Fatalf("no block of the README holds %q", holding)
		return ""
	}

	// The checkout's sums spare the test the network, which go mod tidy would use.
	user.write("go.sum", user.read(filepath.Join(root, "go.sum")))
	setUp := strings.NewReplacer("\\\n", "", "../shadergen", "$CHECKOUT", "go mod tidy", "go list -mod=mod -deps tool")
	user.mustRun(root, setUp.Replace(block("go mod edit")))
	user.write("glow.comp", block("#version"))
	user.write("main.go", block("func main"))
	if got, want := user.mustRun(root, block("go generate\ngo run .")), block("bytes for binding 0"); got != want {
		t.Errorf("the program prints %q, and the README shows %q", got, want)
	}
	if want := block("type Glow struct"); !strings.Contains(user.read(filepath.Join(user.dir, "shaders_gen.go")), want) {
		t.Errorf("the generated code lacks:\n%s", want)
	}

	user.write("halo.go", block("//shadergen:layout"))
	if got, err := user.run(root, "go generate"); err == nil || !strings.HasPrefix(got, block("error: field")) {
		t.Errorf("with the mismatch, go generate gives %v and prints:\n%s", err, got)
	}
}

// A reader follows the README in a folder of their own.
type reader struct {
	t   *testing.T
	dir string
}

func (r reader) read(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		r.t.Fatal(err)
	}
	return string(data)
}

func (r reader) write(name, text string) {
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o666); err != nil {
		r.t.Fatal(err)
	}
}

// run runs one command a line, up to the first that fails, and returns all that they print.
func (r reader) run(checkout, commands string) (string, error) {
	var printed []byte
	for line := range strings.Lines(commands) {
		words := strings.Fields(line)
		for i, word := range words {
			words[i] = strings.ReplaceAll(word, "$CHECKOUT", checkout)
		}
		cmd := exec.Command(words[0], words[1:]...)
		cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "GOPROXY=off", "CGO_ENABLED=0")
		out, err := cmd.CombinedOutput()
		if printed = append(printed, out...); err != nil {
			return string(printed), err
		}
	}
	return string(printed), nil
}

func (r reader) mustRun(checkout, commands string) string {
	printed, err := r.run(checkout, commands)
	if err != nil {
		r.t.Fatalf("%s%v\n%s", commands, err, printed)
	}
	return printed
}
