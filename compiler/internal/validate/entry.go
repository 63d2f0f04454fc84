package validate

// This file checks the interface of each entry point: its built-ins and its locations.

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (c *checker) checkEntryPoints() {
	for _, at := range c.entries {
		if entry := c.instAt(at); entry.Op == spirv.OpEntryPoint && c.Vulkan {
			variables := entry.from(2)
			for len(variables) > 0 && variables[0]>>24 != 0 { // the name
				variables = variables[1:]
			}
			c.checkInterface(stageOf(spirv.ExecutionModel(entry.arg(0))), variables[1:])
		}
	}
}

// A slot is a range of components, four to a location, or one built-in or singular variable.
type slot struct {
	space      space
	start, end uint64
	variable   id
}

// A space holds slots that must not overlap.
type space struct {
	class spirv.StorageClass
	kind  uint32
}

// The kinds of space. The index of a fragment output is added to the last.
const (
	singular uint32 = iota
	builtIns
	patchLocations
	locations
)

func (c *checker) checkInterface(stage stages, variables []id) {
	c.slots = c.slots[:0]
	for _, v := range variables {
		switch class := c.classOf(v); class {
		case spirv.StorageClassInput, spirv.StorageClassOutput:
			c.checkPort(stage, v, class)
		case spirv.StorageClassIncomingRayPayloadKHR, spirv.StorageClassHitAttributeKHR, spirv.StorageClassIncomingCallableDataKHR, // 04700, 04702, 04706
			spirv.StorageClassTaskPayloadWorkgroupEXT, spirv.StorageClassPushConstant: // 06673
			if class != spirv.StorageClassPushConstant || !c.can(spirv.CapabilityPushConstantBanksNV) {
				c.slots = append(c.slots, slot{space{class, singular}, 0, 1, v})
			}
		}
	}
	slices.SortStableFunc(c.slots, func(a, b slot) int {
		switch {
		case a.space.class != b.space.class:
			return cmp.Compare(a.space.class, b.space.class)
		case a.space.kind != b.space.kind:
			return cmp.Compare(a.space.kind, b.space.kind)
		}
		return cmp.Compare(a.start, b.start)
	})
	for i := 1; i < len(c.slots); i++ {
		a, b := c.slots[i-1], c.slots[i]
		switch {
		case a.space != b.space || a.end <= b.start:
		case a.space.kind == singular:
			c.failAt(b.variable, "a shader can have only one %v variable, and this has both %v and %v", a.space.class, c.named(a.variable), c.named(b.variable))
		case a.space.kind == builtIns: // 09658, 09659
			c.failAt(b.variable, "%v and %v are both the built-in %v", c.named(a.variable), c.named(b.variable), spirv.BuiltIn(a.start))
		default: // 08721, 08722
			c.failAt(max(a.variable, b.variable), "%v and %v both take location %d", c.named(a.variable), c.named(b.variable), b.start/4)
		}
	}
}

// checkPort checks an input or an output.
func (c *checker) checkPort(stage stages, v id, class spirv.StorageClass) {
	t := c.pointee(v)
	arrayed := patches | geometry
	if class == spirv.StorageClassOutput {
		arrayed = tessControl | mesh
	}
	block := c.base(t).Result
	isPatch := c.has(v, spirv.DecorationPatch) || c.anyMemberHas(block, spirv.DecorationPatch)
	perVertex := t.isArray() && (stage&arrayed != 0 && !isPatch || c.has(v, spirv.DecorationPerVertexKHR))
	if stage == fragment && class == spirv.StorageClassInput && !c.has(v, spirv.DecorationFlat) { // 04744
		if number := c.scalar(t); !t.isArray() && (number.Op == spirv.OpTypeInt || number.Op == spirv.OpTypeFloat && number.arg(0) == 64) {
			c.failAt(v, "%v holds integers or doubles, which cannot be interpolated: a fragment shader can take it only as a flat input", c.named(v))
		}
	}
	if b, ok := c.lookUp(v, whole, spirv.DecorationBuiltIn); ok {
		c.checkBuiltIn(stage, v, spirv.BuiltIn(b), t, perVertex)
		return
	}
	if c.anyMemberHas(block, spirv.DecorationBuiltIn) {
		for d := range c.decorations(block) {
			if d.kind == spirv.DecorationBuiltIn {
				c.checkBuiltInType(v, spirv.BuiltIn(d.value), c.part(c.base(t), d.member), false)
			}
		}
		return
	}
	if c.holds(t, func(t inst) bool { // 07290, 09557, 10370, 10823
		return t.Op == spirv.OpTypeBool || t.Op == spirv.OpTypePointer || t.Op == spirv.OpTypeFloat && len(t.Operands) > 1 || t.isOpaque() ||
			t.isCooperativeMatrix() || t.isVector() && c.count(t) > 4
	}) {
		c.failAt(v, "%v is of a type that cannot pass between stages: use 16-, 32- or 64-bit numbers, in vectors of up to four", c.named(v))
	}
	if stage&(vertex|patches|geometry|fragment) == 0 {
		return
	}
	if perVertex {
		t = c.element(t)
	}
	index, _ := c.lookUp(v, whole, spirv.DecorationIndex)
	s := slot{space: space{class, locations + index}, variable: v}
	if isPatch {
		s.space.kind = patchLocations
	}
	c.takeLocations(s, t)
}

func (c *checker) checkBuiltIn(stage stages, v id, b spirv.BuiltIn, t inst, perVertex bool) {
	rule, known := builtInRule(b)
	direction, allowed := "input", rule.in
	if c.classOf(v) == spirv.StorageClassOutput {
		direction, allowed = "output", rule.out
	}
	if b == spirv.BuiltInLayer && c.can(spirv.CapabilityShaderViewportMaskNV) {
		allowed |= tessControl
	}
	switch {
	case known && stage&allowed == 0:
		c.failAt(v, "%v is the built-in %v, which is no %s of %v shaders", c.named(v), b, direction, stage)
	case c.has(v, spirv.DecorationLocation) || c.has(v, spirv.DecorationComponent): // 04915
		c.failAt(v, "%v is a built-in, and cannot have a location", c.named(v))
	case (b == spirv.BuiltInTessLevelInner || b == spirv.BuiltInTessLevelOuter) && !c.has(v, spirv.DecorationPatch): // 10880
		c.failAt(v, "%v is a tessellation factor, and cannot have an interpolation qualifier", c.named(v))
	default:
		c.checkBuiltInType(v, b, t, perVertex && (stage&mesh != 0 || b <= spirv.BuiltInCullDistance))
	}
}

func (c *checker) checkBuiltInType(v id, b spirv.BuiltIn, t inst, perVertex bool) {
	c.slots = append(c.slots, slot{space{c.classOf(v), builtIns}, uint64(b), uint64(b) + 1, v})
	rule, known := builtInRule(b)
	if known && !c.hasShape(t, rule.typ) && (!perVertex || !c.hasShape(c.element(t), rule.typ)) {
		c.failAt(v, "the built-in %v in %v must be of type %s", b, c.named(v), rule.typ)
	}
}

// maxLocations is more than any device has. Nothing beyond it is compared.
const maxLocations = 4096

// takeLocations adds the slots of a variable of type t, by Vulkan's "Location and Component Assignment".
func (c *checker) takeLocations(s slot, t inst) {
	if location, ok := c.lookUp(s.variable, whole, spirv.DecorationLocation); ok {
		component, _ := c.lookUp(s.variable, whole, spirv.DecorationComponent)
		if c.anyMemberHas(c.base(t).Result, spirv.DecorationLocation) { // 04918
			c.failAt(s.variable, "%v has a location, so its members cannot", c.named(s.variable))
		}
		c.take(s, t, uint64(location), uint64(component))
		return
	}
	if t = c.base(t); t.Op != spirv.OpTypeStruct {
		c.failAt(s.variable, "%v needs a location", c.named(s.variable)) // 04916
		return
	}
	for i := range c.count(t) {
		location, ok := c.lookUp(t.Result, i, spirv.DecorationLocation)
		if !ok {
			c.failAt(s.variable, "%v needs a location, or one for each of its members", c.named(s.variable)) // 04917, 04919
			return
		}
		component, _ := c.lookUp(t.Result, i, spirv.DecorationComponent)
		c.take(s, c.part(t, i), uint64(location), uint64(component))
	}
}

// take returns the location after t's.
func (c *checker) take(s slot, t inst, location, component uint64) uint64 {
	if t.isArray() || t.Op == spirv.OpTypeMatrix || t.Op == spirv.OpTypeStruct {
		if component != 0 && !t.isArray() { // 10583
			c.failAt(s.variable, "%v is a matrix or a struct, and cannot have a component", c.named(s.variable))
		}
		for i := uint32(0); i < max(c.count(t), 1) && location < maxLocations; i++ {
			location = c.take(s, c.part(t, i), location, component)
		}
		return location
	}
	words := uint64(max(c.count(t), 1) * max(c.scalar(t).arg(0)/32, 1))
	if component != 0 && component+words > 4 { // 04920 to 04922
		c.failAt(s.variable, "%v does not fit into its location from component %d on", c.named(s.variable), component)
	}
	s.start, s.end = 4*location+component, 4*location+component+words
	c.slots = append(c.slots, s)
	return (s.end + 3) / 4
}
