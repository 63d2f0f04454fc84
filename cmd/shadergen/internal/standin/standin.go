// Package standin holds the commands that take the place of glslang, glslc and
// DXC: a table for each command line, onto one set of options.
//
// Package early depends on what this one imports.
package standin

import (
	"io"
	"path/filepath"
	"strings"
)

// A Host is what a command takes from the program that runs it.
type Host struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	ReadFile       func(name string) ([]byte, error) // reads sources and includes
	OnWrite        func(name string)                 // if not nil, is told of each file that gets new content
	Version        func() string                     // of shadergen
}

// The exit statuses of glslc and DXC.
const (
	exitOK      = 0
	exitFailure = 1
)

// Arguments returns the arguments of a process, after the subcommand that the program's name implies.
func Arguments(argv []string) []string {
	switch name := strings.TrimSuffix(strings.ToLower(filepath.Base(argv[0])), ".exe"); name {
	case "glslc", "dxc":
		return append([]string{name}, argv[1:]...)
	case "glslang", "glslangvalidator":
		return append([]string{"compile"}, argv[1:]...)
	}
	return argv[1:]
}
