#version 450
#extension GL_EXT_bufer_reference : require // ERROR "extension not supported: GL_EXT_bufer_reference"
#extension GL_XYZ_unheard_of : enable // WARNING "extension not supported: GL_XYZ_unheard_of"
#extension GL_EXT_multiview : maybe // ERROR "unknown extension behavior 'maybe'"
#extension all : enable // ERROR "takes only warn or disable"
#extension GL_EXT_ray_tracing : enable // ERROR "needs SPIR-V 1.4 or later"
#extension GL_NV_mesh_shader : enable // ERROR "not for vertex shaders"
#extension GL_ARB_bindless_texture : enable // ERROR "SPIR-V has no GL_ARB_bindless_texture"
#ifdef GL_XYZ_unheard_of
#error an extension that is not supported has no macro
#endif
#pragma optimize // ERROR "write #pragma optimize\(on\)"
#pragma STDGL invariant(some) // ERROR "the only STDGL pragma"
#pragma use_storage_buffer now // ERROR "nothing may follow"
#pragma use_variable_pointers // ERROR "needs SPIR-V 1.3"

#extension GL_EXT_scalar_block_layout : warn
layout(scalar) buffer Warned { vec3 a; }; // WARNING "uses the extension GL_EXT_scalar_block_layout"
#extension GL_EXT_scalar_block_layout : disable
layout(scalar) buffer Refused { vec3 b; }; // ERROR "'scalar' needs #extension GL_EXT_scalar_block_layout"

const float tiny = float(1.0hf); // ERROR "16-bit float literal needs #extension"
float16_t small; // ERROR "'float16_t' is not a type"
