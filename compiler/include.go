package compiler

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// An includer finds included files, and reads each of them once.
type includer struct {
	read  func(string) ([]byte, error)
	dirs  []string
	files *source.Set
	texts map[string]string
	found []string
}

// Include looks for "name" beside each including file, innermost first, and
// then in the include folders. It looks for <name> in the latter alone.
func (in *includer) Include(name string, system bool, from *source.File) (resolved, text string, err error) {
	name = strings.ReplaceAll(name, `\`, "/")
	var dirs []string
	for f := from; f != nil && !system; f, _ = in.files.Locate(f.IncludedAt) {
		if dir := path.Dir(filepath.ToSlash(f.Name)); !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	dirs = append(dirs, in.dirs...)
	if path.IsAbs(name) || filepath.IsAbs(name) {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		resolved = path.Join(filepath.ToSlash(dir), name)
		if text, err = in.load(resolved); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			return resolved, text, err
		}
	}
	switch {
	case len(dirs) == 0:
		return "", "", errors.New("no include folder is given; add one with -I")
	case dirs[0] == "":
		return "", "", err
	}
	return "", "", fmt.Errorf("it is not in %s; add its folder with -I", strings.Join(dirs, ", "))
}

func (in *includer) load(name string) (string, error) {
	if text, ok := in.texts[name]; ok {
		return text, nil
	}
	data, err := in.read(name)
	if err != nil {
		return "", err
	}
	text, err := decode(data, source.Decode)
	if err != nil {
		return "", err
	}
	if in.texts == nil {
		in.texts = map[string]string{}
	}
	in.texts[name] = text
	in.found = append(in.found, name)
	return text, nil
}

func decode(data []byte, how func([]byte) (string, error)) (string, error) {
	if len(data) > source.MaxSize {
		return "", fmt.Errorf("the file is too large: the limit is %d MiB", source.MaxSize>>20)
	}
	return how(data)
}

// readerOf reads from fsys, and never from outside it, whatever fsys would allow.
func readerOf(fsys fs.FS) func(string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if !fs.ValidPath(name) {
			return nil, fmt.Errorf("%s lies outside the file system: %w", name, fs.ErrNotExist)
		}
		return fs.ReadFile(fsys, name)
	}
}
