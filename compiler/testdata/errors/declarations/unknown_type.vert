#version 450
uniform sampler2d picture; // ERROR "'sampler2d' is not a type"
