#version 450
float sample; // ERROR "expected a name, found the keyword 'sample'"
