// Package vk calls the system's Vulkan loader without cgo. It holds only what
// package compute uses, and mkvk generates most of it. Names are those of
// vulkan_core.h, without their prefixes.
//
// A call keeps its pointer arguments alive and in place. Go memory that they
// lead to must be pinned by the caller: see [Pin].
package vk

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Result is a VkResult.
type Result int32

func (r Result) String() string {
	if name, ok := resultNames[r]; ok {
		return name
	}
	return "VkResult " + strconv.Itoa(int(r))
}

// A Library is a loaded Vulkan loader. It stays loaded.
type Library struct {
	Loader
	getInstanceProcAddr uintptr
}

// Load loads the first of the named libraries that it can.
func Load(names []string) (*Library, error) {
	if strconv.IntSize != 64 { // a call passes each handle in one word
		return nil, errors.New("only 64-bit programs are supported")
	}
	var firstErr error
	for _, name := range names {
		address, err := findSymbol(name, "vkGetInstanceProcAddr")
		if err == nil {
			l := &Library{getInstanceProcAddr: address}
			l.Load(func(name string) uintptr { return l.Find(0, name) })
			return l, nil
		}
		if firstErr == nil {
			firstErr = fmt.Errorf("loading %s: %w", name, err)
		}
	}
	return nil, firstErr
}

// Find returns the address of a command, or 0.
func (l *Library) Find(instance Instance, name string) uintptr {
	address, _, _ := purego.SyscallN(l.getInstanceProcAddr, uintptr(instance), uintptr(unsafe.Pointer(CString(name))))
	return address
}

// Pin pins v and returns it.
func Pin[T any](pins *runtime.Pinner, v *T) *T {
	pins.Pin(v)
	return v
}

// PinSlice pins s and returns its first element, or nil.
func PinSlice[T any](pins *runtime.Pinner, s []T) *T {
	if len(s) == 0 {
		return nil
	}
	return Pin(pins, &s[0])
}

// PinStrings returns names as a pinned array of C strings.
func PinStrings(pins *runtime.Pinner, names []string) **byte {
	pointers := make([]*byte, len(names))
	for i, name := range names {
		pointers[i] = Pin(pins, CString(name))
	}
	return PinSlice(pins, pointers)
}

// CString returns s with a zero after it.
func CString(s string) *byte { return &append([]byte(s), 0)[0] }

// String returns the text before the first zero of an array.
func String(array []byte) string {
	text, _, _ := bytes.Cut(array, []byte{0})
	return string(text)
}

// GoString copies a C string.
func GoString(first *byte) string {
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(first), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(first, n))
}

// List makes the two calls with which Vulkan lists things: for the count, and for the items.
func List[T any](call func(count *uint32, items *T) Result) ([]T, Result) {
	for {
		var count uint32
		if result := call(&count, nil); result != Success || count == 0 {
			return nil, result
		}
		items := make([]T, count)
		if result := call(&count, &items[0]); result != Incomplete {
			return items[:count], result
		}
	}
}

// An Extension is a device extension.
type Extension struct {
	Name       string
	Core       int // the Vulkan 1.x that includes it, or 0
	ForShaders bool
}

// A FeatureStruct describes a VkPhysicalDevice...Features structure: a type, a
// pointer to the next, and a VkBool32 for each feature.
type FeatureStruct struct {
	Name      string
	Type      uint32
	Core      int    // the Vulkan 1.x that has the structure, or 0
	Extension string // empty for a structure that lists the features of a version
	Features  string // with spaces between them
}

// Features is the memory of any [FeatureStruct].
type Features struct {
	SType uint32
	PNext *Features
	Has   [64]uint32
}
