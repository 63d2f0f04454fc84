package compute

// This file holds the arguments of a dispatch, as the caller states them.

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// Args are the arguments of a kernel that has no generated type.
//
// Everything that the entry point uses must be given, but for specialization
// constants. A name must be one that the module declares. A number that it
// does not use is ignored, since an optimizer may have removed it.
type Args []Arg

// An Arg is a binding, the push constants or a specialization constant.
type Arg struct {
	kind        argKind
	name        string // if empty, the numbers count
	set, number int
	resources   []Resource
	push        value
	constant    any
}

type argKind uint8

const (
	bindingArg argKind = iota + 1
	pushArg
	constantArg
)

// A Resource can be bound. It is a *[Buffer], a *[Block], [Texels], an *[Image],
// a [Texture], a [Sampler], a *[Scene] or a [Value].
type Resource interface {
	describe(d *Device, s *slot) (descriptor, error)
}

// Bind gives a binding its resource, or one for each element of an array of descriptors.
func Bind[R Resource](set, binding int, resources ...R) Arg {
	return Arg{kind: bindingArg, set: set, number: binding, resources: resourcesOf(resources)}
}

// BindName is [Bind] by the name of a variable, or of its block.
func BindName[R Resource](name string, resources ...R) Arg {
	return Arg{kind: bindingArg, name: name, number: -1, resources: resourcesOf(resources)}
}

func resourcesOf[R Resource](list []R) []Resource {
	resources := make([]Resource, len(list))
	for i, r := range list {
		resources[i] = r
	}
	return resources
}

// Push gives the push constant block, from its offset 0. v is as for [Value].
func Push[T any](v T) Arg { return Arg{kind: pushArg, push: valueOf(v)} }

// Constant sets a specialization constant to a bool or a number of any type,
// which must fit. A 16-bit or 8-bit float is given by its bits, as an integer.
func Constant(id int, v any) Arg { return Arg{kind: constantArg, number: id, constant: v} }

// ConstantName is [Constant] by name.
func ConstantName(name string, v any) Arg {
	return Arg{kind: constantArg, name: name, number: -1, constant: v}
}

// Value returns a copy of v, for a uniform block or a read-only storage block.
// It travels with the dispatch and needs no buffer. v is of a type that a
// [Buffer] can hold, or a slice of one.
func Value[T any](v T) Resource { return valueOf(v) }

// Values is [Value] for each element of an array of blocks.
func Values[T any](list []T) []Resource {
	resources := make([]Resource, len(list))
	for i, v := range list {
		resources[i] = valueOf(v)
	}
	return resources
}

type value struct {
	data []byte
	err  error
}

func valueOf[T any](v T) value {
	t := reflect.TypeFor[T]()
	if t.Kind() != reflect.Slice {
		return value{bytesOf([]T{v}), checkPlainType(t)}
	}
	list := reflect.ValueOf(any(v))
	data := unsafe.Slice((*byte)(list.UnsafePointer()), list.Len()*int(t.Elem().Size()))
	return value{slices.Clone(data), checkPlainType(t.Elem())}
}

var plainTypes sync.Map // the reflect.Types that passed checkPlainType

func checkPlain[T any]() error { return checkPlainType(reflect.TypeFor[T]()) }

// checkPlainType returns an error unless the bytes of a t mean the same to a shader.
func checkPlainType(t reflect.Type) error {
	if _, ok := plainTypes.Load(t); ok {
		return nil
	}
	if part := unplainPart(t); part != nil {
		return fmt.Errorf("a shader cannot read the Go type %v: use numbers of fixed size, such as int32 and float32, in place of %v", t, part)
	}
	plainTypes.Store(t, true)
	return nil
}

func unplainPart(t reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64,
		reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128:
		return nil
	case reflect.Array:
		return unplainPart(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if part := unplainPart(field.Type); part != nil {
				return part
			}
		}
		return nil
	}
	return t
}
