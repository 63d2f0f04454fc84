package model

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

// TestSDLFormats derives each Vulkan format from its name in SDL_gpu.h.
func TestSDLFormats(t *testing.T) {
	prefix := os.Getenv("SHADERGEN_SDL3")
	if prefix == "" && os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1" {
		t.Skip("$SHADERGEN_SDL3 is not set")
	}
	header, err := os.ReadFile(filepath.Join(prefix, "include", "SDL3", "SDL_gpu.h"))
	if err != nil {
		t.Fatal(err)
	}
	scalars := map[string]struct {
		bits    int
		numeric string
	}{
		"INT": {32, "SINT"}, "UINT": {32, "UINT"}, "FLOAT": {32, "SFLOAT"}, "HALF": {16, "SFLOAT"},
		"BYTE": {8, "SINT"}, "UBYTE": {8, "UINT"}, "SHORT": {16, "SINT"}, "USHORT": {16, "UINT"},
	}
	var want []string
	for _, match := range regexp.MustCompile(`(?m)^ +SDL_GPU_VERTEXELEMENTFORMAT_([A-Z]+)(\d?)(_NORM)?`).FindAllStringSubmatch(string(header), -1) {
		scalar, ok := scalars[match[1]]
		count, _ := strconv.Atoi(match[2])
		name := ""
		if match[3] != "" {
			scalar.numeric = scalar.numeric[:1] + "NORM"
		}
		if ok {
			for _, channel := range "RGBA"[:max(count, 1)] {
				name += fmt.Sprintf("%c%d", channel, scalar.bits)
			}
			name += "_" + scalar.numeric
		}
		want = append(want, name)
	}
	if !slices.Equal(sdlFormats, want) {
		t.Errorf("the formats are %q, want %q", sdlFormats, want)
	}
}
