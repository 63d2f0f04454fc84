package main

// This file draws the picture again whenever a shader is saved.

import (
	"context"
	"log"

	"github.com/go-shadergen/shadergen/example/engine/cull"
	"github.com/go-shadergen/shadergen/example/engine/lit"
	"github.com/go-shadergen/shadergen/example/engine/post"
	"github.com/go-shadergen/shadergen/example/engine/shadow"
	"github.com/go-shadergen/shadergen/gen/reload"
)

var allPipelines = []any{&shadow.ShadowVariants, &cull.CullPipeline, &lit.LitVariants, &lit.SkyPipeline, &post.TonePipeline}

// follow calls show after each save that gives new code, until ctx ends.
func (r *renderer) follow(ctx context.Context, look lit.LitKey, show func() error) error {
	watcher, err := reload.Watch(allPipelines...)
	if err != nil {
		return err
	}
	defer watcher.Close()
	log.Print("save a shader to draw again, or interrupt")
	for err == nil {
		var updates []reload.Update
		if updates, err = watcher.Wait(ctx); logUpdates(updates) {
			if err = r.createPipelines(look); err == nil {
				err = show()
			}
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// logUpdates reports whether any pipeline has new code.
func logUpdates(updates []reload.Update) bool {
	var fresh []string
	for _, update := range updates {
		if update.Err != nil {
			log.Print(update.Err)
		} else {
			fresh = append(fresh, update.Name)
		}
	}
	if fresh != nil {
		log.Print("new code for ", fresh)
	}
	return fresh != nil
}
