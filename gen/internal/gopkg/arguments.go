package gopkg

// This file reads the arguments that an @file holds.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ExpandArguments replaces each @file with the arguments in that file, and also
// returns the files that it has read. All paths are relative to dir.
func ExpandArguments(dir string, args []string) (expanded, files []string, err error) {
	e := &expansion{dir: dir}
	err = e.add(args, nil)
	return e.args, e.files, err
}

type expansion struct {
	dir         string
	args, files []string
}

func (e *expansion) add(args, open []string) error {
	for _, arg := range args {
		name, isFile := strings.CutPrefix(arg, "@")
		if _, err := os.Stat(inFolder(e.dir, arg)); !isFile || err == nil { // a shader's name may begin with @
			e.args = append(e.args, arg)
		} else if err := e.read(inFolder(e.dir, name), open); err != nil {
			return err
		}
	}
	return nil
}

func (e *expansion) read(file string, open []string) error {
	if slices.Contains(open, file) {
		return fmt.Errorf("@%s names itself", file)
	}
	e.files = append(e.files, file)
	text, err := os.ReadFile(file)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return fmt.Errorf("cannot read arguments: %w", err)
	}
	for i, line := range strings.Split(string(text), "\n") {
		words, err := splitWords(strings.TrimRight(line, "\r"), true)
		if err == nil && strings.ContainsRune(line, 0) {
			err = errors.New("this is not text; save the file as UTF-8")
		}
		if err == nil {
			err = e.add(words, append(open, file))
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
	}
	return nil
}

func inFolder(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
