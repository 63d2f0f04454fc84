package main

// This file reads the parts of vk.xml that the generator uses.

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type registry struct {
	Types      []typeEntry   `xml:"types>type"`
	Enums      []enumGroup   `xml:"enums"`
	Commands   []command     `xml:"commands>command"`
	Versions   []addition    `xml:"feature"`
	Extensions []addition    `xml:"extensions>extension"`
	Formats    []formatEntry `xml:"formats>format"`
	// What enables each SPIR-V extension and capability.
	ForExtensions   []enable `xml:"spirvextensions>spirvextension>enable"`
	ForCapabilities []enable `xml:"spirvcapabilities>spirvcapability>enable"`

	types  map[string]*typeEntry
	values map[string]int64
}

type typeEntry struct {
	Name     string        `xml:"name,attr"`
	NameTag  string        `xml:"name"`
	Category string        `xml:"category,attr"`
	Alias    string        `xml:"alias,attr"`
	API      string        `xml:"api,attr"`
	Extends  string        `xml:"structextends,attr"`
	Base     string        `xml:"type"`
	Members  []declaration `xml:"member"`
	Text     string        `xml:",chardata"`
}

// A declaration is a member of a struct, a parameter, or a command's name and result.
type declaration struct {
	Name   string `xml:"name"`
	Type   string `xml:"type"`
	Length string `xml:"enum"`
	API    string `xml:"api,attr"`
	Values string `xml:"values,attr"`
	Text   string `xml:",chardata"` // the stars and brackets
}

type command struct {
	API    string        `xml:"api,attr"`
	Proto  declaration   `xml:"proto"`
	Params []declaration `xml:"param"`
}

type enumGroup struct {
	Name   string      `xml:"name,attr"`
	Values []enumValue `xml:"enum"`
}

type enumValue struct {
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Bit       *int   `xml:"bitpos,attr"`
	Offset    *int64 `xml:"offset,attr"`
	Extension int64  `xml:"extnumber,attr"`
	Direction string `xml:"dir,attr"`
}

// An addition is a version of Vulkan or an extension.
type addition struct {
	Name       string      `xml:"name,attr"`
	Number     string      `xml:"number,attr"`
	API        string      `xml:"api,attr"`
	Supported  string      `xml:"supported,attr"`
	Kind       string      `xml:"type,attr"`
	PromotedTo string      `xml:"promotedto,attr"`
	Values     []enumValue `xml:"require>enum"`
	Types      []named     `xml:"require>type"`
}

type named struct {
	Name string `xml:"name,attr"`
}

type enable struct {
	Extension string `xml:"extension,attr"`
	Requires  string `xml:"requires,attr"`
}

type formatEntry struct {
	Name       string `xml:"name,attr"`
	Size       int    `xml:"blockSize,attr"`
	Texels     int    `xml:"texelsPerBlock,attr"`
	Packed     int    `xml:"packed,attr"`
	SPIRV      named  `xml:"spirvimageformat"`
	Components []struct {
		Name    string `xml:"name,attr"`
		Numeric string `xml:"numericFormat,attr"`
	} `xml:"component"`
}

// forVulkan reports whether a list of APIs includes Vulkan, and not just Vulkan SC.
func forVulkan(apis string) bool {
	return apis == "" || slices.Contains(strings.Split(apis, ","), "vulkan")
}

func notForVulkan(d declaration) bool { return !forVulkan(d.API) }

func readRegistry(path string) (*registry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := &registry{types: map[string]*typeEntry{}, values: map[string]int64{}}
	if err := xml.Unmarshal(data, r); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r.Versions = slices.DeleteFunc(r.Versions, func(a addition) bool { return !forVulkan(a.API) })
	r.Extensions = slices.DeleteFunc(r.Extensions, func(a addition) bool { return !forVulkan(a.Supported) })
	r.Commands = slices.DeleteFunc(r.Commands, func(c command) bool { return !forVulkan(c.API) })
	for i := range r.Types {
		if t := &r.Types[i]; forVulkan(t.API) {
			t.Name += t.NameTag
			t.Members = slices.DeleteFunc(t.Members, notForVulkan)
			r.types[t.Name] = t
		}
	}
	for _, group := range r.Enums {
		r.addValues(group.Values, 0)
	}
	for _, a := range slices.Concat(r.Versions, r.Extensions) {
		number, _ := strconv.ParseInt(a.Number, 10, 64)
		r.addValues(a.Values, number)
	}
	if r.types["VK_HEADER_VERSION"] == nil {
		return nil, fmt.Errorf("%s is not the Vulkan registry", path)
	}
	return r, nil
}

// addValues follows "Assigning Extension Token Values" in the Vulkan style guide.
func (r *registry) addValues(values []enumValue, extension int64) {
	for _, v := range values {
		switch number, err := strconv.ParseInt(v.Value, 0, 64); {
		case err == nil:
			r.values[v.Name] = number
		case v.Bit != nil:
			r.values[v.Name] = 1 << *v.Bit
		case v.Offset != nil:
			if v.Extension == 0 {
				v.Extension = extension
			}
			r.values[v.Name] = 1e9 + (v.Extension-1)*1000 + *v.Offset
			if v.Direction == "-" {
				r.values[v.Name] *= -1
			}
		}
	}
}

// resolve returns the type that a name stands for, through aliases.
func (r *registry) resolve(name string) *typeEntry {
	t := r.types[name]
	if t != nil && t.Alias != "" {
		return r.resolve(t.Alias)
	}
	return t
}

var versionName = regexp.MustCompile(`VERSION_1_(\d+)$`)

// minor returns the x of a name such as VK_VERSION_1_x, or 0 for any other name.
func minor(name string) (x int) {
	if match := versionName.FindStringSubmatch(name); match != nil {
		x, _ = strconv.Atoi(match[1])
	}
	return x
}
