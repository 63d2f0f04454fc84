package model

import (
	"go/types"
	"maps"
	"slices"
)

// localNames are those that generated files import from the standard library, or give to variables.
var localNames = []string{"math", "structs", "unsafe", "element", "i", "key", "r", "v", "value", "values", "whole"}

// importName returns the name under which the generated file imports a package.
func (b *builder) importName(path, name string) string {
	if given := b.Imports[path]; given != "" {
		return given
	}
	for {
		_, theirs := b.pkg.Names[name]
		if !theirs && types.Universe.Lookup(name) == nil && !slices.Contains(localNames, name) && !slices.Contains(slices.Collect(maps.Values(b.Imports)), name) {
			b.Imports[path] = name
			return name
		}
		name = "shadergen_" + name
	}
}
