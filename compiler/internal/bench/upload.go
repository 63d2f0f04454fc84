package main

import (
	"fmt"
	"regexp"
	"strconv"
)

var uploadLine = regexp.MustCompile(`(?m)^BenchmarkUpload/(typed|copy)\S*\s+\d+\s+([\d.]+) ns/op.*\s(\d+) allocs/op`)

// upload runs the example's benchmark of a generated Write beside a plain copy.
func (b *bench) upload() error {
	times, allocations := map[string]series{}, "0"
	for range *rounds {
		out, err := output("example", "go", "test", "-run", "^$", "-bench", "^BenchmarkUpload$", "-benchmem", "-benchtime", "200ms", "./cube")
		if err != nil {
			return err
		}
		for _, m := range uploadLine.FindAllStringSubmatch(out, -1) {
			nanoseconds, err := strconv.ParseFloat(m[2], 64)
			if err != nil {
				return err
			}
			if times[m[1]] = append(times[m[1]], nanoseconds); m[1] == "typed" && m[3] != "0" {
				allocations = m[3]
			}
		}
	}
	typed, plain := times["typed"], times["copy"]
	if len(typed) == 0 || len(plain) == 0 {
		return fmt.Errorf("BenchmarkUpload gave %d typed and %d copy results", len(typed), len(plain))
	}
	row("A typed upload", typed.time()+", "+allocations+" allocations", "copy "+plain.time(), typed.median()/plain.median(), atMost(1.1))
	return nil
}
