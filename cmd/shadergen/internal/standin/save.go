package standin

// This file writes an output so that it destroys nothing else.

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An outputKind recognises what an earlier run, or the compiler that we stand in for, wrote under the same flags.
type outputKind struct {
	name    string
	matches func(held []byte) bool
}

var (
	binaryModule = outputKind{"a SPIR-V module", func(held []byte) bool {
		return len(held) >= 4 && binary.LittleEndian.Uint32(held) == spirv.Magic
	}}
	hexModule    = outputKind{"a module in hexadecimal", func(held []byte) bool { return bytes.Contains(held, []byte("0x07230203,")) }}
	byteArray    = outputKind{"a module as a C array", func(held []byte) bool { return bytes.Contains(held, []byte("0x03, 0x02, 0x23, 0x07,")) }}
	assembly     = outputKind{"SPIR-V assembly", func(held []byte) bool { return bytes.HasPrefix(held, []byte("; SPIR-V")) }}
	preprocessed = outputKind{"text", func([]byte) bool { return true }}
	makeRules    = outputKind{"a make rule", func(held []byte) bool {
		first, _, _ := bytes.Cut(held, []byte("\n"))
		return bytes.Contains(first, []byte(": ")) && !bytes.HasPrefix(first, []byte("//"))
	}}
)

// inputs returns the files that an output is made of.
func (j *job) inputs(includes []string) (names []string) {
	for _, src := range j.sources {
		names = append(names, src.Name)
	}
	return append(names, includes...)
}

// save writes an output, unless that would destroy a source or a file of another kind.
// The name "-" is standard output.
func (j *job) save(name string, kind outputKind, data []byte, includes []string) error {
	if name == "-" {
		_, err := j.stdout.Write(data)
		return err
	}
	old, err := os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return j.wrote(name, renameInto(name, data, os.Rename))
	} else if err == nil && !old.Mode().IsRegular() {
		old, err = os.Stat(name)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist): // a link to a file that is yet to be made
		return j.wrote(name, os.WriteFile(name, data, 0o666))
	case err != nil:
		return err
	case !old.Mode().IsRegular(): // a device or pipe, such as /dev/null
		return os.WriteFile(name, data, 0o666)
	}
	for _, input := range j.inputs(includes) {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, old) {
			return fmt.Errorf("the output %s is one of the sources; give it another name", name)
		}
	}
	guarded := !j.overwrites || hasShaderName(name)
	if guarded || old.Size() == int64(len(data)) {
		held, err := os.ReadFile(name)
		switch {
		case err != nil && guarded:
			return err
		case guarded && len(held) > 0 && !kind.matches(held):
			return fmt.Errorf("%s exists and is not %s; remove it, or give the output another name", name, kind.name)
		case bytes.Equal(held, data) && os.Chtimes(name, time.Time{}, time.Now()) == nil:
			return nil // build tools need only see a new time
		}
	}
	file, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	return j.wrote(name, renameInto(file, data, replaceFile))
}

// wrote passes on the error of a write, and tells the host if there is none.
func (j *job) wrote(name string, err error) error {
	if err == nil && j.host.OnWrite != nil {
		j.host.OnWrite(name)
	}
	return err
}

func hasShaderName(name string) bool {
	suffix := strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
	return compiler.ParseStage(suffix) != 0 || suffix == "glsl" || suffix == "hlsl"
}

// renameInto replaces a file in one step, so that a failure leaves the old one whole.
func renameInto(name string, data []byte, rename func(from, to string) error) error {
	temporary := name + "." + strconv.Itoa(os.Getpid()) + ".tmp"
	err := os.WriteFile(temporary, data, 0o666)
	if err == nil {
		err = rename(temporary, name)
	}
	if err != nil {
		_ = os.Remove(temporary) // it may never have been made
		return fmt.Errorf("cannot write %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
