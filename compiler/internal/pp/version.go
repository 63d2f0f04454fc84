package pp

import (
	"strconv"
	"strings"
)

// A VersionLine is a file's #version directive.
type VersionLine struct {
	Number  int    // 0 if the file has none
	Profile string // as written, or ""
	Offset  int    // of the '#'; File.Pos turns it into a position

	NotFirstLine  bool // a comment or a line end comes before it, which ESSL 300 and later forbid
	NotFirstToken bool // so does a token; the preprocessor reports that
}

// ScanVersion finds the #version line without preprocessing, since the
// version decides how the rest is preprocessed.
func ScanVersion(text string) VersionLine {
	var v VersionLine
	for rest := text; rest != ""; {
		line := skipBlank(rest)
		v.NotFirstLine = v.NotFirstLine || len(line) != len(skipSpaces(rest))
		if v.Number, v.Profile = parseVersion(line); v.Number != 0 {
			v.Offset = len(text) - len(line)
			return v
		}
		v.NotFirstLine, v.NotFirstToken = true, true
		_, rest, _ = strings.Cut(line, "\n")
	}
	return VersionLine{}
}

// skipBlank skips white space and comments.
func skipBlank(s string) string {
	for {
		switch s = skipSpaces(s); {
		case strings.HasPrefix(s, "\n"):
			s = s[1:]
		case strings.HasPrefix(s, "/*"):
			_, s, _ = strings.Cut(s[2:], "*/")
		case strings.HasPrefix(s, "//"):
			for line := `\`; strings.HasSuffix(line, `\`); {
				line, s, _ = strings.Cut(s, "\n")
			}
		default:
			return s
		}
	}
}

func skipSpaces(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	return s
}

func parseVersion(s string) (number int, profile string) {
	if !strings.HasPrefix(s, "#") {
		return 0, ""
	}
	if s = skipSpaces(s[1:]); !strings.HasPrefix(s, "version") {
		return 0, ""
	}
	s = skipSpaces(s[len("version"):])
	digits := span(s, 0, isDigit)
	number, err := strconv.Atoi(s[:digits])
	if err != nil {
		return 0, ""
	}
	s = skipSpaces(s[digits:])
	return number, s[:span(s, 0, isLetter|isDigit)]
}
