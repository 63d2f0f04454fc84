package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestComputeDoc follows docs/compute.md in a new module, with no cgo.
func TestComputeDoc(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	user := reader{t, t.TempDir()}
	block := func(page, holding string) string {
		for _, match := range codeBlock.FindAllStringSubmatch(user.read(filepath.Join(root, page)), -1) {
			if strings.Contains(match[1], holding) {
				return match[1]
			}
		}
		t.Fatalf("no block of %s holds %q", page, holding)
		return ""
	}
	const page = "docs/compute.md"
	user.write("go.sum", user.read(filepath.Join(root, "go.sum")))
	user.write("glow.comp", block("README.md", "uniform Glow"))
	user.write("main.go", block(page, "func main"))
	if excerpt := block("README.md", "compute.Open"); !strings.Contains(strings.ReplaceAll(block(page, "func main"), "\t", ""), excerpt) {
		t.Errorf("the README shows what is not in the page's program:\n%s", excerpt)
	}
	user.write("glow_test.go", block(page, "func TestGlow"))
	user.mustRun(root, "go mod init example.com/glow\n"+
		"go mod edit -require=github.com/go-shadergen/shadergen@v0.0.0 -replace=github.com/go-shadergen/shadergen=$CHECKOUT\n"+
		"shadergen -compute glow.comp")

	got, err := user.run(root, "go run -mod=mod .")
	if strings.Contains(got, "no Vulkan device: install") && os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1" {
		t.Skip(got)
	}
	if want := block(page, "the last pixel is ["); err != nil || !strings.HasSuffix(got, want) {
		t.Errorf("the program gives %v and prints %q, and the page shows %q", err, got, want)
	}
	if got := user.mustRun(root, "go test -v"); !strings.Contains(got, "--- PASS") && os.Getenv("SHADERGEN_REQUIRE_TOOLS") == "1" {
		t.Errorf("the page's test did not run:\n%s", got)
	}
}
