package reftest

// This file accounts for the checks that a machine without the reference tools leaves out.

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
)

var missed = struct {
	sync.Mutex
	tests   map[string]bool
	reasons map[string]bool
}{tests: map[string]bool{}, reasons: map[string]bool{}}

func noteMissing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("SHADERGEN_REQUIRE_TOOLS") == "1" {
		t.Fatal(reason)
	}
	missed.Lock()
	defer missed.Unlock()
	missed.tests[t.Name()], missed.reasons[reason] = true, true
}

// Missing skips the test for want of a tool, or fails it if SHADERGEN_REQUIRE_TOOLS is 1.
func Missing(t testing.TB, reason string) {
	t.Helper()
	noteMissing(t, reason)
	t.Skip(reason)
}

// Has reports whether the programs are on PATH, for a test that checks less without them.
func Has(t testing.TB, names ...string) bool {
	t.Helper()
	all := true
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			noteMissing(t, name+" is not on PATH")
			all = false
		}
	}
	return all
}

// Tool returns the path of a program on PATH, or ends the test as [Missing] does.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" is not on PATH")
	}
	return path
}

// Main serves as a package's TestMain. It runs the tests, and says once what they left out.
func Main(m *testing.M) {
	m.Run()
	if len(missed.tests) > 0 {
		fmt.Printf("%d tests left out their checks by a reference tool: %s.\n", len(missed.tests), strings.Join(slices.Sorted(maps.Keys(missed.reasons)), "; "))
		fmt.Println("To get the tools, run `source .ci/tools`, or see docs/testing.md.")
	}
}
