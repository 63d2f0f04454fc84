package watch

// This file matches the paths of events with files and globs.

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// anyPath stands for events that were lost.
const anyPath = ""

const separator = string(filepath.Separator)

// A pattern is a file, or a glob beneath a folder.
type pattern struct {
	base string // absolute, and without links as far as it exists, since events name a folder in one way only
	glob string
}

// resolve follows the links in the part of a path that exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

func absolute(path string) string {
	abs, _ := filepath.Abs(path) // without a working directory, the file cannot be read either
	return abs
}

// names returns a file's own name and, if that is a link, its target's.
func names(path string) []string {
	path = absolute(path)
	return slices.Compact([]string{filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path)), resolve(path)})
}

// splitGlob takes the leading folders that exist as they are, even if their names hold a bracket.
func splitGlob(glob string) pattern {
	glob = absolute(glob)
	base := filepath.Dir(glob)
	for !isFolder(base) && base != filepath.Dir(base) {
		base = filepath.Dir(base)
	}
	return pattern{resolve(base), strings.TrimPrefix(glob[len(base):], separator)}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// folders returns those in which a match, or a folder on the way to one, would appear.
func (p pattern) folders() []string {
	nearest := p.base
	if p.glob == "" {
		nearest = filepath.Dir(nearest)
	}
	for !isFolder(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	folders := []string{nearest}
	for glob := filepath.Dir(p.glob); glob != "."; glob = filepath.Dir(glob) {
		matches, _ := fs.Glob(os.DirFS(p.base), filepath.ToSlash(glob)) // a bad glob matches nothing
		for _, match := range matches {
			if folder := filepath.Join(p.base, match); isFolder(folder) && !isScratch(folder) {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

// isScratch recognises hidden files, and the backups that editors keep beside a source.
func isScratch(path string) bool {
	name := filepath.Base(path)
	return name[0] == '.' || name[0] == '#' || strings.HasSuffix(name, "~")
}

func (p pattern) matches(path string) bool {
	return p.glob == "" && path == p.base || p.glob != "" && p.beneathBase(p.glob, path)
}

func (p pattern) beneathBase(glob, path string) bool {
	rest, beneath := strings.CutPrefix(path, strings.TrimSuffix(p.base, separator)+separator)
	matched, _ := filepath.Match(glob, rest)
	return beneath && matched && !isScratch(path)
}

// leadsThrough reports whether path is a folder on the way to a match.
func (p pattern) leadsThrough(path string) bool {
	for glob := filepath.Dir(p.glob); glob != "."; glob = filepath.Dir(glob) {
		if p.beneathBase(glob, path) && isFolder(path) {
			return true
		}
	}
	return strings.HasPrefix(p.base, path+separator) || p.glob != "" && p.base == path
}
