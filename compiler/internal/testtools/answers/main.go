// Answers runs the random programs of package known, and counts those that give their answers.
//
//	answers [-level 0|O|Os] [-first SEED] [-n COUNT] [-device=false]
//	answers -print -first SEED
//
// Each program is a module of its own. It runs in the interpreter, and then on the device. That
// happens in a child process, which is started again if the driver crashes. The exit status
// is 1 if the interpreter finds a module wrong.
package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/randprog/known"
	"github.com/go-shadergen/shadergen/gen/compute"
)

var (
	level    = flag.String("level", "0", "the optimization `level`: 0, O or Os")
	first    = flag.Uint64("first", 0, "the first `seed`")
	count    = flag.Uint64("n", 100, "the `number` of programs")
	onDevice = flag.Bool("device", true, "run on the device as well as in the interpreter")
	printing = flag.Bool("print", false, "print the first program")
	child    = flag.Bool("child", false, "print each outcome, for the parent")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	switch _, ok := levels[*level]; {
	case !ok || flag.NArg() > 0:
		flag.Usage()
		os.Exit(2)
	case *printing:
		p := known.Generate(*first)
		fmt.Printf("%s// inputs %d, special %d, answer %d\n", p.Text, p.Inputs, p.Special, p.Answer)
	case *child:
		work()
	default:
		supervise()
	}
}

func work() {
	ctx := context.Background()
	var device *compute.Device
	if *onDevice {
		var err error
		if device, err = compute.Open(ctx); err != nil {
			log.Fatal(err)
		}
	}
	for seed := *first; seed < *first+*count; seed++ {
		outcome, err := try(ctx, device, seed, levels[*level])
		fmt.Printf("%s seed %d: %.200q\n", outcome, seed, fmt.Sprint(err))
	}
}

// batch is how many programs one child runs, which bounds what a driver can leak.
const batch = 500

func supervise() {
	tally := map[string]int{}
	for seed, end := *first, *first+*count; seed < end; {
		cmd := exec.Command(os.Args[0], "-child", "-level", *level, fmt.Sprint("-device=", *onDevice), fmt.Sprint("-first=", seed), fmt.Sprint("-n=", min(end-seed, batch)))
		var complaint strings.Builder
		cmd.Stderr = &complaint
		out, err := cmd.Output()
		for lines := bufio.NewScanner(strings.NewReader(string(out))); lines.Scan(); seed++ {
			outcome, _, _ := strings.Cut(lines.Text(), " ")
			if tally[outcome]++; outcome != right {
				fmt.Println(lines.Text())
			}
		}
		if err == nil {
			continue
		}
		if !strings.Contains(complaint.String(), "cgo execution") && cmd.ProcessState.Exited() {
			log.Fatalf("seed %d: %v\n%s", seed, err, &complaint)
		}
		fmt.Printf("%s seed %d: it crashed\n", driverFailed, seed)
		tally[driverFailed]++
		seed++
	}
	if fmt.Println(tally); tally[wrong] > 0 {
		os.Exit(1)
	}
}
