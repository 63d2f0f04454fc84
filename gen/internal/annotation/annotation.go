// Package annotation parses the comments in a shader that are meant for
// shadergen, such as "shadergen:dynamic".
package annotation

import (
	"fmt"
	"go/token"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-shadergen/shadergen/gen/internal/vulkan"
	"github.com/go-shadergen/shadergen/reflect"
)

// A Kind is the word after "shadergen:".
type Kind string

// The kinds of annotation.
const (
	Dynamic  Kind = "dynamic"  // a buffer is bound with a dynamic offset
	Count    Kind = "count"    // the size of an unbounded array of descriptors
	Format   Kind = "format"   // how a vertex input is stored
	Instance Kind = "instance" // a vertex input advances per instance
	Name     Kind = "name"     // another Go name
	Typed    Kind = "typed"    // members that are declared with an enumeration have its Go type

	UpdateAfterBind Kind = "update-after-bind" // a binding may be written while its set is bound
	VariableCount   Kind = "variable-count"    // each allocation sizes an unbounded array
	Set             Kind = "set"               // the name of a resource's set, under which pipelines share it
	Stages          Kind = "stages"            // the stages that see a named set
	PushConstants   Kind = "push-constants"    // the bytes of push constants in the pipelines of a named set
	PushDescriptors Kind = "push-descriptors"  // a named set is pushed, and not allocated
)

const (
	tool         = "shadergen"
	maxCount     = 1 << 24
	maxPushBytes = 1 << 16

	openingQuotes = "\"'`“‘„«"
)

var kinds = [...]string{
	string(Count), string(Dynamic), string(Format), string(Instance), string(Name),
	string(PushConstants), string(PushDescriptors), string(Set), string(Stages), string(Typed), string(UpdateAfterBind), string(VariableCount),
}

// stageWords are the suffixes of files, in the order of the stages' flags.
var stageWords = []string{"vert", "tesc", "tese", "geom", "frag", "comp", "task", "mesh", "rgen", "rahit", "rchit", "rmiss", "rint", "rcall"}

// IsForResources reports whether the kind belongs on something that has a binding, of any type.
func (k Kind) IsForResources() bool {
	return slices.Contains([]Kind{UpdateAfterBind, VariableCount, Set, Stages, PushConstants, PushDescriptors}, k)
}

// An Annotation is one instruction, with the argument that its kind takes.
type Annotation struct {
	Kind   Kind
	Count  int
	Format vulkan.Format
	Name   string
	Stages reflect.Stage
}

// Parse splits a line of comment into its prose and the annotations that end it.
func Parse(line string) (prose string, annotations []Annotation, err error) {
	if !strings.Contains(line, ":") {
		return line, nil, nil
	}
	words := strings.Fields(line)
	first := 0
	for first < len(words) && !begins(words[first:]) {
		first++
	}
	if first == len(words) {
		return line, nil, nil
	}
	for rest := words[first:]; len(rest) > 0; {
		var a Annotation
		if a, rest, err = parseOne(rest); err != nil {
			return "", nil, err
		}
		annotations = append(annotations, a)
	}
	return strings.Join(words[:first], " "), annotations, nil
}

// begins reports whether words start with an annotation, or with a slip for one.
// "Made for shadergen: a demo" is prose, and so is an annotation in quotes.
func begins(words []string) bool {
	prefix, kind, ok := strings.Cut(words[0], ":")
	if !ok || strings.TrimLeft(prefix, openingQuotes) != prefix {
		return false
	}
	if kind != "" && strings.EqualFold(prefix, tool) {
		return true
	}
	if kind == "" && len(words) > 1 {
		kind, words = words[1], words[1:]
	}
	meant := Kind(nearest(kind, slices.Values(kinds[:])))
	if meant == Set || meant == Stages { // common words: "for shadergen: set up the lights" is prose too
		return IsNear(prefix, tool) && len(words) > 1 && (&Annotation{Kind: meant}).setArgument(words[1]) == nil && (len(words) == 2 || begins(words[2:]))
	}
	return IsNear(prefix, tool) && meant != ""
}

func parseOne(words []string) (a Annotation, rest []string, err error) {
	kind, ok := strings.CutPrefix(words[0], tool+":")
	if !begins(words) {
		return a, nil, fmt.Errorf("unexpected %q after an annotation; put other text before it", words[0])
	}
	if !ok || !slices.Contains(kinds[:], kind) {
		return a, nil, unknown(words)
	}
	a.Kind, rest = Kind(kind), words[1:]
	if slices.Contains([]Kind{Dynamic, Instance, Typed, UpdateAfterBind, VariableCount, PushDescriptors}, a.Kind) {
		return a, rest, nil
	}
	var argument string
	if len(rest) > 0 {
		argument, rest = rest[0], rest[1:]
	}
	return a, rest, a.setArgument(argument)
}

func unknown(words []string) error {
	_, kind, _ := strings.Cut(words[0], ":")
	written := words[0]
	if kind == "" {
		kind, written = words[1], written+" "+words[1]
	}
	if meant := nearest(kind, slices.Values(kinds[:])); meant != "" {
		return fmt.Errorf("unknown annotation %q; did you mean %s:%s?", written, tool, meant)
	}
	return fmt.Errorf("unknown annotation %q; there are %s", written, strings.Join(kinds[:], ", "))
}

func (a *Annotation) setArgument(argument string) error {
	switch a.Kind {
	case Count:
		a.Count, _ = strconv.Atoi(argument)
		if a.Count < 1 || a.Count > maxCount {
			return fmt.Errorf("shadergen:count needs a number from 1 to %d, not %q", maxCount, argument)
		}
	case PushConstants:
		var err error
		if a.Count, err = strconv.Atoi(argument); err != nil || a.Count < 0 || a.Count > maxPushBytes || a.Count%4 != 0 {
			return fmt.Errorf("shadergen:push-constants needs a number of bytes, a multiple of 4 up to %d, not %q", maxPushBytes, argument)
		}
	case Stages:
		for word := range strings.SplitSeq(argument, ",") {
			bit := slices.Index(stageWords, word)
			if bit < 0 {
				return fmt.Errorf("shadergen:stages needs a list such as vert,frag, not %q; there are %s", argument, strings.Join(stageWords, ", "))
			}
			a.Stages |= 1 << bit
		}
	case Name, Set:
		a.Name = argument
		if !token.IsIdentifier(argument) || !token.IsExported(argument) {
			return fmt.Errorf("shadergen:%s needs an exported Go name, not %q", a.Kind, argument)
		}
	case Format:
		var ok bool
		if a.Format, ok = vulkan.FormatNamed(argument); !ok {
			return unknownFormat(argument)
		}
	}
	return nil
}

func unknownFormat(name string) error {
	var names []string
	for f := range vulkan.Formats() {
		names = append(names, f.Name)
	}
	if meant := nearest(name, slices.Values(names)); meant != "" {
		return fmt.Errorf("unknown vertex format %q; did you mean %s?", name, meant)
	}
	return fmt.Errorf("unknown vertex format %q; name a VkFormat, such as R8G8B8A8_UNORM", name)
}

// nearest returns the first candidate that is one slip away from word, or "".
func nearest(word string, candidates iter.Seq[string]) string {
	for c := range candidates {
		if IsNear(word, c) {
			return c
		}
	}
	return ""
}

// IsNear reports whether a is b but for case and one added, dropped, changed or
// swapped letter.
func IsNear(a, b string) bool {
	x, y := []rune(strings.Map(unicode.ToLower, a)), []rune(strings.Map(unicode.ToLower, b))
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	swapped := len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
	return len(x) <= 1 && len(y) <= 1 || swapped
}
