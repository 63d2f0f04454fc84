package shader

import (
	"unsafe"
)

// ShaderMember is the place of an M in a block T.
type ShaderMember[T, M any] struct {
	Offset, Size int // in bytes, from the start of the block
}

// ShaderMemberOf returns the place of the member that pick points to, at any depth:
//
//	var eye = ShaderMemberOf(func(c *Camera) *[3]float32 { return &c.Eye })
//
// It panics if the result of pick is not inside its argument.
func ShaderMemberOf[T, M any](pick func(*T) *M) ShaderMember[T, M] {
	block := new(T)
	member := pick(block)
	offset, size := uintptr(unsafe.Pointer(member))-uintptr(unsafe.Pointer(block)), unsafe.Sizeof(*member)
	if offset > unsafe.Sizeof(*block) || size > unsafe.Sizeof(*block)-offset {
		panic("ShaderMemberOf: the function must return a pointer into its argument")
	}
	return ShaderMember[T, M]{Offset: int(offset), Size: int(size)}
}

// Write copies v to its place in mapped, the memory of the whole block, and leaves the
// rest as it is. If mapped is too short it writes nothing, and the error matches io.ErrShortBuffer.
func (m ShaderMember[T, M]) Write(mapped []byte, v *M) error {
	return shaderWrite(mapped, uintptr(m.Offset), unsafe.Pointer(v), int(unsafe.Sizeof(*v)))
}

// Bytes returns the memory of v, for vkCmdUpdateBuffer or vkCmdPushConstants at Offset.
func (ShaderMember[T, M]) Bytes(v *M) []byte { return shaderBytes(v) }
