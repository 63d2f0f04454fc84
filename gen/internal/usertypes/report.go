package usertypes

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"
)

// report returns the faults with their places in both languages, then the two layouts side by side.
func (c *comparison) report(where string) string {
	var b strings.Builder
	for _, f := range c.faults {
		fmt.Fprintf(&b, "%s: error: %s\n", c.position(f.pos), where+f.message)
		if pos := c.claim.MemberPos[f.member]; pos != "" {
			fmt.Fprintf(&b, "%s: note: %s is declared here\n", pos, f.member)
		} else if c.claim.Pos != "" {
			fmt.Fprintf(&b, "%s: note: %s is declared here\n", c.claim.Pos, c.claim.Target)
		}
	}
	if len(c.rows) > 0 {
		c.table(&b)
	}
	return strings.TrimRight(b.String(), "\n")
}

func (c *comparison) table(b *strings.Builder) {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "    offset  size  Go: %s\t|  offset  size  %s: %s\n", c.name.Name(), cmp.Or(string(c.claim.Layout.Layout), "shader"), c.claim.Target)
	for _, r := range c.rows {
		mark, left, right := " ", "", ""
		if r.wrong {
			mark = ">"
		}
		if f := r.field; f != nil {
			left = fmt.Sprintf("%6d%6d  %s %s", f.offset, f.size, f.path, c.spell(f.Type()))
		}
		if m := r.member; m != nil {
			right = fmt.Sprintf("%8d%6d  %v %s", m.Offset, m.Type.Size, m.Type, m.path)
		}
		fmt.Fprintf(w, "  %s %s\t|%s\n", mark, left, right)
	}
	w.Flush()
	b.WriteString(text.String())
}
