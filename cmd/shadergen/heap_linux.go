package main

import (
	"runtime"
	"syscall"
)

// useHugePages advises the kernel to back the next size bytes of the heap with huge pages. In small
// ones, a tenth of a batch goes to page faults. The runtime has no such setting, so this advises on a
// block that it never touches, and frees it for all that follows.
func useHugePages(size int) {
	if syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
