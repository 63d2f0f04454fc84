// Package judge lets the Vulkan validation layer judge shadergen's checks and tables. Its
// tests create whole pipelines from generated tables, on a device that enables only what
// their Needs list, and compare the layer's verdict with shadergen's.
//
// It calls Vulkan through cgo, since the examples' binding has neither versions after 1.2
// nor ray tracing.
package judge
