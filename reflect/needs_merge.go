package reflect

import "slices"

// Merge returns what a device must enable to meet both n and other.
func (n Needs) Merge(other Needs) Needs {
	return Needs{
		APIVersion:   max(n.APIVersion, other.APIVersion),
		Capabilities: slices.Compact(slices.Sorted(slices.Values(slices.Concat(n.Capabilities, other.Capabilities)))),
		Extensions:   slices.Concat(n.Extensions, other.Extensions),
		Features:     n.Features,
	}.With(other.Features...)
}
