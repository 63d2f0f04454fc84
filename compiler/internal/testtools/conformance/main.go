// Command conformance gives one command line to `shadergen compile` and to
// glslang, and counts the cases on which the two agree. See docs/testing.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"
)

var (
	binary  = flag.String("shadergen", "shadergen", "the `binary` under test")
	list    = flag.String("cases", "../shared/corpus/cases.tsv", "the case `list`")
	folder  = flag.String("dir", "", "take every shader under this `folder` instead of a case list")
	hlsl    = flag.Bool("hlsl", false, "with -dir: the shaders are HLSL")
	only    = flag.String("suite", "", "comma-separated `suites` to run (default all)")
	pattern = flag.String("run", "", "run only cases whose command line matches this `regexp`")
	floors  = flag.String("min", "", "fail below these shares, as in `vulkan=99,errors=95`")
	verbose = flag.Bool("v", false, "say why each failing case fails")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Println("conformance:", err)
		os.Exit(1)
	}
}

func run() error {
	subject, err := exec.LookPath(*binary)
	if err != nil {
		return err
	}
	if subject, err = filepath.Abs(subject); err != nil {
		return err
	}
	oracle, err := newOracle()
	if err != nil {
		return err
	}
	cases, err := selectCases()
	if err != nil {
		return err
	}

	verdicts := make([]verdict, len(cases))
	slots := make(chan struct{}, runtime.NumCPU())
	var wg sync.WaitGroup
	for i, c := range cases {
		slots <- struct{}{}
		wg.Go(func() {
			verdicts[i] = excuse(c, judge(c, oracle, subject))
			<-slots
		})
	}
	wg.Wait()

	rows := tally(cases, verdicts)
	printRows(os.Stdout, rows)
	return checkFloors(rows)
}

func selectCases() ([]testCase, error) {
	load := func() ([]testCase, error) { return readCases(*list) }
	if *folder != "" {
		load = func() ([]testCase, error) { return findCases(*folder, *hlsl) }
	}
	cases, err := load()
	if err != nil {
		return nil, err
	}
	match, err := regexp.Compile(*pattern)
	if err != nil {
		return nil, err
	}
	cases = slices.DeleteFunc(cases, func(c testCase) bool {
		wanted := *only == "" || slices.Contains(strings.Split(*only, ","), c.suite)
		return !wanted || !match.MatchString(c.String())
	})
	if len(cases) == 0 {
		return nil, errors.New("no case selected")
	}
	return cases, nil
}

// A row is one line of the report: how many of something agree with glslang.
type row struct {
	name        string
	pass, total int
}

func (r row) share() float64 { return 100 * float64(r.pass) / float64(r.total) }

func tally(cases []testCase, verdicts []verdict) []row {
	var rows []row
	add := func(name string, pass, total int) {
		if total == 0 {
			return
		}
		i := slices.IndexFunc(rows, func(r row) bool { return r.name == name })
		if i < 0 {
			i, rows = len(rows), append(rows, row{name: name})
		}
		rows[i].pass += pass
		rows[i].total += total
	}
	survived, ran := 0, 0
	for i, v := range verdicts {
		if *verbose && v.problem != "" {
			fmt.Printf("%s: %s\n    %s\n", cases[i].suite, cases[i], strings.ReplaceAll(v.problem, "\n", "\n    "))
		}
		if v.difference != "" {
			add("listed-differences", 1, 1)
			if *verbose {
				fmt.Printf("%s: %s\n    differs by the rule of %s\n", cases[i].suite, cases[i], v.difference)
			}
		}
		if v.skipped {
			continue
		}
		add(cases[i].suite, count(v.problem == ""), 1)
		add("error-lines-found", v.sharedLines, v.wantLines)
		add("error-lines-true", v.sharedLines, v.gotLines)
		survived += count(!v.crashed)
		ran++
	}
	add("no-crash", survived, ran)
	return rows
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func printRows(out io.Writer, rows []row) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, r := range rows {
		fmt.Fprintf(w, "%s\t%d/%d\t%.1f%%\n", r.name, r.pass, r.total, r.share())
	}
	w.Flush()
}

func checkFloors(rows []row) error {
	if *floors == "" {
		return nil
	}
	var short []string
	for floor := range strings.SplitSeq(*floors, ",") {
		name, text, _ := strings.Cut(floor, "=")
		want, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return fmt.Errorf("-min %s: %w", floor, err)
		}
		i := slices.IndexFunc(rows, func(r row) bool { return r.name == name })
		if i < 0 {
			short = append(short, name+" did not run")
		} else if rows[i].share() < want {
			short = append(short, fmt.Sprintf("%s %.1f%% < %s%%", name, rows[i].share(), text))
		}
	}
	if len(short) > 0 {
		return errors.New(strings.Join(short, "; "))
	}
	return nil
}
