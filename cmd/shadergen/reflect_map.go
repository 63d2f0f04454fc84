package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/reflect"
)

// byteMap lists what lies at each offset of a block, padding included. Of an
// array or a matrix it opens the first element, if that holds members or padding.
func (p *interfacePrinter) byteMap(block *reflect.Type) {
	p.mapped = map[*reflect.Type]bool{}
	p.line("  offset    size")
	p.mapMembers(block, 0, 0)
}

func (p *interfacePrinter) mapRow(offset int, size any, depth int, text, notes string) {
	p.line(fmt.Sprintf("%8d%8v  %s%s%s", offset, size, strings.Repeat("  ", depth), text, textIf(notes != "", "  (%s)", notes)))
}

func (p *interfacePrinter) mapPadding(from, to, depth int) {
	if to > from {
		p.mapRow(from, to-from, depth, "-- padding --", "")
	}
}

func (p *interfacePrinter) mapMembers(t *reflect.Type, start, depth int) {
	end := start
	byOffset := func(a, b reflect.Member) int { return cmp.Compare(a.Offset, b.Offset) }
	for _, m := range slices.SortedStableFunc(slices.Values(t.Members), byOffset) {
		p.mapPadding(end, start+m.Offset, depth)
		p.mapValue(m.Type, m.Name, start+m.Offset, depth)
		end = max(end, start+m.Offset+m.Type.Size)
	}
}

func (p *interfacePrinter) mapValue(t *reflect.Type, name string, offset, depth int) {
	var size any = t.Size
	if t.Kind == reflect.Array && t.Len == 0 {
		size = "..."
	}
	p.mapRow(offset, size, depth, declarationOf(t, name), listOf(
		textIf(t.RowMajor, "row-major"), textIf(t.Stride != 0, "stride %d", t.Stride), specNote("length", t.Spec), textIf(p.mapped[t], "as above")))
	if t := t.Base(); t.Kind == reflect.Pointer && t.Elem != nil && t.Elem.Kind == reflect.Struct && !p.listed[t.Elem] {
		p.listed[t.Elem], p.pointees = true, append(p.pointees, t.Elem)
	}
	switch t.Kind {
	case reflect.Struct:
		if !p.mapped[t] {
			p.mapped[t] = true
			p.mapMembers(t, offset, depth+1)
		}
	case reflect.Array:
		p.mapElement(t.Elem, "[0]", offset, t.Stride, depth+1)
	case reflect.Matrix:
		length, name := t.Rows, "column 0"
		if t.RowMajor {
			length, name = t.Columns, "row 0"
		}
		vector := &reflect.Type{Kind: reflect.Vector, Elem: t.Elem, Len: length, Size: length * t.Elem.Size}
		p.mapElement(vector, name, offset, t.Stride, depth+1)
	}
}

func (p *interfacePrinter) mapElement(t *reflect.Type, name string, offset, stride, depth int) {
	if t.Size < stride || t.Kind == reflect.Struct || t.Stride != 0 {
		p.mapValue(t, name, offset, depth)
		p.mapPadding(offset+t.Size, offset+stride, depth)
	}
}
