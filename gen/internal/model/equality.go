package model

// This file holds the constants that the user has marked //shadergen:const to the shaders' own.

import (
	"errors"
	"fmt"
	"go/constant"
	"go/token"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
)

// An Equality says that a constant of the user's has the value of a shader's.
type Equality struct {
	gopkg.Claim
	Numbers []Number // one for each value that the shaders give the name
}

// A Number is one named value in a shader.
type Number struct {
	Name   string
	Value  any  // an int64, a uint64 or a finite float64
	Single bool // it is a float of at most 32 bits, and is compared as a float32
	Origin string

	goName string
	at     place
	shader *Shader
}

// numbers returns a shader's constants, enumerators, and defaults of specialization constants.
func (s *Shader) numbers() (all []Number) {
	add := func(name, goName string, value any, width int, at place) {
		n := Number{Name: name, Value: value, Origin: path.Base(at.position.File), goName: goName, at: at, shader: s}
		if !at.position.IsValid() {
			n.Origin = path.Base(s.File)
		}
		switch f := value.(type) {
		case int64, uint64:
			all = append(all, n)
		case float64:
			if n.Single = width <= 32; n.Single {
				f = float64(float32(f))
			}
			if n.Value = f; !math.IsInf(f, 0) && !math.IsNaN(f) {
				all = append(all, n)
			}
		}
	}
	for _, c := range s.Facts.Constants {
		add(c.Name, s.goName(&c.Declaration, unshouted(c.Name)), c.Value, c.Width, s.place(&c.Declaration))
	}
	for _, e := range s.Facts.Enums {
		for _, c := range e.Values {
			add(strings.TrimPrefix(e.Name+"::"+c.Name, "::"), s.enumeratorName(&e, &c), c.Value, c.Width, s.place(&c.Declaration))
		}
	}
	for _, c := range s.Module.SpecConstants {
		add(c.Name, exported(unshouted(c.Name)), c.Default(), c.Type.Width, s.place(s.variable(c.Name, "")))
	}
	return all
}

// named reports whether a mark means n. One that gives no name means the constant that would get its Go name.
func (n Number) named(claim gopkg.Claim) bool {
	return n.Name == claim.Target || strings.HasSuffix(n.Name, "::"+claim.Target) || claim.Target == claim.Type && n.goName == exported(claim.Type)
}

// matchConstants finds the numbers that each marked constant must equal. Every directive
// checks it against its own shaders. If it has the Go name of one, it takes that one's place.
func (b *builder) matchConstants() error {
	b.matchUsedConstants()
	b.warnOfNamesakes()
	if len(b.pkg.Constants) == 0 {
		return nil
	}
	var all []Number
	for _, s := range b.Shaders {
		all = append(all, s.numbers()...)
	}
	var errs []error
	for _, claim := range b.pkg.Constants {
		e := &Equality{Claim: claim}
		for _, n := range all {
			if !n.named(claim) {
				continue
			}
			if !slices.ContainsFunc(e.Numbers, func(other Number) bool { return other.Value == n.Value }) {
				e.Numbers = append(e.Numbers, n)
				b.Constants = slices.DeleteFunc(b.Constants, func(c *Constant) bool { return c.candidates[0] == claim.Type && n.goName == claim.Type })
			}
		}
		if len(e.Numbers) == 0 {
			errs = append(errs, b.pkg.Unresolved(claim, fmt.Sprintf("no constant or macro with one numeric value is named '%s'; the shaders have %s", claim.Target, numberNames(all))))
			continue
		}
		b.Equalities = append(b.Equalities, e)
		b.Resolves = append(b.Resolves, gopkg.Shared{Name: claim.Type, Key: claim.Target})
	}
	return errors.Join(errs...)
}

func numberNames(numbers []Number) string {
	var names []string
	for _, n := range numbers {
		names = append(names, n.Name)
	}
	slices.Sort(names)
	return someOf(slices.Compact(names))
}

// warnOfNamesakes points out a constant of the user's that has the Go name of a shader's, another value, and no mark.
func (b *builder) warnOfNamesakes() {
	for _, c := range b.Constants {
		name := c.candidates[0]
		literal, ok := b.pkg.Literals[name]
		if !ok || slices.ContainsFunc(b.pkg.Constants, func(claim gopkg.Claim) bool { return claim.Type == name }) {
			continue
		}
		if !(Number{Value: c.Value}).equals(constant.MakeFromLiteral(literal, token.INT, 0)) {
			b.warnf(c.at, "this is %v, but %s at %v is %s; if they are one constant, mend it and mark it //shadergen:const", c.Value, name, b.pkg.Names[name], literal)
		}
	}
}

func (n Number) equals(v constant.Value) bool {
	switch want := n.Value.(type) {
	case int64:
		return constant.Compare(v, token.EQL, constant.MakeInt64(want))
	case uint64:
		return constant.Compare(v, token.EQL, constant.MakeUint64(want))
	}
	if single, _ := constant.Float32Val(constant.ToFloat(v)); n.Single {
		return n.Value == float64(single)
	}
	double, _ := constant.Float64Val(constant.ToFloat(v))
	return n.Value == double
}

// equalsLiteral compares n with what [Number.String] has returned.
func (n Number) equalsLiteral(literal string) bool {
	v := constant.MakeFromLiteral(literal, token.FLOAT, 0)
	return v.Kind() != constant.Unknown && n.equals(v)
}

// String returns the shortest literal that has the value.
func (n Number) String() string {
	if f, ok := n.Value.(float64); ok && n.Single {
		return strconv.FormatFloat(f, 'g', -1, 32)
	}
	return fmt.Sprint(n.Value)
}

func (e *Equality) check(pkg *usertypes.Package) error {
	values, err := pkg.Constant(e.Claim)
	for _, n := range e.Numbers {
		i := slices.IndexFunc(values, func(v constant.Value) bool { return !n.equals(v) })
		if i < 0 {
			continue
		}
		advice := fmt.Sprintf("set %s to %v, or change the shader", e.Type, n)
		if len(e.Numbers) > 1 {
			advice = fmt.Sprintf("%s has several values in the shaders, so give it one, or remove the mark", n.Name)
		}
		return fmt.Errorf("%v: error: %s is %v, but %s is %v for %s; %s\n%v: note: %s is declared here",
			e.At, e.Type, values[i], n.Name, n, n.shader.File, advice, n.at, n.Name)
	}
	return err
}
