package emit

// This file takes the rows of tables past gofmt, whose time goes by the number of tokens.
// A row is one line, so its text cannot change how gofmt lays out what is around it.

import (
	"bytes"
	"strconv"

	"github.com/dave/jennifer/jen"
)

// A stand-in is a string literal with a control character, which no comment or quoted text holds.
const standInStart, standInEnd = "\"\x01", `"`

// verbatim returns a stand-in for an expression, which must be one line as gofmt prints it.
func (p *printer) verbatim(text string) jen.Code {
	p.rows = append(p.rows, text)
	return jen.Id(standInStart + strconv.Itoa(len(p.rows)-1) + standInEnd)
}

// rowsOf returns a stand-in for the text of each item.
func rowsOf[T any](p *printer, items []T, text func(T) string) []jen.Code {
	return each(items, func(item T) jen.Code { return p.verbatim(text(item)) })
}

// withRows returns formatted text with the expressions in place of their stand-ins.
func (p *printer) withRows(formatted []byte) []byte {
	size := len(formatted) + len(p.plain)
	for _, row := range p.rows {
		size += len(row)
	}
	text := make([]byte, 0, size)
	for {
		before, rest, found := bytes.Cut(formatted, []byte(standInStart))
		if text = append(text, before...); !found {
			return text
		}
		digits, rest, _ := bytes.Cut(rest, []byte(standInEnd))
		i, _ := strconv.Atoi(string(digits))
		text, formatted = append(text, p.rows[i]...), rest
	}
}
