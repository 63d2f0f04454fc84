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
			if u.inPlace && name == safeFileName(name) && isRegular(u.File) {
				u.Embed = name
			}
		}
	}
	var shaders []*model.Shader
	for _, u := range units {
		switch {
		case u.sameCode != nil:
			u.Embed = u.sameCode.Embed
		case u.Embed == "" && !u.Header:
			g.addModule(u, taken)
		}
		u.Stem += u.suffix
		shaders = append(shaders, &u.Shader)
	}
	return shaders
}

// isRegular is false for a symbolic link, which go:embed refuses.
func isRegular(file string) bool {
	info, err := os.Lstat(file)
	return err == nil && info.Mode().IsRegular()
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
	file := File{Path: filepath.Join(g.dir(), u.Embed), Data: u.code, marks: append([]uint32{mark}, g.marks[strings.ToLower(u.Embed)]...)}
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
	return stem + suffixes + strings.Replace(u.suffix, "_", ".", 1)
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

// recordedMarks returns the marks with which the package's directives last wrote
// their modules, by name in lower case.
func recordedMarks(pkg *gopkg.Package) map[string][]uint32 {
	owned := slices.Clone(pkg.Previous.Files)
	for _, peer := range pkg.Peers {
		owned = append(owned, peer.Files...)
	}
	marks := map[string][]uint32{}
	for _, f := range owned {
		marks[strings.ToLower(f.Name)] = append(marks[strings.ToLower(f.Name)], f.Mark)
	}
	return marks
}

// dropProducts takes out of the inputs the modules that a glob has matched by
// accident: those that shadergen wrote, and those of a source that is named too.
// A shell's glob looks like a list of files, so only the sources tell.
func (g *generator) dropProducts(group *group) {
	sources, stems := map[string]bool{}, map[string]bool{}
	for _, in := range group.inputs {
		if !isModule(in.file) {
			sources[in.file], stems[safeFileName(stemOf(in.file))] = true, true
		}
	}
	group.inputs = slices.DeleteFunc(group.inputs, func(in *input) bool {
		name, beside := g.besideOutput(in.file)
		ours := beside && len(g.marks[strings.ToLower(name)]) > 0
		if !isModule(in.file) || in.entry != "" || group.name != "" {
			return ours && in.globbed
		}
		source := strings.TrimSuffix(in.file, path.Ext(in.file))
		return sources[source] || sources[source+".glsl"] || sources[source+".hlsl"] || ours && (in.globbed || beginsWithOneOf(name, stems))
	})
}

// beginsWithOneOf reports whether a file's name is one of the stems and some suffixes.
func beginsWithOneOf(name string, stems map[string]bool) bool {
	for i, c := range name {
		if c == '.' && stems[name[:i]] {
			return true
		}
	}
	return false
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
