package model

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
	"github.com/go-shadergen/shadergen/gen/internal/support"
)

// Constructor is the suffix of the function that makes a Vector, a Matrix or a Trimmed type.
const Constructor = "Of"

// nameAll names everything. The user's names and those of earlier directives stand.
func (b *builder) nameAll() error {
	taken := b.reserve()
	err := b.namePipelines(taken)
	b.nameSets(taken)
	b.borrow()
	b.borrowUsed()
	b.nameDecls(taken)
	b.nameConstants(taken)
	b.nameModules(taken)
	b.nameEnums(taken)
	b.nameMeshes(taken)
	b.gatherFamilies(taken)
	b.nameKernels(taken)
	b.nameSDL(taken)
	b.nameUntyped(taken)
	b.sharePassages(taken)
	errs := make([]error, len(b.Decls))
	parallel.For(len(b.Decls), func(i int) { errs[i] = b.nameFields(b.Decls[i]) })
	return errors.Join(err, errors.Join(errs...))
}

// reserve returns the names in use, and moves the support code's out of the user's way.
func (b *builder) reserve() scope {
	taken := scope{}
	for name := range b.pkg.Names {
		taken[name] = true
	}
	b.Renamed = map[string]string{}
	for _, name := range slices.Concat(support.Core().Names(), support.Vkngwrapper().Names(), support.Push().Names(), []string{"structs"}) {
		if _, clashes := b.pkg.Names[name]; clashes {
			b.Renamed[name] = substitute(name)
			name = b.Renamed[name]
		}
		taken[name] = true
	}
	for _, peer := range b.pkg.Peers {
		for _, name := range peer.Names {
			taken[name] = taken[name] || !peer.Later
		}
	}
	// A marked type that has its block's name is that block's type.
	for _, claim := range b.pkg.Claims {
		if claim.Type == exported(claim.Target) && !b.pkg.Resolved(claim) {
			taken[claim.Type] = false
		}
	}
	return taken
}

func substitute(name string) string {
	if rest, ok := strings.CutPrefix(name, "Shader"); ok {
		return "Shadergen" + rest
	}
	return "shadergen_" + name
}

func (b *builder) namePipelines(taken scope) error {
	var errs []error
	for _, p := range b.Pipelines {
		p.Var = exported(p.Name) + "Pipeline"
		if taken[p.Var] {
			errs = append(errs, b.pipelineClash(p))
		}
		taken[p.Var] = true
		taken.assign([]request{
			{name: &p.Type, candidates: []string{p.Var + "Type"}},
			{name: &p.Tables, candidates: []string{unexported(exported(p.Name)) + "Tables"}},
		})
	}
	reserved := append(support.PipelineMembers(), "ShaderPipeline", b.Renamed["ShaderPipeline"])
	parallel.For(len(b.Pipelines), func(i int) { b.Pipelines[i].nameMembers(scopeOf(reserved...)) })
	return errors.Join(errs...)
}

// nameMembers lets what every pipeline may have keep its name, and the shader's names yield.
func (p *Pipeline) nameMembers(taken scope) {
	var fixed, others []request
	for _, m := range p.Members {
		if r := (request{name: &m.Name, candidates: m.candidates}); m.fromShader() {
			others = append(others, r)
		} else {
			fixed = append(fixed, r)
		}
	}
	taken.assign(fixed)
	taken.assign(others)
}

func (b *builder) pipelineClash(p *Pipeline) error {
	var files []string
	for _, s := range p.Stages {
		files = append(files, s.File)
	}
	wayOut := "give the pipeline another name, as other=" + strings.Join(slices.Compact(files), ",")
	if at, ok := b.pkg.Names[p.Var]; ok {
		return fmt.Errorf("%v: error: %s is also the name of a generated pipeline; rename this, or %s", at, p.Var, wayOut)
	}
	for _, peer := range b.pkg.Peers {
		if slices.Contains(peer.Names, p.Var) {
			return fmt.Errorf("%s already declares %s; delete that file if its directive is gone, or %s", peer.File, p.Var, wayOut)
		}
	}
	return fmt.Errorf("the name %s is needed twice; %s", p.Var, wayOut)
}

// borrow finds what earlier directives have declared already.
func (b *builder) borrow() {
	names, replaced := map[string]string{}, map[string]bool{}
	for _, peer := range b.pkg.Peers {
		if peer.Later {
			continue
		}
		for _, shared := range peer.Declares {
			names[shared.Key] = shared.Name
		}
		for _, checked := range peer.Checks {
			replaced[checked.Key] = true
		}
	}
	for _, d := range b.Decls {
		d.Name, d.Borrowed = names[d.Key]
		d.Replaced = replaced[d.Key]
	}
	for _, c := range b.Constants {
		c.Name, c.Borrowed = names[c.Key]
	}
}

func (b *builder) nameDecls(taken scope) {
	var declared, helpers []request
	for _, d := range b.Decls {
		stem := exported(d.shader.Stem)
		r := request{name: &d.Name, candidates: []string{d.wanted, stem + d.wanted}}
		switch {
		case d.Borrowed || d.Kind == Enum || d.access != "":
		case d.alternative != "":
			r.candidates = []string{d.wanted, d.alternative, "Shader" + d.alternative}
			declared = append(declared, r)
		case d.Kind == Struct:
			layout := exported(string(d.source.Layout))
			r.candidates = append(r.candidates, d.wanted+layout, stem+d.wanted+layout, stem+d.shader.stageName()+d.wanted)
			r.exact = d.source.Name == d.wanted
			declared = append(declared, r)
		default:
			if d.Kind != Padded {
				r.suffix = Constructor
			}
			r.candidates[1] = "Shader" + d.wanted
			helpers = append(helpers, r)
		}
	}
	taken.assign(declared)
	taken.assign(helpers)
}

func (s *Shader) stageName() string {
	if entries := s.Module.EntryPoints; len(entries) == 1 {
		return stageName(entries[0].Stage)
	}
	return ""
}

func (b *builder) nameConstants(taken scope) {
	var requests []request
	for _, c := range b.Constants {
		if !c.Borrowed && !c.yields {
			requests = append(requests, request{name: &c.Name, candidates: c.candidates})
		}
	}
	taken.assign(requests)
}

func (b *builder) nameModules(taken scope) {
	var requests []request
	modules := b.Modules()
	for _, s := range modules {
		name := exported(strings.ReplaceAll(strings.TrimSuffix(path.Base(s.Embed), ".spv"), ".", " ") + " SPIRV")
		requests = append(requests, request{name: &s.Var, candidates: []string{unexported(name)}})
	}
	taken.assign(requests)
	names := map[string]string{}
	for _, s := range append(modules, b.Shaders...) {
		s.Var = cmp.Or(names[s.Embed], s.Var)
		names[s.Embed] = s.Var
	}
}

// Modules returns the first shader for each file that is embedded.
func (m *Model) Modules() []*Shader {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(slices.Clone(m.Shaders), func(s *Shader) bool {
		repeated := seen[s.Embed]
		seen[s.Embed] = true
		return repeated
	})
}

// nameFields names a struct's fields and setters. The user may add methods to a
// generated type, and one that has a generated method's name replaces it.
func (b *builder) nameFields(d *Decl) error {
	theirs := b.pkg.Methods[d.Name]
	d.Omitted = scopeOf(theirs...)
	if d.Kind != Struct && d.Kind != Specialization {
		return nil
	}
	names := scopeOf("Bytes")
	if d.Tail != nil || d.Growing != nil {
		names["Array"] = true
	}
	if d.Kind == Specialization {
		names = scopeOf("Workgroup", "TaskWorkgroup", "MeshWorkgroup")
	}
	var fields, setters []request
	for _, f := range d.Fields {
		r := request{name: &f.Name, candidates: []string{f.Name}, exact: f.member == f.Name}
		if f.alternative != "" {
			r.candidates = append(r.candidates, f.alternative)
		}
		fields = append(fields, r)
	}
	names.assign(fields)
	_, isTheirs := b.pkg.Names[d.Name]
	for _, f := range d.Fields {
		if base, _ := f.Type.Base(); base.Plain != nil {
			setters = append(setters, request{name: &f.Setter, candidates: []string{"Set" + f.Name}})
		}
		if slices.Contains(theirs, f.Name) && !isTheirs {
			return fmt.Errorf("%v: error: the field %s.%s has the name of a method of yours; rename the method, or the field with a shadergen:name annotation", f.at, d.Name, f.Name)
		}
	}
	names.assign(setters)
	d.nameBitFields(names)
	return nil
}

// Shared returns what other directives may use: the types and constants that
// this file declares, and the user's types that it has checked.
func (m *Model) Shared() (declares, checks []gopkg.Shared) {
	for _, c := range m.Constants {
		if !c.Borrowed {
			declares = append(declares, gopkg.Shared{Name: c.Name, Key: c.Key})
		}
	}
	for _, d := range m.Decls {
		if !d.Borrowed {
			declares = append(declares, gopkg.Shared{Name: d.Name, Key: d.Key})
		}
		for _, twin := range d.Twins {
			checks = append(checks, gopkg.Shared{Name: twin.Type, Key: d.Key})
		}
	}
	return declares, checks
}
