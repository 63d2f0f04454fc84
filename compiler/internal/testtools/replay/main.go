// Command replay compares "shadergen glslc" with glslc on the commands of a real build.
//
// To record them, give this program to the build as its glslc, with REPLAY_LOG
// set to an absolute path. It notes each command, and lets the shadergen on PATH carry it out. Then:
//
//	replay [-every N] [-plain] -glslc PROGRAM log
//
// runs each command with both compilers by turns, and prints their CPU times and
// how many of our modules are valid and, where neither optimizes, the same as glslc's.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/same"
)

// A command is one run of glslc, and one line of the log.
type command struct {
	Dir  string
	Args []string
}

func main() {
	log.SetFlags(0)
	if path := os.Getenv("REPLAY_LOG"); path != "" {
		if err := record(path, os.Args[1:]); err != nil {
			log.Fatal(err)
		}
		return
	}
	glslc := flag.String("glslc", os.Getenv("SHADERGEN_GLSLC"), "the `program` to compare with")
	every := flag.Int("every", 1, "take only every `N`th command")
	plain := flag.Bool("plain", false, "drop -O and -Os, so that all modules can be compared")
	flag.Parse()
	commands, err := readLog(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	var total tally
	for i := 0; i < len(commands); i += max(*every, 1) {
		c := commands[i]
		if *plain {
			c.Args = slices.DeleteFunc(c.Args, optimizes)
		}
		if err := total.replay(c, *glslc); err != nil {
			total.faults++
			fmt.Printf("%s\n%v\n", strings.Join(c.Args, " "), err)
		}
	}
	fmt.Printf("%d commands: %d valid, %d of %d the same; CPU time %v, and glslc's %v, which is %.1f times that\n", total.commands, total.valid,
		total.same, total.compared, total.ours.Round(time.Millisecond), total.theirs.Round(time.Millisecond), float64(total.theirs)/float64(total.ours))
	if total.faults > 0 {
		os.Exit(1)
	}
}

func record(path string, args []string) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(file).Encode(command{dir, args}), file.Close()); err != nil {
		return err
	}
	cmd := exec.Command("shadergen", append([]string{"glslc"}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}

func readLog(path string) (commands []command, err error) {
	data, err := os.ReadFile(path)
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil && decoder.More(); {
		commands = append(commands, command{})
		err = decoder.Decode(&commands[len(commands)-1])
	}
	return commands, err
}

func optimizes(arg string) bool { return arg == "-O" || arg == "-Os" }

type tally struct {
	commands, valid, compared, same, faults int
	ours, theirs                            time.Duration
}

func (t *tally) replay(c command, glslc string) error {
	t.commands++
	scratch, err := os.MkdirTemp("", "replay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	ours, theirs := filepath.Join(scratch, "ours.spv"), filepath.Join(scratch, "theirs.spv")
	if err := errors.Join(c.run(&t.ours, ours, "shadergen", "glslc"), c.run(&t.theirs, theirs, glslc)); err != nil {
		return err
	}
	if out, err := exec.Command("spirv-val", "--scalar-block-layout", "--target-env", c.environment(), ours).CombinedOutput(); err != nil {
		return fmt.Errorf("spirv-val: %w: %s", err, out)
	}
	t.valid++
	if slices.ContainsFunc(c.Args, optimizes) {
		return nil
	}
	t.compared++
	want, errWant := exec.Command("spirv-dis", append([]string{theirs}, same.DisassemblyFlags...)...).Output()
	got, errGot := exec.Command("spirv-dis", append([]string{ours}, same.DisassemblyFlags...)...).Output()
	if err := errors.Join(errWant, errGot); err != nil {
		return err
	}
	if difference := same.Module(string(want), string(got)); difference != "" {
		return errors.New(difference)
	}
	t.same++
	return nil
}

// run adds the CPU time of one compiler to total. Its outputs go beside module, and not into the build.
func (c command) run(total *time.Duration, module string, program ...string) error {
	args := slices.Concat(program[1:], c.Args, []string{"-o", module})
	if slices.Contains(args, "-MF") {
		args = append(args, "-MF", module+".d")
	}
	cmd := exec.Command(program[0], args...)
	cmd.Dir = c.Dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program[0], err, out)
	}
	*total += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return nil
}

func (c command) environment() string {
	environment := "vulkan1.0"
	for _, arg := range c.Args {
		if minor, ok := strings.CutPrefix(arg, "--target-env=vulkan1."); ok {
			environment = "vulkan1." + minor
		} else if strings.HasPrefix(arg, "--target-env=opengl") {
			environment = "opengl4.5"
		}
	}
	return environment
}
