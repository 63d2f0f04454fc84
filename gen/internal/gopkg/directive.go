package gopkg

import (
	"go/ast"
	"go/build/constraint"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// DefaultOutput is the Go file of a directive that has no -o.
const DefaultOutput = "shaders_gen.go"

// A directive is a //go:generate line that generates bindings.
type directive struct {
	output string
	at     token.Position
	tagged bool // its file has a build constraint, so it may never run
}

func (s *scanner) readDirectives(file *ast.File) {
	tagged := false
	for _, group := range file.Comments {
		for _, c := range group.List {
			tagged = tagged || constraint.IsGoBuild(c.Text)
			if command, ok := strings.CutPrefix(c.Text, "//go:generate "); ok {
				if output, ok := outputOf(command); ok {
					s.directives = append(s.directives, directive{output, s.positions.Position(c.Pos()), tagged})
				}
			}
		}
	}
}

// splitCommand splits at spaces and reads Go strings, as go generate does.
func splitCommand(command string) (words []string) {
	for command = strings.TrimSpace(command); command != ""; command = strings.TrimSpace(command) {
		word := command[:strings.IndexFunc(command+" ", unicode.IsSpace)]
		size := len(word)
		if quoted, err := strconv.QuotedPrefix(command); err == nil && command[0] == '"' {
			word, _ = strconv.Unquote(quoted) // which has just been checked
			size = len(quoted)
		}
		words, command = append(words, word), command[size:]
	}
	return words
}

// outputOf returns the Go file that a command writes, if it runs the generator.
func outputOf(command string) (output string, ok bool) {
	words := splitCommand(command)
	tool := slices.IndexFunc(words, func(word string) bool {
		name, _, _ := strings.Cut(path.Base(word), "@")
		return strings.TrimSuffix(name, ".exe") == "shadergen"
	})
	args := words[tool+1:]
	if tool < 0 || words[0] == "-command" || len(args) == 0 || args[0] == "compile" || args[0] == "reflect" {
		return "", false
	}
	output = DefaultOutput
	for i, arg := range args {
		switch flag, value, hasValue := strings.Cut(strings.Replace(arg, "--", "-", 1), "="); {
		case flag == "-check":
			return "", false
		case flag == "-o" && hasValue:
			output = value
		case flag == "-o" && i+1 < len(args):
			output = args[i+1]
		}
	}
	return path.Clean(output), !strings.Contains(output, "$")
}

// A Claim is a type of the user's that is marked //shadergen:layout.
type Claim struct {
	Type   string // the Go type
	Target string // the block, struct or vertex type that it stands for
	Alias  bool   // Type is an alias, and so takes no methods
	At     token.Position
}

const claimPrefix = "shadergen:layout"

func (s *scanner) readClaims(file *ast.File) {
	owners := map[*ast.CommentGroup]*ast.TypeSpec{}
	for _, d := range file.Decls {
		if decl, ok := d.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
			for _, spec := range decl.Specs {
				spec := spec.(*ast.TypeSpec)
				owners[spec.Doc] = spec
				if len(decl.Specs) == 1 {
					owners[decl.Doc] = spec
				}
			}
		}
	}
	for _, group := range file.Comments {
		for _, c := range group.List {
			s.readClaim(c, owners[group])
		}
	}
}

func (s *scanner) readClaim(c *ast.Comment, owner *ast.TypeSpec) {
	text, _, _ := strings.Cut(strings.TrimPrefix(c.Text, "//"), "//")
	words := strings.Fields(text)
	// With a space after the slashes it may be prose, unless it is exactly the directive.
	if !strings.HasPrefix(text, "shadergen:") && (len(words) != 2 || words[0] != claimPrefix) {
		return
	}
	at := s.positions.Position(c.Pos())
	switch {
	case words[0] != claimPrefix:
		s.errorf(at, "unknown directive //%s; in Go files there is only //%s", words[0], claimPrefix)
	case len(words) != 2:
		s.errorf(at, "//%s needs one name, that of a block, a struct or a vertex type", claimPrefix)
	case owner == nil:
		s.errorf(at, "//%s must stand just above a top-level type declaration", claimPrefix)
	case strings.HasSuffix(at.Filename, "_test.go"):
		s.errorf(at, "//%s cannot mark a type in a test file, which generated code cannot see", claimPrefix)
	default:
		s.Claims = append(s.Claims, Claim{owner.Name.Name, words[1], owner.Assign.IsValid(), at})
	}
}
