// Package dirlock lets one process at a time write into a folder. The lock leaves
// no file behind, and ends with its process.
package dirlock

// Lock waits for the folder, which must exist. Where the system or the file
// system has no locks, it returns at once.
func Lock(dir string) (unlock func()) { return lock(dir) }
