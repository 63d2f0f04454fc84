package shader

import (
	"fmt"
)

// ShaderVariants is the variants of one pipeline. K has a field for each axis, and
// P the fields that all the variants have.
type ShaderVariants[K comparable, P any] struct {
	Name  string
	All   []ShaderVariant[K, P]
	Needs ShaderNeeds // of all together
}

// ShaderVariant is one of [ShaderVariants].
type ShaderVariant[K comparable, P any] struct {
	Key      K
	Pipeline P
}

// Get returns the variant for a key. It is an error if that was left out, or has a value that is on no axis.
func (v *ShaderVariants[K, P]) Get(key K) (pipeline P, err error) {
	for i := range v.All {
		if v.All[i].Key == key {
			return v.All[i].Pipeline, nil
		}
	}
	return pipeline, fmt.Errorf("pipeline %s has no variant %+v", v.Name, key)
}
