package standin

import (
	"os"

	"golang.org/x/sys/unix"
)

// replaceFile moves a file onto one that exists, in one step. Before a plain rename,
// ext4 starts to write the new file out, which can take as long as all the rest of a run.
func replaceFile(from, to string) error {
	if unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE) != nil {
		return os.Rename(from, to) // not every file system can exchange
	}
	_ = unix.Unlink(from) // the output is in place whatever becomes of the old one
	return nil
}
