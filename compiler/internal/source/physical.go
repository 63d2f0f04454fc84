package source

// Physical returns the file that holds pos and the line within its text,
// whatever #line has said. The file is nil for NoPos.
func (s *Set) Physical(pos Pos) (*File, int) {
	f, offset := s.Locate(pos)
	if f == nil {
		return nil, 0
	}
	return f, f.lineIndex(offset) + 1
}

// Precedes reports whether a lies before b in one reading of a file.
func (s *Set) Precedes(a, b Pos) bool {
	fileA, offsetA := s.Locate(a)
	fileB, offsetB := s.Locate(b)
	return fileA == fileB && offsetA < offsetB
}
