#version 450
layout(local_size_x = 8) in;
shared float tile[gl_WorkGroupSize.x];
layout(local_size_x_id = 0) in; // ERROR "cannot change after gl_WorkGroupSize is used"
void main() {}
