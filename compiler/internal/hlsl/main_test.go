package hlsl_test

import (
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

func TestMain(m *testing.M) { reftest.Main(m) }

func compile(name, text string) (*compiler.Result, error) {
	options := &compiler.Options{Target: compiler.Vulkan1_2, AutoBindings: true}
	return compiler.Compile(options, compiler.Source{Name: name, Text: []byte(text)})
}
