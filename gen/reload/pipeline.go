package reload

// This file compiles a pipeline's stages again, and asks whether they fit.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	goreflect "reflect"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen"
	"github.com/go-shadergen/shadergen/gen/internal/recipe"
	"github.com/go-shadergen/shadergen/gen/watch"
	"github.com/go-shadergen/shadergen/reflect"
)

// A stage is one compilation, and how it last went.
type stage struct {
	recipe.Source
	dir string

	err      error
	code     []byte
	module   *reflect.Module
	facts    *compiler.Facts
	warnings []compiler.Diagnostic
}

func (s *stage) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

// compile also has files watch all that it reads, and all that it looks for in vain.
func (s *stage) compile(files *watch.Watcher[*stage]) {
	files.Forget(s)
	result, err := s.build(func(name string) ([]byte, error) {
		files.File(s, s.path(name))
		return os.ReadFile(s.path(name))
	})
	if failed, ok := errors.AsType[*compiler.Error](err); ok {
		s.locate(failed.Diagnostics)
	}
	if s.err = err; err != nil {
		return
	}
	s.locate(result.Warnings)
	s.warnings, s.facts = result.Warnings, result.Facts
	s.code, _ = binary.Append(nil, binary.LittleEndian, result.SPIRV) // words have a fixed size
	if s.module, err = reflect.ReadWords(result.Unoptimized); err != nil {
		s.err = fmt.Errorf("%s: %w", s.path(s.File), err)
	}
}

func (s *stage) build(read func(string) ([]byte, error)) (*compiler.Result, error) {
	text, err := read(s.File)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(s.File), ".spv") {
		words, err := spirv.Words(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.path(s.File), err)
		}
		return &compiler.Result{SPIRV: words, Unoptimized: words}, nil
	}
	options := s.Options()
	options.ReadFile = read
	return gen.Compile(options, compiler.Source{Name: s.File, Text: text, Stage: s.Stage, Language: s.Language})
}

// locate names files by their whole path, as the program does not run in the package's folder.
func (s *stage) locate(diagnostics []compiler.Diagnostic) {
	move := func(p *compiler.Position) {
		if p.IsValid() {
			p.File = s.path(p.File)
		}
	}
	for i := range diagnostics {
		move(&diagnostics[i].Position)
		for j := range diagnostics[i].Notes {
			move(&diagnostics[i].Notes[j].Position)
		}
	}
}

// A pipeline is a generated variable, with what the program was built to expect of it.
type pipeline struct {
	pointer                      any
	pkg, name, signature, recipe string
	apiVersion                   uint32
	features                     []string

	slots   []slot
	stages  []*stage // one for each slot
	failure string   // the error that was last told
}

// A slot is one entry of a pipeline's Shaders.
type slot struct {
	stage      reflect.Stage
	entryPoint string
	code       []byte // that was last handed over
	places     []goreflect.Value
}

// check returns why the stages, as they last compiled, cannot be handed over.
func (p *pipeline) check() error {
	var stages []recipe.Stage
	for i, s := range p.stages {
		if s.err != nil {
			return s.err
		}
		slot := p.slots[i]
		entry := slices.IndexFunc(s.module.EntryPoints, func(e *reflect.EntryPoint) bool { return e.Stage == slot.stage && e.Name == slot.entryPoint })
		if entry < 0 {
			return fmt.Errorf("%s no longer has the %v entry point %s", s.path(s.File), slot.stage, slot.entryPoint)
		}
		shader := reflect.Shader{Name: s.path(s.File), Module: s.module, Entry: s.module.EntryPoints[entry]}
		stages = append(stages, recipe.Stage{Shader: shader, Facts: s.facts})
	}
	version := p.apiVersion
	if slices.Contains(p.features, "maintenance4") {
		version = max(version, reflect.APIVersion(3))
	}
	fresh, err := recipe.Link(version, stages)
	if err != nil {
		return err
	}
	if err := fresh.Fits(p.signature); err != nil {
		return fmt.Errorf("%s no longer fits the running program; run go generate and restart it: %w", p.name, err)
	}
	return nil
}

// update returns the outcome of a check, and whether it differs from the last. The end of an error is news too.
func (p *pipeline) update(err error) (u Update, news bool) {
	u = Update{Name: p.name, Pipeline: p.pointer, Err: err}
	if err != nil {
		news, p.failure = p.failure != err.Error(), err.Error()
		return u, news
	}
	news, p.failure = p.failure != "", ""
	for i, s := range p.stages {
		news = news || !bytes.Equal(p.slots[i].code, s.code)
		p.slots[i].code = s.code
		u.Warnings = append(u.Warnings, s.warnings...)
	}
	slots := slices.Clone(p.slots)
	u.install = func() {
		for _, s := range slots {
			for _, place := range s.places {
				place.SetBytes(s.code)
			}
		}
	}
	return u, news
}
