package main

import (
	"flag"
	"path/filepath"

	"github.com/go-shadergen/shadergen/compiler"
)

// addSourceFlags adds the flags that say how sources are compiled.
func addSourceFlags(flags *flag.FlagSet, target *compiler.Target, includeDirs, defines *[]string) {
	flags.Func("target", "the Vulkan `version`, vulkan1.0 (the default) to vulkan1.4", func(name string) (err error) {
		*target, err = compiler.ParseTarget(name)
		return err
	})
	flags.Func("I", "search `folder` for includes (repeatable)", func(dir string) error {
		*includeDirs = append(*includeDirs, filepath.ToSlash(dir))
		return nil
	})
	flags.Func("D", "define `NAME[=value]` (repeatable)", func(define string) error {
		*defines = append(*defines, define)
		return nil
	})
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
