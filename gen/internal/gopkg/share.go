package gopkg

// This file holds the part of a manifest that lets other directives and packages use its output.

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Sharing is what a generated file offers beside its declarations.
type Sharing struct {
	Sets []Set
	// Guard is the constant that stands for all that a shared file declares. It is empty in any other.
	Guard   string
	Adapter string            // of its support types
	Renamed map[string]string // the support types that have substitutes
	Origins []Shared          // digests of its declarations' files and names, and of their text
	Ties    []Tie
	Uses    []string // the import paths of the shared packages that it builds on
}

// A Tie is a constant marked //shadergen:const, with the name and the value that the shaders give it.
type Tie struct{ Constant, Name, Value string }

// A Set is the layout of a descriptor set, with that of each lower set.
type Set struct {
	Name      string `json:",omitempty"`
	Number    int
	Stages    int       `json:",omitempty"`
	PushBytes int       `json:",omitempty"`
	Pushed    bool      `json:",omitempty"`
	Bindings  []Binding `json:",omitempty"`
	Below     []Set     `json:",omitempty"`
	At        string
}

// A Binding is one entry of a Set.
type Binding struct {
	Number, Type, Count, Stages int
	Flags                       int `json:",omitempty"`
	Label                       string
	Holds                       []string // the keys of its types
	At                          string
}

// Digest stands for the set without its places, which an edit of a comment moves.
func (s Set) Digest() string {
	sum := sha256.New()
	fmt.Fprintln(sum, s.Name, s.Number, s.Stages, s.PushBytes, s.Pushed)
	for _, b := range s.Bindings {
		b.At = ""
		fmt.Fprintln(sum, b)
	}
	for _, lower := range s.Below {
		fmt.Fprintln(sum, lower.Digest())
	}
	return string(sum.Sum(nil))
}

const (
	setPrefix   = "//shadergen:set "
	guardLine   = "//shadergen:guard %s"
	adapterLine = "//shadergen:adapter %s"
	renamedLine = "//shadergen:renamed %s %s"
	originLine  = "//shadergen:origin %s %s"
	tieLine     = "//shadergen:tie %s %s %s"
	usesLine    = "//shadergen:uses %s"
)

func (s Sharing) lines() (text string) {
	if s.Guard != "" {
		text += fmt.Sprintf(guardLine+"\n", s.Guard)
	}
	if s.Guard != "" && s.Adapter != "" {
		text += fmt.Sprintf(adapterLine+"\n", s.Adapter)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Renamed)) {
		text += fmt.Sprintf(renamedLine+"\n", name, s.Renamed[name])
	}
	for _, o := range s.Origins {
		text += fmt.Sprintf(originLine+"\n", o.Name, o.Key)
	}
	for _, path := range s.Uses {
		text += fmt.Sprintf(usesLine+"\n", path)
	}
	for _, t := range s.Ties {
		text += fmt.Sprintf(tieLine+"\n", t.Constant, t.Name, t.Value)
	}
	for _, set := range s.Sets {
		encoded, _ := json.Marshal(set) // it has only numbers and strings
		text += setPrefix + strings.ReplaceAll(string(encoded), "\uFEFF", `\ufeff`) + "\n"
	}
	return text
}

// read takes in a line of a manifest, if it is one of Sharing's.
func (s *Sharing) read(line string, scan func(pattern string, values ...any) bool) error {
	var constant, name, value string
	switch encoded, isSet := strings.CutPrefix(line, setPrefix); {
	case isSet:
		var set Set
		if err := json.Unmarshal([]byte(encoded), &set); err != nil {
			return err
		}
		if !set.isOrdered() {
			return fmt.Errorf("set %s is out of order", set.Name)
		}
		s.Sets = append(s.Sets, set)
	case scan(originLine, &name, &value):
		s.Origins = append(s.Origins, Shared{name, value})
	case scan(usesLine, &name):
		s.Uses = append(s.Uses, name)
	case scan(tieLine, &constant, &name, &value):
		s.Ties = append(s.Ties, Tie{constant, name, value})
	case scan(renamedLine, &name, &value):
		if s.Renamed == nil {
			s.Renamed = map[string]string{}
		}
		s.Renamed[name] = value
	case scan(guardLine, &s.Guard), scan(adapterLine, &s.Adapter):
	}
	return nil
}

func (s Set) isOrdered() bool {
	for number, lower := range s.Below {
		if lower.Number != number {
			return false
		}
	}
	return len(s.Below) == s.Number
}

// ReadShared returns the manifests of the files in a folder that were generated for other packages.
func ReadShared(dir string) ([]Manifest, error) {
	files, err := readFolder(dir)
	s := newScanner(Options{})
	var manifests []Manifest
	for _, f := range files {
		if f.generated && !isTest(f.path) {
			if m := s.readManifest(f.path, f.text); m.Guard != "" {
				manifests = append(manifests, m)
			}
		}
	}
	if err == nil && len(s.errs) > 0 {
		err = s.errs[0]
	}
	return manifests, err
}
