#version 450
layout(local_size_x = 64) in;
layout(constant_id = 0) const float GRAVITY = 9.5;

struct Particle { vec3 position; float mass; vec2 velocity; };
layout(binding = 0) buffer Particles { uint count; Particle particles[]; };
layout(binding = 1) uniform Forces { float time; vec3 wind; } forces;
layout(push_constant) uniform Push { uint first; } push;

void main() { particles[push.first + gl_GlobalInvocationID.x].position += forces.wind * forces.time * GRAVITY; }
