package hlsl

import "slices"

// IntrinsicNames lists the intrinsics of the table.
func IntrinsicNames() []string { return slices.Collect(intrinsicNames) }

// TextureTypes lists the types of textures, typed buffers and subpass inputs.
func TextureTypes() (names []string) {
	for _, o := range objectTypes {
		if o.role == texture {
			names = append(names, o.name)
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
