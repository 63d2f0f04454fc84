// Included by a test, to no effect.
