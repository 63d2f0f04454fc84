#version 450
#defin A 1 // ERROR "unknown directive 'defin'\n.*did you mean 'define'"
#define GL_MINE 1 // ERROR "reserved"
#define TWICE 1
#define TWICE 2 // ERROR "defined again"
#if 1 / 0 // ERROR "division by zero"
#endif
#else // ERROR "no #if before it"
#error stop here // ERROR "#error stop here"
#include "other.h" // ERROR "GL_GOOGLE_include_directive" ERROR "cannot include"
