package glsl

type builtinState struct{}
