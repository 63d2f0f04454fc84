#version 450
// flags: parts/lengths.frag
uniform float longerThere[];
uniform float sizedThere[];
buffer Open { float head; float tail[]; };
float own[];

void uncalled() { own[6] = 1.0; }

void main() { gl_ClipDistance[2] = longerThere[1] + sizedThere[2] + tail[3] + own[0]; }
