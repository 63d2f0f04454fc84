//go:build !windows

package vk

import (
	"runtime"

	"github.com/ebitengine/purego"
)

// LibraryNames returns where the loader may be, in order of preference.
func LibraryNames() []string {
	switch runtime.GOOS {
	case "darwin": // whose dlopen does not search the folders of the SDK and of Homebrew
		return []string{
			"libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib",
			"libMoltenVK.dylib", "/usr/local/lib/libMoltenVK.dylib", "/opt/homebrew/lib/libMoltenVK.dylib",
		}
	default:
		return []string{"libvulkan.so.1", "libvulkan.so"}
	}
}

func findSymbol(library, symbol string) (uintptr, error) {
	if runtime.GOOS == "linux" {
		// Lavapipe's compiled shaders call sinf and the like, which it expects the program
		// to have linked, as one in C has. With musl they are in libc, and this may fail.
		_, _ = purego.Dlopen("libm.so.6", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	}
	handle, err := purego.Dlopen(library, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(handle, symbol)
}
