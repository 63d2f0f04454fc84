// Package stack grows the main goroutine's stack once, while it is shallow. Having no
// imports, it is initialized first. The stack would otherwise be copied three times
// in a compilation, and each copy pages in the tables of every function on it.
package stack

func init() { reserve(0) }

// reserve has a large frame. The runtime makes room for it on entry, and 0 leaves it untouched.
//
//go:noinline
func reserve(i int) byte {
	if i == 0 {
		return 0
	}
	var frame [40 << 10]byte
	frame[i]++
	return frame[i/2]
}
