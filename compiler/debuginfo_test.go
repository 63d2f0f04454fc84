package compiler_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

var debugged = fstest.MapFS{
	"light.h": {Data: []byte(`struct Light { float power; float ranges[3]; };
#line 500
float shade(Light light, float t) {
	float wave = sin(t);
	return wave * light.power;
}`)},
	"a.frag": {Data: []byte(`#version 450
#include "light.h"
layout(location = 0) in float time;
layout(location = 0) out float color;
void main() {
	Light sun;
	float late;
	sun.power = time;
	for (int i = 0; i < int(time); i++) {
		late = cos(time + float(i));
		float inner = shade(sun, late);
		color += inner;
	}
}`)},
	"a.frag.hlsl": {Data: []byte(`#include "light.h"
float main(float time : TIME) : SV_Target {
	Light sun = (Light)0;
	float late = cos(time);
	sun.power = late;
	return shade(sun, time);
}`)},
}

// A debugger reads a module's debug information as RenderDoc would.
type debugger struct {
	definitions map[spirv.ID]spirv.Instruction
	code        []spirv.Instruction
}

func newDebugger(t *testing.T, name string, options compiler.Options) *debugger {
	t.Helper()
	options.ImplicitInclude, options.AutoLocations = true, true
	result, err := compiler.CompileFS(&options, debugged, name)
	if err != nil {
		t.Fatal(err)
	}
	module, err := spirv.Parse(result.SPIRV)
	if err != nil {
		t.Fatal(err)
	}
	d := &debugger{definitions: map[spirv.ID]spirv.Instruction{}, code: module.Instructions}
	for _, in := range module.Instructions {
		d.definitions[in.Result] = in
	}
	return d
}

// operands returns those of an extended instruction, or nil if in is another.
func (d *debugger) operands(in spirv.Instruction, set string, number uint32) []spirv.ID {
	if in.Op != spirv.OpExtInst || d.text(in.Operands[0]) != set || in.Operands[1] != number {
		return nil
	}
	return in.Operands[2:]
}

func (d *debugger) as(in spirv.Instruction, what spirv.DebugInfo) []spirv.ID {
	return d.operands(in, spirv.ImportDebugInfo, uint32(what))
}

func (d *debugger) follow(x spirv.ID, what spirv.DebugInfo) []spirv.ID {
	return d.as(d.definitions[x], what)
}

func (d *debugger) text(x spirv.ID) string {
	text, _ := spirv.DecodeString(d.definitions[x].Operands)
	return text
}

func (d *debugger) number(x spirv.ID) int { return int(d.definitions[x].Operands[0]) }

// show returns "file: text" for a line of an embedded source.
func (d *debugger) show(source, line spirv.ID) string {
	operands := d.follow(source, spirv.DebugInfoDebugSource)
	return d.text(operands[0]) + ": " + strings.TrimSpace(strings.Split(d.text(operands[1]), "\n")[d.number(line)-1])
}

// scope returns the function's name, and a brace for each block within it.
func (d *debugger) scope(x spirv.ID) string {
	if block := d.follow(x, spirv.DebugInfoDebugLexicalBlock); block != nil {
		return d.scope(block[3]) + "{"
	}
	return d.text(d.follow(x, spirv.DebugInfoDebugFunction)[0])
}

func (d *debugger) typeName(x spirv.ID) string {
	if array := d.follow(x, spirv.DebugInfoDebugTypeArray); array != nil {
		return d.typeName(array[0]) + strings.Repeat("*", d.number(array[1]))
	}
	record := d.follow(x, spirv.DebugInfoDebugTypeComposite)
	if record == nil {
		return d.text(d.follow(x, spirv.DebugInfoDebugTypeBasic)[0])
	}
	name := d.text(record[0])
	for _, member := range record[9:] {
		operands := d.follow(member, spirv.DebugInfoDebugTypeMember)
		name += "/" + d.text(operands[0]) + ":" + d.typeName(operands[1])
	}
	return name
}

// stopAt returns the DebugLine and the scope that are in force at the first such instruction.
func (d *debugger) stopAt(t *testing.T, wanted spirv.GLSLstd450) (line []spirv.ID, scope string) {
	t.Helper()
	for _, in := range d.code {
		if in.Op == spirv.OpLabel {
			line, scope = nil, ""
		} else if operands := d.as(in, spirv.DebugInfoDebugLine); operands != nil {
			line = operands
		} else if operands := d.as(in, spirv.DebugInfoDebugScope); operands != nil {
			scope = d.scope(operands[0])
		} else if d.operands(in, spirv.ImportGLSLstd450, uint32(wanted)) != nil && line != nil {
			return line, scope
		}
	}
	t.Fatalf("no instruction %d with a line", wanted)
	return nil, ""
}

// variables describes each local that is tied to a variable, under that variable's OpName.
func (d *debugger) variables() map[string]string {
	names, found := map[spirv.ID]string{}, map[string]string{}
	for _, in := range d.code {
		if in.Op == spirv.OpName {
			names[in.Operands[0]], _ = spirv.DecodeString(in.Operands[1:])
		}
		if declare := d.as(in, spirv.DebugInfoDebugDeclare); declare != nil {
			local := d.follow(declare[0], spirv.DebugInfoDebugLocalVariable)
			found[names[declare[1]]] = d.typeName(local[1]) + " " + d.text(local[0]) + " in " + d.scope(local[5]) + " at " + d.show(local[2], local[3])
		}
	}
	return found
}

func TestDebugInfoLeadsToVariables(t *testing.T) {
	const light = "Light/power:float/ranges:float***"
	for _, test := range []struct{ file, variable, want string }{
		{"a.frag", "sun", light + " sun in main at a.frag: Light sun;"},
		{"a.frag", "late", "float late in main at a.frag: float late;"},
		{"a.frag", "i", "int i in main{ at a.frag: for (int i = 0; i < int(time); i++) {"},
		{"a.frag", "inner", "float inner in main{{ at a.frag: float inner = shade(sun, late);"},
		{"a.frag", "light", light + " light in shade at light.h: float shade(Light light, float t) {"},
		{"a.frag.hlsl", "late", "float late in main at a.frag.hlsl: float late = cos(time);"},
		{"a.frag.hlsl", "wave", "float wave in shade at light.h: float wave = sin(t);"},
	} {
		found := newDebugger(t, test.file, compiler.Options{Debug: compiler.DebugInfoSource, Unlegalized: true}).variables()
		if got := found[test.variable]; got != test.want {
			t.Errorf("%s: %s is %q, want %q", test.file, test.variable, got, test.want)
		}
	}
}

func TestDebugInfoLeadsToLines(t *testing.T) {
	for _, file := range []string{"a.frag", "a.frag.hlsl"} {
		for _, level := range []compiler.Optimization{compiler.OptimizeNone, compiler.OptimizeSpeed, compiler.OptimizeSize} {
			d := newDebugger(t, file, compiler.Options{Debug: compiler.DebugInfoSource, Optimize: level})
			line, scope := d.stopAt(t, spirv.GLSLstd450Sin)
			if got := d.show(line[0], line[1]); got != "light.h: float wave = sin(t);" || scope != "shade" {
				t.Errorf("%s at level %d: sin is in %s at %q", file, level, scope, got)
			}
			line, _ = d.stopAt(t, spirv.GLSLstd450Cos)
			if got := d.show(line[0], line[1]); !strings.HasPrefix(got, file+": ") || !strings.Contains(got, "late = cos(time") {
				t.Errorf("%s at level %d: cos is at %q", file, level, got)
			}
		}
	}
}

func TestDebugInfoWithoutTextHeedsLineDirectives(t *testing.T) {
	d := newDebugger(t, "a.frag", compiler.Options{Debug: compiler.DebugInfo})
	line, _ := d.stopAt(t, spirv.GLSLstd450Sin)
	if source := d.follow(line[0], spirv.DebugInfoDebugSource); len(source) != 1 || d.number(line[1]) != 501 {
		t.Errorf("the source has %d operands, and the line is %d", len(source), d.number(line[1]))
	}
}

func TestDebugInfoContinuesALongSource(t *testing.T) {
	text := "#version 450\n" + strings.Repeat("// étude\n", 60_000) + "void main() { int x = 1; }\n"
	debugged["long.vert"] = &fstest.MapFile{Data: []byte(text)}
	d, joined := newDebugger(t, "long.vert", compiler.Options{Debug: compiler.DebugInfoSource}), ""
	for _, in := range d.code {
		if parts := slices.Concat(d.as(in, spirv.DebugInfoDebugSource), d.as(in, spirv.DebugInfoDebugSourceContinued)); parts != nil {
			joined += d.text(parts[len(parts)-1])
		}
	}
	if joined != text {
		t.Errorf("the module holds %d bytes of the %d", len(joined), len(text))
	}
}

func TestDebugInfoIsValid(t *testing.T) {
	eachShader(t, "same", "-V --aml --amb", func(t *testing.T, s *shader) {
		s.options.Debug, s.options.Unlegalized = compiler.DebugNames, false
		if _, err := compiler.Compile(&s.options, s.sources...); err != nil {
			return // only its raw module can be made
		}
		s.options.Debug = compiler.DebugInfoSource
		result, err := compiler.Compile(&s.options, s.sources...)
		if err != nil {
			t.Fatal(err)
		}
		reftest.Validate(t, result.SPIRV, s.environment())
	})
}
