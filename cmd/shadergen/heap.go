package main

// This file readies the heap for the generator, whose runs are short and keep most of what they allocate.

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// firstHeap is what a run may allocate before its garbage is collected: enough for some hundreds of shaders.
const firstHeap = 64 << 20

var heapIsReady sync.Once

func prepareHeap() {
	debug.SetGCPercent(-1)
	useHugePages(firstHeap)
	// The collector waits for a heap of 4 MiB times its percentage, by "A Guide to the Go Garbage Collector".
	debug.SetGCPercent(100 * firstHeap / (4 << 20))
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, 400) // after the first collection
}
