package source

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file as the compiler reads it: UTF-8 without a
// byte order mark, with "\n" for every kind of line end. A file without a
// byte order mark is taken as it is, since a comment may hold any bytes.
func Decode(data []byte) (string, error) { return decode(string(data)) }

// Borrow is [Decode] without the copy, which is a quarter of what a compilation allocates.
// The text may be data itself, which is only read. So data must not change while the set
// is in use, and [Set.Detach] must come before any of the text is kept for longer.
func (s *Set) Borrow(data []byte) (string, error) {
	s.borrows = true
	return decode(unsafe.String(unsafe.SliceData(data), len(data)))
}

// Detach gives the files copies of what was borrowed.
func (s *Set) Detach() {
	for i := 0; s.borrows && i < len(s.files); i++ {
		s.files[i].Text = strings.Clone(s.files[i].Text)
	}
	s.borrows = false
}

func decode(text string) (_ string, err error) {
	if text != "" && text[0] >= utf8.RuneSelf { // as every byte order mark starts
		text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil || !strings.Contains(text, "\r") {
		return text, err
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}
