// Package ext lists the GLSL extensions that the compiler knows.
package ext

import (
	"iter"
	"math/bits"
	"slices"
	"sort"
	"strings"
)

// An ID names an extension. Its constant is the name without "GL_".
type ID uint16

// String returns the name that #extension takes.
func (id ID) String() string { return table[id].name }

// Lookup returns the extension of that name, or None.
func Lookup(name string) ID {
	i, found := sort.Find(int(count), func(i int) int { return strings.Compare(name, table[i].name) })
	if !found {
		return None
	}
	return ID(i)
}

// All yields every extension, in the order of the names.
func All() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := None + 1; id < count; id++ {
			if !yield(id) {
				return
			}
		}
	}
}

// Since holds the first ESSL and the first desktop version that have something. Zero means none.
type Since struct{ ES, Desktop int16 }

// Includes reports whether a version has it.
func (s Since) Includes(es bool, version int) bool {
	first := s.Desktop
	if es {
		first = s.ES
	}
	return first != 0 && version >= int(first)
}

// HasMacro reports whether a version predefines the extension's name as a macro.
func (id ID) HasMacro(es bool, version int) bool { return table[id].macro.Includes(es, version) }

// Serves reports whether the extension can bring a feature of a later version
// to ESSL, or to desktop GLSL.
func (id ID) Serves(es bool) bool {
	if es {
		return !strings.HasPrefix(id.String(), "GL_ARB_") && id != NV_gpu_shader5
	}
	return table[id].macro != onES
}

// Implies returns the extensions that #extension switches together with id.
// They may imply others in turn.
func (id ID) Implies() []ID { return implied[id] }

var implied = [count][]ID{
	ANDROID_extension_pack_es31a: {
		KHR_blend_equation_advanced, OES_sample_variables, OES_shader_image_atomic,
		OES_shader_multisample_interpolation, OES_texture_storage_multisample_2d_array, EXT_geometry_shader,
		EXT_gpu_shader5, EXT_primitive_bounding_box, EXT_shader_io_blocks, EXT_tessellation_shader,
		EXT_texture_buffer, EXT_texture_cube_map_array,
	},
	ARB_shading_language_include:               {GOOGLE_cpp_style_line_directive},
	EXT_buffer_reference2:                      {EXT_buffer_reference},
	EXT_buffer_reference_uvec2:                 {EXT_buffer_reference},
	EXT_geometry_shader:                        {EXT_shader_io_blocks},
	EXT_shader_subgroup_extended_types_float16: {EXT_shader_explicit_arithmetic_types_float16},
	EXT_shader_subgroup_extended_types_int16:   {EXT_shader_explicit_arithmetic_types_int16},
	EXT_shader_subgroup_extended_types_int64:   {EXT_shader_explicit_arithmetic_types_int64},
	EXT_shader_subgroup_extended_types_int8:    {EXT_shader_explicit_arithmetic_types_int8},
	EXT_tessellation_shader:                    {EXT_shader_io_blocks},
	GOOGLE_include_directive:                   {GOOGLE_cpp_style_line_directive},
	KHR_shader_subgroup_arithmetic:             {KHR_shader_subgroup_basic},
	KHR_shader_subgroup_ballot:                 {KHR_shader_subgroup_basic},
	KHR_shader_subgroup_clustered:              {KHR_shader_subgroup_basic},
	KHR_shader_subgroup_quad:                   {KHR_shader_subgroup_basic},
	KHR_shader_subgroup_shuffle:                {KHR_shader_subgroup_basic},
	KHR_shader_subgroup_shuffle_relative:       {KHR_shader_subgroup_basic},
	KHR_shader_subgroup_vote:                   {KHR_shader_subgroup_basic},
	NV_cooperative_matrix2:                     {KHR_cooperative_matrix},
	NV_integer_cooperative_matrix:              {NV_cooperative_matrix},
	NV_shader_subgroup_partitioned:             {KHR_shader_subgroup_basic},
	OES_geometry_shader:                        {OES_shader_io_blocks},
	OES_tessellation_shader:                    {OES_shader_io_blocks},
}

// A Set is a set of extensions. The zero value is empty.
type Set [(count + 63) / 64]uint64

// Has reports whether the set holds id.
func (s *Set) Has(id ID) bool { return s[id/64]&(1<<(id%64)) != 0 }

// HasAny reports whether the set holds one of ids.
func (s *Set) HasAny(ids ...ID) bool { return slices.ContainsFunc(ids, s.Has) }

// Put adds id to the set, or takes it out.
func (s *Set) Put(id ID, present bool) {
	s[id/64] &^= 1 << (id % 64)
	if present {
		s[id/64] |= 1 << (id % 64)
	}
}

// AppendNames appends the names of the set's extensions, sorted.
func (s *Set) AppendNames(names []string) []string {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			names = append(names, ID(64*i+bits.TrailingZeros64(word)).String())
		}
	}
	return names
}
