package model

import "github.com/go-shadergen/shadergen/gen/internal/gopkg"

// Options are what a directive asks for beside its shaders.
type Options struct {
	Support Support
	// Lean gives vertex types of one layout one Go type, which is cheaper to build.
	Lean        bool
	StrictNames bool // a clash of names is an error
	Exported    bool // other packages may use the output
	Use         []Used
	Neighbours  []Neighbour
	Adapter     bool // methods for a Vulkan binding are generated
	ModernHLSL  bool // HLSL is read by DXC's rules
	Compute     bool // each compute pipeline gets a kernel
	SDL3        bool // SDL's convention is checked, and its tables are made

	ReadSource func(file string) string // gives "" for a file that cannot be read

	Vertices []*Mesh // in order of binding
	Math     map[MathShape]*MathType
}

// Support says where the support types come from.
type Support struct {
	Path, Name string            // of their package; empty if they are copied into this one
	Renamed    map[string]string // the names that have substitutes there
}

// Used is a shared package whose declarations stand in for equal ones of this package.
type Used struct {
	Path, Name string
	Manifests  []gopkg.Manifest
}

// A Neighbour is shared output in the folder of an include, whose package is not used.
type Neighbour struct {
	Dir string // as -use would name it
	gopkg.Manifest
}
