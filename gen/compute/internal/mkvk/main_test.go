package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	headers := os.Getenv("SHADERGEN_VULKAN_HEADERS")
	if headers == "" && os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1" {
		t.Skip("$SHADERGEN_VULKAN_HEADERS is not set")
	}
	files, err := generate(filepath.Join(headers, "share", "vulkan", "registry", "vk.xml"))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("..", "..", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run mkvk (%v)", name, err)
		}
	}
}
