package vk

import "syscall"

// LibraryNames returns where the loader may be, in order of preference.
func LibraryNames() []string { return []string{"vulkan-1.dll"} }

func findSymbol(library, symbol string) (uintptr, error) {
	handle, err := syscall.LoadLibrary(library)
	if err != nil {
		return 0, err
	}
	return syscall.GetProcAddress(handle, symbol)
}
