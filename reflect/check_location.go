package reflect

// This file follows "Interface Matching" and "Location and Component Assignment" in the
// Vulkan specification, for the variables that stages pass on by location.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// stageOrder lists the stages that pass variables on by location.
var stageOrder = [...]Stage{Vertex, TessControl, TessEvaluation, Geometry, Mesh, Fragment}

func (c *checker) checkLocations() {
	previous := -1
	for _, stage := range stageOrder {
		i := c.index(stage)
		if i < 0 {
			continue
		}
		if stage != Vertex { // whose inputs are matched with attributes
			c.claim(i, "input", c.Shaders[i].Entry.Inputs)
		}
		// A tessellation stage that lacks the other has no neighbour on that side.
		if previous >= 0 && (c.Shaders[previous].Entry.Stage == TessControl) == (stage == TessEvaluation) {
			c.checkLink(previous, i)
			c.checkBuiltInBlock(previous, i)
		} else if previous >= 0 {
			c.claim(previous, "output", c.Shaders[previous].Entry.Outputs)
		}
		previous = i
	}
	if previous >= 0 {
		c.claim(previous, "output", c.Shaders[previous].Entry.Outputs)
	}
}

// variableSlot is a slot with its variable.
type variableSlot struct {
	*Variable
	index int // of Slots
}

func (s variableSlot) slot() Slot { return s.Slots[s.index] }

// traits allows for a Variable that the caller has made.
func (s variableSlot) traits() slotTraits {
	if s.index < len(s.slotTraits) {
		return s.slotTraits[s.index]
	}
	return slotTraits{}
}

func (s variableSlot) where() string {
	if slot := s.slot(); slot.Component != 0 {
		return fmt.Sprintf("location %d, component %d", slot.Location, slot.Component)
	}
	return fmt.Sprintf("location %d", s.slot().Location)
}

// A component is 32 bits of an interface.
type component struct {
	number int // counted from location 0
	source int // the blend source of a fragment output
	patch  bool
}

func (s variableSlot) first() component {
	return component{s.slot().Location*4 + s.slot().Component, s.Index, s.Patch}
}

// claim returns the slot in each component, and reports what is wrong within one interface.
func (c *checker) claim(shader int, direction string, variables []Variable) map[component]variableSlot {
	owners := map[component]variableSlot{}
	for i := range variables {
		v := &variables[i]
		if v.Location < 0 && v.located {
			c.report(InvalidInterface, "this "+direction+" has no location; give it one", c.variablePlace(shader, direction, v))
		}
		for j := range v.Slots {
			if !c.claimSlot(shader, direction, variableSlot{v, j}, owners) {
				break
			}
		}
	}
	return owners
}

func (c *checker) claimSlot(shader int, direction string, s variableSlot, owners map[component]variableSlot) bool {
	fault := func(message string, others ...variableSlot) bool {
		places := []Place{c.slotPlace(shader, direction, s)}
		for _, other := range others {
			places = append(places, c.slotPlace(shader, direction, other))
		}
		c.report(InvalidInterface, message, places...)
		return false
	}
	first, scalar := s.first(), s.slot().Type.scalar()
	color := direction == "output" && c.Shaders[shader].Entry.Stage == Fragment
	for at := first; at.number < first.number+min(s.slot().Type.components(), 8); at.number++ {
		if other, taken := owners[at]; taken {
			return fault("two "+direction+"s overlap at "+s.where(), other)
		}
		owners[at] = s
	}
	switch {
	case scalar.Width == 8: // VUID-RuntimeSpirv-None-10980
		return fault("Vulkan has no 8-bit inputs or outputs")
	case color && scalar.Width == 64: // "Fragment Output Interface", as is the next rule
		return fault("Vulkan has no 64-bit fragment outputs")
	}
	for at := (component{first.number &^ 3, first.source, false}); color && at.number <= first.number|3; at.number++ {
		if other, ok := owners[at]; ok && other.slot().Type.scalar().Kind != scalar.Kind {
			return fault(fmt.Sprintf("the outputs at location %d have different types of number", s.slot().Location), other)
		}
	}
	return true
}

// checkLink checks that the outputs of one shader feed the inputs of the next.
func (c *checker) checkLink(from, to int) {
	outputs := c.Shaders[from].Entry.passedOn()
	written, named := c.claim(from, "output", outputs), slotsByName(outputs)
	inputs := c.Shaders[to].Entry.Inputs
	for i := range inputs {
		c.checkInput(from, to, &inputs[i], written, named)
	}
}

// passedOn returns the outputs, with those that "Passthrough Interface Matching" adds.
func (e *EntryPoint) passedOn() []Variable {
	outputs := slices.Clip(e.Outputs)
	for _, in := range e.Inputs {
		out := in
		out.Slots, out.slotTraits, out.Type, out.Arrayed = nil, nil, in.perVertexType(), false
		var members []Member
		for i, traits := range in.slotTraits {
			if !traits.passthrough {
				continue
			}
			if out.Type.Kind == Struct && (i == 0 || traits.member != in.slotTraits[i-1].member) {
				members = append(members, out.Type.Members[traits.member])
			}
			out.Slots, out.slotTraits = append(out.Slots, in.Slots[i]), append(out.slotTraits, traits)
		}
		if members != nil {
			out.Type = &Type{Kind: Struct, Name: out.Type.Name, Members: members}
		}
		if len(out.Slots) > 0 {
			outputs = append(outputs, out)
		}
	}
	return outputs
}

// perVertexType returns the type without the arrays that take no locations.
func (v *Variable) perVertexType() *Type {
	if v.Arrayed {
		return v.Type.Elem
	}
	return v.Type
}

func (c *checker) checkInput(from, to int, v *Variable, written map[component]variableSlot, named map[string]variableSlot) {
	if len(v.Slots) == 0 {
		return
	}
	for i := range v.Slots {
		if !c.checkSlot(from, to, variableSlot{v, i}, written) {
			return
		}
	}
	in := variableSlot{v, 0}
	out := written[in.first()]
	places := func() []Place {
		return []Place{c.variablePlace(to, "input", v), c.variablePlace(from, "output", out.Variable)}
	}
	sameLocation := func(a, b Slot) bool { return a.Location == b.Location && a.Component == b.Component }
	switch {
	case out.perView: // which has an array more than its input
	case out.block != v.block:
		c.report(LocationConflict, in.where()+" is in a block in one stage only; a block matches only a block", places()...)
	case !slices.EqualFunc(out.Slots, v.Slots, sameLocation) || !c.feeds(out.perVertexType(), v.perVertexType()):
		c.report(LocationConflict, in.where()+" has different types in two stages; declare the whole variable alike in both", places()...)
	case out.semantic() != "" && v.semantic() != "" && out.semantic() != v.semantic():
		c.warn(SemanticConflict, fmt.Sprintf("%s is written as %s and read as %s; Vulkan matches by location, so declare both in one order",
			in.where(), out.semantic(), v.semantic()), places()...)
	case v.semantic() == "":
		c.checkInputNames(from, to, v, written, named)
	}
}

// perPrimitiveInHLSL spells the capability MeshShadingEXT and the decoration PerPrimitiveEXT as inline SPIR-V.
const perPrimitiveInHLSL = `[[vk::ext_capability(5283), vk::ext_extension("SPV_EXT_mesh_shader"), vk::ext_decorate(5271)]]`

func (c *checker) checkSlot(from, to int, in variableSlot, written map[component]variableSlot) (ok bool) {
	at := in.first()
	out, fed := written[at]
	if at.patch = !at.patch; !fed {
		out, fed = written[at]
	}
	if !fed {
		c.report(UnfedInput, fmt.Sprintf("no output of the %v stage feeds the input at %s", c.Shaders[from].Entry.Stage, in.where()),
			c.slotPlace(to, "input", in), c.missingOutput(from, in))
		return false
	}
	var fault string
	var advice []Place
	switch a, b := out.slot().Type, in.slot().Type; {
	case out.first().number != in.first().number || !c.feeds(a, b):
		fault = " has different types in two stages"
	case out.Patch != in.Patch:
		fault = " is per patch in one stage only"
	case out.traits().perPrimitive != in.traits().perPrimitive:
		fault = " is per primitive in one stage only"
		if out.traits().perPrimitive && c.Shaders[to].Module.Language == spirv.SourceLanguageHLSL {
			advice = []Place{c.place(to, "HLSL has no word for it; put "+perPrimitiveInHLSL+" before the input")}
		}
	case a.Len != b.Len && c.minor < 3:
		fault, advice = " has different types in two stages", []Place{c.place(from, "a longer vector can feed a shorter from Vulkan 1.3")}
	default:
		c.longerOutputs = c.longerOutputs || a.Len != b.Len
		return true
	}
	c.report(LocationConflict, in.where()+fault, append([]Place{c.slotPlace(to, "input", in), c.slotPlace(from, "output", out)}, advice...)...)
	return false
}

// feeds reports whether the types are equivalent, but for what maintenance4 allows: that a
// variable or a member is a longer vector in the output.
func (c *checker) feeds(out, in *Type) bool {
	switch {
	case out.Kind == Vector && in.Kind == Vector:
		return out.Len >= in.Len && c.equivalent(out.Elem, in.Elem)
	case out.Kind == Struct && in.Kind == Struct:
		return slices.EqualFunc(out.Members, in.Members, func(m, n Member) bool { return c.feeds(m.Type, n.Type) })
	case out.Kind == Array && in.Kind == Array && out.Base().Kind == Struct:
		return out.Len == in.Len && c.feeds(out.Elem, in.Elem)
	}
	return c.equivalent(out, in)
}

// semantic returns the HLSL semantic as Direct3D compares it, or "". DXC has it in the name.
func (v *Variable) semantic() string {
	name := v.Semantic
	for _, prefix := range [...]string{"in.var.", "out.var."} {
		if rest, ok := strings.CutPrefix(v.Name, prefix); ok {
			name = cmp.Or(name, rest)
		}
	}
	if name != "" && strings.TrimRight(name, "0123456789") == name {
		name += "0"
	}
	return strings.ToUpper(name)
}

// missingOutput points at an output of the input's name if there is one, since its
// location is then the likely mistake.
func (c *checker) missingOutput(from int, in variableSlot) Place {
	for _, out := range c.Shaders[from].Entry.Outputs {
		if out.Name == in.Name && out.Name != "" && out.Location != in.Location && len(out.Slots) > 0 {
			return c.slotPlace(from, "output", variableSlot{&out, 0})
		}
	}
	return c.place(from, "no output at %s", in.where())
}

func (c *checker) variablePlace(shader int, direction string, v *Variable) Place {
	declaration := strings.TrimSpace(v.perVertexType().String() + " " + v.Name)
	if t := v.Type.Base(); t.Kind == Struct {
		var members []string
		for _, m := range t.Members[:min(len(t.Members), 8)] {
			members = append(members, m.Type.String())
		}
		if len(t.Members) > len(members) {
			members = append(members, "...")
		}
		declaration += " {" + strings.Join(members, ", ") + "}"
	}
	if v.block {
		direction += " block"
	}
	if v.Location >= 0 {
		declaration += fmt.Sprint(" at location ", v.Location)
	}
	return c.place(shader, "%s %s", direction, declaration).in(v.Name, v.Type)
}

func (c *checker) slotPlace(shader int, direction string, s variableSlot) Place {
	if s.Patch {
		direction = "patch " + direction
	}
	if s.traits().perPrimitive {
		direction = "per-primitive " + direction
	}
	slot := s.slot()
	declaration := strings.TrimSpace(slot.Type.String() + " " + strings.TrimPrefix(s.Name+slot.Path, "."))
	p := c.place(shader, "%s %s at location %d", direction, declaration, slot.Location).in(s.Name, s.Type)
	if _, path, ok := strings.Cut(slot.Path, "."); ok {
		p.Member = path[:strings.IndexAny(path+".", ".[")]
	}
	return p
}
