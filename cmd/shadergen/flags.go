package main

import (
	"flag"
	"os"
	"path/filepath"

	"github.com/go-shadergen/shadergen/cmd/shadergen/internal/standin"
	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen"
)

// addSourceFlags adds the flags that say how sources are compiled.
func addSourceFlags(flags *flag.FlagSet, target *compiler.Target, includeDirs, defines *[]string) {
	setTarget := func(name string) (err error) {
		*target, err = compiler.ParseTarget(name)
		return err
	}
	flags.Func("target", "the Vulkan `version`, vulkan1.0 (the default) to vulkan1.4", setTarget)
	flags.Func("target-env", "the same `version`, as the compilers spell it", setTarget)
	flags.Func("I", "search `folder` for includes (repeatable)", func(dir string) error {
		*includeDirs = append(*includeDirs, filepath.ToSlash(dir))
		return nil
	})
	flags.Func("D", "define `NAME[=value]` (repeatable)", func(define string) error {
		*defines = append(*defines, define)
		return nil
	})
}

// cutCompilerFlags obeys the flags that the generator shares with the stand-ins for compilers, and returns the other words.
func cutCompilerFlags(c *gen.Config, args []string) (rest []string, err error) {
	o, language, rest, err := standin.CutCompilerFlags(args)
	c.Optimize, c.Debug, c.Language, c.GLSLVersion = o.Optimize, o.Debug, language, o.GLSLVersion
	c.HLSLVersion, c.DXC, c.Native16, c.InvertY = o.HLSLVersion, o.DXC, o.Native16, o.InvertY
	if os.Getenv("SHADERGEN_DEBUG") == "1" {
		c.Optimize, c.Debug = compiler.OptimizeNone, compiler.DebugInfoSource
	}
	return rest, err
}

// parseAnywhere parses flags that may stand before or after the files, and returns those.
func parseAnywhere(flags *flag.FlagSet, args []string) (files []string, err error) {
	for args = splitJoinedFlags(args); ; args = flags.Args()[1:] {
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return files, err
		}
		files = append(files, flags.Arg(0))
	}
}

// splitJoinedFlags lets -DNAME and -Ifolder be written as C compilers take them.
func splitJoinedFlags(args []string) []string {
	var split []string
	for _, arg := range args {
		if len(arg) > 2 && (arg[:2] == "-D" || arg[:2] == "-I") && arg[2] != '=' {
			arg = arg[:2] + "=" + arg[2:]
		}
		split = append(split, arg)
	}
	return split
}
