package compute

// This file holds the typed buffers.

import (
	"context"
	"errors"
	"fmt"
	"unsafe"
)

// A Buffer is an array of T in a device's memory. It serves a block that is
// only a runtime array of T, or with one element a block that is a T.
// T is made of numbers of fixed size, arrays and structs.
type Buffer[T any] struct{ span }

// A span is a part of a buffer.
type span struct {
	buffer       *buffer
	offset, size int
}

var errNoBuffer = errors.New("the buffer is nil, or was not made by NewBuffer or Upload")

// NewBuffer returns a buffer of n zero values.
func NewBuffer[T any](ctx context.Context, d *Device, n int) (*Buffer[T], error) {
	block, err := NewBlock[struct{}, T](ctx, d, n)
	if err != nil {
		return nil, err
	}
	return block.Elements, nil
}

// Upload returns a buffer that holds a copy of data.
func Upload[T any](ctx context.Context, d *Device, data []T) (*Buffer[T], error) {
	block, err := UploadBlock(ctx, d, struct{}{}, data)
	if err != nil {
		return nil, err
	}
	return block.Elements, nil
}

// Len returns the number of elements.
func (b *Buffer[T]) Len() int {
	if b == nil || b.size == 0 {
		return 0
	}
	return b.size / sizeOf[T]()
}

// Slice returns the elements from, and up to but not including, to. The result
// shares b's memory. It panics if they are out of range, as slicing does.
func (b *Buffer[T]) Slice(from, to int) *Buffer[T] {
	if from < 0 || from > to || to > b.Len() {
		panic(fmt.Sprintf("compute: slice [%d:%d] of a buffer of length %d", from, to, b.Len()))
	}
	return &Buffer[T]{span{b.buffer, b.offset + from*sizeOf[T](), (to - from) * sizeOf[T]()}}
}

// Write copies data to the start of the buffer.
func (b *Buffer[T]) Write(ctx context.Context, data []T) error {
	return b.whole().use(ctx, func(s span) error {
		if len(data) > b.Len() {
			return shortError("writing %d elements to a buffer of %d", len(data), b.Len())
		}
		return s.buffer.write(ctx, s.offset, bytesOf(data))
	})
}

// Read returns a copy of the elements.
func (b *Buffer[T]) Read(ctx context.Context) ([]T, error) {
	data := make([]T, b.Len())
	if err := b.ReadInto(ctx, data); err != nil {
		return nil, err
	}
	return data, nil
}

// ReadInto fills data from the start of the buffer.
func (b *Buffer[T]) ReadInto(ctx context.Context, data []T) error {
	return b.whole().use(ctx, func(s span) error {
		if len(data) > b.Len() {
			return shortError("reading %d elements from a buffer of %d", len(data), b.Len())
		}
		return s.buffer.read(ctx, s.offset, bytesOf(data))
	})
}

// Address returns the device address of the first element, for a buffer
// reference. It is zero unless the device was opened for a shader that uses addresses.
func (b *Buffer[T]) Address() uint64 { return b.whole().address() }

// Close frees the memory, for every slice of it. [Device.Close] does that too.
func (b *Buffer[T]) Close() { b.whole().close() }

// Texels returns b for a texel buffer binding, to be read in the given format.
func (b *Buffer[T]) Texels(format Format) Texels { return Texels{b.whole(), format} }

// whole returns b's memory, even if b is nil.
func (b *Buffer[T]) whole() span {
	if b == nil {
		return span{}
	}
	return b.span
}

// Texels is a buffer with a format: see [Buffer.Texels].
type Texels struct {
	span   span
	format Format
}

// A Block is the memory of a block that has members H before its runtime array of E.
type Block[H, E any] struct {
	Header   *Buffer[H] // of one element
	Elements *Buffer[E]
	span     span
}

// NewBlock returns a block with a zero header and n zero elements.
func NewBlock[H, E any](ctx context.Context, d *Device, n int) (*Block[H, E], error) {
	return newBlock[H, E](ctx, d, n, func(b *buffer) error { return b.zero(ctx) })
}

// UploadBlock returns a block that holds copies of header and elements.
func UploadBlock[H, E any](ctx context.Context, d *Device, header H, elements []E) (*Block[H, E], error) {
	return newBlock[H, E](ctx, d, len(elements), func(b *buffer) error {
		if err := b.write(ctx, 0, bytesOf([]H{header})); err != nil {
			return err
		}
		return b.write(ctx, sizeOf[H](), bytesOf(elements))
	})
}

func newBlock[H, E any](ctx context.Context, d *Device, n int, fill func(*buffer) error) (*Block[H, E], error) {
	if err := errors.Join(checkPlain[H](), checkPlain[E]()); err != nil {
		return nil, err
	}
	head, each := sizeOf[H](), sizeOf[E]()
	if n < 0 || each == 0 {
		return nil, fmt.Errorf("a buffer cannot have %d elements of %d bytes", n, each)
	}
	var b *buffer
	err := d.do(ctx, func() (err error) {
		// Floats do not overflow.
		if size := float64(head) + float64(n)*float64(each); size > float64(min(d.maxAllocation, d.info.Memory)) {
			return d.tooLarge(size)
		}
		if b, err = d.newLocalBuffer(head + n*each); err != nil {
			return err
		}
		if err = fill(b); err != nil {
			d.closeResource(b, &b.tracked)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Block[H, E]{&Buffer[H]{span{b, 0, head}}, &Buffer[E]{span{b, head, n * each}}, span{b, 0, b.size}}, nil
}

// Address is as [Buffer.Address].
func (b *Block[H, E]) Address() uint64 { return b.whole().address() }

// Close frees the memory. [Device.Close] does that too.
func (b *Block[H, E]) Close() { b.whole().close() }

// isIntact reports whether Header and Elements are still the two parts of the memory that is bound.
func (b *Block[H, E]) isIntact() bool {
	head := sizeOf[H]()
	return b.Header.whole() == span{b.span.buffer, 0, head} && b.Elements.whole() == span{b.span.buffer, head, b.span.size - head}
}

func (b *Block[H, E]) whole() span {
	if b == nil {
		return span{}
	}
	return b.span
}

func (s span) use(ctx context.Context, work func(span) error) error {
	if s.buffer == nil {
		return errNoBuffer
	}
	return s.buffer.device.do(ctx, func() error {
		if err := s.buffer.usableOn(s.buffer.device, "buffer"); err != nil {
			return err
		}
		return work(s)
	})
}

func (s span) address() uint64 {
	if s.buffer == nil || s.buffer.address == 0 {
		return 0
	}
	return s.buffer.address + uint64(s.offset)
}

func (s span) close() {
	if b := s.buffer; b != nil {
		b.device.inTurn(func() { b.device.closeResource(b, &b.tracked) })
	}
}

func sizeOf[T any]() int { return int(unsafe.Sizeof(*(*T)(nil))) }

func bytesOf[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*sizeOf[T]())
}
