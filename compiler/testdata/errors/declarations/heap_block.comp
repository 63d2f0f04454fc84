#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(buffer_type) uniform Tuning { float gain; };
layout(buffer_type) buffer Named { float x; } named; // ERROR "no instance name"
uint moving;
layout(heap_offset = moving) resourceheap A { float x; } a; // ERROR "that the shader cannot write"
layout(heap_offset = 1.0) resourceheap B { float x; } b; // ERROR "must be an int or a uint"
layout(heap_offset = 4) uniform C { float x; } c; // ERROR "heap_offset is for heap blocks"
resourceheap D { float x; } d[2]; // ERROR "cannot be an array"
resourceheap E { sampler s; } e; // ERROR "this heap cannot hold sampler"
samplerheap F { texture2D t; } f; // ERROR "this heap cannot hold texture2D"
resourceheap G { float open[]; layout(descriptor_size = 8) float x; } g; // ERROR "needs a length" ERROR "descriptor_size is for descriptors"
layout(std140) resourceheap H { Tuning tuning; } h; // ERROR "always laid out as scalar"
resourceheap texture2D loose; // ERROR "are for blocks"
uniform I { Tuning inside; } i; // ERROR "buffer_type"
void take(Tuning t) {} // ERROR "buffer_type"
void main() {
    a.x = 1.0; // ERROR "cannot write"
    h.tuning.gain = 1.0; // ERROR "uniform or readonly"
    Tuning copy; // ERROR "buffer_type"
}
