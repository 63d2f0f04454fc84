package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

// TestCorpusReflectsAsSPIRVCross describes each module twice, as a list of
// facts: from our reflection and from that of spirv-cross.
func TestCorpusReflectsAsSPIRVCross(t *testing.T) {
	needProgram(t, "spirv-cross")
	modules := corpusModules(t)
	var compared, facts atomic.Int64
	inParallel(len(modules), func(i int) {
		m := modules[i]
		data, err := os.ReadFile(m.Path)
		if err != nil {
			t.Error(err)
			return
		}
		ours, err := reflect.Read(data)
		if err != nil {
			t.Errorf("%s: %v", m.Name, err)
			return
		}
		var theirs crossModule
		if out, err := exec.Command("spirv-cross", m.Path, "--reflect").Output(); err != nil || json.Unmarshal(out, &theirs) != nil {
			t.Logf("%s: spirv-cross cannot read it", m.Name)
			return
		}
		theirs.dropUnlistedOutputs(data)
		got, want := ourFacts(ours), theirs.facts()
		if extra, missing := without(got, want), without(want, got); len(extra)+len(missing) > 0 {
			t.Errorf("%s (%s)\nonly ours:\n\t%s\nonly spirv-cross's:\n\t%s", m.Name, m.Path, strings.Join(extra, "\n\t"), strings.Join(missing, "\n\t"))
		}
		compared.Add(1)
		facts.Add(int64(len(want)))
	})
	t.Logf("compared %d facts in %d of %d modules", facts.Load(), compared.Load(), len(modules))
	if int(compared.Load()) < len(modules)*95/100 {
		t.Error("spirv-cross read too few modules")
	}
}

func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(s string) bool { return slices.Contains(b, s) })
}

type factList []string

func (l *factList) add(format string, args ...any) { *l = append(*l, fmt.Sprintf(format, args...)) }

// specialized stands for a length that a specialization constant sets, for which
// spirv-cross gives only an id.
const specialized = -1

func ourFacts(m *reflect.Module) []string {
	var l factList
	for _, e := range m.EntryPoints {
		l.add("entry point %s %v", e.Name, e.Stage&^(reflect.Task|reflect.Mesh)) // spirv-cross has no name for these
		// Under LocalSizeId, spirv-cross gives 0 for the fixed sizes beside a specialized one.
		mixedSizeIDs := m.Version >= spirv.Version1_6 && e.WorkgroupSpec != [3]*reflect.Specialization{}
		for i, size := range e.Workgroup {
			if spec := e.WorkgroupSpec[i]; spec != nil {
				l.add("workgroup %d is constant %d", i, spec.IDs[0])
			} else if e.Stage == reflect.Compute && !mixedSizeIDs {
				l.add("workgroup %d is %d", i, size)
			}
		}
		for direction, variables := range map[string][]reflect.Variable{"input": e.Inputs, "output": e.Outputs} {
			for _, v := range variables {
				if v.Type.Base().Kind == reflect.Struct {
					l.add("%s struct %v", direction, lengths(v.Type))
				} else {
					l.add("%s %v %v location %d index %d", direction, v.Type.Base(), lengths(v.Type), max(v.Location, 0), v.Index)
				}
			}
		}
	}
	for _, b := range m.Bindings {
		l.ourBinding(b)
	}
	for _, b := range m.PushConstants {
		l.ourMembers("push constants", b.Type)
	}
	for _, c := range m.SpecConstants {
		l.add("constant %d", c.ID)
		if c.Name != "" && c.Type.Width == 32 {
			l.add("constant %d %s %v = %v", c.ID, c.Name, c.Type, c.Default())
		}
	}
	return l
}

func (l *factList) ourBinding(b reflect.Binding) {
	if b.Descriptor == reflect.NoDescriptor {
		return
	}
	t, subject := b.Type.Base(), fmt.Sprintf("set %d binding %d", b.Set, b.Binding)
	l.add("%s %v %v attachment %d", subject, b.Descriptor, lengths(b.Type), b.InputAttachment)
	switch t.Kind {
	case reflect.Struct:
		l.add("%s size %d", subject, t.Size)
		l.ourMembers(subject, t)
	case reflect.Image:
		l.add("%s %s", subject, b.Name)
		if t.Image.Storage && t.Image.Format != spirv.ImageFormatUnknown && t.Elem.Width < 64 { // spirv-cross has no name for 64-bit formats
			l.add("%s format %s", subject, strings.ToLower(t.Image.Format.String()))
		}
	}
	if b.Descriptor == reflect.StorageBuffer {
		l.add("%s access %v", subject, b.Access)
	}
}

func lengths(t *reflect.Type) (all []int) {
	for ; t.Kind == reflect.Array; t = t.Elem {
		if t.Spec != nil {
			all = append(all, specialized)
		} else {
			all = append(all, t.Len)
		}
	}
	return all
}

func (l *factList) ourMembers(path string, block *reflect.Type) {
	for i, m := range block.Members {
		t, at := m.Type.Base(), fmt.Sprintf("%s.%d", path, i)
		name, arrayStride := t.String(), 0
		if m.Type.Kind == reflect.Array {
			arrayStride = m.Type.Stride
		}
		switch t.Kind {
		case reflect.Pointer:
			l.add("%s %s pointer %v offset %d", at, m.Name, lengths(m.Type), m.Offset)
			continue
		case reflect.Struct:
			name = "struct"
			l.ourMembers(at, t)
		}
		l.add("%s %s %s %v offset %d strides %d %d row-major %t", at, m.Name, name, lengths(m.Type), m.Offset, arrayStride, t.Stride, t.RowMajor)
	}
}
