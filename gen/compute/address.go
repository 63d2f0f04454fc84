package compute

// This file checks the buffer addresses in values and push constants.

import (
	"encoding/binary"
	"fmt"

	"github.com/go-shadergen/shadergen/reflect"
)

// checkAddresses returns an error if data, which holds a t, has a buffer reference
// that is neither null nor in an open buffer. To follow it could crash the process.
func (d *Device) checkAddresses(s *shape, t *reflect.Type, data []byte) error {
	if !s.addresses {
		return nil
	}
	switch t.Kind {
	case reflect.Pointer:
		if len(data) >= 8 {
			if address := binary.LittleEndian.Uint64(data); address != 0 && !d.holds(address) {
				return errorOf(ErrClosed, "the address %#x is in no open buffer of the device", address)
			}
		}
	case reflect.Struct:
		for _, m := range t.Members {
			if err := d.checkAddresses(s, m.Type, data[min(m.Offset, len(data)):]); err != nil {
				return fmt.Errorf("%s: %w", m.Name, err)
			}
		}
	case reflect.Array:
		if kind := t.Base().Kind; kind != reflect.Pointer && kind != reflect.Struct || t.Stride == 0 {
			return nil
		}
		for i := 0; (i < t.Len || t.Len == 0) && i*t.Stride < len(data); i++ {
			if err := d.checkAddresses(s, t.Elem, data[i*t.Stride:]); err != nil {
				return fmt.Errorf("element %d: %w", i, err)
			}
		}
	}
	return nil
}

// holds allows the address just past a buffer, which an empty slice has.
func (d *Device) holds(address uint64) bool {
	for r := range d.owned {
		if b, ok := r.(*buffer); ok && b != d.scratch && address-b.address <= uint64(b.size) {
			return true
		}
	}
	return false
}
