package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-shadergen/shadergen/example/engine/lit"
	"github.com/go-shadergen/shadergen/gen/reload"
)

// An editor saves files of a copy of the engine, which a watcher follows.
type editor struct {
	testing.TB
	dir     string
	watcher *reload.Watcher
}

func newEditor(t testing.TB) editor {
	root := t.TempDir()
	e := editor{TB: t, dir: filepath.Join(root, "engine")}
	err := errors.Join(os.CopyFS(e.dir, os.DirFS(".")),
		os.WriteFile(filepath.Join(root, "go.mod"), []byte("module github.com/go-shadergen/shadergen/example\n"), 0o666))
	if err == nil {
		e.watcher, err = reload.Options{Dir: root}.Watch(allPipelines...)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.watcher.Close() })
	return e
}

// save replaces a text in a file, and returns the updates and the time until they came.
func (e editor) save(file, old, new string) ([]reload.Update, time.Duration) {
	e.Helper()
	path := filepath.Join(e.dir, file)
	text, err := os.ReadFile(path)
	if err != nil || !bytes.Contains(text, []byte(old)) {
		e.Fatalf("%s does not hold %q: %v", file, old, err)
	}
	ctx, cancel := context.WithTimeout(e.Context(), time.Minute)
	defer cancel()
	start := time.Now()
	if err := os.WriteFile(path, bytes.Replace(text, []byte(old), []byte(new), 1), 0o666); err != nil {
		e.Fatal(err)
	}
	updates, err := e.watcher.Wait(ctx)
	if err != nil {
		e.Fatal(err)
	}
	return updates, time.Since(start)
}

const firstReturn = "return "

func TestSavedShadersReachThePicture(t *testing.T) {
	look := lit.LitKey{Lamps: lit.LitLamps8}
	r, e := start(t, newScene(image.Pt(120, 60)), look), newEditor(t)
	redraw := func() []uint8 {
		if err := r.createPipelines(look); err != nil {
			t.Fatal(err)
		}
		return shoot(t, r).Pix
	}
	first := redraw()

	updates, _ := e.save("common/frame.glsl", "vec3 eye;", "vec4 more; vec3 eye;")
	for _, u := range updates {
		if u.Err == nil || !strings.Contains(u.Err.Error(), "no longer fits") {
			t.Errorf("%s after a change of layout: %v", u.Name, u.Err)
		}
	}
	if !slices.Equal(redraw(), first) {
		t.Error("the old code was not kept")
	}
	e.save("common/frame.glsl", "vec4 more; ", "")

	e.save("lit/sky.glsl", firstReturn, firstReturn+"0.1 * ")
	if slices.Equal(redraw(), first) {
		t.Error("a darker sky gives the same picture")
	}
	e.save("lit/sky.glsl", firstReturn+"0.1 * ", firstReturn)
	if !slices.Equal(redraw(), first) {
		t.Error("undoing the edit gives another picture")
	}
}

// BenchmarkSaveToNewCode reports the median time from the start of a save to new code in the pipelines.
func BenchmarkSaveToNewCode(b *testing.B) {
	for _, file := range []string{"lit/sky.glsl", "common/place.glsl"} {
		b.Run(filepath.Base(file), func(b *testing.B) {
			e, old := newEditor(b), firstReturn
			var times []time.Duration
			for b.Loop() {
				text := fmt.Sprintf("%s%d.0 * ", firstReturn, len(times)+2)
				updates, took := e.save(file, old, text)
				if err := updates[0].Err; err != nil {
					b.Fatal(err)
				}
				times, old = append(times, took), text
				b.ReportMetric(float64(len(updates)), "pipelines")
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1e3, "median-ms")
		})
	}
}
