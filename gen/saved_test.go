package gen

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	savedInclude = "// Où l'on est.\nlayout(binding = 0) uniform View { vec4 tint; }; // the end\n"
	savedShader  = `#version 450
#extension GL_GOOGLE_include_directive : require
#include "lib/view.glsl"
#define GAIN \
	2.5
layout(location = 0) out vec4 color; // shadergen:name Shade
void main() { color = tint * GAIN; /* inside */ }
`
)

// generateSaved returns all that is generated from the shader and its include, once save has changed them.
func generateSaved(t *testing.T, folder, name string, save func(string) string) []byte {
	t.Helper()
	dir := filepath.Join(t.TempDir(), folder)
	if err := os.MkdirAll(filepath.Join(dir, "lib"), 0o777); err != nil {
		t.Fatal(err)
	}
	for file, text := range map[string]string{name: savedShader, "lib/view.glsl": savedInclude} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(save(text)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	result, err := Generate(Config{Shaders: []string{filepath.Join(dir, "*")}, Output: filepath.Join(dir, DefaultOutput), Package: "p"})
	if err != nil {
		t.Fatal(err)
	}
	var all []byte
	for _, f := range result.Files {
		all = append(append(all, filepath.Base(f.Path)...), f.Data...)
	}
	return bytes.ReplaceAll(all, []byte("a.FRAG"), []byte("a.frag")) // comments name the file as it is
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	replace := func(old, with string) func(string) string { return strings.NewReplacer(old, with).Replace }
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	want := generateSaved(t, "plain", "a.frag", strings.Clone)
	if !bytes.Contains(want, []byte("Où l'on est.")) || !bytes.Contains(want, []byte("Shade ShaderOutput")) {
		t.Fatal("the clean files lose their comments")
	}
	for _, c := range []struct {
		how, folder, name string
		save              func(string) string
	}{
		{"CRLF", "plain", "a.frag", replace("\n", "\r\n")},
		{"CR", "plain", "a.frag", replace("\n", "\r")},
		{"a UTF-8 mark", "plain", "a.frag", func(text string) string { return "\uFEFF" + text }},
		{"UTF-16LE", "plain", "a.frag", utf16(unicode.LittleEndian)},
		{"UTF-16BE", "plain", "a.frag", utf16(unicode.BigEndian)},
		{"any bytes in a comment", "plain", "a.frag", replace("inside", "\x00\xe9\xff\x1a")},
		{"no final newline", "plain", "a.frag", strings.TrimSpace},
		{"a backslash in #include", "plain", "a.frag", replace("lib/", `lib\`)},
		{"spaces and accents in the path", "Mes créations", "a.frag", strings.Clone},
		{"an upper-case suffix", "plain", "a.FRAG", strings.Clone},
	} {
		if got := generateSaved(t, c.folder, c.name, c.save); !bytes.Equal(got, want) {
			t.Errorf("with %s, the output differs", c.how)
		}
	}
}
