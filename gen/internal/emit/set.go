package emit

// This file prints named sets, and the guards between packages that share them.

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// resourceKinds holds, for the type of a binding, that of its resource and the ShaderWriter's method for it.
var resourceKinds = map[string]struct{ info, method string }{
	"ShaderBuffer":      {"ShaderBufferInfo", "Buffers"},
	"ShaderArrayBuffer": {"ShaderBufferInfo", "Buffers"},
	"ShaderTexture":     {"ShaderImageInfo", "Images"},
	"ShaderImage":       {"ShaderImageInfo", "Images"},
	"ShaderSampler":     {"ShaderImageInfo", "Images"},

	"ShaderTexelBuffer":           {"ShaderHandle", "Handles"},
	"ShaderAccelerationStructure": {"ShaderHandle", "Handles"},
}

func (p *printer) set(s *model.Set) {
	named := p.supportText("ShaderNamedSet") + "[" + s.Resources + "]"
	p.doc(s.Type + " is the type of [" + s.Var + "].")
	p.aliasOfStruct(s.Type, named, s.Members)
	p.doc(fmt.Sprintf("%s is set %d of every pipeline that names %s. One bind serves them all.", s.Var, s.Number, s.Name))
	p.open("var ", s.Var, " = ", s.Type, "{")
	p.open(p.supportName("ShaderNamedSet"), ": ", named, "{", p.supportName("ShaderSet"), ": ", p.supportText("ShaderSet"), "{")
	p.pair("Name", quote(s.Name))
	p.pair("Number", strconv.Itoa(s.Number))
	if s.Flags() != 0 {
		p.pair("Flags", strconv.Itoa(s.Flags()))
	}
	list(p, "Bindings", "ShaderBinding", s.Bindings, p.binding)
	p.close("}},")
	for _, m := range s.Members {
		p.pair(m.Name, p.bindingValue(m, s.Bindings[m.Value.(model.BindingIndex).Index]))
	}
	p.close("}")
	p.resources(s)
}

// resources adds a struct with a field for each binding. Aliases share the first one's.
func (p *printer) resources(s *model.Set) {
	members := slices.CompactFunc(slices.Clone(s.Members), func(a, b *model.Member) bool { return a.Value == b.Value })
	var calls []jen.Code
	p.doc(s.Resources + " is what the bindings of [" + s.Var + "] point to.")
	p.open("type ", s.Resources, " struct {")
	for _, m := range members {
		b, kind := s.Bindings[m.Value.(model.BindingIndex).Index], resourceKinds[m.Type.Name]
		t, value := p.supportText(kind.info), jen.Id("r").Dot(m.Name)
		if b.Count > 1 || b.Unbounded {
			t, value = "[]"+t, value.Op("...")
		}
		p.field(m.Name, t, m.Summary, nil)
		args := []jen.Code{quoted(m.Name), number(b.Binding)}
		if kind.method == "Buffers" {
			args = append(args, number(fixedSize(m.Type)))
		}
		calls = append(calls, jen.Id("v").Dot(kind.method).Call(append(args, value)...))
	}
	p.close("}")
	p.doc("ShaderDescribe is for the Writes of [" + s.Var + "].")
	p.declare(jen.Func().Params(jen.Id("r").Id(s.Resources)).Id("ShaderDescribe").Params(jen.Id("v").Op("*").Add(p.support("ShaderWriter"))).Block(calls...))
}

// fixedSize returns the size of a buffer's block, or 0 if that is not known until run time.
func fixedSize(buffer *model.Type) int {
	if block := buffer.Args[0]; buffer.Name == "ShaderBuffer" && block.Decl.Growing == nil {
		return block.Size
	}
	return 0
}

// setTables adds the elements of a ShaderPipeline that only named and flagged sets need.
func (p *printer) setTables(pl *model.Pipeline) {
	names, flags := make([]string, len(pl.Sets)), make([]int, len(pl.Sets))
	for number := range pl.Sets {
		if flags[number] = pl.SetFlags(number); pl.Named[number] != nil {
			names[number] = pl.Named[number].Name
		}
	}
	if len(pl.Named) > 0 {
		p.pair("SetNames", "[]string"+inline(names, quote))
	}
	if slices.ContainsFunc(flags, func(f int) bool { return f != 0 }) {
		p.pair("SetFlags", "[]uint32"+inline(flags, strconv.Itoa))
	}
}

// packageGuards ties this file to the versions of the packages that it uses, and offers its own guard.
func packageGuards(guard string) step {
	return func(p *printer) {
		if guard != "" {
			p.doc(guard + " stands for the types and sets of this file.\nA package that was generated against other ones does not compile.")
			p.declare(jen.Const().Id(guard).Op("=").True())
		}
		for _, used := range p.model.Use {
			for _, m := range used.Manifests {
				p.doc("If this fails to compile, package " + used.Name + " has changed: run go generate there, and then here.")
				p.declare(jen.Const().Id("_").Op("=").Add(p.imported(used.Path, m.Guard)))
			}
		}
	}
}
