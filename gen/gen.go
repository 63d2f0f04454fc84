// Package gen generates Go bindings for shaders: a struct with exact padding
// for each block, typed descriptors and tables for each pipeline, and the
// embedded SPIR-V. It is what the shadergen command runs.
//
// [Generate] only reads. Its [Result] holds the files, and can write them or
// check that those on disk are current.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/emit"
	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/support"
)

// DefaultOutput is the Go file that is written if [Config.Output] is empty.
const DefaultOutput = gopkg.DefaultOutput

// Config says what to generate. Paths are relative to the working directory.
type Config struct {
	// Shaders are the command's arguments. Each is a file or a glob, and files
	// that share a stem form one pipeline; or it lists one pipeline, with any
	// macros of its own, as "name=a.vert,b.frag,-DMACRO=1". To choose one entry
	// point of a file, write "lit.hlsl:Shade:frag" or "all.spv:shade".
	Shaders []string

	// Output is the Go file. The modules and the support code go beside it.
	Output string
	// Package is its package's name. If it is empty, the name comes from the
	// Go files in that folder, or else from the folder.
	Package string

	// Target is the Vulkan version. Mesh and ray tracing shaders need 1.2, and
	// are raised to that.
	Target      compiler.Target
	IncludeDirs []string
	Defines     []string // each "NAME" or "NAME=value"

	// Language is that of the sources whose names end in neither .glsl nor .hlsl, and of the
	// modules that do not say theirs. The default is GLSL.
	Language compiler.Language
	// These are as in [compiler.Options]. Optimize and Debug change only the
	// modules, and never the types or the bindings.
	Optimize          compiler.Optimization
	Debug             compiler.DebugLevel
	GLSLVersion       string
	HLSLVersion       compiler.HLSLVersion
	DXC               *compiler.DXCOptions
	Native16, InvertY bool

	// Adapter also generates methods for one Vulkan binding.
	Adapter Adapter
	// Compute also declares a kernel of package compute for each compute pipeline.
	Compute bool
	// SDL3 checks the shaders against the convention of SDL3's GPU API, and declares the tables that it asks for.
	SDL3 bool

	// Import takes the support types from package shader, in place of a copy.
	Import bool
	// Lean makes many pipelines cheaper to build: the methods of pipelines, typed buffers
	// and push constants take pointers, and vertex types with equal fields are one type.
	Lean bool
	// StrictNames makes it an error if two types or constants want one name.
	StrictNames bool

	// Shared lets other packages use the types and sets. Includes among the Shaders
	// are then generated from by themselves, as they are when nothing else is named.
	Shared bool
	// Use lists the shared packages whose types, sets and support types stand in for this one's.
	Use []string

	// Axes are the macros that make variants, each as "FOG" or "LIGHTS=1,4,8".
	Axes []string
	// Skip lists the combinations to leave out, each as "FOG=on,LIGHTS=8".
	Skip []string

	// Vertices are the structs, marked //shadergen:vertex, that feed the vertex inputs,
	// in order of binding: "Vertex" or "scene.Vertex". The default is all those of
	// the output's package, and "none" asks for generated ones.
	Vertices []string
	// Math maps vectors and matrices to the user's types. Each is a package, as
	// "mgl32", or one type, as "vec3=mgl32.Vec3".
	Math []string

	// Tags are the build tags that the marked types and constants need.
	Tags []string
	// Directive is the one that is being run, if any. Its File, Line and Package
	// tell which directives follow, and name the package of an external test.
	Directive Directive
	// OnRead, if set, is told of each source and include just before it is first
	// read or looked for. Several goroutines may call it at once.
	OnRead func(path string)
}

// An Adapter names a Go binding of Vulkan.
type Adapter string

// Vkngwrapper is github.com/vkngwrapper/core/v3.
const Vkngwrapper Adapter = "vkngwrapper"

// Generate compiles and checks the shaders, and returns the files that bind
// them. Faults in shaders are returned as a [compiler.Error].
func Generate(config Config) (*Result, error) {
	config.Output = cmp.Or(config.Output, DefaultOutput)
	if err := config.validate(); err != nil {
		return nil, err
	}
	pkg, err := gopkg.Scan(config.scanOptions())
	if err != nil {
		return nil, err
	}
	g := &generator{Config: config, pkg: pkg, files: newFileSet(config.OnRead), words: map[string]map[string]bool{}, marks: recordedMarks(pkg), result: &Result{config: &config, stamp: pkg.Stamp}}
	for _, w := range pkg.Warnings {
		at := compiler.Position{File: w.At.Filename, Line: w.At.Line, Column: w.At.Column}
		g.result.Warnings = append(g.result.Warnings, compiler.Diagnostic{Severity: compiler.SeverityWarning, Position: at, Message: w.Message})
	}
	if err := g.namePackage(); err != nil {
		return nil, err
	}
	if err := g.run(); err != nil {
		return nil, err
	}
	return g.result, nil
}

func (c *Config) scanOptions() gopkg.Options {
	opts := gopkg.Options{Output: c.Output, Package: c.Package, Tags: c.Tags, Running: gopkg.Directive(c.Directive)}
	for _, name := range support.Names {
		opts.Skip = append(opts.Skip, name, asTestFile(name))
	}
	return opts
}

func asTestFile(name string) string { return strings.TrimSuffix(name, ".go") + "_test.go" }

func (c *Config) validate() error {
	base := filepath.Base(c.Output)
	switch {
	case len(c.Shaders) == 0:
		return errors.New("no shader is named")
	case c.Target > compiler.Vulkan1_4:
		return errors.New("bindings are for Vulkan: choose a target from vulkan1.0 to vulkan1.4")
	case c.Adapter != "" && c.Adapter != Vkngwrapper:
		return fmt.Errorf("there is no adapter for %q, only for %s; the plain tables suit any binding", c.Adapter, Vkngwrapper)
	case filepath.Ext(base) != ".go" || base[0] == '.' || base[0] == '_':
		return fmt.Errorf("the output %s must be a Go file, such as %s", c.Output, DefaultOutput)
	case slices.Contains(support.Names[:], base):
		return fmt.Errorf("the name %s is kept for the support code; choose another output", base)
	}
	return nil
}

// A generator is one run.
type generator struct {
	Config
	pkg      *gopkg.Package
	files    *fileSet
	marks    map[string][]uint32
	manifest gopkg.Manifest
	result   *Result
	axes     []*model.Axis
	words    map[string]map[string]bool // the identifiers in each source
}

func (g *generator) dir() string { return filepath.Dir(g.Output) }

func (g *generator) namePackage() error {
	dir, err := filepath.Abs(g.dir())
	if err != nil {
		return err
	}
	g.Package = cmp.Or(g.pkg.Name, strings.ToLower(filepath.Base(dir)))
	if !token.IsIdentifier(g.Package) || g.Package == "_" {
		return fmt.Errorf("%q cannot name a Go package; give a name with -pkg", g.Package)
	}
	return nil
}

func (g *generator) run() error {
	opts, err := g.modelOptions()
	if err != nil {
		return err
	}
	if opts.Vertices, err = g.loadVertices(); err != nil {
		return err
	}
	if opts.Math, err = g.loadMath(); err != nil {
		return err
	}
	plans, units, err := g.loadPipelines()
	if err != nil {
		return err
	}
	opts.Exported = g.Shared || !slices.ContainsFunc(units, func(u *unit) bool { return !u.Header })
	opts.Neighbours = g.findNeighbours(units, opts.Use)
	m, err := opts.Build(g.placeModules(units), plans, g.pkg)
	if err != nil {
		return err
	}
	g.result.Warnings = append(g.result.Warnings, m.Warnings...)
	g.findObsolete(units)
	return g.print(m)
}

// loadPipelines compiles what the arguments name, in all its variants.
func (g *generator) loadPipelines() ([]model.Plan, []*unit, error) {
	groups, err := parseArguments(g.Shaders)
	if err != nil {
		return nil, nil, err
	}
	for _, group := range groups {
		g.dropProducts(group)
	}
	copies, err := g.vary(groups)
	if err != nil {
		return nil, nil, err
	}
	groups = slices.Concat(copies...)
	units, err := g.load(groups)
	if err != nil {
		return nil, nil, err
	}
	g.warnUnmentioned(groups, units)
	return g.planVariants(copies, units)
}

func (g *generator) print(m *model.Model) error {
	if err := g.addSupport(m); err != nil {
		return err
	}
	if err := g.checkUserTypes(m); err != nil {
		return err
	}
	if err := g.printParts(m); err != nil {
		return err
	}
	g.manifest.Declares, g.manifest.Checks = m.Shared()
	g.manifest.Resolves = m.Resolves
	m.Record(&g.manifest, filepath.Base(g.Output))
	text, err := emit.Bindings(m, g.Package, g.manifest)
	for _, d := range g.pkg.Displaced(text) {
		g.result.displaced = append(g.result.displaced, Directive(d))
	}
	g.result.Files = append(g.result.Files, File{Path: g.Output, Data: text})
	return err
}
