// Package check walks the syntax tree of an HLSL file. It resolves names and overloads and instantiates
// templates, and hands each declaration and operation to a lower.Program.
package check

import (
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// File compiles one file to a unit, which is complete only if in.Diags got no errors.
func File(in pp.Input, opts lower.Options) *ast.Unit {
	c := newChecker(in, opts)
	c.Try(func() {
		for d := range c.parser.File(c.syntaxConfig(in)) {
			c.declarations([]*syntax.Decl{d}, c.globalDeclaration)
		}
		c.Finish()
	})
	unit := c.Unit
	c.release()
	return unit
}

// Preprocess returns the file as the parser would see it.
func Preprocess(in pp.Input, opts lower.Options) string {
	return newPreprocessor(in, &directives{diags: in.Diags, opts: &opts}).Print()
}

func newPreprocessor(in pp.Input, d *directives) *pp.Preprocessor {
	asInC := lower.RulesOf(d.opts).DXCMacros
	return pp.New(in, pp.Dialect{
		Version: lower.SourceVersion, LineNamesNext: true, LooseLineEnds: true, Strings: true, Splices: true, SplicedComments: true,
		DefinedFromMacros: true, HashOperators: true, ExpandsHashOperands: !asInC, BracesGroupArguments: !asInC, AsInC: asInC,
		CharacterLiterals: true, LooseNumbers: true,
	}, d)
}

func (c *checker) syntaxConfig(in pp.Input) syntax.Config {
	return syntax.Config{
		Source: newPreprocessor(in, &c.directives), Diags: in.Diags, Pack: &c.directives.pack, BuiltIn: classOfBuiltIn, Strict: c.Rules.Strict,
	}
}

// A checker holds what names mean in one file. The program that it makes holds the rest.
type checker struct {
	lower.Program
	parser syntax.Parser
	progress
	tables
}

// progress is the part of a checker that starts from zero.
type progress struct {
	directives directives
	names
	context
	templates

	defining      []*namespace // of the structs whose definitions are under way
	enums         []*enum      // by flavor, from firstEnum
	specConstants map[types.Number]*ast.Var
	defaults      map[*ast.Node]computedDefault // by the Fallback of their parameter
	defined       map[*ast.Var]bool             // the static members that got their value outside their struct
	effects       map[*ast.Func]bool            // what hasSideEffect has found
}

// A context is where the code being checked stands. An instance of a template is checked in another.
type context struct {
	namespace *namespace
	fn        *body // nil outside any function
	baseDepth int   // the local scopes up to this one belong to another context
}

func (c *checker) enter(to context) {
	if c.context, c.Current = to, nil; to.fn != nil {
		c.Current = &to.fn.Function
	}
}

// tables are the memory that the next file takes over, which spares the garbage collector.
type tables struct {
	namedTypes []*namedType
	functions  map[string]overloadSet
	spaces     map[*lower.Record]*namespace

	namespaceSlab   ast.Slab[namespace]
	namedTypeSlab   ast.Slab[namedType]
	functionSlab    ast.Slab[overload]
	bodySlab        ast.Slab[body]
	overloadSlab    ast.Slab[*overload]
	parameterSlab   ast.Slab[lower.Parameter]
	initializerSlab ast.Slab[lower.Initializer]
}

var checkers = sync.Pool{New: func() any {
	return &checker{tables: tables{functions: map[string]overloadSet{}, spaces: map[*lower.Record]*namespace{}}}
}}

func newChecker(in pp.Input, opts lower.Options) *checker {
	c := checkers.Get().(*checker)
	c.Start(opts, c, in.Diags)
	if c.directives = (directives{diags: in.Diags, opts: &c.Opts}); opts.RowMajor {
		c.directives.pack = syntax.RowMajor
	}
	c.namespace, c.variables.Memory, c.typeNames.Memory = &c.global, opts.Memory, opts.Memory
	return c
}

// release empties the checker and offers it for reuse, unless it has grown large.
func (c *checker) release() {
	if !c.parser.Reset() || !c.Reset() {
		return
	}
	c.progress, c.namedTypes = progress{}, c.namedTypes[:0]
	clear(c.functions)
	clear(c.spaces)
	c.namespaceSlab.Reset()
	c.namedTypeSlab.Reset()
	c.functionSlab.Reset()
	c.bodySlab.Reset()
	c.overloadSlab.Reset()
	c.parameterSlab.Reset()
	c.initializerSlab.Reset()
	checkers.Put(c)
}
