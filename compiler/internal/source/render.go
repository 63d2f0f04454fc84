package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A long source line is cut to this many characters around the caret.
const excerptWidth = 120

// Render formats one message as "file:line:column: label: message", followed
// by the source line and a caret. A zero position gives the message alone.
func Render(at Position, label, message, line string) string {
	message = strings.Map(printable, message)
	if at.Column == 0 {
		return label + ": " + message + "\n"
	}
	head := fmt.Sprintf("%s: %s: %s\n", at, label, message)
	if strings.TrimSpace(line) == "" {
		return head
	}
	before, after := excerpt(line, at.Column-1)
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
	number := strconv.Itoa(max(at.Line, 0))
	return head + fmt.Sprintf("%5s | %s%s\n%*s | %s^\n", number, before, after, max(len(number), 5), "", indent)
}

// excerpt splits the part of a line that is shown at the caret.
func excerpt(line string, caret int) (before, after string) {
	runes := []rune(line)
	caret = min(caret, len(runes))
	start := max(0, min(caret-excerptWidth/2, len(runes)-excerptWidth))
	end := min(len(runes), start+excerptWidth)
	before, after = string(runes[start:caret]), string(runes[caret:end])
	if start > 0 {
		before = "..." + before
	}
	if end < len(runes) {
		after += "..."
	}
	return strings.Map(printable, before), strings.Map(printable, after)
}

// printable keeps a shader's bytes from driving the terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}
