package compiler_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

func TestOneErrorForABrokenInclude(t *testing.T) {
	const (
		light  = "struct Light { float power; };\n"
		shadow = "struct Shadow { float bias; };\n"
		cycle  = `b.h:2:1: error: "a.h" includes itself, in the cycle a.h -> b.h -> a.h`
	)
	for name, c := range map[string]struct{ a, b, want string }{
		"cycle":            {light + `#include "b.h"`, shadow + `#include "a.h"`, cycle},
		"cycle at the top": {"#include \"b.h\"\n" + light, "\n#include \"./a.h\"\n" + shadow, cycle},
		"misspelt guard":   {"#ifndef A\n#define AA\n" + light + "#include \"b.h\"\n#endif", shadow + `#include "a.h"`, cycle},
		"one guard":        {light + `#include "b.h"`, "#pragma once\n#include \"a.h\"", cycle},
		"itself":           {light + `#include "a.h"`, "", `a.h:2:1: error: "a.h" includes itself, in the cycle a.h -> a.h`},
		"missing":          {"#include \"c.h\"\n#include \"d.h\"", "", `a.h:1:1: error: cannot include "c.h"`},
		"missing in code":  {"float f() {\n#include \"c.h\"\n}", "", `a.h:2:1: error: cannot include "c.h"`},
		"guarded":          {"#ifndef A\n#define A\n" + light + "#include \"b.h\"\n#endif", `#include "a.h"`, ""},
	} {
		opts := &compiler.Options{ReadFile: func(name string) ([]byte, error) {
			if text, ok := map[string]string{"a.h": c.a, "b.h": c.b}[name]; ok {
				return []byte(text + "\n"), nil
			}
			return nil, fs.ErrNotExist
		}}
		const body = "#include \"a.h\"\nvoid main() { Light a; Light b; a.power = b.power = 1.0; }"
		for file, text := range map[string]string{"m.frag": "#version 450\n#extension GL_GOOGLE_include_directive : require\n" + body, "m.frag.hlsl": body} {
			_, err := compiler.Compile(opts, sourceOf(file, text))
			failed, ok := errors.AsType[*compiler.Error](err)
			if c.want == "" && err != nil || c.want != "" && (!ok || len(failed.Diagnostics) != 1 || !strings.HasPrefix(err.Error(), c.want)) {
				t.Errorf("%s, %s: got %v\nwant %s", name, file, err, c.want)
			}
		}
	}
}
