package reflect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (r *reader) entryPoint(operands []uint32, used usage) (*EntryPoint, error) {
	model, function := spirv.ExecutionModel(operands[0]), operands[1]
	name, listed := spirv.DecodeString(operands[2:])
	e := &EntryPoint{Name: name, Stage: stageOf(model), model: model}
	if e.Stage == 0 {
		return nil, fmt.Errorf("entry point %q has the execution model %v, which is not a Vulkan shader stage", name, model)
	}
	if r.ids.at(function).function == nil {
		return nil, fmt.Errorf("SPIR-V module is cut short: entry point %q has no code", name)
	}
	for _, mode := range r.modes[function] {
		if r.spend(len(mode), stepCost) { // copied, since the caller may reuse its words
			e.modes = append(e.modes, slices.Clone(mode))
		}
	}
	if e.Stage&(Compute|Task|Mesh) != 0 {
		if err := r.workgroup(e); err != nil {
			return nil, err
		}
	}
	listed = slices.Compact(slices.Sorted(slices.Values(listed)))
	e.payloads = r.payloadsOf(listed, used)
	for _, id := range listed {
		v := r.ids.at(id).variable
		switch {
		case v == nil || r.exhausted():
		case v.isBuiltIn():
			r.addBuiltIns(e, v, used.has(v))
		case v.storage == spirv.StorageClassInput:
			e.Inputs = append(e.Inputs, r.stageVariable(v, e.Stage, used))
		case v.storage == spirv.StorageClassOutput:
			e.Outputs = append(e.Outputs, r.stageVariable(v, e.Stage, used))
		}
	}
	if r.slots > maxSlots {
		return nil, fmt.Errorf("the inputs and outputs of entry point %q are over the limit of %d locations", name, maxSlots)
	}
	byLocation := func(a, b Variable) int {
		return cmp.Or(cmp.Compare(a.Location, b.Location), cmp.Compare(a.Component, b.Component), cmp.Compare(a.Index, b.Index))
	}
	slices.SortStableFunc(e.Inputs, byLocation)
	slices.SortStableFunc(e.Outputs, byLocation)
	return e, nil
}

func (r *reader) workgroup(e *EntryPoint) error {
	var sizes []*constant
	for _, mode := range e.modes {
		switch args := mode[1:]; spirv.ExecutionMode(mode[0]) {
		case spirv.ExecutionModeLocalSize:
			for i := range min(len(args), 3) {
				e.Workgroup[i] = int(args[i])
			}
		case spirv.ExecutionModeLocalSizeId:
			sizes = r.constantsOf(args[:min(len(args), 3)])
		}
	}
	if r.workgroupSize != nil {
		sizes = r.workgroupSize.parts
	}
	for i, c := range sizes[:min(len(sizes), 3)] {
		if !c.known || c.bits > maxSize {
			return fmt.Errorf("the workgroup size of entry point %q cannot be evaluated", e.Name)
		}
		e.Workgroup[i], e.WorkgroupSpec[i] = int(c.bits), c.spec
		r.spend(c.dependencies(), stepCost)
	}
	return nil
}

func (r *reader) stageVariable(v *variable, stage Stage, used usage) Variable {
	t := v.def.Type
	r.spend(len(r.spelling(len(v.name)+len(v.semantic), t).Members), stepCost)
	patch, perVertex, perTask, perView := v.patch, v.perVertex, v.perTask, v.perView
	for _, m := range r.defs[t.Base()].members {
		patch, perVertex, perTask, perView = patch || m.patch, perVertex || m.perVertex, perTask || m.perTask, perView || m.perView
	}
	arrayedStages := TessControl | Mesh
	if v.storage == spirv.StorageClassInput {
		arrayedStages = TessControl | TessEvaluation | Geometry
	}
	out := Variable{
		Name: v.name, Semantic: v.semantic, Location: v.location.or(-1), Component: v.component.or(0),
		Index: v.index.or(0), Type: t, Patch: patch, Used: used.has(v),
		Arrayed: t.Kind == Array && !patch && !perTask && (stage&arrayedStages != 0 || perVertex),
		block:   r.defs[t.Base()].block, perView: perView, located: !perTask,
	}
	if out.Arrayed {
		t = t.Elem
	}
	w := slotWalker{reader: r, nameLength: len(v.name), next: out.Location}
	w.walk(oneView(t, v.perView), "", out.Component, slotTraits{0, v.perPrimitive, v.passthrough})
	if out.Slots, out.slotTraits = w.slots, w.traits; len(out.Slots) > 0 {
		out.Location = out.Slots[0].Location
	}
	return out
}

// oneView drops the array over views of a per-view output, which takes no locations (GL_NV_mesh_shader).
func oneView(t *Type, perView bool) *Type {
	if perView && t.Kind == Array {
		return t.Elem
	}
	return t
}

// slotWalker hands out locations to the parts of a variable.
type slotWalker struct {
	reader     *reader
	nameLength int // of the variable, with which each path is shown
	next       int // -1 until the module gives a location
	slots      []Slot
	traits     []slotTraits
}

func (w *slotWalker) full() bool { return w.reader.slots > maxSlots || w.reader.exhausted() }

func (w *slotWalker) walk(t *Type, path string, component int, traits slotTraits) {
	w.reader.slots++
	w.reader.spend(w.nameLength+len(path), 1)
	switch t.Kind {
	case Struct:
		for i, n := range w.reader.defs[t].members {
			inner := slotTraits{traits.member, traits.perPrimitive || n.perPrimitive, traits.passthrough || n.passthrough}
			if path == "" {
				inner.member = i
			}
			if w.next = n.location.or(w.next); !w.full() {
				w.walk(oneView(t.Members[i].Type, n.perView), path+"."+memberName(n.memberName, i), n.component.or(0), inner)
			}
		}
	case Array:
		for i := 0; i < t.Len && !w.full(); i++ {
			w.walk(t.Elem, path+"["+strconv.Itoa(i)+"]", component, traits)
		}
	case Matrix:
		column := &Type{Kind: Vector, Elem: t.Elem, Len: t.Rows, Size: t.Rows * t.Elem.Size}
		w.walk(&Type{Kind: Array, Elem: column, Len: t.Columns}, path, component, traits)
	default:
		if w.next >= 0 {
			w.slots, w.traits = append(w.slots, Slot{path, w.next, component, t}), append(w.traits, traits)
			w.next += max((t.components()+3)/4, 1)
		}
	}
}

// components returns how many 32-bit components of a location a scalar or vector takes.
func (t *Type) components() int {
	if t.Kind == Vector {
		return t.Len * t.Elem.components()
	}
	return max(t.Size/4, 1)
}
