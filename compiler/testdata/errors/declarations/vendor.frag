#version 460
#extension GL_EXT_shader_tile_image : enable
#extension GL_NV_integer_cooperative_matrix : enable
#extension GL_EXT_float_e2m1 : enable
#extension GL_EXT_bfloat16 : enable
#extension GL_ARM_tensors : enable
#extension GL_EXT_opacity_micromap_ray_query_mode : enable
layout(location = 0) tileImageEXT attachmentEXT readBack;
layout(location = 0) out ivec4 color; // ERROR "an output and a tile image of one location"
tileImageEXT iattachmentEXT nowhere; // ERROR "needs a location"
layout(location = 1) attachmentEXT stray; // ERROR "must be declared tileImageEXT" ERROR "a location is for"
icoopmatNV<32, 3, 8, 8> words;
fcoopmatNV<8, 3, 8, 8> tooSmall; // ERROR "no components of 8 bits"
fcoopmatNV<16, 3> few; // ERROR "takes <bits, scope, rows, columns>"
buffer Packed { floate2m1_t nibble; }; // ERROR "less than a byte"
in bfloat16_t brain; // ERROR "an input or output cannot be of type bfloat16_t"
uniform tensorARM<bfloat16_t, 1> weights; // ERROR "needs #extension GL_ARM_tensors_bfloat16"
tensorARM<int, 1> local; // ERROR "must be a uniform or a parameter"
bool gl_EnableOpacityMicromapEXT = true; // ERROR "write \"const bool gl_EnableOpacityMicromapEXT"
void main() { }
