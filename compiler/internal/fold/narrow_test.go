package fold

import (
	"math"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func TestSmallFloatsRoundTowardsZero(t *testing.T) {
	for _, k := range []types.Kind{types.Float16, types.BFloat16, types.FloatE5M2, types.FloatE4M3, types.FloatE2M1, types.FloatE2M3, types.FloatE3M2} {
		f, sign := smallFloats[k], uint32(1)<<(k.Bits()-1)
		check := func(value float64, want uint32) {
			t.Helper()
			if got := f.truncate(floatBits(value)); got != want {
				t.Fatalf("%v(%g) = %#x, want %#x", k, value, got, want)
			}
		}
		for word := range f.overflow {
			value, next := f.decode(word), f.decode(word+1)
			check(value, word)
			check(-value, sign|word)
			check(value+(next-value)*0.75, word)
		}
		check(math.Inf(1), f.overflow)
		check(math.NaN(), f.nan)
	}
}
