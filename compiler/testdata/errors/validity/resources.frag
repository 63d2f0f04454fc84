#version 450
struct Material { sampler2D albedo; }; // ERROR "'Material' holds a sampler"
uniform Material material; // ERROR "needs a binding"
layout(binding = 1) uniform sampler2D grid[2][3]; // ERROR "'grid' is an array of arrays of resources"
layout(binding = 2) uniform Light { vec4 color; } lights[2][2];
layout(binding = 3) uniform sampler2DRect screen; // ERROR "'screen' is a rectangle texture"
layout(binding = 4, location = 1) uniform sampler2D placed; // ERROR "'placed' cannot have the qualifier location"
layout(binding = 5, rgba8) writeonly uniform image2D target;

void paint(writeonly image2D image) { imageStore(image, ivec2(0), vec4(1)); }

void row(sampler2D cells[3]) {}

void main() {
    row(grid[1]);
    paint(target); // ERROR "images of different formats"
}
