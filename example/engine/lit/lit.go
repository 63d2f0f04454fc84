// Package lit holds the pass that shades the objects, in its variants, and the sky.
package lit

//go:generate go tool shadergen @lit.args
