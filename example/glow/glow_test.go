package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
)

func TestReadmeShowsThisExample(t *testing.T) {
	gputest.Open(t) // skips without a device
	read := func(path string) string { return string(must(os.ReadFile(path))) }
	readme := read("../../README.md")

	printed, err := exec.Command("go", "run", ".").Output()
	if err != nil || string(printed) != "the last pixel is [0.5 0.4 0.1 0]\n" {
		t.Fatalf("the program gives %v and prints %q", err, printed)
	}
	for _, want := range []string{read("glow.comp"), string(printed)} {
		if !strings.Contains(readme, want) {
			t.Errorf("the README lacks %q", want)
		}
	}
}
