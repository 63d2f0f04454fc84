#version 450
layout(points) out;
void main() {} // ERROR "input primitive" ERROR "max_vertices"
