package main

import (
	"fmt"
	"regexp"
	"strconv"
)

var uploadLine = regexp.MustCompile(`(?m)^BenchmarkUpload/(typed|copy)\S*\s+\d+\s+([\d.]+) ns/op.*\s(\d+) allocs/op`)

// upload runs the example's benchmark of a generated Write beside a plain copy.
func (b *bench) upload() error {
	if _, err := output("example", "go", "test", "-c", "-o", b.path("cube.test"), "./cube"); err != nil {
		return err
	}
	times := map[string]series{}
	for range quickRounds() {
		out, err := output("example/cube", b.path("cube.test"), "-test.run=^$", "-test.bench=^BenchmarkUpload$", "-test.benchmem", "-test.benchtime=50ms")
		if err != nil {
			return err
		}
		for _, m := range uploadLine.FindAllStringSubmatch(out, -1) {
			nanoseconds, err := strconv.ParseFloat(m[2], 64)
			if err != nil {
				return err
			}
			if m[3] != "0" {
				return fmt.Errorf("the %s upload allocates %s times", m[1], m[3])
			}
			times[m[1]] = append(times[m[1]], nanoseconds)
		}
	}
	typed, plain := times["typed"], times["copy"]
	if len(typed) == 0 || len(plain) != len(typed) {
		return fmt.Errorf("BenchmarkUpload gave %d typed and %d copy results", len(typed), len(plain))
	}
	row("A typed upload", typed.time()+", no allocation", "copy "+plain.time(), typed.over(plain), atMost(1.1))
	return nil
}
