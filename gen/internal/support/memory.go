package support

import (
	"encoding/binary"
	"fmt"
	"io"
	"unsafe"
)

// ShaderBuffer is a uniform or storage buffer binding that holds one T.
type ShaderBuffer[T any] struct{ ShaderBinding }

// Size returns the number of bytes in a T.
func (ShaderBuffer[T]) Size() int { return shaderSize[T]() }

// Stride returns the distance between Ts that share a buffer and are chosen by
// a dynamic offset. alignment is the device's minUniformBufferOffsetAlignment
// or minStorageBufferOffsetAlignment.
func (b ShaderBuffer[T]) Stride(alignment int) int {
	if alignment <= 1 {
		return b.Size()
	}
	return (b.Size() + alignment - 1) / alignment * alignment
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
func (ShaderBuffer[T]) View(mapped []byte) (*T, error) { return shaderViewOne[T](mapped) }

// ShaderArray describes memory that holds a header H and then any number of
// elements E: a block that ends in a runtime array. Its methods take the memory
// of the whole block. If that is too short they write nothing, and the error
// matches [io.ErrShortBuffer].
type ShaderArray[H, E any] struct{}

// Size returns the number of bytes that the header and n elements take.
func (ShaderArray[H, E]) Size(n int) int { return shaderSize[H]() + n*shaderSize[E]() }

// Len returns the number of elements that fit in a block of size bytes.
func (ShaderArray[H, E]) Len(size int) int {
	if size < shaderSize[H]() {
		return 0
	}
	return (size - shaderSize[H]()) / shaderSize[E]()
}

// Write copies elements into mapped, and leaves the header as it is.
func (a ShaderArray[H, E]) Write(mapped []byte, elements []E) error {
	if size := a.Size(len(elements)); len(mapped) < size {
		return &shaderSizeError{"bytes", size, len(mapped)}
	}
	copy(mapped[shaderSize[H]():], shaderSliceBytes(elements))
	return nil
}

// WriteHeader copies header into mapped, and leaves the elements as they are.
func (ShaderArray[H, E]) WriteHeader(mapped []byte, header *H) error {
	return ShaderBuffer[H]{}.Write(mapped, header)
}

// View returns the first n elements in mapped, without copying them.
func (ShaderArray[H, E]) View(mapped []byte, n int) ([]E, error) {
	if len(mapped) < shaderSize[H]() {
		return nil, &shaderSizeError{"bytes", shaderSize[H](), len(mapped)}
	}
	return shaderView[E](mapped[shaderSize[H]():], n)
}

// Header returns the header in mapped, without copying it.
func (ShaderArray[H, E]) Header(mapped []byte) (*H, error) { return shaderViewOne[H](mapped) }

// ShaderArrayBuffer is a buffer binding whose block ends in a runtime array.
type ShaderArrayBuffer[H, E any] struct {
	ShaderArray[H, E]
	ShaderBinding
}

// ShaderVertexBuffer is a vertex buffer binding that holds Vs.
type ShaderVertexBuffer[V any] struct{ ShaderVertexBinding }

// Size returns the number of bytes that n vertices take.
func (ShaderVertexBuffer[V]) Size(n int) int { return n * shaderSize[V]() }

// Bytes returns the memory of vertices, without copying it.
func (ShaderVertexBuffer[V]) Bytes(vertices []V) []byte { return shaderSliceBytes(vertices) }

// Write copies vertices to the start of mapped. If mapped is too short it
// writes nothing, and the error matches [io.ErrShortBuffer].
func (ShaderVertexBuffer[V]) Write(mapped []byte, vertices []V) error {
	return ShaderArray[struct{}, V]{}.Write(mapped, vertices)
}

// View returns the first n vertices in mapped, without copying them.
func (ShaderVertexBuffer[V]) View(mapped []byte, n int) ([]V, error) {
	return shaderView[V](mapped, n)
}

// ShaderPushConstants is a push constant block of type T. Its range holds the
// arguments for vkCmdPushConstants.
type ShaderPushConstants[T any] struct{ ShaderPushRange }

// Bytes returns the Size bytes of v that are to be pushed at Offset.
func (p ShaderPushConstants[T]) Bytes(v *T) []byte {
	return shaderBytes(v)[p.Offset : p.Offset+p.Size]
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
	// Unlike a copy, this zeroes the padding that widens a bool to a VkBool32.
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err) // T is not a generated type
	}
	return data
}

func shaderSize[T any]() int { return int(unsafe.Sizeof(*(*T)(nil))) }

func shaderBytes[T any](v *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v))
}

func shaderSliceBytes[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*shaderSize[T]())
}

func shaderViewOne[T any](mapped []byte) (*T, error) {
	if shaderSize[T]() == 0 {
		return new(T), nil
	}
	view, err := shaderView[T](mapped, 1)
	return unsafe.SliceData(view), err
}

func shaderView[T any](mapped []byte, n int) ([]T, error) {
	if room := len(mapped) / shaderSize[T](); n < 0 || n > room {
		return nil, &shaderSizeError{"elements", n, room}
	}
	if n == 0 {
		return nil, nil
	}
	first := unsafe.Pointer(&mapped[0])
	if align := unsafe.Alignof(*(*T)(nil)); uintptr(first)%align != 0 {
		return nil, fmt.Errorf("shader memory: a view needs an address that is a multiple of %d", align)
	}
	return unsafe.Slice((*T)(first), n), nil
}

type shaderSizeError struct {
	unit       string
	need, room int
}

func (e *shaderSizeError) Error() string {
	return fmt.Sprintf("shader memory: %d %s do not fit in room for %d", e.need, e.unit, e.room)
}

func (e *shaderSizeError) Unwrap() error { return io.ErrShortBuffer }
