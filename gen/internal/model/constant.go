package model

import (
	"fmt"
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

	wanted string
	shader *Shader
}

func (b *builder) addConstants(s *Shader) {
	for i := range s.Facts.Constants {
		c := &s.Facts.Constants[i]
		f, isFloat := c.Value.(float64)
		if isFloat && (math.IsInf(f, 0) || math.IsNaN(f)) {
			continue // Go has no such constant
		}
		wanted := s.goName(&c.Declaration, unshouted(c.Name))
		key := digest("constant", wanted, isFloat, c.Value)
		if wanted == "" || b.constants[key] {
			continue
		}
		b.constants[key] = true
		b.Constants = append(b.Constants, &Constant{
			Key: key, Value: c.Value, Doc: s.prose(&c.Declaration), wanted: wanted, shader: s,
			Summary: fmt.Sprintf("is %s in %s.", c.Name, s.origin(&c.Declaration)),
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
