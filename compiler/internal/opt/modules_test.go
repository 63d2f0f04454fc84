package opt_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/opt"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

var modules = flag.String("modules", "", "a `pattern` of unoptimized .spv files, for BenchmarkModules")

func TestMain(m *testing.M) {
	opt.VerifyAfterEachPass(true)
	os.Exit(m.Run())
}

func unverified(b *testing.B) {
	opt.VerifyAfterEachPass(false)
	b.Cleanup(func() { opt.VerifyAfterEachPass(true) })
}

// BenchmarkModules times -O alone, or with "verified" checks each pass, on any modules.
func BenchmarkModules(b *testing.B) {
	paths, _ := filepath.Glob(*modules)
	if len(paths) == 0 {
		b.Skip("-modules names no file")
	}
	all := make([][]uint32, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err == nil {
			all[i], err = spirv.Words(data)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	for _, name := range []string{"timed", "verified"} {
		b.Run(name, func(b *testing.B) {
			if name == "timed" {
				unverified(b)
			}
			for b.Loop() {
				for i, words := range all {
					optimizeFile(b, paths[i], words)
				}
			}
		})
	}
}

func optimizeFile(b *testing.B, path string, words []uint32) {
	defer func() {
		if fault := recover(); fault != nil {
			b.Errorf("%s: %.300v", path, fault)
		}
	}()
	opt.Run(words, opt.Options{Goal: opt.Speed})
}
