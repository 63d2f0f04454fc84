#version 450
#extension GL_KHR_cooperative_matrix : enable
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_long_vector : enable
#extension GL_EXT_descriptor_heap : enable
#extension GL_EXT_null_initializer : enable
const uvec3 early = gl_WorkGroupSize; // ERROR "has no value until"
layout(local_size_x = 8) in;
layout(local_size_x = 4) in; // ERROR "contradicts"
layout(local_size_z = 65) in; // ERROR "can be at most 64"
in float given; // ERROR "a compute shader has no inputs or outputs"
shared float sum = 0.0; // ERROR "the only initializer of a shared variable is \{\}"
shared float unsized[] = {}; // ERROR "cannot initialize an opaque type or an array without a length"
shared Block { float a; }; // ERROR "needs SPIR-V 1.4" ERROR "GL_EXT_shared_memory_block"

coopmat<float, gl_ScopeSubgroup, 8, 8> few; // ERROR "write coopmat<numeric type, scope, rows, columns, use>"
coopmat<float, gl_ScopeSubgroup, 8, 8, 7> misused; // ERROR "the use of a coopmat"
shared coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> pooled; // ERROR "cannot hold a cooperative matrix"
vector<float, 0> none; // ERROR "must be at least 1"
vector<vec2, 5> nested; // ERROR "cannot be vec2"
vector<float, sum> varied; // ERROR "must be a constant integer"
float<2> plain; // ERROR "float takes no type parameters"

layout(descriptor_heap) uniform sampler2D combined[]; // ERROR "holds no combined samplers"
layout(descriptor_heap, binding = 0) uniform texture2D bound[]; // ERROR "without a set or binding"
layout(descriptor_heap) uniform texture2D single; // ERROR "is for arrays"
layout(descriptor_stride = 64) uniform texture2D strided[]; // ERROR "needs descriptor_heap"
void main() { }
