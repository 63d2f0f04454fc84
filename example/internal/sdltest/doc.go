// Package sdltest gives the tables of -sdl3 to the real SDL3.
package sdltest

//go:generate go tool shadergen -sdl3 -import digits.vert digits.frag gather.comp twin.hlsl
