package lower

import "github.com/go-shadergen/shadergen/compiler/internal/types"

// IntrinsicNames lists the intrinsics of the table.
func IntrinsicNames() (names []string) {
	for _, in := range intrinsicList() {
		names = append(names, in.name)
	}
	return names
}

// TextureTypes lists the types of textures, typed buffers and subpass inputs.
func TextureTypes() (names []string) {
	for _, o := range objectList() {
		if o.Role == Texture && !o.Ordered && o.Sampler.Class != types.Combined {
			names = append(names, o.Name)
		}
	}
	return names
}

// TextureMethods lists the methods that some texture has.
func TextureMethods() []string {
	names := []string{"Load", "SubpassLoad", "GetDimensions", "GetSamplePosition", "CalculateLevelOfDetail", "CalculateLevelOfDetailUnclamped"}
	for _, m := range sampleMethods {
		names = append(names, m.name)
	}
	return names
}
