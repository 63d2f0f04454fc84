package main

// This file carries out "shadergen generate", and reads the flags that it shares with watch.

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-shadergen/shadergen/cmd/shadergen/internal/standin"
)

const moduleUsage = `Usage:

	shadergen generate [flags] [packages]   run every shadergen directive once
	shadergen watch [flags] [packages]      then run each again when its files change

The packages are ./... by default. Each runs after those that it uses.

Flags:

	-check       write nothing, and fail if any output is stale (generate only)
	-json        print each diagnostic as a line of JSON
	-tags list   build tags, as go generate takes them
`

// A moduleCommand is the command line of generate or watch.
type moduleCommand struct {
	printer
	patterns, tags []string
	check          bool
}

// runOnModule parses the flags of a subcommand, and returns the exit status of its work.
func runOnModule(name string, args []string, stdout, stderr io.Writer, work func(*moduleCommand) (ok bool)) int {
	c := &moduleCommand{printer: printer{stdout: stdout, stderr: stderr}}
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&c.json, "json", false, "")
	flags.Func("tags", "", func(list string) error { c.tags = append(c.tags, strings.Split(list, ",")...); return nil })
	if name == "generate" {
		flags.BoolVar(&c.check, "check", os.Getenv("SHADERGEN_CHECK") == "1", "")
	}
	var err error
	if c.patterns, err = parseAnywhere(flags, args); len(c.patterns) == 0 {
		c.patterns = []string{"./..."}
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, moduleUsage)
	case err != nil:
		fmt.Fprintf(stderr, "shadergen %s: %v\nRun shadergen %[1]s -h for the usage.\n", name, err)
		return exitUsage
	case !work(c):
		return exitFailure
	}
	return exitOK
}

func runGenerateAll(args []string, host standin.Host) int {
	return runOnModule("generate", args, host.Stdout, host.Stderr, (*moduleCommand).generateAll)
}

func (c *moduleCommand) generateAll() (ok bool) {
	bar := newProgress(c.stderr)
	defer bar.stop()
	all, err := findPackages(c.patterns, c.tags)
	if err == nil && !slices.ContainsFunc(all, func(p *goPackage) bool { return len(p.directives) > 0 || p.unreadable != nil }) {
		err = fmt.Errorf("no //go:generate line in %s runs shadergen", strings.Join(c.patterns, " "))
	}
	if err != nil {
		bar.above(func() { c.printError(err) })
		return false
	}
	ok = true
	for i, p := range all {
		bar.show(fmt.Sprintf("[%d/%d] %s", i+1, len(all), p.PkgPath))
		if p.unreadable != nil {
			ok = false
			bar.above(func() { c.printError(p.unreadable) })
		}
		for _, d := range p.directives {
			o := runner{check: c.check, stdout: c.textOutput()}.run(d)
			ok = ok && !o.failed
			bar.above(func() { c.print(o.messages...) })
		}
	}
	return ok
}

// A progress keeps one line on a terminal, once the wait has been long enough to need it.
type progress struct {
	mu      sync.Mutex
	out     io.Writer
	text    string
	visible bool
	timer   *time.Timer
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: out, text: "finding packages"}
	if file, ok := out.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			p.timer = time.AfterFunc(time.Second, func() { p.above(func() { p.visible = p.text != "" }) })
		}
	}
	return p
}

// above takes the line away while change runs.
func (p *progress) above(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.visible {
		fmt.Fprintf(p.out, "\r%*s\r", len(p.text), "")
	}
	if change(); p.visible {
		fmt.Fprint(p.out, p.text)
	}
}

func (p *progress) show(text string) { p.above(func() { p.text = text }) }

func (p *progress) stop() {
	if p.timer != nil {
		p.timer.Stop()
	}
	p.above(func() { p.text, p.visible = "", false })
}
