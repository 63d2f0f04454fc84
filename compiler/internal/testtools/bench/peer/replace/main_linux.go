// Command replace reads a file and replaces it in one step, as shadergen does
// its output. No Go program that also compiles can end sooner.
package main

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func main() {
	name := os.Args[1]
	data, err := os.ReadFile(name)
	if errors.Join(err, os.WriteFile(name+".tmp", data, 0o666),
		unix.Renameat2(unix.AT_FDCWD, name+".tmp", unix.AT_FDCWD, name, unix.RENAME_EXCHANGE), unix.Unlink(name+".tmp")) != nil {
		os.Exit(1)
	}
}
