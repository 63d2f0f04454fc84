// Package optimized tests that the examples draw the same pictures under -O and -Os.
package optimized
