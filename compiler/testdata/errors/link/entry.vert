#version 450 // ERROR "no entry point.*'main'\nit defines 'mian'"
void mian() {}
