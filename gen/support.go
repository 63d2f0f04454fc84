package gen

// This file decides where the support types come from, and writes their copy.

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/emit"
	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/support"
	"github.com/go-shadergen/shadergen/gen/shader"
)

// modelOptions returns what the flags ask of the model.
func (g *generator) modelOptions() (model.Options, error) {
	opts := model.Options{Lean: g.Lean, StrictNames: g.StrictNames, Compute: g.Compute, SDL3: g.SDL3, Adapter: g.Adapter != "", ModernHLSL: g.HLSLVersion != 0}
	opts.ReadSource = g.files.text
	if g.Import {
		opts.Support = model.Support{Path: support.Path, Name: "shader"}
	}
	if g.Import && g.Adapter != "" {
		return opts, errors.New("-vulkan adds methods to the support types, and so cannot go with -import; generate one package with -shared -vulkan, and let the others -use it")
	}
	g.manifest.Adapter = string(g.Adapter)
	for _, name := range g.Use {
		if err := g.use(&opts, name); err != nil {
			return opts, err
		}
	}
	return opts, nil
}

// addSupport adds the copy of the support code, or has an earlier one removed once
// no directive of the package needs it.
func (g *generator) addSupport(m *model.Model) error {
	g.manifest.Lean, g.manifest.Support = g.Lean, m.Support.Path
	if err := g.addPush(m); err != nil {
		return err
	}
	if m.Support.Path != "" {
		if !slices.ContainsFunc(g.pkg.Peers, func(p gopkg.Peer) bool { return p.Support == "" }) {
			g.result.obsolete = append(g.result.obsolete, File{Path: g.supportPath(support.CoreName)}, File{Path: g.supportPath(support.VkngwrapperName)})
		}
		return nil
	}
	files := []support.File{support.Core()}
	if g.Adapter != "" {
		files = append(files, support.Vkngwrapper())
	}
	for _, f := range files {
		if g.Lean || slices.ContainsFunc(g.pkg.Peers, func(p gopkg.Peer) bool { return p.Lean }) {
			f = f.Lean()
		}
		if err := g.addSupportFile(m, f); err != nil {
			return err
		}
	}
	return nil
}

// addPush adds the adapter's function for push descriptors if the package declares a
// pushed set. It needs cgo, which no other package should be made to use.
func (g *generator) addPush(m *model.Model) error {
	if g.manifest.Adapter != "" && slices.ContainsFunc(m.Sets, func(s *model.Set) bool { return s.Flags()&shader.ShaderSetPushed != 0 }) {
		return g.addSupportFile(m, support.Push())
	}
	if !slices.ContainsFunc(g.pkg.Peers, func(p gopkg.Peer) bool {
		return slices.ContainsFunc(p.Sets, func(s gopkg.Set) bool { return s.Pushed })
	}) {
		g.result.obsolete = append(g.result.obsolete, File{Path: g.supportPath(support.PushName)})
	}
	return nil
}

func (g *generator) addSupportFile(m *model.Model, f support.File) error {
	text, err := emit.Support(m, g.Package, f)
	g.result.Files = append(g.result.Files, File{Path: g.supportPath(f.Name), Data: text})
	return err
}

func (g *generator) supportPath(name string) string {
	if strings.HasSuffix(g.Output, "_test.go") && strings.HasSuffix(g.Package, "_test") {
		name = asTestFile(name)
	}
	return filepath.Join(g.dir(), name)
}
