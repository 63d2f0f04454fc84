#version 450
// flags: --target-env vulkan1.2
#extension GL_EXT_buffer_reference : enable
#extension GL_EXT_null_initializer : enable
#extension GL_EXT_function_control_attributes : enable
#extension GL_KHR_compute_shader_derivatives : enable
layout(derivative_group_quadsKHR) in;
layout(local_size_x = 8, local_size_y = 4, local_size_z_id = 5) in;

layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint value; };
layout(push_constant) uniform List { Node head; };
shared uint tile[gl_WorkGroupSize.x] = {};

uint calls;
[[noinline]] uint count() { return ++calls; }

void main() {
    head.next.value = tile[1] + gl_WorkGroupSize.z + count();
}
