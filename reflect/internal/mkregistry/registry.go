package main

// This file reads vk.xml, as "The Khronos Vulkan API Registry" describes it.

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const notCore = 99

type registry struct {
	Types           []typeDef   `xml:"types>type"`
	Enums           []enum      `xml:"enums>enum"`
	Versions        []*provider `xml:"feature"`
	Extensions      []*provider `xml:"extensions>extension"`
	SPIRVExtensions []spirvItem `xml:"spirvextensions>spirvextension"`
	Capabilities    []spirvItem `xml:"spirvcapabilities>spirvcapability"`

	extensions map[string]*provider
	values     map[string]int         // of enumerants
	providers  map[string][]*provider // by type, without aliases
}

type named struct {
	Name string `xml:"name,attr"`
}

type typeDef struct {
	named
	API     string `xml:"api,attr"`
	Alias   string `xml:"alias,attr"`
	Extends string `xml:"structextends,attr"`
	Macro   string `xml:"name"`
	Text    string `xml:",chardata"`
	Members []struct {
		Values string `xml:"values,attr"`
		Type   string `xml:"type"`
		Name   string `xml:"name"`
	} `xml:"member"`
}

type enum struct {
	named
	Offset    *int   `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Literal   string `xml:"value,attr"`
}

// A provider is a version of Vulkan or an extension.
type provider struct {
	named
	API        string  `xml:"api,attr"`
	Supported  string  `xml:"supported,attr"`
	Number     string  `xml:"number,attr"`
	Type       string  `xml:"type,attr"`
	Depends    string  `xml:"depends,attr"`
	PromotedTo string  `xml:"promotedto,attr"`
	Types      []named `xml:"require>type"`
	Enums      []enum  `xml:"require>enum"`
}

type spirvItem struct {
	named
	Enables []struct {
		Version   string `xml:"version,attr"`
		Extension string `xml:"extension,attr"`
		Feature   string `xml:"feature,attr"`
		Requires  string `xml:"requires,attr"`
	} `xml:"enable"`
}

func forVulkan(apis string) bool { return slices.Contains(strings.Split(apis, ","), "vulkan") }

// minorOf returns the x of a name such as VK_VERSION_1_x.
func minorOf(name string) (int, bool) {
	_, digits, found := strings.Cut(name, "_VERSION_1_")
	minor, err := strconv.Atoi(digits)
	return minor, found && err == nil
}

func (p *provider) core() int {
	if minor, ok := minorOf(p.PromotedTo); ok {
		return minor
	}
	return notCore
}

func (r *registry) index() {
	foreign := func(p *provider) bool { return !forVulkan(cmp.Or(p.Supported, p.API)) }
	r.Versions, r.Extensions = slices.DeleteFunc(r.Versions, foreign), slices.DeleteFunc(r.Extensions, foreign)
	slices.SortFunc(r.Extensions, func(a, b *provider) int { return cmp.Compare(a.Name, b.Name) })
	r.extensions, r.values, r.providers = map[string]*provider{}, map[string]int{}, map[string][]*provider{}
	for _, e := range r.Enums {
		r.values[e.Name], _ = strconv.Atoi(e.Literal)
	}
	aliases := map[string]string{}
	for _, t := range r.Types {
		aliases[t.Name] = t.Alias
	}
	for _, p := range slices.Concat(r.Versions, r.Extensions) {
		r.extensions[p.Name] = p
		for _, t := range p.Types {
			name := cmp.Or(aliases[t.Name], t.Name)
			r.providers[name] = append(r.providers[name], p)
		}
		own, _ := strconv.Atoi(p.Number)
		for _, e := range p.Enums {
			if e.Offset != nil { // "Assigning Extension Token Values" in the style guide
				r.values[e.Name] = 1_000_000_000 + (cmp.Or(e.Extension, own)-1)*1000 + *e.Offset
			} else if value, err := strconv.Atoi(e.Literal); err == nil {
				r.values[e.Name] = value
			}
		}
	}
}

func (r *registry) version() string {
	i := slices.IndexFunc(r.Types, func(t typeDef) bool { return t.Macro == "VK_HEADER_VERSION" && forVulkan(t.API) })
	words := strings.Fields(r.Types[i].Text)
	return r.Versions[len(r.Versions)-1].Number + "." + words[len(words)-1]
}

// A demand is one way to meet an extension's dependencies.
type demand struct {
	minor      int
	extensions []string
	newest     int // the highest number among the extensions
}

var dependsToken = regexp.MustCompile(`[\w:]+|\S`)

// dependencies returns the way that works on the lowest version, and then with the oldest
// extensions. An instance extension counts as the version that includes it, since a device cannot enable it.
func (r *registry) dependencies(e *provider) demand {
	tokens := dependsToken.FindAllString(e.Depends, -1)
	if len(tokens) == 0 {
		return demand{}
	}
	d, _ := r.expression(tokens)
	return d
}

// expression evaluates from left to right: "+" (and) binds no tighter than "," (or).
func (r *registry) expression(tokens []string) (d demand, rest []string) {
	d, rest = r.operand(tokens)
	for len(rest) > 0 && rest[0] != ")" {
		operator := rest[0]
		var next demand
		next, rest = r.operand(rest[1:])
		if operator == "+" {
			d = demand{max(d.minor, next.minor), slices.Concat(d.extensions, next.extensions), max(d.newest, next.newest)}
		} else if cmp.Or(next.minor-d.minor, next.newest-d.newest) < 0 {
			d = next
		}
	}
	return d, rest
}

func (r *registry) operand(tokens []string) (d demand, rest []string) {
	if tokens[0] == "(" {
		d, rest = r.expression(tokens[1:])
		return d, rest[1:]
	}
	minor, isVersion := minorOf(tokens[0])
	switch e := r.extensions[tokens[0]]; {
	case isVersion:
		d.minor = minor
	case e != nil && e.Type == "device":
		number, _ := strconv.Atoi(e.Number)
		d = demand{r.dependencies(e).minor, []string{e.Name}, number}
	case e != nil && e.core() != notCore:
		d.minor = e.core()
	}
	return d, tokens[1:]
}

type featureStruct struct {
	name        string
	sType, core int
	extensions  []string
	members     []string
}

// rank puts the most widely supported of several providers first.
func rank(name string) int {
	switch {
	case strings.HasPrefix(name, "VkPhysicalDeviceVulkan1"): // they repeat the features of others
		return 4
	case strings.Contains(name, "KHR"):
		return 1
	case strings.Contains(name, "EXT"):
		return 2
	case strings.HasSuffix(name, "Features"):
		return 0
	}
	return 3
}

func (r *registry) featureStructs() []featureStruct {
	var all []featureStruct
	for _, t := range r.Types {
		s := featureStruct{name: t.Name, core: notCore}
		switch {
		case t.Name == "VkPhysicalDeviceFeatures":
			s.sType = r.values["VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2"]
		case strings.Contains(t.Extends, "VkPhysicalDeviceFeatures2") && len(r.providers[t.Name]) > 0:
			s.sType, t.Members = r.values[t.Members[0].Values], t.Members[2:]
		default:
			continue
		}
		for _, m := range t.Members {
			if m.Type == "VkBool32" {
				s.members = append(s.members, m.Name)
			}
		}
		for _, p := range r.providers[t.Name] {
			if minor, ok := minorOf(p.Name); ok {
				s.core = min(s.core, minor)
			} else if p.Type == "device" && !slices.Contains(s.extensions, p.Name) {
				s.extensions = append(s.extensions, p.Name)
			}
		}
		slices.SortStableFunc(s.extensions, func(a, b string) int { return rank(a) - rank(b) })
		if len(s.members) == len(t.Members) {
			all = append(all, s)
		}
	}
	slices.SortFunc(all, func(a, b featureStruct) int { return cmp.Or(rank(a.name)-rank(b.name), cmp.Compare(a.name, b.name)) })
	return all
}
