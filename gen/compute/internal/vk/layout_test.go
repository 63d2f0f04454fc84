package vk

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"
)

// noImports lets the generated file be checked alone. Of its imports, only unsafe has a size.
type noImports struct{}

func (noImports) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	p := types.NewPackage(path, filepath.Base(path))
	marker := types.NewTypeName(token.NoPos, p, "HostLayout", nil)
	types.NewNamed(marker, types.NewStruct(nil, nil), nil)
	p.Scope().Insert(marker)
	p.MarkComplete()
	return p, nil
}

// TestAgainstHeader has a C compiler compare every size, offset and constant with vulkan_core.h.
func TestAgainstHeader(t *testing.T) {
	headers := os.Getenv("SHADERGEN_VULKAN_HEADERS")
	if _, err := exec.LookPath("gcc"); err != nil || headers == "" {
		if os.Getenv("SHADERGEN_REQUIRE_TOOLS") == "1" {
			t.Fatal("gcc or $SHADERGEN_VULKAN_HEADERS is missing")
		}
		t.Skip("gcc or $SHADERGEN_VULKAN_HEADERS is missing")
	}
	program := "#define VK_ENABLE_BETA_EXTENSIONS\n#include <stddef.h>\n#include <vulkan/vulkan.h>\n"
	count := 0
	same := func(value any, format string, args ...any) {
		program += fmt.Sprintf("_Static_assert(%s == %v, \"\");\n", fmt.Sprintf(format, args...), value)
		count++
	}
	describeAPI(t, same)
	for _, s := range FeatureStructs {
		names, prefix := strings.Fields(s.Features), ""
		if s.Name == "VkPhysicalDeviceFeatures2" {
			prefix = "features."
		}
		same(1, "(sizeof(%s) <= %d)", s.Name, unsafe.Sizeof(Features{}))
		same(unsafe.Offsetof(Features{}.PNext), "offsetof(%s, pNext)", s.Name)
		for i, name := range names {
			same(unsafe.Offsetof(Features{}.Has)+4*uintptr(i), "offsetof(%s, %s%s)", s.Name, prefix, name)
		}
	}
	command := exec.Command("gcc", "-fsyntax-only", "-I", filepath.Join(headers, "include"), "-x", "c", "-")
	command.Stdin = strings.NewReader(program)
	if out, err := command.CombinedOutput(); err != nil || count < 1000 {
		t.Fatalf("%d assertions: %v\n%s", count, err, out)
	}
	t.Logf("%d assertions hold", count)
}

func describeAPI(t *testing.T, same func(value any, format string, args ...any)) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "api_gen.go", nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	// Names from the package's other files are errors here, and no struct holds one.
	pkg, _ := (&types.Config{Importer: noImports{}, IgnoreFuncBodies: true, Error: func(error) {}}).Check("vk", files, []*ast.File{file}, nil)
	sizes := types.SizesFor("gc", runtime.GOARCH)
	for _, name := range pkg.Scope().Names() {
		s, ok := pkg.Scope().Lookup(name).Type().Underlying().(*types.Struct)
		if !ok || s.Field(0).Name() != "_" {
			continue
		}
		same(sizes.Sizeof(s), "sizeof(Vk%s)", name)
		var fields []*types.Var
		for field := range s.Fields() {
			fields = append(fields, field)
		}
		for i, offset := range sizes.Offsetsof(fields)[1:] {
			field := fields[i+1]
			member := strings.ToLower(field.Name()[:1]) + field.Name()[1:]
			same(offset, "offsetof(Vk%s, %s)", name, member)
			same(sizes.Sizeof(field.Type()), "sizeof(((Vk%s*)0)->%s)", name, member)
		}
	}
	for node := range ast.Preorder(file) {
		if c, ok := node.(*ast.ValueSpec); ok && c.Comment != nil {
			same(types.ExprString(c.Values[0]), "%s", strings.TrimSpace(c.Comment.Text()))
		}
	}
}
