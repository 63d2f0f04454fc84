void main() {} // ERROR "mesh and amplification shaders are not supported"
