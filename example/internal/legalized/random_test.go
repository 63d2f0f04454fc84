package legalized

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// writer writes a program in which a texture goes through every kind of control flow.
// Each statement stirs s.hash, so a wrong path or a stale value changes the result.
type writer struct {
	strings.Builder
	*rand.Rand
	functions int      // written so far; a function may call earlier ones
	counters  []string // of the loops around, which have constant bounds
	names     int
	inSwitch  bool
}

func randomProgram(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.printf(`#include "resources.hlsli"
struct State { Texture2D map; uint hash; uint2 spare; };
uint stir(uint h, uint v) { h = (h ^ v) * 2654435761u; return h ^ h >> 15; }
uint level(float v) { return uint(v * 255); }
`)
	for ; w.functions < 3; w.functions++ {
		w.printf("uint f%d(inout State s, uint i) {\n", w.functions)
		w.block(3)
		w.printf("return %s;\n}\n", w.value())
	}
	w.printf(`[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
State s; s.map = red; s.hash = i; s.spare = uint2(1, 2);
first[i] = f2(s, i) %% 1024;
s.map = green;
first[i] += f1(s, i) %% 1024;
second[i] = stir(s.hash, s.spare.x ^ s.spare.y) %% 1024;
}
`)
	return w.String()
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *writer) counter() string {
	if len(w.counters) == 0 {
		return "1"
	}
	return w.counters[w.IntN(len(w.counters))]
}

func (w *writer) value() string {
	switch w.IntN(6) {
	case 0, 1:
		// glslang does not unroll loops of every shape, so its offset goes into the coordinates.
		offset := fmt.Sprintf("int2(%s, -%s)", w.counter(), w.counter())
		return fmt.Sprintf("\n#ifdef REFERENCE\nlevel(s.map.Load(texel(i) + int3(%s, 0)).a)\n#else\nlevel(s.map.Load(texel(i), %[1]s).a)\n#endif\n", offset)
	case 2:
		return "s.spare.y + " + w.counter()
	case 3:
		return "s.hash"
	}
	return fmt.Sprint(w.IntN(100))
}

func (w *writer) condition() string {
	switch w.IntN(6) {
	case 0:
		return w.counter() + " == 1"
	case 1:
		return fmt.Sprintf("(s.hash & 1) != 0 && %s > 50", w.value())
	}
	return fmt.Sprintf("s.hash %% %d == 0", 2+w.IntN(3))
}

func (w *writer) block(depth int) {
	for range 1 + w.IntN(3) {
		w.statement(depth)
		w.printf("s.hash = stir(s.hash, %s);\n", w.value())
	}
}

func (w *writer) statement(depth int) {
	kind := w.IntN(9)
	if depth == 0 {
		kind %= 4
	}
	switch kind {
	case 0:
		w.printf("if (%s) return %s;\n", w.condition(), w.value())
	case 1:
		w.jump()
	case 2:
		w.printf("s.spare = uint2(s.spare.y, s.spare.x + %s);\n", w.value())
	case 3:
		if w.functions > 0 && len(w.counters) == 0 {
			w.printf("s.spare.x += f%d(s, i);\n", w.IntN(w.functions))
		}
	case 4:
		w.printf("if (%s) {\n", w.condition())
		w.block(depth - 1)
		w.printf("} else {\n")
		w.block(depth - 1)
		w.jump()
		w.printf("}\n")
	case 5:
		w.cases(depth)
	default:
		w.loop(depth)
	}
}

func (w *writer) jump() {
	if len(w.counters) > 0 {
		w.printf("if (%s) %s;\n", w.condition(), []string{"break", "continue"}[w.IntN(2)])
	} else if w.inSwitch {
		w.printf("if (%s) break;\n", w.condition())
	}
}

func (w *writer) cases(depth int) {
	defer func(was bool) { w.inSwitch = was }(w.inSwitch)
	w.inSwitch = true
	w.printf("switch (%s) {\n", []string{"s.hash % 3", w.counter()}[w.IntN(2)])
	for _, label := range []string{"case 0", "case 1", "default"} {
		w.printf("%s:\n", label)
		w.block(min(depth-1, 1))
		w.printf("%s\n", []string{"break;", "break;", "", "return 7;"}[w.IntN(4)])
	}
	w.printf("}\n")
}

func (w *writer) loop(depth int) {
	w.names++
	k := fmt.Sprint("k", w.names)
	forms := [][2]string{
		{"for (int K = 0; K < 3; K++) {", "}"},
		{"int K = 2; do {", "} while (--K > 0);"},
		{"int K = 0; while (true) { if (++K > 2) break;", "}"},
	}
	form := forms[w.IntN(len(forms))]
	w.printf("%s\n", strings.ReplaceAll(form[0], "K", k))
	w.counters = append(w.counters, k)
	w.block(depth - 1)
	w.counters = w.counters[:len(w.counters)-1]
	w.printf("%s\n", strings.ReplaceAll(form[1], "K", k))
}
