package model

import (
	"math"
	"strings"
)

// A Constant is a shader's named number.
type Constant struct {
	Name     string
	Key      string
	Value    any // an int64, a uint64 or a float64
	Summary  string
	Doc      []string
	Borrowed bool
	Enum     *Decl // its type, if it has one

	candidates []string
	at         place
	yields     bool // it is an enumerator, and is named last
}

// addConstants adds those that no earlier shader has.
func (b *builder) addConstants(s *Shader) {
	for _, c := range s.constants {
		if !b.constants[c.Key] {
			b.constants[c.Key] = true
			b.Constants = append(b.Constants, c)
		}
	}
}

func (s *Shader) readConstants() {
	for i := range s.Facts.Constants {
		c := &s.Facts.Constants[i]
		f, isFloat := c.Value.(float64)
		if isFloat && (math.IsInf(f, 0) || math.IsNaN(f)) {
			continue // Go has no such constant
		}
		wanted := s.goName(&c.Declaration, unshouted(c.Name))
		if wanted == "" {
			continue
		}
		stem, origin := exported(s.Stem), "in "+s.origin(&c.Declaration)
		candidates := []string{wanted, stem + wanted, stem + s.stageName() + wanted}
		if c.Given {
			origin = "on the command line"
		}
		if c.Given && s.Stem == s.Base { // it is every shader's, and only a variant's yields
			candidates[1] = wanted
		}
		s.constants = append(s.constants, &Constant{
			Key: digest("constant", wanted, isFloat, c.Value), Value: c.Value,
			Summary: "is " + c.Name + " " + origin + ".", Doc: s.prose(&c.Declaration), candidates: candidates, at: s.place(&c.Declaration),
		})
	}
}

// unshouted lowers a name that is all capitals, as constants usually are.
func unshouted(name string) string {
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	return name
}
