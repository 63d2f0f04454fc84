package model

// This file decides the format in which one field of a mesh feeds an input.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
	"github.com/go-shadergen/shadergen/gen/internal/vulkan"
	"github.com/go-shadergen/shadergen/reflect"
)

// An attribute is a field of a Mesh, with what its tag says.
type attribute struct {
	usertypes.Attribute
	mesh     *Mesh
	names    []string // folded
	location int      // or -1
	format   vulkan.Format
}

func (a *attribute) String() string { return a.mesh.Type + "." + a.Name }

// readTag reads a list such as "R8G8B8A8_UNORM,name=tint".
func (a *attribute) readTag() error {
	for _, item := range strings.FieldsFunc(a.Tag, func(r rune) bool { return r == ',' || r == ' ' }) {
		key, value, _ := strings.Cut(item, "=")
		format, isFormat := vulkan.FormatNamed(item)
		location, err := strconv.ParseUint(value, 10, 16)
		switch {
		case key == "name" && value != "":
			a.names = append(a.names, foldName(value))
		case key == "location" && err == nil:
			a.location = int(location)
		case isFormat && a.format.Name == "":
			a.format = format
		default:
			return fmt.Errorf("has %q in its tag, which takes one vertex format such as R8G8B8A8_UNORM, name=input and location=number", item)
		}
	}
	if a.format.Name != "" && a.slots() == 0 {
		return fmt.Errorf("is %s, which cannot hold %s; use %s", a.Spelled, a.format.Name, storage(a.format, 1))
	}
	return nil
}

// slots returns how many values of its format the field holds, or 0 if its numbers do not suit that.
func (a *attribute) slots() int {
	f, kind := a.format, a.format.Stored
	if kind == reflect.Float && f.Width == 16 { // Go has only the bits of a half
		kind = reflect.Uint
	}
	switch {
	case a.Kind != kind:
	case a.Width == f.Width && a.Count%f.Count == 0:
		return a.Count / f.Count
	case kind == reflect.Uint && a.Width == f.Width*f.Count: // as a color in a uint32
		return a.Count
	}
	return 0
}

// storage spells the Go type that holds a format for each of some locations.
func storage(f vulkan.Format, slots int) string {
	scalar := fmt.Sprint(f.Stored, f.Width)
	if scalar == "float16" {
		scalar = "uint16"
	}
	if n := f.Count * slots; n > 1 {
		return fmt.Sprintf("[%d]%s", n, scalar)
	}
	return scalar
}

func goSpellingOf(v reflect.Variable) string {
	if len(v.Slots) == 0 {
		return ""
	}
	format, _ := slotFormat(v.Slots[0], vulkan.Format{})
	return storage(format, len(v.Slots))
}

// formatFor returns the format of each of an input's locations. Without one in its tag, the field must
// have the input's own numbers. Its errors complete a sentence about the field.
func (a *attribute) formatFor(v reflect.Variable) (vulkan.Format, error) {
	switch {
	case a.Hidden:
		return a.format, errors.New("cannot be seen from this package; export it")
	case len(v.Slots) == 0 || v.Type.Base().Kind == reflect.Struct || slices.ContainsFunc(v.Slots, func(s reflect.Slot) bool { return s.Component > 0 }):
		return a.format, errors.New("can feed neither a struct nor a later component of a location; give the input a location of its own")
	}
	own, err := slotFormat(v.Slots[0], vulkan.Format{})
	if err != nil {
		return own, fmt.Errorf("cannot feed an input that %w", err)
	}
	if a.format.Name == "" {
		plain := attribute{Attribute: a.Attribute, format: own}
		if plain.slots() != len(v.Slots) || a.Width != own.Width {
			return own, fmt.Errorf("is %s; %s", a.Spelled, a.advice(own, len(v.Slots)))
		}
		return own, a.checkOrder(own)
	}
	// A missing component reads as 0, or as 1 if it is the fourth. Only that last is likely to be meant.
	_, err = slotFormat(v.Slots[0], a.format)
	switch has := channels(a.format); {
	case err != nil || has < own.Count && has != 3:
		return own, fmt.Errorf("is stored as %s, which cannot feed it; change the input, or the field and its tag to a format like %s", a.format.Name, own.Name)
	case a.slots() != len(v.Slots):
		return own, fmt.Errorf("is %s, and the input takes %d of %s; make it %s", a.Spelled, len(v.Slots), a.format.Name, storage(a.format, len(v.Slots)))
	}
	return a.format, a.checkOrder(a.format)
}

// checkOrder compares the names of a struct's fields with the order in which a format stores its channels.
func (a *attribute) checkOrder(f vulkan.Format) error {
	layout, _, _ := strings.Cut(f.Name, "_")
	if a.Components.AreIn(string(slices.DeleteFunc([]rune(layout), unicode.IsDigit))) {
		return nil
	}
	return fmt.Errorf("has its components in the order %v, which is not that of %s; reorder them, or tag it with another format", a.Components, f.Name)
}

// advice says how to mend a field without a format that does not have the numbers of own.
func (a *attribute) advice(own vulkan.Format, slots int) string {
	advice := "change the input, or make the field " + storage(own, slots)
	for f := range vulkan.Formats() {
		tagged := attribute{Attribute: a.Attribute, format: f}
		if f.Width == a.Width && f.Width < 64 && own.Width < 64 && f.Read == own.Read && tagged.slots() == slots && !strings.Contains(f.Name, "PACK") &&
			(f.Count >= own.Count || f.Count == 3) {
			return fmt.Sprintf("%s, or tag it with a format such as `shadergen:%q`", advice, f.Name)
		}
	}
	return advice
}

// channels returns the number of components that a format has, packed or not.
func channels(f vulkan.Format) (n int) {
	layout, _, _ := strings.Cut(f.Name, "_")
	for _, channel := range "RGBA" {
		n += strings.Count(layout, string(channel))
	}
	return n
}
