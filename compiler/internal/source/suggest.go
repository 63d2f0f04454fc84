package source

import (
	"iter"
	"strings"
)

// Longer names get no suggestion, which bounds the cost of a comparison.
const maxSuggested = 64

// Only the first errors get a suggestion, or a file of many errors and many
// names would take their product in time.
const maxSuggestions = 20

// Suggest adds to d a note with the candidate that name most likely misspells,
// and reports whether there is one.
func (ds *Diagnostics) Suggest(d *Diagnostic, name string, candidates iter.Seq[string]) bool {
	if ds.counts[d.Severity] > maxSuggestions {
		return false
	}
	guess := closest(name, candidates)
	if guess != "" {
		d.Notef(NoPos, "did you mean '%s'?", guess)
	}
	return guess != ""
}

// closest returns the candidate that name most likely misspells, or "".
// The answer does not depend on the order of the candidates.
func closest(name string, candidates iter.Seq[string]) string {
	if len(name) > maxSuggested {
		return ""
	}
	lower := strings.ToLower(name)
	best, limit := "", min(len(name)/3, 3)
	for c := range candidates {
		if c == name || c == "" || len(c) > len(name)+limit || len(c) < len(name)-limit {
			continue
		}
		d := distance(lower, strings.ToLower(c))
		if d < limit || d == limit && (best == "" || c < best) {
			best, limit = c, d
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps from a to b.
func distance(a, b string) int {
	var rows [3][2 * maxSuggested]uint8
	older, old, row := &rows[0], &rows[1], &rows[2]
	if len(b) >= len(row) {
		return len(b)
	}
	for j := range len(b) + 1 {
		row[j] = uint8(j)
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = uint8(i + 1)
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return int(row[len(b)])
}
