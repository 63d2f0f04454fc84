package ext

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestDocsListEveryExtension(t *testing.T) {
	page, err := os.ReadFile("../../../docs/glsl.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed Set
	for _, row := range regexp.MustCompile("(?m)^- `(GL_\\w+_)`: ([^.]*)").FindAllStringSubmatch(string(page), -1) {
		for name := range strings.FieldsSeq(strings.ReplaceAll(row[2], ",", "")) {
			id := Lookup(row[1] + name)
			if id == None {
				t.Errorf("docs/glsl.md lists %s%s, which does not exist", row[1], name)
			}
			listed.Put(id, true)
		}
	}
	for id := range All() {
		if !listed.Has(id) && !strings.Contains(string(page), "`"+id.String()+"`") {
			t.Errorf("docs/glsl.md does not mention %s", id)
		}
	}
}
