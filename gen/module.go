package gen

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// placeModules gives each module a file that the Go file can embed.
func (g *generator) placeModules(units []*unit) []*model.Shader {
	taken := map[string]bool{} // in lower case, as some file systems see them
	for _, peer := range g.pkg.Peers {
		for _, f := range peer.Files {
			taken[strings.ToLower(f.Name)] = taken[strings.ToLower(f.Name)] || !peer.Later
		}
	}
	for _, u := range units {
		if name, beside := g.besideOutput(u.File); beside {
			taken[strings.ToLower(name)] = true
			if u.inPlace && name == safeFileName(name) {
				u.Embed = name
			}
		}
	}
	var shaders []*model.Shader
	for _, u := range units {
		if u.Embed == "" {
			g.addModule(u, taken)
		}
		shaders = append(shaders, &u.Shader)
	}
	return shaders
}

// besideOutput reports whether a file is a module in the Go file's folder, and its name.
func (g *generator) besideOutput(file string) (string, bool) {
	if !isModule(file) {
		return "", false
	}
	dir, err1 := os.Stat(g.dir())
	parent, err2 := os.Stat(filepath.Dir(file))
	return path.Base(file), err1 == nil && err2 == nil && os.SameFile(dir, parent)
}

func (g *generator) addModule(u *unit, taken map[string]bool) {
	base := safeFileName(u.moduleName())
	u.Embed = base + ".spv"
	if _, language := compiler.Classify(u.File); taken[strings.ToLower(u.Embed)] && language == compiler.HLSL {
		u.Embed = base + ".hlsl.spv"
	}
	for n := 2; taken[strings.ToLower(u.Embed)]; n++ {
		u.Embed = base + "." + strconv.Itoa(n) + ".spv"
	}
	taken[strings.ToLower(u.Embed)] = true

	mark := generatorOf(u.code)
	if isModule(u.File) {
		mark = crc32.ChecksumIEEE(u.code)
	}
	file := File{Path: filepath.Join(g.dir(), u.Embed), Data: u.code, marks: append(g.recordedMarks(u.Embed), mark)}
	g.result.Files = append(g.result.Files, file)
	g.manifest.Files = append(g.manifest.Files, gopkg.OwnedFile{Name: u.Embed, Mark: mark})
}

// moduleName returns, for instance, "cube.vert" for cube.vert.glsl and "lit.PSMain" for an entry point of lit.hlsl.
func (u *unit) moduleName() string {
	suffixes := strings.ToLower(path.Base(u.File)[len(u.Base):])
	for _, language := range [...]string{".spv", ".hlsl", ".glsl"} {
		suffixes = strings.TrimSuffix(suffixes, language)
	}
	stem := u.Stem
	if u.variant != "" && u.variant != u.Base {
		stem += "." + u.Base
	}
	if u.entry.name != "" {
		suffixes += "." + u.entry.name
	}
	return stem + suffixes
}

// safeFileName returns a name that go:embed, module archives and every file
// system take as it is.
func safeFileName(name string) string {
	name = strings.TrimLeft(strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name), ".-")
	if module.CheckFilePath(name) != nil { // empty, or a device on Windows, such as aux
		return "shader_" + name
	}
	return name
}

// generatorOf returns the word in a module's header that names its compiler.
func generatorOf(code []byte) uint32 { return binary.LittleEndian.Uint32(code[8:]) }

// recordedMarks returns the marks with which this package's directives last wrote a module.
func (g *generator) recordedMarks(name string) []uint32 {
	owned := slices.Clone(g.pkg.Previous.Files)
	for _, peer := range g.pkg.Peers {
		owned = append(owned, peer.Files...)
	}
	var marks []uint32
	for _, f := range owned {
		if strings.EqualFold(f.Name, name) {
			marks = append(marks, f.Mark)
		}
	}
	return marks
}

// dropOwnOutput takes the modules that shadergen wrote out of what globs have matched.
func (g *generator) dropOwnOutput(groups []*group) {
	for _, group := range groups {
		group.inputs = slices.DeleteFunc(group.inputs, func(in *input) bool {
			name, beside := g.besideOutput(in.file)
			return in.globbed && beside && len(g.recordedMarks(name)) > 0
		})
	}
}

// findObsolete lists the modules that the last run wrote and nothing needs now.
func (g *generator) findObsolete(units []*unit) {
	needed := map[string]bool{}
	for _, u := range units {
		needed[strings.ToLower(u.Embed)] = true
		if name, beside := g.besideOutput(u.File); beside {
			needed[strings.ToLower(name)] = true
		}
	}
	for _, peer := range g.pkg.Peers {
		for _, f := range peer.Files {
			needed[strings.ToLower(f.Name)] = true
		}
	}
	for _, f := range g.pkg.Previous.Files {
		if !needed[strings.ToLower(f.Name)] && isModule(f.Name) {
			g.result.obsolete = append(g.result.obsolete, File{Path: filepath.Join(g.dir(), f.Name), marks: []uint32{f.Mark}})
		}
	}
}
