module github.com/go-shadergen/shadergen/example

go 1.26.0

tool github.com/go-shadergen/shadergen/cmd/shadergen

replace github.com/go-shadergen/shadergen => ../

require (
	github.com/vkngwrapper/core/v3 v3.1.2
	github.com/vkngwrapper/extensions/v3 v3.1.0
)

require (
	github.com/CannibalVox/cgoparam v1.1.0 // indirect
	github.com/go-shadergen/shadergen v0.0.0 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/pkg/errors v0.9.1 // indirect
)
