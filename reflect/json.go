package reflect

import (
	"encoding/json"
	"fmt"
	"math"
)

// jsonVersion changes only when a reader of the earlier format would be misled.
const jsonVersion = 1

// MarshalJSON returns the module in a stable, versioned form. Types name a struct
// by its index in the list "structs", since buffer references may form cycles.
func (m *Module) MarshalJSON() ([]byte, error) {
	type structJSON struct {
		Name    string   `json:"name"`
		Size    int      `json:"size"`
		Layout  Layout   `json:"layout,omitempty"`
		Members []Member `json:"members"`
	}
	out := struct {
		Version      int           `json:"version"`
		SPIRV        string        `json:"spirv"`
		Language     string        `json:"language"`
		Capabilities []string      `json:"capabilities,omitempty"`
		Extensions   []string      `json:"extensions,omitempty"`
		EntryPoints  []*EntryPoint `json:"entryPoints,omitempty"`
		Resources
		SpecConstants []SpecConstant `json:"specConstants,omitempty"`
		Structs       []structJSON   `json:"structs,omitempty"`
	}{jsonVersion, m.Version.String(), m.Language.String(), nil, m.Extensions, m.EntryPoints, m.Resources, m.SpecConstants, nil}
	for _, c := range m.Capabilities {
		out.Capabilities = append(out.Capabilities, c.String())
	}
	for _, t := range m.Structs {
		out.Structs = append(out.Structs, structJSON{t.Name, t.Size, t.Layout, append([]Member{}, t.Members...)})
	}
	return json.Marshal(out)
}

type typeJSON struct {
	Kind     Kind            `json:"kind"`
	Name     string          `json:"name"`
	Size     int             `json:"size,omitempty"`
	Width    int             `json:"width,omitempty"`
	Encoding string          `json:"encoding,omitempty"`
	Len      int             `json:"len,omitempty"`
	Spec     *Specialization `json:"spec,omitempty"`
	Columns  int             `json:"columns,omitempty"`
	Rows     int             `json:"rows,omitempty"`
	RowMajor bool            `json:"rowMajor,omitempty"`
	Stride   int             `json:"stride,omitempty"`
	Struct   *int            `json:"struct,omitempty"`
	Image    *imageJSON      `json:"image,omitempty"`
	Elem     *typeJSON       `json:"elem,omitempty"`
}

type imageJSON struct {
	Dim          string `json:"dim"`
	Format       string `json:"format"`
	Depth        bool   `json:"depth,omitempty"`
	Arrayed      bool   `json:"arrayed,omitempty"`
	Multisampled bool   `json:"multisampled,omitempty"`
	Storage      bool   `json:"storage,omitempty"`
	Combined     bool   `json:"combined,omitempty"`
}

// MarshalJSON returns t as [Module.MarshalJSON] writes it.
func (t *Type) MarshalJSON() ([]byte, error) { return json.Marshal(t.toJSON(false)) }

// toJSON follows one pointer at most, since a pointer may lead to itself without a struct between.
func (t *Type) toJSON(behindPointer bool) *typeJSON {
	out := &typeJSON{
		Kind: t.Kind, Name: t.String(), Size: t.Size, Width: t.Width, Encoding: t.Encoding, Len: t.Len, Spec: t.Spec,
		Columns: t.Columns, Rows: t.Rows, RowMajor: t.RowMajor, Stride: t.Stride,
	}
	if t.Kind == Struct {
		out.Struct = &t.index
	}
	if im := t.Image; im != nil {
		out.Image = &imageJSON{im.Dim.String(), im.Format.String(), im.Depth, im.Arrayed, im.Multisampled, im.Storage, im.Combined}
	}
	if t.Elem != nil && (t.Kind != Pointer || !behindPointer) {
		out.Elem = t.Elem.toJSON(behindPointer || t.Kind == Pointer)
	}
	return out
}

// MarshalJSON writes the default as a boolean or a number, or as one of the
// strings "+Inf", "-Inf" and "NaN".
func (c SpecConstant) MarshalJSON() ([]byte, error) {
	value := c.Default()
	if f, ok := value.(float64); ok && (math.IsInf(f, 0) || math.IsNaN(f)) {
		value = fmt.Sprint(f)
	} else if ok && c.Type.Width <= 32 {
		value = float32(f)
	}
	return json.Marshal(struct {
		Name    string `json:"name"`
		ID      int    `json:"id"`
		Type    *Type  `json:"type"`
		Default any    `json:"default"`
	}{c.Name, c.ID, c.Type, value})
}

// MarshalText returns the result of String.
func (s Stage) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// MarshalText returns the result of String.
func (d DescriptorType) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// MarshalText returns the result of String.
func (a Access) MarshalText() ([]byte, error) { return []byte(a.String()), nil }
