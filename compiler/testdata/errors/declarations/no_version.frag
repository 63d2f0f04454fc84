void main() { } // ERROR "no #version line: start it with \"#version 450\""
