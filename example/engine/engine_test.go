package main

import (
	"errors"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/go-shadergen/shadergen/example/engine/common"
	"github.com/go-shadergen/shadergen/example/engine/cull"
	"github.com/go-shadergen/shadergen/example/engine/lit"
	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
)

// A shot is a picture, in which points of the scene can be looked up.
type shot struct {
	*image.NRGBA
	*renderer
}

func start(t *testing.T, s *scene, look lit.LitKey) *renderer {
	t.Helper()
	d, err := open()
	if errors.Is(err, errUnsuited) && os.Getenv("VK_DRIVER_FILES") == "" { // a driver that was chosen must do
		t.Skip(err)
	}
	gputest.Watch(t, d, err)
	r, err := newRenderer(d, s, look)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func shoot(t *testing.T, r *renderer) shot {
	t.Helper()
	picture, err := r.draw()
	if err != nil {
		t.Fatal(err)
	}
	return shot{picture, r}
}

func (s shot) project(point mgl32.Vec3) mgl32.Vec3 {
	return mgl32.TransformCoordinate(point, s.scene.view.WorldToClip)
}

func (s shot) at(point mgl32.Vec3) (r, g, b int) {
	clip := s.project(point)
	c := s.NRGBAAt(int((clip.X()+1)/2*float32(s.Rect.Dx())), int((clip.Y()+1)/2*float32(s.Rect.Dy())))
	return int(c.R), int(c.G), int(c.B)
}

func (s shot) brightness(point mgl32.Vec3) int {
	r, g, b := s.at(point)
	return r + g + b
}

var (
	size  = image.Pt(600, 300)
	foggy = lit.LitKey{Fog: true, Lamps: lit.LitLamps8}
)

func TestPicture(t *testing.T) {
	s := shoot(t, start(t, newScene(size), foggy))
	view := s.scene.view
	if r, g, b := s.at(view.Eye.Add(view.ToSun.Mul(50))); min(r, g, b) < 250 {
		t.Errorf("the sun is %d, %d, %d, and not white", r, g, b)
	}
	if corner := s.NRGBAAt(size.X-1, 0); corner.B < corner.G+20 {
		t.Errorf("the sky far from the sun is %v, and not blue", corner)
	}
	if r, g, b := s.at(orb); r < g || g < b+40 {
		t.Errorf("the orb is %d, %d, %d, and not golden", r, g, b)
	}
	// Only skinning puts a frond where its joints say, and only its material makes it green.
	frond := s.scene.objects[slices.IndexFunc(s.scene.objects, func(o common.Object) bool { return o.Mesh == frondMesh })+5]
	for _, joint := range []int{4, 8, 10} {
		rest := mgl32.Vec3{0, frondLength * float32(joint) / (frondJoints - 1), 0}
		if r, g, b := s.at(mgl32.TransformCoordinate(rest, frond.ToWorld.Mul4(s.scene.joints[int(frond.FirstJoint)+joint]))); g < r+20 {
			t.Errorf("joint %d of a frond is %d, %d, %d, and not green", joint, r, g, b)
		}
	}
	t.Run("Culling", func(t *testing.T) { checkCulling(t, s) })

	// A write to one member changes the next frame, with no set written again.
	exposure := common.ShaderMemberOf(func(v *common.View) *float32 { return &v.Exposure })
	if err := exposure.Write(s.view.Mapped, new(view.Exposure/4)); err != nil {
		t.Fatal(err)
	}
	if before, after := s.brightness(orb), shoot(t, s.renderer).brightness(orb); after > before*3/4 || after == 0 {
		t.Errorf("a quarter of the exposure takes the orb from %d to %d", before, after)
	}
}

func checkCulling(t *testing.T, s shot) {
	draws, err := cull.CullPipeline.Draws.View(s.draws.Mapped)
	if err != nil {
		t.Fatal(err)
	}
	drawn, centered := 0, 0
	for _, command := range draws.Commands {
		drawn += int(command.InstanceCount)
	}
	for _, object := range s.scene.objects {
		if clip := s.project(object.Bounds.Vec3()); max(clip.X(), -clip.X(), clip.Y(), -clip.Y(), clip.Z()) < 1 {
			centered++
		}
	}
	if total := len(s.scene.objects); drawn+int(draws.Culled) != total || drawn < centered || drawn > total/2 {
		t.Errorf("of %d objects, %d are drawn and %d culled, and %d have their center in view", total, drawn, draws.Culled, centered)
	}
}

// One ball over the paving, without lamps or fog, leaves only the sun and the texture to shade the ground.
func TestShadowAndTexture(t *testing.T) {
	ground := mgl32.Vec3{0.7, 0, 0.7} // in a light tile, two tiles from the next
	sparse := &scene{size: size, joints: make([]mgl32.Mat4, 1)}
	sparse.aim(mgl32.Vec3{2, 14, 12}, mgl32.Vec3{2, 0, 0})
	sparse.place(groundMesh, paving, mgl32.Ident4(), 300)
	sparse.placeBall(gold, ground.Add(sparse.view.ToSun.Mul(8)), 0.6)
	s := shoot(t, start(t, sparse, lit.LitKey{Lamps: lit.LitLamps0}))
	along := func(x float32) int { return s.brightness(ground.Add(mgl32.Vec3{x, 0, 0})) }
	if along(0) > along(4)*2/3 {
		t.Errorf("the ball's shadow has the brightness %d, and a like tile in the sun %d", along(0), along(4))
	}
	if like, unlike := along(8)-along(4), along(6)-along(4); max(like, -like) > 20 || max(unlike, -unlike) < 40 {
		t.Errorf("three tiles in a row have the brightness %d, %d and %d", along(4), along(6), along(8))
	}
}

func TestFogVariant(t *testing.T) {
	far := mgl32.Vec3{0, 0, -250}
	horizon := func(look lit.LitKey) (ground, sky int) {
		empty := newScene(size)
		empty.objects, empty.view.Lamps = empty.objects[:1], [common.MaxLamps]common.Lamp{}
		s := shoot(t, start(t, empty, look))
		return s.brightness(far), s.brightness(far.Add(mgl32.Vec3{0, 7, 0}))
	}
	if ground, sky := horizon(foggy); max(ground-sky, sky-ground) > 25 {
		t.Errorf("in fog, the far ground has the brightness %d, and the sky above it %d", ground, sky)
	}
	if ground, sky := horizon(lit.LitKey{Lamps: lit.LitLamps8}); max(ground-sky, sky-ground) < 40 {
		t.Errorf("without fog, the far ground has the brightness %d, and the sky above it %d", ground, sky)
	}
}
