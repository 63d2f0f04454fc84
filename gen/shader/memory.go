package shader

import (
	"fmt"
	"io"
	"reflect"
	"unsafe"
)

// The Go compiler makes four functions of each method of a generic type for each
// type argument, and again of all that they call or inline. So the methods only
// measure their type, and leave the work to functions that are not generic.

// ShaderBuffer is a uniform or storage buffer binding that holds one T.
type ShaderBuffer[T any] struct{ ShaderBinding }

// Size returns the number of bytes in a T.
func (ShaderBuffer[T]) Size() int { return int(unsafe.Sizeof(*(*T)(nil))) }

// Stride returns the distance between Ts that share a buffer and are chosen by
// a dynamic offset. alignment is the device's minUniformBufferOffsetAlignment
// or minStorageBufferOffsetAlignment.
func (ShaderBuffer[T]) Stride(alignment int) int {
	return shaderRoundUp(int(unsafe.Sizeof(*(*T)(nil))), alignment)
}

// Write copies v to the start of mapped. If mapped is too short it writes
// nothing, and the error matches [io.ErrShortBuffer].
func (ShaderBuffer[T]) Write(mapped []byte, v *T) error {
	// Spelled out, without helpers, so that the compiler inlines it.
	size := int(unsafe.Sizeof(*v))
	switch {
	case len(mapped) < size:
		return &shaderSizeError{"bytes", size, len(mapped)}
	case size > 256:
		copy(mapped, unsafe.Slice((*byte)(unsafe.Pointer(v)), size))
	case size > 0: // a few moves, which cost less than a call of copy
		*(*T)(unsafe.Pointer(&mapped[0])) = *v
	}
	return nil
}

// View returns the T at the start of mapped, without copying it.
//
//go:noinline
func (ShaderBuffer[T]) View(mapped []byte) (*T, error) {
	first, err := shaderViewOne(mapped, unsafe.Sizeof(*(*T)(nil)), unsafe.Alignof(*(*T)(nil)))
	return (*T)(first), err
}

// ShaderArray describes memory that holds a header H and then any number of
// elements E: a block that ends in a runtime array. Its methods take the memory
// of the whole block. If that is too short they write nothing, and the error
// matches [io.ErrShortBuffer].
type ShaderArray[H, E any] struct{}

// Size returns the number of bytes that the header and n elements take.
func (ShaderArray[H, E]) Size(n int) int {
	return int(unsafe.Sizeof(*(*H)(nil))) + n*int(unsafe.Sizeof(*(*E)(nil)))
}

// Len returns the number of elements that fit in a block of size bytes.
func (ShaderArray[H, E]) Len(size int) int {
	return shaderRoom(size, unsafe.Sizeof(*(*H)(nil)), unsafe.Sizeof(*(*E)(nil)))
}

// Write copies elements into mapped, and leaves the header as it is.
//
//go:noinline
func (ShaderArray[H, E]) Write(mapped []byte, elements []E) error {
	return shaderWrite(mapped, unsafe.Sizeof(*(*H)(nil)), unsafe.Pointer(unsafe.SliceData(elements)), len(elements)*int(unsafe.Sizeof(*(*E)(nil))))
}

// WriteHeader copies header into mapped, and leaves the elements as they are.
func (ShaderArray[H, E]) WriteHeader(mapped []byte, header *H) error {
	return shaderWrite(mapped, 0, unsafe.Pointer(header), int(unsafe.Sizeof(*header)))
}

// View returns the first n elements in mapped, without copying them.
//
//go:noinline
func (ShaderArray[H, E]) View(mapped []byte, n int) ([]E, error) {
	first, n, err := shaderView(mapped, unsafe.Sizeof(*(*H)(nil)), n, unsafe.Sizeof(*(*E)(nil)), unsafe.Alignof(*(*E)(nil)))
	return unsafe.Slice((*E)(first), n), err
}

// Header returns the header in mapped, without copying it.
//
//go:noinline
func (ShaderArray[H, E]) Header(mapped []byte) (*H, error) {
	first, err := shaderViewOne(mapped, unsafe.Sizeof(*(*H)(nil)), unsafe.Alignof(*(*H)(nil)))
	return (*H)(first), err
}

// ShaderArrayBuffer is a buffer binding whose block ends in a runtime array.
type ShaderArrayBuffer[H, E any] struct {
	ShaderArray[H, E]
	ShaderBinding
}

// ShaderVertexBuffer is a vertex buffer binding that holds Vs.
type ShaderVertexBuffer[V any] struct{ ShaderVertexBinding }

// Size returns the number of bytes that n vertices take.
func (ShaderVertexBuffer[V]) Size(n int) int { return n * int(unsafe.Sizeof(*(*V)(nil))) }

// Bytes returns the memory of vertices, without copying it.
func (ShaderVertexBuffer[V]) Bytes(vertices []V) []byte {
	return shaderMemory(unsafe.Pointer(unsafe.SliceData(vertices)), len(vertices)*int(unsafe.Sizeof(*(*V)(nil))))
}

// Write copies vertices to the start of mapped. If mapped is too short it
// writes nothing, and the error matches [io.ErrShortBuffer].
func (ShaderVertexBuffer[V]) Write(mapped []byte, vertices []V) error {
	return shaderWrite(mapped, 0, unsafe.Pointer(unsafe.SliceData(vertices)), len(vertices)*int(unsafe.Sizeof(*(*V)(nil))))
}

// View returns the first n vertices in mapped, without copying them.
//
//go:noinline
func (ShaderVertexBuffer[V]) View(mapped []byte, n int) ([]V, error) {
	first, n, err := shaderView(mapped, 0, n, unsafe.Sizeof(*(*V)(nil)), unsafe.Alignof(*(*V)(nil)))
	return unsafe.Slice((*V)(first), n), err
}

// ShaderPushConstants is a push constant block of type T. Its range holds the
// arguments for vkCmdPushConstants.
type ShaderPushConstants[T any] struct{ ShaderPushRange }

// Bytes returns the Size bytes of v that are to be pushed at Offset.
func (p ShaderPushConstants[T]) Bytes(v *T) []byte {
	return shaderPart(unsafe.Pointer(v), unsafe.Sizeof(*v), p.Offset, p.Size)
}

// ShaderSpecialization describes a pipeline's specialization constants, which
// are the fields of T.
type ShaderSpecialization[T any] struct {
	Defaults T // the values in the shaders: copy it, and change the copy
	Entries  []ShaderSpecializationEntry
}

// ShaderSpecializationEntry is a VkSpecializationMapEntry, and the stages that
// it is meant for.
type ShaderSpecializationEntry struct {
	ID, Offset, Size uint32
	Stages           ShaderStageFlags
}

// StageEntries returns the map entries for one stage's VkSpecializationInfo.
func (s ShaderSpecialization[T]) StageEntries(stage ShaderStageFlags) []ShaderSpecializationEntry {
	var entries []ShaderSpecializationEntry
	for _, entry := range s.Entries {
		if entry.Stages&stage != 0 {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Data returns the bytes that the entries refer to.
func (ShaderSpecialization[T]) Data(values T) []byte {
	data := make([]byte, unsafe.Sizeof(values))
	shaderCopyFields(data, shaderMemory(unsafe.Pointer(&values), len(data)), reflect.TypeFor[T]())
	return data
}

// shaderCopyFields leaves out padding, which must be zero where it widens a bool to a VkBool32.
func shaderCopyFields(to, from []byte, t reflect.Type) {
	if t.Kind() != reflect.Struct {
		copy(to, from[:t.Size()])
		return
	}
	for i := range t.NumField() {
		if f := t.Field(i); f.Name != "_" {
			shaderCopyFields(to[f.Offset:], from[f.Offset:], f.Type)
		}
	}
}

func shaderBytes[T any](v *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v))
}

//go:noinline
func shaderMemory(first unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(first), size) }

//go:noinline
func shaderPart(whole unsafe.Pointer, wholeSize uintptr, offset, size uint32) []byte {
	return unsafe.Slice((*byte)(whole), wholeSize)[offset : offset+size]
}

//go:noinline
func shaderRoundUp(size, alignment int) int {
	if alignment <= 1 {
		return size
	}
	return (size + alignment - 1) / alignment * alignment
}

// shaderRoom returns how many elements follow the header in a block of size bytes.
//
//go:noinline
func shaderRoom(size int, header, element uintptr) int {
	return shaderAtLeast(0, size-int(header)) / int(element)
}

// shaderAtLeast stands in for max, which the package that holds a copy of this code may have declared anew.
func shaderAtLeast(least, n int) int {
	if n < least {
		return least
	}
	return n
}

//go:noinline
func shaderWrite(mapped []byte, offset uintptr, from unsafe.Pointer, size int) error {
	if end := int(offset) + size; len(mapped) < end {
		return &shaderSizeError{"bytes", end, len(mapped)}
	}
	copy(mapped[offset:], unsafe.Slice((*byte)(from), size))
	return nil
}

//go:noinline
func shaderViewOne(mapped []byte, size, align uintptr) (unsafe.Pointer, error) {
	if size == 0 {
		return unsafe.Pointer(new(struct{})), nil
	}
	first, _, err := shaderView(mapped, 0, 1, size, align)
	return first, err
}

// shaderView checks that n elements follow a header, and returns the first and n, or nothing.
func shaderView(mapped []byte, header uintptr, n int, size, align uintptr) (unsafe.Pointer, int, error) {
	if len(mapped) < int(header) {
		return nil, 0, &shaderSizeError{"bytes", int(header), len(mapped)}
	}
	if room := shaderRoom(len(mapped), header, size); n < 0 || n > room {
		return nil, 0, &shaderSizeError{"elements", n, room}
	}
	if n == 0 {
		return nil, 0, nil
	}
	first := unsafe.Pointer(&mapped[header])
	if uintptr(first)%align != 0 {
		return nil, 0, fmt.Errorf("shader memory: a view needs an address that is a multiple of %d", align)
	}
	return first, n, nil
}

type shaderSizeError struct {
	unit       string
	need, room int
}

func (e *shaderSizeError) Error() string {
	return fmt.Sprintf("shader memory: %d %s do not fit in room for %d", e.need, e.unit, e.room)
}

func (e *shaderSizeError) Unwrap() error { return io.ErrShortBuffer }
