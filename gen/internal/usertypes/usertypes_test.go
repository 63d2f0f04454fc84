package usertypes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/reflect"
)

var (
	float = &reflect.Type{Kind: reflect.Float, Width: 32, Size: 4}
	word  = &reflect.Type{Kind: reflect.Uint, Width: 32, Size: 4}
	half  = &reflect.Type{Kind: reflect.Float, Width: 16, Size: 2}
	wide  = &reflect.Type{Kind: reflect.Float, Width: 64, Size: 8}
	vec3  = &reflect.Type{Kind: reflect.Vector, Elem: float, Len: 3, Size: 12}
	mat3  = &reflect.Type{Kind: reflect.Matrix, Elem: float, Columns: 3, Rows: 3, Stride: 16, Size: 48}

	lamp   = structOf("Lamp", at(0, "color", vec3), at(12, "power", float), at(16, "reach", float))
	camera = structOf("Camera", at(0, "time", float), at(16, "eye", vec3), at(32, "look_at", vec3))
)

func at(offset int, name string, t *reflect.Type) reflect.Member {
	return reflect.Member{Name: name, Offset: offset, Type: t}
}

func structOf(name string, members ...reflect.Member) *reflect.Type {
	last := members[len(members)-1]
	return &reflect.Type{Kind: reflect.Struct, Name: name, Members: members, Size: last.Offset + last.Type.Size, Layout: reflect.Std140}
}

func only(t *reflect.Type) *reflect.Type { return structOf("B", at(0, "w", t)) }

func arrayOf(t *reflect.Type, length, stride int) *reflect.Type {
	return &reflect.Type{Kind: reflect.Array, Elem: t, Len: length, Stride: stride, Size: length * stride}
}

func claimFor(goType string, t *reflect.Type) Claim {
	builds := []gopkg.Build{{GOOS: "linux", GOARCH: "amd64", Cgo: true}, {GOOS: "linux", GOARCH: "arm64", Cgo: true}}
	return Claim{
		Claim:  gopkg.Claim{Type: goType, Target: t.Name, Builds: builds, Strict: strings.HasPrefix(goType, "Strict")},
		Layout: t, MinSize: t.Size, Size: (t.Size + 15) &^ 15,
		Pos: "a.vert:2:9", MemberPos: map[string]string{"eye": "a.vert:4:10"},
	}
}

func check(dir string, overlay map[string][]byte, claim Claim) (Checked, error) {
	pkg, err := Source{Dir: dir, Overlay: overlay}.Load(claim.Claim)
	if err != nil {
		return Checked{}, err
	}
	return pkg.Check(claim)
}

func writeModule(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	files["go.mod"] = "module m\n\ngo 1.26\n"
	files["vec/vec.go"] = "package vec\n\ntype V3 [n]float32\n\nconst n = 3\n"
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

var rules = []struct {
	name, fields string
	layout       *reflect.Type
	want         string // every message, or "" if the struct fits
}{
	{"Plain", "_ structs.HostLayout; Time float32; _ [12]byte; Eye vec.V3; _ [4]byte; LookAt [3]float32", camera, ""},
	{"OwnNames", "T float32; pad0 [3]float32; From struct{ X, Y, Z float32 }; Spare int32; To vec.V3; _ float32", camera, ""},
	{"Embedding", "Head; Eye vec.V3; _ [4]byte; LookAt vec.V3", camera, ""},
	{"PaddedMatrix", "A [12]float32; B [3][4]float32", structOf("M", at(0, "a", mat3), at(48, "b", mat3)), ""},
	{"PaddedArray", "A [2]struct{ V float32; _ [12]byte }", structOf("A", at(0, "a", arrayOf(float, 2, 16))), ""},
	{"WrappedElements", "Lamps [2]struct{ V Lamp; _ [12]byte }", structOf("L", at(0, "lamps", arrayOf(lamp, 2, 32))), ""},
	{"Header", "Count uint32", structOf("H", at(0, "count", word), at(4, "items", arrayOf(word, 0, 4))), ""},
	{"Half", "H struct{ Bits uint16 }", structOf("H", at(0, "h", half)), ""},
	{"ShaderPadding", "A float32; _ [4]byte; B float32", structOf("P", at(0, "a", float), at(4, "_pad0", word), at(8, "b", float)), ""},
	{"VectorPerElement", "W [4][4]float32", only(arrayOf(float, 4, 16)), ""},
	{"FieldPerElement", "W struct{ A float32; _ [12]byte; B float32 }; _ [12]byte", only(arrayOf(float, 2, 16)), ""},
	{"Grid", "W [2][3]float32", only(arrayOf(arrayOf(float, 3, 4), 2, 12)), ""},
	{"OneElement", "W [1]float32; _ [12]byte", only(arrayOf(float, 1, 16)), ""},
	{"StrictNames", "Time float32; pad0 [12]byte; Eye struct{ X, Y, Z float32 }; _ [4]byte; LookAt vec.V3", camera, ""},
	{"StrictOwnComponents", "W struct{ U, V, W float32 }", only(vec3), ""},
	{"AnyOrder", "W struct{ X, Z, Y float32 }", only(vec3), ""},

	{"StrictOrder", "W struct{ X, Z, Y float32 }", only(vec3),
		"field W of StrictOrder has its components in the order X, Z, Y, which is not that of vec3 w of B; reorder them"},
	{"StrictOrderInArray", "W [2]struct{ b, g, r, _ float32 }", only(arrayOf(vec3, 2, 16)),
		"field W[0] of StrictOrderInArray has its components in the order b, g, r, which is not that of vec3 w[0] of B; reorder them"},
	{"FlatOverPadding", "W [16]float32", only(arrayOf(float, 4, 16)),
		"field W of FlatOverPadding is [16]float32, which does not match float[4] w of B; use [4]struct{ V float32; _ [12]byte }"},
	{"Transposed", "W [3][2]float32", only(arrayOf(arrayOf(float, 3, 4), 2, 12)),
		"field W of Transposed is [3][2]float32, which does not match float[2][3] w of B; use [2][3]float32"},
	{"Flattened", "W [6]float32", only(arrayOf(arrayOf(float, 3, 4), 2, 12)),
		"field W of Flattened is [6]float32, which does not match float[2][3] w of B; use [2][3]float32"},
	{"Folded", "W [2][3]float32", only(arrayOf(float, 6, 4)),
		"field W of Folded is [2][3]float32, which does not match float[6] w of B; use [6]float32"},
	{"ExtraRank", "W [2][1]float32", only(arrayOf(float, 2, 4)),
		"field W[0] of ExtraRank is [1]float32, which does not match float w[0] of B; use float32"},
	{"InnerRank", "W [2][3][2]float32", only(arrayOf(arrayOf(arrayOf(float, 3, 4), 2, 12), 2, 24)),
		"field W[0] of InnerRank is [3][2]float32, which does not match float[2][3] w[0] of B; use [2][3]float32"},
	{"WrappedFlat", "W struct{ V [16]float32 }", only(arrayOf(float, 4, 16)),
		"field W.V of WrappedFlat is [16]float32, which does not match float[4] w of B; use [4]struct{ V float32; _ [12]byte }"},
	{"FlatVectors", "W [8]float32", only(arrayOf(vec3, 2, 16)),
		"field W of FlatVectors is [8]float32, which does not match vec3[2] w of B; use [2][4]float32"},
	{"NoArray", "W float32", only(arrayOf(float, 1, 4)),
		"field W of NoArray is float32, which does not match float[1] w of B; use [1]float32"},
	{"RowsForColumns", "W [4][3]float32", only(mat3),
		"field W of RowsForColumns is [4][3]float32, which does not match mat3 w of B; use [3][4]float32"},
	{"StrictRenamed", "Time float32; _ [12]byte; From vec.V3; _ [4]byte; LookAt vec.V3", camera,
		"field From of StrictRenamed names no member, and in its place is vec3 eye of Camera; rename it eye"},
	{"StrictNested", "W struct{ Color vec.V3; Power, Range float32 }", only(lamp),
		"field W.Range of StrictNested names no member, and in its place is float w.reach of B; rename it reach"},
	{"StrictDropped", "Time, Zoom float32; _ [8]byte; Eye vec.V3; _ [4]byte; LookAt vec.V3", camera,
		"field Zoom of StrictDropped is not in Camera; name it _ if it is padding"},
	{"Unpadded", "Time float32; Eye, LookAt vec.V3", camera,
		"field Eye of Unpadded is at offset 4, but vec3 eye of Camera is at offset 16; insert _ [12]byte before it\n" +
			"field LookAt of Unpadded is at offset 16, but vec3 look_at of Camera is at offset 32; insert _ [4]byte before it"},
	{"Overpadded", "Time float32; _ [16]byte; Eye vec.V3; _ [4]byte; LookAt vec.V3", camera,
		"field Eye of Overpadded is at offset 20, but vec3 eye of Camera is at offset 16; remove 4 bytes before it"},
	{"HiddenGap", "A float32; B float64", structOf("G", at(0, "a", float), at(16, "b", wide)),
		"field B of HiddenGap is at offset 8, but double b of G is at offset 16; insert _ [12]byte before it"},
	{"Swapped", "Time float32; _ [12]byte; LookAt vec.V3; _ [4]byte; Eye vec.V3", camera,
		"fields LookAt and Eye of Swapped are swapped: in Camera, eye comes before look_at"},
	{"Missing", "Time float32; _ [28]byte; LookAt vec.V3", camera,
		"Missing has no field for vec3 eye of Camera; add one of 12 bytes at offset 16"},
	{"Extra", "Time float32; _ [12]byte; Zoom float32; Eye, LookAt vec.V3", camera,
		"field Zoom of Extra is not in Camera; remove it"},
	{"WrongKind", "Time int32; _ [12]byte; Eye vec.V3; _ [4]byte; LookAt [3]float64", camera,
		"field Time of WrongKind is int32, which does not match float time of Camera; use float32\n" +
			"field LookAt of WrongKind is [3]float64, which does not match vec3 look_at of Camera; use [3]float32"},
	{"TooWide", "Time float32; _ [12]byte; Eye [4]float32; LookAt vec.V3", camera,
		"field Eye of TooWide is [4]float32, which does not match vec3 eye of Camera; use [3]float32"},
	{"GoBool", "On bool; _ [3]byte", structOf("B", at(0, "on", word)),
		"field On of GoBool is bool, which does not match uint on of B; use uint32"},
	{"TightMatrix", "A [9]float32", structOf("M", at(0, "a", mat3)),
		"field A of TightMatrix is [9]float32, which does not match mat3 a of M; use [3][4]float32"},
	{"TightArray", "A [2]float32", structOf("A", at(0, "a", arrayOf(float, 2, 16))),
		"the elements of field A of TightArray are 4 bytes apart, but those of float[2] a of A are 16 apart; use [2]struct{ V float32; _ [12]byte }"},
	{"TightElements", "Lamps [2]Lamp", structOf("L", at(0, "lamps", arrayOf(lamp, 2, 32))),
		"the elements of field Lamps of TightElements are 20 bytes apart, but those of Lamp[2] lamps of L are 32 apart; add _ [12]byte at the element's end"},
	{"ShortArray", "Lamps [1]Lamp", structOf("L", at(0, "lamps", arrayOf(lamp, 2, 32))),
		"field Lamps of ShortArray is [1]Lamp, which does not match Lamp[2] lamps of L; use [2]T, where T is a struct with the members of Lamp"},
	{"Nested", "Key struct{ Color vec.V3; Reach, Power float32 }", structOf("N", at(0, "key", lamp)),
		"fields Key.Reach and Key.Power of Nested are swapped: in N, key.power comes before key.reach"},
	{"TooLong", "Time float32; _ [12]byte; Eye vec.V3; _ [4]byte; LookAt vec.V3; _ [8]byte", camera,
		"TooLong is 52 bytes, but Camera takes 48; remove 4 bytes from its end"},
	{"Pointer", "Time *float32", camera,
		"field Time of Pointer holds a pointer, which the GPU cannot follow; store the value itself, or a uint64 for a buffer reference"},
	{"Platform", "Time struct{ N [1]int }", camera,
		"field Time of Platform holds int, whose size depends on the platform; use a sized type such as int32 or uint64"},
	{"Undefined", "Time Seconds", camera,
		"field Time of Undefined has a type that does not compile or that comes from C; spell it with Go's own types"},
}

func TestRules(t *testing.T) {
	text := `package m
import ("structs"; "m/vec")
type Head struct { Time float32; _ [12]byte }
type Lamp struct { Color vec.V3; Power, Reach float32 }
`
	var marks []gopkg.Claim
	for _, r := range rules {
		text += "type " + r.name + " struct { " + r.fields + " }\n"
		marks = append(marks, claimFor(r.name, r.layout).Claim)
	}
	pkg, err := Source{Dir: writeModule(t, map[string]string{"m.go": text})}.Load(marks...)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range rules {
		var got []string
		if _, err := pkg.Check(claimFor(r.name, r.layout)); err != nil {
			for line := range strings.Lines(err.Error()) {
				if _, message, ok := strings.Cut(strings.TrimSpace(line), ": error: "); ok {
					got = append(got, message)
				}
			}
		}
		if got := strings.Join(got, "\n"); got != r.want {
			t.Errorf("%s:\n got %s\nwant %s", r.name, got, r.want)
		}
	}
}

func TestReport(t *testing.T) {
	dir := writeModule(t, map[string]string{"m.go": `package m

import "m/vec"

type View struct {
	Time   float32
	Eye    vec.V3
	_      [4]byte
	LookAt vec.V3
}
`})
	_, err := check(dir, nil, claimFor("View", camera))
	const want = `m.go:7:2: error: field Eye of View is at offset 4, but vec3 eye of Camera is at offset 16; insert _ [12]byte before it
a.vert:4:10: note: eye is declared here
    offset  size  Go: View       |  offset  size  std140: Camera
         0     4  Time float32   |       0     4  float time
  >      4    12  Eye vec.V3     |      16    12  vec3 eye
        16     4  _ [4]byte      |
  >     20    12  LookAt vec.V3  |      32    12  vec3 look_at`
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestOneArchitectureDiffers(t *testing.T) {
	dir := writeModule(t, map[string]string{
		"m.go":       "package m\ntype Clock struct{ Time seconds }\n",
		"m_amd64.go": "package m\ntype seconds float32\n",
		"m_arm64.go": "package m\ntype seconds float64\n",
	})
	_, err := check(dir, nil, claimFor("Clock", structOf("Clock", at(0, "time", float))))
	if err == nil || !strings.Contains(err.Error(), "error: on arm64, field Time of Clock is seconds") {
		t.Errorf("got %v", err)
	}
}

func TestPackageThatDoesNotCompile(t *testing.T) {
	t.Setenv("CC", "no-such-compiler")
	dir := writeModule(t, map[string]string{
		"m.go": `package m
// #include <no_such_header.h>
import "C"
import ("m/native"; . "m/vec"; "not/yet/downloaded")
var _ = NotGeneratedYet(downloaded.X, C.y)
type Room struct { Lamps [2]Element; Sky V3; Gain native.Gain }
`,
		"broken.go":        "package m\nfunc f() { if }\n",
		"shaders_gen.go":   "package m\ntype Element struct{ Stale int }\n",
		"native/native.go": "package native\nimport \"C\"\ntype Gain float32\nvar Handle C.int\n",
	})
	overlay := map[string][]byte{
		filepath.Join(dir, "shaders_gen.go"): []byte("package m\ntype Element struct{ Color [3]float32; Power, Reach float32; _ [12]byte }\n"),
	}
	room := structOf("Room", at(0, "lamps", arrayOf(lamp, 2, 32)), at(64, "sky", vec3), at(76, "gain", float))
	got, err := check(dir, overlay, claimFor("Room", room))
	if err != nil {
		t.Fatal(err)
	}
	want := []Field{
		{"Lamps", 0, 64, "", 2}, {"Lamps[0].Color", 0, 12, "[3]float32", 0}, {"Lamps[0].Power", 12, 4, "float32", 0},
		{"Lamps[0].Reach", 16, 4, "float32", 0}, {"Sky", 64, 12, "[3]float32", 0}, {"Gain", 76, 4, "float32", 0},
	}
	if got.Size != 80 || !slices.Equal(got.Fields, want) {
		t.Errorf("got %+v, want 80 bytes and %+v", got, want)
	}
}
