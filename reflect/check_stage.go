package reflect

// This file checks that the stages make a pipeline, and that their execution modes agree. A
// number such as 00730 is that of a valid usage statement of VkGraphicsPipelineCreateInfo.

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (c *checker) checkStages() {
	c.checkTessellation()
	c.checkFeedback()
	c.checkMesh()
	c.checkPrimitiveID()
	for i, s := range c.Shaders {
		for _, capability := range s.Module.Capabilities {
			c.checkCapability(i, capability)
		}
	}
}

func (c *checker) checkCapability(shader int, capability spirv.Capability) {
	m, wants := c.Shaders[shader].Module, spirv.KindCapability.Requirements(uint32(capability))
	switch {
	case wants.Version > m.Version && !slices.ContainsFunc(wants.Extensions, func(name string) bool { return slices.Contains(m.Extensions, name) }):
		c.report(UnknownCapability, fmt.Sprintf("the capability %v needs SPIR-V %v; compile the module for that", capability, wants.Version),
			c.place(shader, "SPIR-V %v", m.Version))
	case enablersOf(capability) == nil:
		c.warn(UnknownCapability, fmt.Sprintf("the Vulkan registry does not list the capability %v, so Needs cannot cover it", capability),
			c.place(shader, "declares %v", capability))
	}
}

var subdivisions = []spirv.ExecutionMode{spirv.ExecutionModeTriangles, spirv.ExecutionModeQuads, spirv.ExecutionModeIsolines}

// patternModes must not differ between the stages either, says the chapter "Tessellation". But no
// valid usage statement says so, and Slang's modules differ where the source is silent.
var patternModes = [...][]spirv.ExecutionMode{
	{spirv.ExecutionModeSpacingEqual, spirv.ExecutionModeSpacingFractionalEven, spirv.ExecutionModeSpacingFractionalOdd},
	{spirv.ExecutionModeVertexOrderCw, spirv.ExecutionModeVertexOrderCcw},
}

func (c *checker) checkTessellation() {
	control, evaluation := c.index(TessControl), c.index(TessEvaluation)
	switch {
	case control >= 0 && evaluation >= 0:
		c.checkTessellationModes(control, evaluation)
	case c.Stages&Vertex == 0: // only a part of a pipeline
	case control >= 0: // 00729
		c.report(MissingStage, "a tessellation control stage needs an evaluation stage", c.place(control, "a tess-control shader"))
	case evaluation >= 0: // 00730
		c.report(MissingStage, "a tessellation evaluation stage needs a control stage", c.place(evaluation, "a tess-evaluation shader"))
	}
}

func (c *checker) checkTessellationModes(control, evaluation int) {
	first, second := c.Shaders[control].Entry, c.Shaders[evaluation].Entry
	conflict := func(message string, a, b any) {
		c.report(ModeConflict, message, c.place(evaluation, "%v", b), c.place(control, "%v", a))
	}
	if a, b := first.firstMode(subdivisions...), second.firstMode(subdivisions...); a != 0 && b != 0 && a != b { // 00733
		conflict("the tessellation stages give different subdivisions", a, b)
	}
	for _, modes := range patternModes {
		if a, b := first.firstMode(modes...), second.firstMode(modes...); a != 0 && b != 0 && a != b {
			c.warn(ModeConflict, "the tessellation stages give different modes, and a device may take either", c.place(evaluation, "%v", b), c.place(control, "%v", a))
		}
	}
	a, _ := first.mode(spirv.ExecutionModeOutputVertices)
	b, _ := second.mode(spirv.ExecutionModeOutputVertices)
	switch {
	case len(a)+len(b) == 0: // 00734
		conflict("neither tessellation stage gives the size of a patch", "no size", "no size")
	case len(a) > 0 && len(b) > 0 && a[0] != b[0]: // 00735
		conflict("the tessellation stages give different sizes of a patch", fmt.Sprint(a[0], " vertices"), fmt.Sprint(b[0], " vertices"))
	}
	made := spirv.ExecutionModeTriangles
	switch subdivision := c.tessellationMode(subdivisions...); {
	case subdivision == 0: // 00732
		conflict("neither tessellation stage says whether it makes triangles, quads or isolines", "no subdivision", "no subdivision")
		return
	case c.tessellationMode(spirv.ExecutionModePointMode) != 0:
		made = spirv.ExecutionModeInputPoints
	case subdivision == spirv.ExecutionModeIsolines:
		made = spirv.ExecutionModeInputLines
	}
	if i := c.index(Geometry); i >= 0 && !c.Shaders[i].Entry.hasMode(made) { // 00739
		c.report(ModeConflict, "the geometry stage takes another primitive than tessellation makes",
			c.place(i, "takes %s", c.Shaders[i].Entry.inputPrimitive()), c.place(evaluation, "makes %s", primitiveName(made)))
	}
}

var inputPrimitives = [...]struct {
	mode spirv.ExecutionMode
	name string
}{
	{spirv.ExecutionModeInputPoints, "points"},
	{spirv.ExecutionModeInputLines, "lines"},
	{spirv.ExecutionModeInputLinesAdjacency, "lines with adjacency"},
	{spirv.ExecutionModeTriangles, "triangles"},
	{spirv.ExecutionModeInputTrianglesAdjacency, "triangles with adjacency"},
}

func primitiveName(mode spirv.ExecutionMode) string {
	for _, p := range inputPrimitives {
		if p.mode == mode {
			return p.name
		}
	}
	return mode.String()
}

// inputPrimitive names what a geometry shader takes.
func (e *EntryPoint) inputPrimitive() string {
	for _, p := range inputPrimitives {
		if e.hasMode(p.mode) {
			return p.name
		}
	}
	return "nothing"
}

// checkFeedback follows 02317, 02318 and 02322.
func (c *checker) checkFeedback() {
	last := c.lastBeforeFragment()
	for i, s := range c.Shaders {
		if s.Entry.hasMode(spirv.ExecutionModeXfb) && last != nil && (s.Entry != last || last.Stage == Mesh) {
			c.report(ModeConflict, "only the last vertex, tessellation or geometry stage can have transform feedback",
				c.place(i, "has transform feedback"), c.place(c.index(last.Stage), "is the last stage before the fragments"))
		}
	}
}

func (c *checker) checkMesh() {
	task, mesh := c.index(Task), c.index(Mesh)
	if mesh < 0 {
		return
	}
	m := c.Shaders[mesh].Entry
	taken, takes := m.payload(spirv.StorageClassTaskPayloadWorkgroupEXT)
	if task < 0 {
		if takes && c.Stages&Fragment != 0 { // VUID-RuntimeSpirv-MeshEXT-10883
			c.report(MissingStage, "the mesh stage reads a task payload, and there is no task stage", c.payloadPlace(mesh, taken))
		}
		return
	}
	t := c.Shaders[task].Entry
	if (t.model == spirv.ExecutionModelTaskEXT) != (m.model == spirv.ExecutionModelMeshEXT) { // 07063
		c.report(ModeConflict, "the task and mesh stages must both be EXT's or both NV's", c.place(mesh, "%v", m.model), c.place(task, "%v", t.model))
		return
	}
	if m.builtIn(spirv.BuiltInDrawIndex, spirv.StorageClassInput).declared { // 09631
		c.report(UnfedInput, "a mesh stage after a task stage has no draw index; pass it in the payload", c.place(mesh, "reads DrawIndex"), c.place(task, "a task shader"))
	}
	switch given, gives := t.payload(spirv.StorageClassTaskPayloadWorkgroupEXT); {
	case !takes:
	case !gives:
		c.report(PayloadConflict, "the mesh stage reads a payload that the task stage does not pass", c.payloadPlace(mesh, taken), c.place(task, "no payload"))
	case !c.equivalent(given.t, taken.t):
		c.report(PayloadConflict, "the task payload has different types in two stages", c.payloadPlace(mesh, taken), c.payloadPlace(task, given))
	}
}

// checkPrimitiveID follows VUID-PrimitiveId-Fragment-04331 and 04332.
func (c *checker) checkPrimitiveID() {
	fragment, last := c.index(Fragment), c.lastBeforeFragment()
	if fragment >= 0 && last != nil && last.Stage&(Geometry|Mesh) != 0 &&
		c.Shaders[fragment].Entry.builtIn(spirv.BuiltInPrimitiveId, spirv.StorageClassInput).used &&
		!last.builtIn(spirv.BuiltInPrimitiveId, spirv.StorageClassOutput).used {
		c.report(UnfedInput, fmt.Sprintf("the fragment stage reads the primitive's ID, which the %v stage must then write", last.Stage),
			c.place(fragment, "reads PrimitiveId"), c.place(c.index(last.Stage), "does not write PrimitiveId"))
	}
}

// checkBuiltInBlock follows "Interface Matching" for gl_PerVertex, which only a fragment stage need not match.
func (c *checker) checkBuiltInBlock(from, to int) {
	block := func(shader int, class spirv.StorageClass) (kinds []spirv.BuiltIn) {
		for _, b := range c.Shaders[shader].Entry.builtIns {
			if b.inBlock && b.class == class {
				kinds = append(kinds, b.kind)
			}
		}
		return kinds
	}
	out, in := block(from, spirv.StorageClassOutput), block(to, spirv.StorageClassInput)
	if c.Shaders[to].Entry.Stage != Fragment && len(out) > 0 && len(in) > 0 && !slices.Equal(out, in) {
		c.report(LocationConflict, "the block of built-ins has different members in two stages; redeclare gl_PerVertex alike in both",
			c.place(to, "input %v", in), c.place(from, "output %v", out))
	}
}
