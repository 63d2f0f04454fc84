package reflect

// This file compares what task and ray tracing stages hand to each other in memory.

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A payload is a variable that one stage fills for another.
type payload struct {
	name  string
	class spirv.StorageClass
	t     *Type
}

func isPayload(class spirv.StorageClass) bool {
	switch class {
	case spirv.StorageClassTaskPayloadWorkgroupEXT, spirv.StorageClassRayPayloadKHR, spirv.StorageClassIncomingRayPayloadKHR,
		spirv.StorageClassCallableDataKHR, spirv.StorageClassIncomingCallableDataKHR, spirv.StorageClassHitAttributeKHR:
		return true
	}
	return false
}

// payloadsOf returns those that an entry point uses or lists. It lists none before SPIR-V 1.4.
func (r *reader) payloadsOf(listed []spirv.ID, used usage) (payloads []payload) {
	for _, v := range r.globals {
		if !isPayload(v.storage) || v.def.invalid != nil {
			continue
		}
		if _, found := slices.BinarySearch(listed, v.id); (found || used.has(v)) && r.spend(1, itemCost) {
			payloads = append(payloads, payload{v.name, v.storage, v.def.Type})
		}
	}
	return payloads
}

func (e *EntryPoint) payload(class spirv.StorageClass) (payload, bool) {
	if i := slices.IndexFunc(e.payloads, func(p payload) bool { return p.class == class }); i >= 0 {
		return e.payloads[i], true
	}
	return payload{}, false
}

func (c *checker) payloadPlace(shader int, p payload) Place {
	return c.place(shader, "%s", strings.TrimSpace(p.t.String()+" "+p.name)).in(p.name, p.t)
}

// equivalent reports whether two types are the same but for their names and layouts.
func (c *checker) equivalent(a, b *Type) bool {
	if a == nil || b == nil {
		return a == b
	}
	same, ok := c.equivalents[[2]*Type{a, b}]
	if !ok {
		same = a.Kind == b.Kind && a.Width == b.Width && a.Encoding == b.Encoding && a.Len == b.Len && a.Columns == b.Columns && a.Rows == b.Rows &&
			(a.Kind == Pointer || c.equivalent(a.Elem, b.Elem)) &&
			slices.EqualFunc(a.Members, b.Members, func(m, n Member) bool { return c.equivalent(m.Type, n.Type) })
		c.equivalents[[2]*Type{a, b}] = same
	}
	return same
}

// unboxed returns what a struct of one member holds. HLSL has payloads only in structs.
func (t *Type) unboxed() *Type {
	for len(t.Members) == 1 {
		t = t.Members[0].Type
	}
	return t
}

// checkRayPayloads follows "Ray Tracing Pipeline Interface". Only the shader binding table says
// which shader calls which, so it warns of one that suits no caller in the pipeline.
func (c *checker) checkRayPayloads() {
	if c.Stages&RayGeneration == 0 {
		return
	}
	barycentrics := &Type{Kind: Vector, Len: 2, Elem: &Type{Kind: Float, Width: 32}}
	for i, s := range c.Shaders {
		for _, p := range s.Entry.payloads {
			switch {
			case p.class == spirv.StorageClassIncomingRayPayloadKHR:
				c.findSender(i, p, spirv.StorageClassRayPayloadKHR, rayStages, "no stage traces a ray with a payload of this type")
			case p.class == spirv.StorageClassIncomingCallableDataKHR:
				c.findSender(i, p, spirv.StorageClassCallableDataKHR, rayStages, "no stage calls with data of this type")
			case p.class == spirv.StorageClassHitAttributeKHR && s.Entry.Stage != Intersection && !c.equivalent(p.t.unboxed(), barycentrics):
				c.findSender(i, p, p.class, Intersection, "these hit attributes are neither the two floats of a triangle nor those of an intersection stage")
			}
		}
	}
}

func (c *checker) findSender(shader int, p payload, class spirv.StorageClass, stages Stage, message string) {
	places := []Place{c.payloadPlace(shader, p)}
	for i, s := range c.Shaders {
		for _, sent := range s.Entry.payloads {
			switch {
			case sent.class != class || s.Entry.Stage&stages == 0:
			case c.equivalent(sent.t.unboxed(), p.t.unboxed()):
				return
			case len(places) == 1:
				places = append(places, c.payloadPlace(i, sent))
			}
		}
	}
	c.warn(PayloadConflict, message, places...)
}
