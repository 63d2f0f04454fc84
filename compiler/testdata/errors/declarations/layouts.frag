#version 450
layout(locaton = 0) in float a; // ERROR "unknown layout qualifier 'locaton'"
layout(location) in float b; // ERROR "'location' needs a value"
layout(std140 = 1) uniform B { float c; }; // ERROR "'std140' takes no value"
layout(location = -1) in float d; // ERROR "'location' must be at least 0"
layout(location = 1.0) in float e; // ERROR "must be a constant integer"
layout(binding = 70000) uniform sampler2D f; // ERROR "'binding' can be at most 65534"
layout(triangles) in; // ERROR "not for fragment shaders"
layout(early_fragment_tests) out; // ERROR "must be declared on 'in'"
layout(early_fragment_tests) in float g; // ERROR "is about the whole stage"
layout(depth_less) out float h; // ERROR "applies only to gl_FragDepth"
layout(binding = 0) in float i; // ERROR "binding is for uniforms and buffers" ERROR "not for float"
layout(std140) uniform sampler2D j; // ERROR "is for blocks, not for variables"
layout(location = 0) float k; // ERROR "a location is for inputs, outputs"

layout(location = 4) in mat3 basis;
layout(location = 6) in float within; // ERROR "location 6 is already in use"
layout(location = 8) in vec2 low;
layout(location = 8, component = 2) in float high;
layout(location = 8, component = 3) flat in int mixed; // ERROR "same type of component and the same interpolation"
layout(location = 9, component = 2) in vec3 wide; // ERROR "does not fit"
layout(location = 10, component = 1) flat in double odd; // ERROR "component 0 or 2"
layout(location = 11, component = 1) in mat2 square; // ERROR "cannot have a component"
layout(component = 1) in float nowhere; // ERROR "need a location"
layout(location = 14) flat in dvec3 threeDoubles;
layout(location = 15, component = 2) flat in double afterThem;
layout(location = 32) out vec4 beyond; // ERROR "below location 32"

layout(rgba8) uniform sampler2D notAnImage; // ERROR "the format rgba8 is for images"
layout(r32i) uniform image2D wrongKind; // ERROR "holds int values, and does not suit image2D"
uniform image2D unformatted; // ERROR "needs #extension GL_EXT_shader_image_load_formatted"
void main() { }
