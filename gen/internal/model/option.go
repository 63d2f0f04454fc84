package model

// Options are what a directive asks for beside its shaders.
type Options struct {
	Support Support
	// Lean gives vertex types of one layout one Go type, which is cheaper to build.
	Lean bool

	Vertices []*Mesh // in order of binding
	Math     map[MathShape]*MathType
}

// Support says where the support types come from.
type Support struct {
	Path, Name string            // of their package; empty if they are copied into this one
	Renamed    map[string]string // the names that have substitutes there
}
