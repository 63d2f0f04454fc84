package lower_test

import (
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

func TestMain(m *testing.M) { reftest.Main(m) }
