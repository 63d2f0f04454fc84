// Package parallel spreads independent pieces of work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work for each index below n, and returns when all calls have.
func For(n int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

// Ordered is [For], and also calls then for each index once its work is done: in
// order, and one at a time. The other processors go on with their work meanwhile.
func Ordered(n int, work, then func(i int)) {
	var (
		mu   sync.Mutex
		done = make([]bool, n)
		next int  // the index that then takes next
		busy bool // a goroutine is calling then
	)
	For(n, func(i int) {
		work(i)
		mu.Lock()
		defer mu.Unlock()
		for done[i] = true; !busy && next < n && done[next]; next++ {
			busy = true
			mu.Unlock()
			then(next)
			mu.Lock()
			busy = false
		}
	})
}
