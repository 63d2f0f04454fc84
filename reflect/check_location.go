package reflect

import (
	"fmt"
	"slices"
	"strings"
)

// stageOrder lists the stages that pass variables on by location.
var stageOrder = [...]Stage{Vertex, TessControl, TessEvaluation, Geometry, Mesh, Fragment}

func (c *checker) checkLocations() {
	previous := -1
	for _, stage := range stageOrder {
		i := slices.IndexFunc(c.Shaders, func(s Shader) bool { return s.Entry.Stage == stage })
		if i < 0 {
			continue
		}
		if previous >= 0 {
			c.checkLink(previous, i)
		}
		previous = i
	}
}

// variableSlot is a slot with its variable.
type variableSlot struct {
	*Variable
	slot Slot
}

// span returns the components that s takes, counted from location 0.
func (s Slot) span() (first, end int) {
	first = s.Location*4 + s.Component
	return first, first + min(s.Type.components(), 8)
}

// checkLink checks that the outputs of one shader feed the inputs of the next.
func (c *checker) checkLink(from, to int) {
	written := map[int]variableSlot{}
	outputs := c.Shaders[from].Entry.Outputs
	for i := range outputs {
		for _, s := range outputs[i].Slots {
			for at, end := s.span(); at < end; at++ {
				written[at] = variableSlot{&outputs[i], s}
			}
		}
	}
	for _, input := range c.Shaders[to].Entry.Inputs {
		for _, s := range input.Slots {
			if !c.checkInput(from, to, variableSlot{&input, s}, written) {
				break
			}
		}
	}
}

func (c *checker) checkInput(from, to int, in variableSlot, written map[int]variableSlot) (ok bool) {
	where := fmt.Sprintf("location %d", in.slot.Location)
	if in.slot.Component != 0 {
		where += fmt.Sprintf(", component %d", in.slot.Component)
	}
	first, _ := in.slot.span()
	out, fed := written[first]
	switch {
	case !fed:
		c.report(UnfedInput, fmt.Sprintf("no output of the %v stage feeds the input at %s", c.Shaders[from].Entry.Stage, where),
			c.slotPlace(to, "input", in), c.missingOutput(from, in, where))
	case out.slot.Component != in.slot.Component || out.slot.Location != in.slot.Location ||
		out.slot.Type.String() != in.slot.Type.String() || out.Patch != in.Patch:
		c.report(LocationConflict, where+" has different types in two stages", c.slotPlace(to, "input", in), c.slotPlace(from, "output", out))
	default:
		return true
	}
	return false
}

// missingOutput points at an output of the input's name if there is one, since its
// location is then the likely mistake.
func (c *checker) missingOutput(from int, in variableSlot, where string) Place {
	for _, out := range c.Shaders[from].Entry.Outputs {
		if out.Name == in.Name && out.Name != "" && out.Location != in.Location && len(out.Slots) > 0 {
			return c.slotPlace(from, "output", variableSlot{&out, out.Slots[0]})
		}
	}
	return c.place(from, "no output at %s", where)
}

func (c *checker) slotPlace(shader int, direction string, s variableSlot) Place {
	if s.Patch {
		direction = "patch " + direction
	}
	declaration := strings.TrimSpace(s.slot.Type.String() + " " + strings.TrimPrefix(s.Name+s.slot.Path, "."))
	p := c.place(shader, "%s %s at location %d", direction, declaration, s.slot.Location).in(s.Name, s.Type)
	if _, path, ok := strings.Cut(s.slot.Path, "."); ok {
		p.Member = path[:strings.IndexAny(path+".", ".[")]
	}
	return p
}
