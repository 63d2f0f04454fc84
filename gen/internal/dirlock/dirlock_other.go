//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd || windows)

package dirlock

func lock(string) (unlock func()) { return func() {} }
