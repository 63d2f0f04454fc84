package gen

// This file reads each input and include once in a run, so that all its variants and stages see the same text.

import (
	"os"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A fileSet holds the files that a run has read. Several goroutines may use it at once.
type fileSet struct {
	onRead func(path string) // may be nil

	mu      sync.Mutex
	readers map[string]func() ([]byte, error)
}

func newFileSet(onRead func(path string)) *fileSet {
	return &fileSet{onRead: onRead, readers: map[string]func() ([]byte, error){}}
}

// read returns the content of a file, which is not to be changed.
func (s *fileSet) read(path string) ([]byte, error) {
	s.mu.Lock()
	read := s.readers[path]
	if read == nil {
		read = sync.OnceValues(func() ([]byte, error) {
			if s.onRead != nil {
				s.onRead(path)
			}
			return os.ReadFile(path)
		})
		s.readers[path] = read
	}
	s.mu.Unlock()
	return read()
}

// text returns a source in UTF-8, or nothing: the compiler reports a file that cannot be read.
func (s *fileSet) text(path string) string {
	data, _ := s.read(path)
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	return string(text)
}
