package dirlock

import (
	"errors"
	"path/filepath"
	"syscall"
	"time"
)

const (
	deleteOnClose    = 0x04000000        // FILE_FLAG_DELETE_ON_CLOSE
	sharingViolation = syscall.Errno(32) // ERROR_SHARING_VIOLATION
)

// lock holds a file open without sharing it, since Windows cannot lock a folder.
func lock(dir string) (unlock func()) {
	name, _ := syscall.UTF16PtrFromString(filepath.Join(dir, ".shadergen.lock")) // nil for a path that no file can have
	// Access is also denied for a moment while the last holder's file is deleted.
	for denials := 0; name != nil && denials < 50; time.Sleep(10 * time.Millisecond) {
		file, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS, deleteOnClose, 0)
		if err == nil {
			return func() { _ = syscall.CloseHandle(file) }
		}
		if !errors.Is(err, sharingViolation) {
			denials++
		}
	}
	return func() {}
}
