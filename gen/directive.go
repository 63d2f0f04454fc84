package gen

// This file reads the command lines that a package holds.

import "github.com/go-shadergen/shadergen/gen/internal/gopkg"

// A Directive is a //go:generate line that runs shadergen: by name, or through
// go tool, go run or env.
type Directive struct {
	File    string // the Go file, with its folder
	Line    int
	Package string // that the file declares
	Dir     string // where the command runs: the file's folder, unless go -C names another

	// Args follow the command's name, with quotes, variables and -command aliases
	// resolved. They may begin with a subcommand, and an @file is not expanded.
	Args []string
}

// Output returns the Go file of bindings that d writes, or "" if it writes none,
// as a subcommand or -check does.
func (d Directive) Output() string { return gopkg.Directive(d).Output() }

// Directives lists those that go generate would run in one folder with the given
// build tags, in its order. A line that go generate cannot read is an error.
func Directives(dir string, tags ...string) ([]Directive, error) {
	found, err := gopkg.Directives(dir, tags...)
	directives := make([]Directive, len(found))
	for i, d := range found {
		directives[i] = Directive(d)
	}
	return directives, err
}

// ExpandArguments replaces each argument @file with those in the file, and also
// returns the files that it has read. Paths are relative to dir.
//
// Spaces and line ends separate the arguments. One in double quotes is a Go
// string, and a word that begins with # starts a comment.
func ExpandArguments(dir string, args []string) (expanded, files []string, err error) {
	return gopkg.ExpandArguments(dir, args)
}
