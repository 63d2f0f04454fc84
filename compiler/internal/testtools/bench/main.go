// Command bench measures shadergen beside glslang, both in one run, and prints
// a Markdown table. Run it from the root of the repository, on Linux, with
// glslang and a C compiler on PATH. See docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
)

var (
	corpus = flag.String("corpus", "../shared/corpus", "the `folder` that holds cases.tsv")
	rounds = flag.Int("rounds", 15, "the `number` of samples behind each median")
	extra  = flag.String("shader", "", "also measure this shader `file` as a process")
	only   = flag.String("run", "", "run only the parts whose name matches this `regexp`")
)

var parts = []struct {
	name string
	run  func(*bench) error
}{
	{"process", (*bench).process},
	{"replace", (*bench).replace},
	{"corpus", (*bench).warmCorpus},
	{"large", (*bench).warmLarge},
	{"hlsl", (*bench).warmHLSL},
	{"legal", (*bench).warmLegalized},
	{"batch", (*bench).batch},
	{"growth", (*bench).growth},
	{"upload", (*bench).upload},
	{"gobuild", (*bench).goBuild},
}

// quickRounds is the number of samples of work that is over in a moment, and so varies more.
func quickRounds() int { return 3 * *rounds }

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	match, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if *rounds < 1 {
		return fmt.Errorf("-rounds %d: at least one is needed", *rounds)
	}
	scratch, err := os.MkdirTemp("", "shadergen-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &bench{scratch: scratch}
	if err := b.build(); err != nil {
		return err
	}

	fmt.Printf("%s %s/%s, %d cores. Medians of %d or %d, ± half the range of the middle half.\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *rounds, quickRounds())
	fmt.Println("| Work | Measured | Beside | Ratio | Must be | Met |\n|---|---|---|--:|---|---|")
	for _, part := range parts {
		if !match.MatchString(part.name) {
			continue
		}
		if err := part.run(b); err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	return nil
}
