// Package early runs "shadergen compile" before main, and ends the process.
//
// Initializing the generator's imports, such as go/types and jennifer, takes as
// long as half of a small compilation. Go initializes packages in the order of
// their paths, each once its imports are done, so this one comes before those as
// long as nothing beneath it imports a package that sorts after path/filepath and
// is still waiting then, such as runtime/debug. The script early.txtar checks that.
//
// Glslc and dxc wait for main. They serve large optimized builds, which gain
// more from the garbage collector's setting there.
package early

import (
	"os"
	"slices"
	"strings"

	_ "github.com/go-shadergen/shadergen/cmd/shadergen/internal/early/stack" // grows the stack once
	"github.com/go-shadergen/shadergen/cmd/shadergen/internal/standin"
)

func init() {
	if args := standin.Arguments(os.Args); len(args) > 0 && args[0] == "compile" && !slices.ContainsFunc(args, asksForVersion) {
		os.Exit(standin.Compile(args[1:], standin.Host{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, ReadFile: os.ReadFile}))
	}
}

// asksForVersion reports whether a word needs main, since only runtime/debug knows the version.
func asksForVersion(word string) bool { return word == "-v" || strings.EqualFold(word, "--version") }
