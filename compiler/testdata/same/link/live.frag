#version 460
// Only what the entry point can reach gets a binding of its own.
uniform sampler2D unused;
layout(binding = 1) uniform sampler2D unusedButPlaced;
uniform sampler2D several[3];
layout(set = 1) buffer OtherSet { float otherSet; };
layout(set = 0) buffer SetGiven { float setGiven; };
uniform Initializes { float initializes; };
uniform DeadBranch { float deadBranch; };
uniform DeadCase { float deadCase; };
uniform TakenCase { float takenCase; };
uniform FallenInto { float fallenInto; };
uniform Called { float called; };
uniform Uncalled { float uncalled; };
layout(push_constant) uniform Push { float pushed; };

flat in dvec4 wide;
in mat3 frame;
in Block { vec2 uv; float weights[2]; } block;
in float last;
out vec4 color;

float used = initializes;

float callMe() { return called; }
float doNotCallMe() { return uncalled; }

void main() {
    color = texture(several[1], block.uv) + otherSet + setGiven + used + pushed + callMe();
    if (false) color.x = deadBranch;
    switch (1) {
    case 0: color.y = deadCase; break;
    case 1: color.y = takenCase;
    case 2: color.z = fallenInto; break;
    default: color.w = deadCase;
    }
}
