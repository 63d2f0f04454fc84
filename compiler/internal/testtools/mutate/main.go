// Command mutate checks that a compilation ends in a valid module or in an
// error at a source line. It changes valid shaders at random, compiles them,
// and gives the modules to spirv-val. A mutant's number decides all about it.
//
// Usage:
//
//	mutate [-from N] [-count N] [-keep folder] [-cases cases.tsv] [folder...]
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
)

func main() {
	log.SetFlags(0)
	cases := flag.String("cases", "", "take shaders from this `list` of conformance cases")
	from := flag.Int("from", 0, "the first mutant's `number`; the first numbers are the shaders unchanged")
	count := flag.Int("count", 1000, "how many mutants to try")
	keep := flag.String("keep", "", "save the mutants that show a fault in this `folder`")
	only := flag.String("only", "", "take only the shaders of this `language`, glsl or hlsl")
	debug := flag.Bool("gVS", false, "compile with debug information")
	optimize := flag.Bool("O", false, "optimize")
	flag.Parse()
	seeds, err := loadSeeds(*cases, flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	seeds = slices.DeleteFunc(seeds, func(s shader) bool { return *only != "" && s.isHLSL() != (*only == "hlsl") })
	for i := range seeds {
		if *debug {
			seeds[i].options.Debug = compiler.DebugInfoSource
		}
		if *optimize {
			seeds[i].options.Optimize = compiler.OptimizeSpeed
		}
	}
	result, err := try(seeds, *from, *count)
	if err == nil {
		err = report(result.faults, *keep)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d mutants of %d shaders: %d refused, %d modules, %d faults\n", *count, len(seeds), result.refused, result.modules, len(result.faults))
	if len(result.faults) > 0 {
		os.Exit(1)
	}
}

// report prints the shortest mutant of each kind of fault, the commonest kind first.
func report(faults []fault, folder string) error {
	kinds := map[string][]fault{}
	for _, f := range faults {
		kinds[f.kind()] = append(kinds[f.kind()], f)
	}
	for _, kind := range slices.SortedFunc(maps.Keys(kinds), func(a, b string) int {
		return cmp.Or(len(kinds[b])-len(kinds[a]), cmp.Compare(a, b))
	}) {
		f := slices.MinFunc(kinds[kind], func(a, b fault) int { return len(a.source.Text) - len(b.source.Text) })
		fmt.Printf("%d× %s\n\t%v\n", len(kinds[kind]), f.problem, f.mutant)
	}
	if folder == "" {
		return nil
	}
	for _, f := range faults {
		if err := os.WriteFile(filepath.Join(folder, f.fileName()), f.standalone(), 0o644); err != nil {
			return err
		}
	}
	return nil
}
