package source

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file as the compiler reads it: UTF-8 without a
// byte order mark, with "\n" for every kind of line end. A file without a
// byte order mark is taken as it is, since a comment may hold any bytes.
func Decode(data []byte) (string, error) {
	text, err := string(data), error(nil)
	if len(data) > 0 && data[0] >= utf8.RuneSelf { // as every byte order mark starts
		text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil || !strings.Contains(text, "\r") {
		return text, err
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}
