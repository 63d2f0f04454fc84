// Optcount compares optimized modules with those of another compiler.
//
//	optcount [-env vulkan1.3] [-v] OURS THEIRS
//
// It takes the .spv files that both folders have, and prints the totals of each. With
// -env it also validates ours, wherever spirv-val accepts theirs, and fails if one is invalid.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

var (
	env     = flag.String("env", "", "validate for this `environment`")
	verbose = flag.Bool("v", false, "list the opcodes and the modules in which ours have the most instructions more")
)

// counts holds the figures of one or more modules.
type counts struct {
	instructions, bytes int
	ops                 map[string]int // inside functions
	modules             map[string]int // their instructions
}

func (c *counts) add(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	words, err := spirv.Words(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	c.bytes += len(data)
	inFunctions := false
	_, err = spirv.Scan(words, func(in *spirv.Instruction) {
		if inFunctions = inFunctions || in.Op == spirv.OpFunction; inFunctions {
			c.instructions++
			c.ops[in.Op.String()]++
			c.modules[filepath.Base(path)]++
		}
	})
	return err
}

func validate(path string) error {
	if out, err := exec.Command("spirv-val", "--scalar-block-layout", "--target-env", *env, path).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %.400s%w", path, out, err)
	}
	return nil
}

func main() {
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: optcount [-env ENVIRONMENT] [-v] OURS THEIRS")
	}
	paths, err := filepath.Glob(filepath.Join(flag.Arg(0), "*.spv"))
	if err != nil {
		log.Fatal(err)
	}
	ours, theirs := counts{ops: map[string]int{}, modules: map[string]int{}}, counts{ops: map[string]int{}, modules: map[string]int{}}
	invalid := 0
	for _, path := range paths {
		other := filepath.Join(flag.Arg(1), filepath.Base(path))
		if err := theirs.add(other); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err = cmp.Or(err, ours.add(path)); err != nil {
			log.Fatal(err)
		}
		if *env == "" {
			continue
		}
		if err := validate(path); err != nil && validate(other) == nil {
			invalid++
			fmt.Println(err)
		}
	}
	if len(ours.modules) == 0 {
		log.Fatal("the folders have no module in common")
	}
	fmt.Println(len(ours.modules), "modules")
	row("instructions", ours.instructions, theirs.instructions)
	row("variables", ours.ops["OpVariable"], theirs.ops["OpVariable"])
	row("calls", ours.ops["OpFunctionCall"], theirs.ops["OpFunctionCall"])
	row("bytes", ours.bytes, theirs.bytes)
	if *verbose {
		worst(ours.ops, theirs.ops)
		worst(ours.modules, theirs.modules)
	}
	if invalid > 0 {
		log.Fatal(invalid, " modules are invalid")
	}
}

func row(name string, ours, theirs int) {
	fmt.Printf("%-40s %10d %10d %6.3f\n", name, ours, theirs, float64(ours)/float64(max(theirs, 1)))
}

func worst(ours, theirs map[string]int) {
	names := slices.Sorted(maps.Keys(ours))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(ours[b]-theirs[b], ours[a]-theirs[a]) })
	fmt.Println()
	for _, name := range names[:min(len(names), 8)] {
		row(name, ours[name], theirs[name])
	}
}
