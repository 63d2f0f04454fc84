package judge

// This file plants one fault in a valid pipeline.

import (
	"fmt"
	"slices"
	"strings"
)

// A fault turns a valid draft into an invalid one. It returns false if the draft does not suit it.
// It may first add to the draft, and then calls valid while that is still so.
type fault struct {
	name    string
	message string // of shadergen's
	seen    bool   // the layer finds it when the pipeline is created
	plant   func(d *draft, valid func()) bool
}

var faults = []fault{
	{"unfed input", "no output", true, inLink(func(_, in *varying) bool { in.location, in.component = 27, 0; return locations(in) < 4 })},
	{"another scalar", "different types", true, inLink(func(_, in *varying) bool {
		t := &in.members[0]
		t.scalar = map[string]string{"float": "int", "int": "float", "uint": "float"}[t.scalar]
		return t.scalar != "" && t.columns == 0
	})},
	{"another sign", "different types", false, inLink(func(_, in *varying) bool {
		t := &in.members[0]
		t.scalar = map[string]string{"int": "uint", "uint": "int"}[t.scalar]
		return t.scalar != ""
	})},
	{"another width", "different types", true, inLink(func(_, in *varying) bool {
		t := &in.members[0]
		t.scalar = map[string]string{"float": "double", "double": "float"}[t.scalar]
		return t.scalar != "" && t.columns == 0 && t.rows == 1
	})},
	{"shorter output", "different types", true, inLink(func(out, in *varying) bool {
		out.members[0].rows = in.members[0].rows - 1
		return isVector(out.members[0])
	})},
	{"longer output before 1.3", "from Vulkan 1.3", true, func(d *draft, valid func()) bool {
		return d.minor < 3 && inLink(func(_, in *varying) bool {
			in.members[0].rows--
			return isVector(in.members[0]) && in.form == "loose"
		})(d, valid)
	}},
	{"block against loose", "block", false, inLink(func(_, in *varying) bool {
		was := in.form
		in.form, in.members = "loose", in.members[:1]
		return was == "block"
	})},
	{"matrix against array", "different types", false, inLink(func(_, in *varying) bool {
		t := &in.members[0]
		suits := t.columns > 0 && t.length == 0
		t.columns, t.length = 0, t.columns
		return suits
	})},
	{"shorter array", "different types", false, inLink(func(_, in *varying) bool {
		t := &in.members[len(in.members)-1]
		t.length--
		return t.length > 0
	})},
	{"fewer members", "different types", false, inLink(func(_, in *varying) bool {
		in.members = in.members[:len(in.members)-1]
		return len(in.members) > 0
	})},
	{"patch on one side", "per patch", false, inLink(dropQualifier("patch"))},
	{"per primitive on one side", "per primitive", true, inLink(dropQualifier("perprimitiveEXT"))},
	{"no control stage", "needs a control stage", true, withoutStage("tesc")},
	{"no evaluation stage", "needs an evaluation stage", true, withoutStage("tese")},
	{"geometry input", "another primitive", true, func(d *draft, valid func()) bool {
		return d.stage("tese") != nil && replace("geom", "layout(triangles) in", "layout(points) in")(d, valid)
	}},
	{"task payload", "payload", true, replace("mesh", "vec4 work", "vec2 work")},
	{"built-in block", "gl_PerVertex", true, func(d *draft, valid func()) bool {
		valid()
		d.stages[0].globals += "out gl_PerVertex { vec4 gl_Position; };\n"
		return d.stage("tesc") != nil || d.stage("geom") != nil
	}},
	{"primitive ID", "primitive's ID", false, func(d *draft, valid func()) bool {
		if d.stage("geom") == nil {
			return false
		}
		d.stage("frag").reads += "v += gl_PrimitiveID;"
		d.stage("geom").writes += "gl_PrimitiveID = 0;"
		return replace("geom", "gl_PrimitiveID = 0;", "")(d, valid)
	}},
	{"vertex format", "format", true, func(d *draft, valid func()) bool {
		d.stages[0].globals += "layout(location = 15) in vec4 tint; // shadergen:format R8G8B8A8_UNORM\n"
		d.stages[0].reads += "v += tint.x;"
		return replace("vert", "vec4 tint", "ivec4 tint")(d, valid)
	}},
	{"descriptor type", "two descriptor types", true, shared("uniform Both { float both; };", "v += both;", "uniform Both", "readonly buffer Both")},
	{"count", "count", true, func(d *draft, valid func()) bool {
		first, last := d.stages[0], d.stages[len(d.stages)-1]
		first.extensions = append(first.extensions, "EXT_nonuniform_qualifier")
		first.globals += "layout(binding = 30) uniform sampler2D many[]; // shadergen:count 4\n"
		first.reads += "v += textureSize(many[int(v)], 0).x;"
		last.globals, last.reads = last.globals+"layout(binding = 30) uniform sampler2D many[4];\n", last.reads+"v += textureSize(many[3], 0).x;"
		return first != last && replace(last.suffix, "many[4]", "many[8]")(d, valid)
	}},
	{"image type", "no image suits", false, shared("uniform sampler2D sky;", "v += textureSize(sky, 0).x;", "sampler2D sky", "samplerCube sky")},
	{"buffer layout", "two layouts", false, shared("uniform Both { float both; vec4 more; };", "v += both;", "float both; vec4 more;", "vec4 more; float both;")},
	{"reference layout", "two layouts", false, func(d *draft, valid func()) bool {
		for _, s := range d.stages {
			s.extensions = append(s.extensions, "EXT_buffer_reference")
			s.globals += "layout(buffer_reference) readonly buffer Node { float size; vec4 hue; };\n"
		}
		return shared("uniform Both { Node node; };", "v += node.size;", "float size; vec4 hue;", "vec4 hue; float size;")(d, valid)
	}},
}

func isVector(t value) bool { return t.rows > 1 && t.columns+t.length == 0 && t.scalar != "double" }

func locations(v *varying) (n int) {
	for _, t := range v.members {
		n += t.locations()
	}
	return n
}

// inLink changes one of the variables that a stage reads from the one before.
func inLink(change func(out, in *varying) bool) func(*draft, func()) bool {
	return func(d *draft, valid func()) bool {
		if len(d.links) == 0 {
			return false
		}
		valid()
		l := pick(d, d.links...)
		if len(l.in) == 0 {
			return false
		}
		i := d.IntN(len(l.in))
		shares := slices.ContainsFunc(l.in, func(v varying) bool { return v.location == l.in[i].location && v.component > 0 })
		return !shares && change(&l.out[i], &l.in[i])
	}
}

func dropQualifier(name string) func(_, in *varying) bool {
	return func(_, in *varying) bool {
		was := in.qualifier
		in.qualifier = ""
		return was == name && in.form != "block"
	}
}

func withoutStage(suffix string) func(*draft, func()) bool {
	return func(d *draft, valid func()) bool {
		d.links = nil // so that the missing stage is the only fault
		valid()
		had := d.stage(suffix) != nil
		d.stages = slices.DeleteFunc(d.stages, func(s *stage) bool { return s.suffix == suffix })
		return had && d.stage("geom") == nil
	}
}

func replace(suffix, old, with string) func(*draft, func()) bool {
	return func(d *draft, valid func()) bool {
		s := d.stage(suffix)
		if s == nil || !strings.Contains(s.layout+s.globals+s.writes, old) {
			return false
		}
		valid()
		for _, text := range []*string{&s.layout, &s.globals, &s.writes} {
			*text = strings.ReplaceAll(*text, old, with)
		}
		return true
	}
}

// shared gives the first and the last stage one binding, and changes its declaration in the last.
func shared(declaration, use, old, with string) func(*draft, func()) bool {
	return func(d *draft, valid func()) bool {
		first, last := d.stages[0], d.stages[len(d.stages)-1]
		for _, s := range []*stage{first, last} {
			s.globals, s.reads = s.globals+fmt.Sprintln("layout(binding = 30)", declaration), s.reads+use
		}
		return first != last && replace(last.suffix, old, with)(d, valid)
	}
}
