package main

// This file takes printed diagnostics apart, to name their files from another
// folder and to give them as JSON. Every stage of the generator prints the one form.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/gen"
)

// A message is an error, a warning or a note. Its JSON is described in docs/edit-loop.md.
type message struct {
	File     string    `json:"file,omitempty"`
	Line     int       `json:"line,omitempty"`
	Column   int       `json:"column,omitempty"`
	Severity string    `json:"severity"`
	Text     string    `json:"message"`
	Detail   string    `json:"detail,omitempty"` // the lines beneath it: an excerpt, or a table
	Notes    []message `json:"notes,omitempty"`
}

func parseMessages(printed string) (messages []message) {
	heading := regexp.MustCompile(`^(?:(?:(\S.*?):(\d+):(\d+): )??(error|warning|note)|shadergen[ \w]*|(?:glslc|dxc): error): (.*)`)
	tally := regexp.MustCompile(`^\d+ [\w ]+ generated\.\n$`) // glslc's last line
	var last *message
	for line := range strings.Lines(printed) {
		match := heading.FindStringSubmatch(line)
		switch {
		case tally.MatchString(line):
			continue
		case match == nil && last != nil:
			last.Detail += line
			continue
		case match == nil:
			match = []string{5: strings.TrimSpace(line)}
		}
		m := message{File: match[1], Severity: cmp.Or(match[4], "error"), Text: match[5]}
		m.Line, _ = strconv.Atoi(match[2]) // zero if it has no place
		m.Column, _ = strconv.Atoi(match[3])
		list := &messages
		if m.Severity == "note" && len(messages) > 0 {
			list = &messages[len(messages)-1].Notes
		}
		*list = append(*list, m)
		last = &(*list)[len(*list)-1]
	}
	return messages
}

// relocate names the files of a directive's message from the folder home. One without a place gets the directive's.
func (m *message) relocate(d gen.Directive, home string) {
	if m.File == "" {
		m.File, m.Line, m.Column = d.File, d.Line, 1
	}
	m.File = seenFrom(home, beneath(d.Dir, m.File))
	for i := range m.Notes {
		m.Notes[i].relocate(d, home)
	}
}

func (m message) String() string {
	text := fmt.Sprintf("%s: %s\n%s", m.Severity, m.Text, m.Detail)
	if m.File != "" {
		text = fmt.Sprintf("%s:%d:%d: %s", m.File, m.Line, m.Column, text)
	}
	for _, note := range m.Notes {
		text += note.String()
	}
	return text
}

// A printer writes messages for people, or one line of JSON for each.
type printer struct {
	json           bool
	stdout, stderr io.Writer
}

// textOutput is for what a directive prints that is no message, which must not mix with JSON.
func (p printer) textOutput() io.Writer {
	if p.json {
		return p.stderr
	}
	return p.stdout
}

func (p printer) print(messages ...message) {
	for _, m := range messages {
		if p.json {
			p.encode(m)
		} else {
			fmt.Fprint(p.stderr, m)
		}
	}
}

func (p printer) printError(err error) {
	var printed strings.Builder
	printFailure(&printed, err)
	p.print(parseMessages(printed.String())...)
}

func (p printer) encode(v any) {
	encoder := json.NewEncoder(p.stdout)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // there is nowhere else to say it
}
