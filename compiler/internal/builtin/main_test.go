package builtin_test

import (
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/internal/validate"
)

func TestMain(m *testing.M) {
	validate.Suspended = true
	reftest.Main(m)
}
