package gen

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"path"
	"strings"
	"unsafe"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/parallel"
	"github.com/go-shadergen/shadergen/gen/internal/recipe"
	"github.com/go-shadergen/shadergen/reflect"
)

// A unit is one module: a precompiled file, or one compilation of a source.
type unit struct {
	model.Shader
	entry   entryPoint // of a source; no name means main
	variant string     // the pipeline whose own macros it is compiled with
	defines []string
	target  compiler.Target

	code     []byte // little-endian
	inPlace  bool   // the input file is just code, and so can be embedded as it is
	includes []string
	warnings []compiler.Diagnostic
	recipe   *recipe.Source

	combination model.Combination // of the axes, under which it is compiled
	matter      axisSet           // the axes that its source depends on
	standIn     *unit             // the first compilation of its source with the same choices on those
	sameCode    *unit             // an earlier one whose module it shares
	suffix      string            // sets it apart from the other variants
}

// load compiles and reflects every input.
func (g *generator) load(groups []*group) ([]*unit, error) {
	var inputs []*input
	for _, group := range groups {
		inputs = append(inputs, group.inputs...)
	}
	units, err := g.listUnits(inputs)
	if err != nil {
		return nil, err
	}
	// Two passes are faster than one, as each keeps less code in the processor's caches.
	results, errs := make([]*compiler.Result, len(units)), make([]error, len(units))
	parallel.For(len(units), func(i int) { results[i], errs[i] = g.build(units[i]) })
	parallel.For(len(units), func(i int) {
		if errs[i] = nameVariant(errs[i], units[i].combination); errs[i] == nil {
			errs[i], results[i] = g.adopt(units[i], results[i]), nil
		}
	})
	if err := joinErrors(errs); err != nil {
		return nil, err
	}
	for _, u := range units {
		noteVariant(u.warnings, u.combination)
		g.result.Warnings = append(g.result.Warnings, u.warnings...)
	}
	g.result.Warnings = withoutRepeats(g.result.Warnings)
	return units, checkIdle(inputs, units)
}

// listUnits gives each input its units. What several pipelines share is one unit.
func (g *generator) listUnits(inputs []*input) ([]*unit, error) {
	entries, errs := make([][]entryPoint, len(inputs)), make([]error, len(inputs))
	parallel.For(len(inputs), func(i int) { entries[i], errs[i] = g.entryPoints(inputs[i]) })
	g.markHeaders(inputs, entries)

	type key struct {
		file, defines, combination string
		entryPoint
		target compiler.Target
	}
	var units []*unit
	known, hasMesh := map[key]*unit{}, g.meshFamilies(inputs, entries)
	for i, in := range inputs {
		for _, entry := range entries[i] {
			u := newUnit(in, entry)
			u.target = g.targetOf(entry, hasMesh[in.family()])
			u.APIVersion = reflect.APIVersion(int(u.target - compiler.Vulkan1_0))
			k := key{u.File, strings.Join(u.defines, "\x00"), u.combination.String(), entry, u.target}
			if known[k] == nil {
				known[k], units = u, append(units, u)
			}
			in.units = append(in.units, known[k])
		}
	}
	return units, joinErrors(errs)
}

func newUnit(in *input, entry entryPoint) *unit {
	stem := stemOf(in.file)
	u := &unit{Shader: model.Shader{File: in.file, Base: stem, Stem: stem, Header: in.header}, entry: entry, combination: in.group.combination}
	if isModule(in.file) {
		return u
	}
	if u.defines = in.group.macros(); len(in.group.defines) > 0 {
		u.variant, u.Stem = in.group.name, in.group.name
	}
	return u
}

// entryPoints returns what to compile of an input, which is nothing if it may be an include.
func (g *generator) entryPoints(in *input) ([]entryPoint, error) {
	text, err := g.files.read(in.file) // for build too: reads cost less in a row than between compilations
	stage, language := compiler.Classify(in.file)
	switch {
	case isModule(in.file):
		return []entryPoint{{}}, nil
	case in.stage != 0:
		return []entryPoint{{in.entry, in.stage}}, nil
	case stage != 0:
		return []entryPoint{{in.entry, stage}}, nil
	}
	if language = cmp.Or(g.namedLanguage(in.file), language); err != nil || language != compiler.HLSL {
		return nil, err
	}
	preprocessed, err := compiler.Preprocess(new(g.options(in.group.macros())), compiler.Source{Name: in.file, Text: text, Language: language})
	if err != nil {
		return nil, nameVariant(err, in.group.combination)
	}
	return g.hlslEntryPoints(in, preprocessed), nil
}

const entryPointAdvice = `mark each with [shader("vertex")] or the like, call them VSMain, PSMain and so on, or name one as lit.hlsl:Shade:frag`

// checkIdle reports the inputs that gave nothing to compile. A glob may match
// such files, and so may a shell's, if a shader includes them.
func checkIdle(inputs []*input, units []*unit) error {
	included := map[string]bool{}
	for _, u := range units {
		for _, file := range u.includes {
			included[path.Clean(file)] = true
		}
	}
	var errs []error
	for _, in := range inputs {
		if len(in.units) == 0 && !in.globbed && (in.entry != "" || !included[in.file]) {
			errs = append(errs, in.whyIdle())
		}
	}
	if len(errs) == 0 && len(units) == 0 {
		return errors.New("none of the files has an entry point; " + entryPointAdvice)
	}
	return errors.Join(distinct(errs, error.Error)...)
}

func (in *input) whyIdle() error {
	switch _, language := compiler.Classify(in.file); {
	case language != compiler.HLSL:
		return fmt.Errorf("the name of %s gives no stage; end it in .vert, .frag, .comp or the like, or quote a glob to have such files passed over", in.file)
	case in.entry != "":
		return fmt.Errorf("%s: nothing gives the stage of %s; name it, as %[1]s:%[2]s:frag", in.file, in.entry)
	}
	return fmt.Errorf("%s has no stage in its name and no known entry point; %s", in.file, entryPointAdvice)
}

// build compiles a source, or reads a module.
func (g *generator) build(u *unit) (*compiler.Result, error) {
	data, err := g.files.read(u.File)
	if err != nil {
		return nil, err
	}
	if !isModule(u.File) {
		return g.compile(u, data)
	}
	words, err := spirv.Words(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", u.File, err)
	}
	u.recipe = recipe.New(g.dir(), compiler.Options{}, compiler.Source{Name: u.File})
	u.inPlace = binary.LittleEndian.Uint32(data) == spirv.Magic
	return &compiler.Result{SPIRV: words, Unoptimized: words}, nil
}

// adopt reflects what has been built for a unit, and keeps it there.
func (g *generator) adopt(u *unit, result *compiler.Result) (err error) {
	if u.Module, err = reflect.ReadWords(result.Unoptimized); err != nil {
		return fmt.Errorf("%s: %w", u.File, err)
	}
	g.assumeLanguage(u.Module)
	u.Facts, u.includes, u.warnings = result.Facts, result.Includes, result.Warnings
	u.code = littleEndian(result.SPIRV)
	return nil
}

// littleEndian turns words into bytes in place. A batch keeps every module, and a copy would double that.
func littleEndian(words []uint32) []byte {
	code := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words))
	for i, word := range words {
		binary.LittleEndian.PutUint32(code[4*i:], word)
	}
	return code
}

func (g *generator) compile(u *unit, text []byte) (*compiler.Result, error) {
	opts := g.options(u.defines)
	opts.EntryPoint, opts.Target = u.entry.name, u.target
	src := compiler.Source{Name: u.File, Text: text, Stage: u.entry.stage, Language: g.namedLanguage(u.File)}
	if u.Header {
		return g.compileHeader(opts, src)
	}
	u.recipe = recipe.New(g.dir(), opts, src)
	return Compile(opts, src)
}
