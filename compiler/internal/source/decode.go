package source

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file as the compiler reads it: UTF-8 without a
// byte order mark, with "\n" for every kind of line end. A file without a
// byte order mark is taken as it is, since a comment may hold any bytes.
func Decode(data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(data, '\r') < 0 {
		return string(data), nil
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}
