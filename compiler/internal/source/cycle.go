package source

import (
	"fmt"
	"slices"
	"strings"
)

// cycleError returns the error to report in place of d if that lies in a file which
// is being read inside itself. Such a cycle is valid while conditions end it, so it
// shows only in what comes of it: names that are declared again, or the limit on depth.
func (s *Set) cycleError(d *Diagnostic) *Diagnostic {
	if d.Severity != Error {
		return nil
	}
	var open []*File
	for f, _ := s.Locate(d.Pos); f != nil; f, _ = s.Locate(f.IncludedAt) {
		open = append(open, f)
	}
	slices.Reverse(open)
	var names []string
	for _, f := range open {
		if first := slices.Index(names, f.Name); first >= 0 {
			return &Diagnostic{
				Pos: f.IncludedAt,
				Message: fmt.Sprintf("%q includes itself, in the cycle %s, and then fails: %s",
					f.Name, strings.Join(append(names[first:], f.Name), " -> "), d.Message),
				Notes: []Note{{d.Pos, "it fails here; remove an #include of the cycle, or guard the file with #ifndef"}},
			}
		}
		names = append(names, f.Name)
	}
	return nil
}
