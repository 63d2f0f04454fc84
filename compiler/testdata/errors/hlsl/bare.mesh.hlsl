// flags: -V -D -e main --target-env vulkan1.2
void main() {} // ERROR "a mesh shader needs .outputtopology."
