package standin

// This file reads a command line by its table.

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

// An option is one row of a command line's table. Package flag cannot read
// these: -D is one flag and -DNAME another, and some take several words.
type option struct {
	names string // separated by spaces
	form  form
	obey  action
}

// An action obeys a flag. It may take further words from job.unread.
type action func(value string) error

// A form says where a flag's value stands.
type form uint8

const (
	alone    form = 1 << iota // it has none
	separate                  // -o FILE
	joined                    // -DNAME, or -std=450 with the name "-std="
)

// parse obeys the flags of args, and calls file for each other word. If the
// table knows no such word, it tries the spelling that respell gives.
func (j *job) parse(args []string, table []option, respell func(string) string, file func(name string)) error {
	for j.unread = args; len(j.unread) > 0; {
		word := j.take()
		o, value := findOption(table, word)
		if o == nil && respell != nil {
			o, value = findOption(table, respell(word))
		}
		switch {
		case o != nil:
			if err := j.obey(o, word, value); err != nil {
				return err
			}
		case word == "-" || !strings.HasPrefix(word, "-"):
			file(word)
		default:
			return fmt.Errorf("%s: this flag is not supported; -h lists those that are", word)
		}
	}
	return nil
}

// obey obeys the flag that word spells, with the value that is joined to it or else follows.
func (j *job) obey(o *option, word, value string) error {
	if value == "" && o.form&alone == 0 {
		if o.form&separate == 0 || len(j.unread) == 0 {
			return fmt.Errorf("%s needs a value", word)
		}
		value = j.take()
	}
	if err := o.obey(value); err != nil {
		return fmt.Errorf("%s: %w", word, err)
	}
	return nil
}

// findOption returns the first row with the word as a name or, failing that,
// the one whose joined name is the longest start of it.
func findOption(table []option, word string) (found *option, value string) {
	for i := range table {
		for name := range strings.SplitSeq(table[i].names, " ") {
			switch rest, ok := strings.CutPrefix(word, name); {
			case ok && rest == "":
				return &table[i], ""
			case ok && table[i].form&joined != 0 && (found == nil || len(rest) < len(value)):
				found, value = &table[i], rest
			}
		}
	}
	return found, value
}

// take consumes the next word of the command line, or returns "".
func (j *job) take() (word string) {
	if len(j.unread) > 0 {
		word, j.unread = j.unread[0], j.unread[1:]
	}
	return word
}

// takeIf consumes the next word if parse makes something other than zero of it.
func takeIf[T comparable](j *job, parse func(string) T) (value T) {
	if zero := value; len(j.unread) > 0 {
		if value = parse(j.unread[0]); value != zero {
			j.take()
		}
	}
	return value
}

// whole reads the words as numbers that are not negative.
func whole(words ...string) (numbers []int, ok bool) {
	for _, word := range words {
		n, err := strconv.ParseUint(word, 10, 31)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, int(n))
	}
	return numbers, true
}

// takeNumbers consumes the words that are numbers.
func (j *job) takeNumbers() (numbers []int) {
	for len(j.unread) > 0 {
		n, ok := whole(j.unread[0])
		if !ok {
			break
		}
		numbers = append(numbers, n...)
		j.take()
	}
	return numbers
}

func set[T any](field *T, value T) action {
	return func(string) error { *field = value; return nil }
}

func on(field *bool) action { return set(field, true) }

func store(field *string) action {
	return func(value string) error { *field = value; return nil }
}

func appendTo(list *[]string) action {
	return func(value string) error { *list = append(*list, value); return nil }
}

// A choice is one value of a flag.
type choice[T any] struct {
	name  string
	value T
}

func choose[T any](field *T, choices ...choice[T]) action {
	return func(name string) error {
		var names []string
		for _, c := range choices {
			if names = append(names, c.name); c.name == name {
				*field = c.value
				return nil
			}
		}
		return fmt.Errorf("unknown value %q: use %s", name, strings.Join(names, ", "))
	}
}

func chooseLanguage(field *compiler.Language) action {
	return choose(field, []choice[compiler.Language]{{"glsl", compiler.GLSL}, {"hlsl", compiler.HLSL}}...)
}

func ignore(string) error { return nil }
