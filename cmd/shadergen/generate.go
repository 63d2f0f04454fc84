package main

import (
	"fmt"
	"io"
)

func runGenerate(_ []string, _, stderr io.Writer) int {
	fmt.Fprintln(stderr, "shadergen: generating bindings is not supported yet")
	return exitFailure
}
