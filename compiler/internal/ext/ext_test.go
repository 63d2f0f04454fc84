package ext

import (
	"slices"
	"testing"
)

func TestEveryNameIsFound(t *testing.T) {
	for id := range All() {
		if got := Lookup(id.String()); got != id {
			t.Errorf("Lookup(%q) = %q; is the table sorted?", id, got)
		}
	}
	for _, name := range []string{"", "GL_EXT_buffer", "EXT_multiview", "GL_ZZZ"} {
		if got := Lookup(name); got != None {
			t.Errorf("Lookup(%q) = %q, want none", name, got)
		}
	}
}

func TestSet(t *testing.T) {
	var s Set
	s.Put(QCOM_tile_shading, true)
	s.Put(EXT_multiview, true)
	s.Put(AMD_gcn_shader, true)
	s.Put(EXT_multiview, false)
	if got, want := s.AppendNames(nil), []string{"GL_AMD_gcn_shader", "GL_QCOM_tile_shading"}; !slices.Equal(got, want) {
		t.Errorf("Names() = %q, want %q", got, want)
	}
}
