//go:build !linux

package standin

import "os"

// replaceFile moves a file onto one that exists, in one step.
func replaceFile(from, to string) error { return os.Rename(from, to) }
