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
		v.NotFirstLine = v.NotFirstLine || len(line) != len(strings.TrimLeft(rest, " \t"))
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
		s = strings.TrimLeft(s, " \t\n")
		switch {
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

func parseVersion(s string) (number int, profile string) {
	for _, word := range [...]string{"#", "version"} {
		rest, ok := strings.CutPrefix(s, word)
		if !ok {
			return 0, ""
		}
		s = strings.TrimLeft(rest, " \t")
	}
	digits := span(s, 0, isDigit)
	number, err := strconv.Atoi(s[:digits])
	if err != nil {
		return 0, ""
	}
	s = strings.TrimLeft(s[digits:], " \t")
	return number, s[:span(s, 0, isLetter|isDigit)]
}
