// Command offload judges HLSL by execution. It takes a folder of tests in the
// format of llvm/offload-test-suite, compiles each with "shadergen dxc",
// validates the module, runs compute tests on gen/compute, and compares the
// buffers with what the test expects. See docs/testing.md.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
)

var (
	shadergen   = flag.String("shadergen", "shadergen", "the `program` under test")
	folder      = flag.String("dir", "../shared/offload", "the `folder` that holds cases.tsv")
	only        = flag.String("run", "", "only the tests whose name matches this `regexp`")
	extraFlags  = flag.String("flags", "", "further `flags` for shadergen dxc, such as -Od")
	compileOnly = flag.Bool("n", false, "compile and validate, but run nothing")
	everywhere  = flag.Bool("all", false, "also run the compute tests that the suite does not run on lavapipe")
	workers     = flag.Int("j", runtime.NumCPU(), "the `number` of tests at a time")
	minValid    = flag.Float64("min-valid", 0, "fail if a smaller `percentage` of the tests gives valid modules")
	minRight    = flag.Float64("min-right", 0, "fail if a smaller `percentage` of the compute tests is right")
	judgeOne    = flag.String("judge", "", "run the one compute test that is compiled in this `folder`")
)

func main() {
	flag.Parse()
	run := runAll
	if *judgeOne != "" {
		run = func() error { return judge(*judgeOne) }
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runAll() error {
	match, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if *shadergen, err = exec.LookPath(*shadergen); err != nil {
		return err
	}
	if *shadergen, err = filepath.Abs(*shadergen); err != nil {
		return err
	}
	tests, err := readCases(*folder, match)
	if err != nil {
		return err
	}
	outcomes := make([]outcome, len(tests))
	var group sync.WaitGroup
	slots := make(chan struct{}, max(*workers, 1))
	for i, t := range tests {
		slots <- struct{}{}
		group.Go(func() { outcomes[i] = t.try(); <-slots })
	}
	group.Wait()

	var valid, right tally
	for i, o := range outcomes {
		valid.add(o.invalid == nil)
		if o.runnable {
			right.add(o.invalid == nil && o.wrong == nil)
		}
		o.print(tests[i].name)
	}
	fmt.Printf("valid  %v\nright  %v\n", valid, right)
	if valid.percent() < *minValid || right.percent() < *minRight {
		return fmt.Errorf("below a floor: %g%% must be valid, and %g%% right", *minValid, *minRight)
	}
	return nil
}

type tally struct{ passed, all int }

func (t *tally) add(passed bool) {
	if t.all++; passed {
		t.passed++
	}
}

func (t tally) percent() float64 { return 100 * float64(t.passed) / float64(max(t.all, 1)) }

func (t tally) String() string { return fmt.Sprintf("%d/%d  %.1f%%", t.passed, t.all, t.percent()) }
