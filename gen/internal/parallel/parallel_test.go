package parallel

import (
	"runtime"
	"testing"
)

func TestConcurrentWorkIsFinishedInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	const n = 2000
	worked, finished := make([]bool, n), 0
	Ordered(n, func(i int) {
		if worked[i] = true; i%3 == 0 {
			runtime.Gosched()
		}
	}, func(i int) {
		if !worked[i] || i != finished {
			t.Errorf("%d comes after %d others, and its work is done: %t", i, finished, worked[i])
		}
		runtime.Gosched()
		finished++
	})
	if finished != n {
		t.Errorf("%d of %d are finished", finished, n)
	}
}
