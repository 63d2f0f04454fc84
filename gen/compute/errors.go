package compute

// This file holds the errors that callers can test for.

import (
	"errors"
	"fmt"
	"io"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
)

// The errors, for [errors.Is]. That for too little data or room is [io.ErrShortBuffer].
var (
	// ErrNoDevice says that there is no Vulkan loader, no driver, or no device by the name asked for.
	ErrNoDevice = errors.New("no Vulkan device")
	// ErrUnsupported says that a device lacks a version, extension, feature or format.
	ErrUnsupported = errors.ErrUnsupported
	// ErrLimit says that a size or count is more than the device allows.
	ErrLimit       = errors.New("over the device's limit")
	ErrOutOfMemory = errors.New("out of memory")
	// ErrDeviceLost is the answer to every call once the driver has given up. Close the device and open another.
	ErrDeviceLost = errors.New("the Vulkan device was lost")
	ErrClosed     = errors.New("use after Close")
	// ErrValidation is a message of the validation layer: see [Options].
	ErrValidation = errors.New("Vulkan validation") //nolint:staticcheck // Vulkan is a name.
)

// A kindError matches one of the errors above, without repeating its text.
type kindError struct {
	kind error
	text string
}

func (e *kindError) Error() string { return e.text }
func (e *kindError) Unwrap() error { return e.kind }

func errorOf(kind error, format string, args ...any) error {
	return &kindError{kind, fmt.Sprintf(format, args...)}
}

func shortError(format string, args ...any) error { return errorOf(io.ErrShortBuffer, format, args...) }

// within returns an error if n is more than a limit, which has the given name in Vulkan.
func within[N, L int | uint32 | uint64](what string, n N, name string, limit L) error {
	if uint64(n) <= uint64(limit) {
		return nil
	}
	return errorOf(ErrLimit, "%s: %d is over the device's limit of %d (%s)", what, n, limit, name)
}

// check turns the result of a command into an error.
func check(command string, result vk.Result) error {
	switch result {
	case vk.Success:
		return nil
	case vk.ErrorOutOfHostMemory, vk.ErrorOutOfDeviceMemory, vk.ErrorOutOfPoolMemory, vk.ErrorTooManyObjects, vk.ErrorMemoryMapFailed:
		return fmt.Errorf("%w (%s: %v)", ErrOutOfMemory, command, result)
	case vk.ErrorDeviceLost:
		return fmt.Errorf("%w (%s): a shader may have run too long, or used a bad address", ErrDeviceLost, command)
	}
	return fmt.Errorf("%s failed: %v", command, result)
}
