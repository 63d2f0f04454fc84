package compiler

// optimize returns the module that Options.Optimize asks for. It leaves words as they are.
func (c *compilation) optimize(words []uint32) []uint32 {
	return words
}
