package main

// This file compiles mutants and has their modules validated, many to a process.

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

// A fault is a mutant that crashed the compiler, gave an invalid module, or got an error without a line.
type fault struct {
	*mutant
	problem string
}

var particulars = regexp.MustCompile(`'[^']*'|%\w+|\b\d+\b`)

// kind is the problem without its ids, names and numbers.
func (f fault) kind() string {
	first, rest, _ := strings.Cut(f.problem, "\n")
	if strings.HasSuffix(first, ":") {
		first, _, _ = strings.Cut(rest, "\n")
	}
	return particulars.ReplaceAllString(first, "_")
}

type outcome struct {
	refused, modules int
	faults           []fault
}

// try judges count mutants, from the one of that number on.
func try(seeds []shader, from, count int) (*outcome, error) {
	const batch = 2000
	result, seen := &outcome{}, map[[sha256.Size]byte]bool{}
	for end := from + count; from < end; from += batch {
		if err := result.tryBatch(seeds, from, min(from+batch, end), seen); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (o *outcome) tryBatch(seeds []shader, from, end int, seen map[[sha256.Size]byte]bool) error {
	root, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	for number := from; number < end; number++ {
		m := newMutant(seeds, number)
		words := o.compile(m)
		if words == nil {
			continue
		}
		code, err := binary.Append(nil, binary.LittleEndian, words)
		if err != nil {
			return err
		}
		key := sha256.Sum256(append([]byte(m.environment()), code...))
		if seen[key] {
			continue
		}
		seen[key] = true
		folder := filepath.Join(root, m.environment())
		if err := errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, strconv.Itoa(number)+".spv"), code, 0o644)); err != nil {
			return err
		}
	}
	environments, err := os.ReadDir(root)
	for _, environment := range environments {
		problems, failure := validate(filepath.Join(root, environment.Name()))
		for number, problem := range problems {
			o.faults = append(o.faults, fault{newMutant(seeds, number), problem})
		}
		err = errors.Join(err, failure)
	}
	return err
}

// compile returns the mutant's module, or counts its refusal.
func (o *outcome) compile(m *mutant) []uint32 {
	result, err := compiler.Compile(&m.options, m.source)
	if err == nil {
		o.modules++
		return result.SPIRV
	}
	o.refused++
	failed, ok := errors.AsType[*compiler.Error](err)
	if !ok {
		return nil
	}
	for _, d := range failed.Diagnostics {
		if d.Severity == compiler.SeverityError && !d.Position.IsValid() {
			o.faults = append(o.faults, fault{m, d.String()})
			break
		}
	}
	return nil
}

var (
	objection  = regexp.MustCompile(`(?m)^error: .*?(\d+)\.spv:[\d:]* ?`)
	linePrefix = regexp.MustCompile(`^error: line \d+: `)
)

// validate runs spirv-val on a folder that is named for its environment, and returns the problems by mutant.
func validate(folder string) (map[int]string, error) {
	out, status, err := spirvVal(filepath.Base(folder), folder)
	problems := map[int]string{}
	if err == nil && status != 0 && status != 1 { // some modules make it crash, and it does not say which
		files, err := filepath.Glob(filepath.Join(folder, "*.spv"))
		for _, file := range files {
			if out, status, _ := spirvVal(filepath.Base(folder), file); status != 0 {
				number, _ := strconv.Atoi(strings.TrimSuffix(filepath.Base(file), ".spv"))
				problems[number] = strings.TrimSpace(linePrefix.ReplaceAllString(out, ""))
			}
		}
		return problems, err
	}
	texts := objection.Split(out, -1)
	for i, m := range objection.FindAllStringSubmatch(out, -1) {
		if number, _ := strconv.Atoi(m[1]); problems[number] == "" {
			problems[number] = strings.TrimSpace(texts[i+1])
		}
	}
	if status == 1 && len(problems) == 0 {
		err = fmt.Errorf("spirv-val: %s", out)
	}
	return problems, err
}

// optionalFeatures allow what a shader asks for by name, and a device must then have turned on.
var optionalFeatures = []string{"--scalar-block-layout", "--workgroup-scalar-block-layout", "--allow-offset-texture-operand"}

func spirvVal(environment, path string) (output string, status int, err error) {
	cmd := exec.Command("spirv-val", append([]string{"--target-env", environment, path}, optionalFeatures...)...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return "", 0, err
	}
	return string(out), cmd.ProcessState.ExitCode(), nil
}
