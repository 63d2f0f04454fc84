#version 450

#define MAX_ATTRACTORS 4

// Keeps the pull finite at an attractor's centre.
const float SOFTENING = 0.05;

layout(local_size_x = 32, local_size_x_id = 0) in;

// Whether the plane y = 0 is a floor.
layout(constant_id = 1) const bool BOUNCE = false;

struct Particle {
    vec3 position;
    vec3 velocity;
    float age; // in seconds
};

layout(set = 0, binding = 0) uniform Forces {
    vec3 gravity;
    uint attractor_count;
    vec3 attractors[MAX_ATTRACTORS];
    float masses[MAX_ATTRACTORS];
} forces;

layout(set = 0, binding = 1) buffer Swarm {
    uint bounces; // counted by the shader
    Particle particles[];
} swarm;

layout(push_constant) uniform Tick {
    float seconds;
} tick;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= swarm.particles.length()) {
        return;
    }
    Particle p = swarm.particles[i];

    vec3 pull = forces.gravity;
    for (uint a = 0; a < forces.attractor_count; a++) {
        vec3 toward = forces.attractors[a] - p.position;
        float squared = dot(toward, toward) + SOFTENING;
        pull += toward * (forces.masses[a] / (squared * sqrt(squared)));
    }
    p.velocity += pull * tick.seconds;
    p.position += p.velocity * tick.seconds;
    p.age += tick.seconds;

    if (BOUNCE && p.position.y < 0.0) {
        p.position.y = -p.position.y;
        p.velocity.y = -p.velocity.y;
        atomicAdd(swarm.bounces, 1u);
    }
    swarm.particles[i] = p;
}
