module github.com/go-shadergen/shadergen/example

go 1.26.0

tool github.com/go-shadergen/shadergen/cmd/shadergen

replace github.com/go-shadergen/shadergen => ../

require (
	github.com/CannibalVox/cgoparam v1.1.0
	github.com/ebitengine/purego v0.11.3
	github.com/go-gl/mathgl v1.0.0
	github.com/go-shadergen/shadergen v0.0.0
	github.com/vkngwrapper/core/v3 v3.1.2
	github.com/vkngwrapper/extensions/v3 v3.1.0
	golang.org/x/image v0.34.0
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/fsnotify/fsnotify v1.10.1 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/pkg/errors v0.9.1 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)
