package builtin

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// SampleEnvs returns environments that between them have every built-in.
func SampleEnvs() []Env {
	vulkan, openGL := ast.Target{Client: ast.Vulkan}, ast.Target{Client: ast.OpenGL}
	envs := []Env{
		{100, ast.ES, ast.Fragment, ast.Target{}},
		{300, ast.ES, ast.Vertex, ast.Target{}},
		{310, ast.ES, ast.Compute, vulkan},
		{320, ast.ES, ast.TessControl, ast.Target{}},
		{320, ast.ES, ast.Fragment, vulkan},
		{110, ast.NoProfile, ast.Vertex, ast.Target{}},
		{120, ast.NoProfile, ast.Fragment, ast.Target{}},
		{150, ast.Core, ast.Geometry, ast.Target{}},
		{400, ast.Compatibility, ast.Fragment, ast.Target{}},
		{450, ast.Core, ast.Vertex, openGL},
		{460, ast.Core, ast.Fragment, openGL},
	}
	for stage := range ast.StageCount {
		envs = append(envs, Env{460, ast.Core, stage, vulkan})
	}
	return envs
}

// apart matches the lines of glslang's table that ours cannot hold: generic
// functions, and prototypes that it declares by mistake and cannot call.
var apart = regexp.MustCompile(`vector [,)]|global vector \w|vector \w+[,)]$|coop|^(ERROR|tensor|\w+Tensor\w+NV|saturatedC|abortEXT|debugPrintf|` +
	`bitcastQCOM|extractSub|hal.BitsToInt16|imageAtomic\w+:  global (float|void) .*f16image|texel(Proj|Grad)|sparseTexelGrad)`)

func TestTableIsGlslangs(t *testing.T) {
	suffixes := strings.Fields("vert tesc tese geom frag comp rgen rint rahit rchit rmiss rcall task mesh")
	for _, e := range SampleEnvs() {
		version := strconv.Itoa(e.Version)
		if e.Version > 120 {
			version += " " + e.Profile.String()
		}
		flags := [][]string{ast.Vulkan: {"-V", "--target-env", "vulkan1.3"}, ast.OpenGL: {"-G"}}[e.Target.Client]
		t.Run(version+" "+suffixes[e.Stage], func(t *testing.T) {
			t.Parallel()
			answer := reftest.GlslangSource(t, "a."+suffixes[e.Stage], "#version "+version+"\nvoid main() {}\n", append(flags, "--dump-builtin-symbols")...)
			theirs := parseDump(answer.Text)
			if len(theirs) < 100 {
				t.Fatalf("glslang gives no table:\n%s", answer.Text)
			}
			if lines := differences(theirs, ownSymbols(e)); len(lines) > 0 {
				t.Errorf("%d differences:\n%s", len(lines), strings.Join(lines[:min(len(lines), 10)], "\n"))
			}
		})
	}
}

// symbols maps the head of each declaration to the rest, as glslang's dump of its table spells them.
type symbols map[string]string

var (
	dumpedFunction = regexp.MustCompile(`^(\w+): (.*) \w+\((.*)\)(?: <(.*),>)?$`)
	dumpedVariable = regexp.MustCompile(`^(gl_\w+): (.*?)(?: <(.*),>)?$`)
	parameterName  = regexp.MustCompile(` \w*(,|$)`)
	qualifiers     = regexp.MustCompile(`\b(coherent|volatile|nontemporal|readonly|writeonly|in|out|inout|lowp|mediump|highp) `)
	structParam    = regexp.MustCompile(`structure(\{[^}]*\})?( of \w+)?`)

	// stricter matches the names for which glslang, in some version or stage, forgets to ask for their extension.
	stricter = regexp.MustCompile(`^(abort|debugPrintf|controlBarrier|sparseTex|textureGatherOffsets|swizzleInvocationsMasked|` +
		`hitObjectGetObjectToWorldNV|\w+(ClampARB|QCOM)|\w*(BFloat16|bfloat16|e\dm\d|ue8m0|mxint8)\w*EXT|textureFootprint|dFd|fwidth|dot\w*EXT|absoluteDiff|\w+Saturate|average|count\w+Zeros|multiply32|` +
		`gl_(Scope|Semantics|StorageSemantics|ShadingRateFlag|SubGroup|MaxDualSource|HitIs|HitLSS))`)
	longVector  = regexp.MustCompile(`vector<(\w+), (\d+)>`)
	unnamedType = regexp.MustCompile(`hitObject(NV|EXT)`)
)

func (s symbols) addFunction(name, result, params, extensions string) {
	params = unnamedType.ReplaceAllString(structParam.ReplaceAllString(params, "structure"), "unknown type")
	params, result = longVector.ReplaceAllString(params, "vector<$2> $1"), longVector.ReplaceAllString(result, "vector<$2> $1")
	s[name+"("+qualifiers.ReplaceAllString(params, "")+")"] = result + "(" + params + ") " + extensions
}

func parseDump(dump string) symbols {
	s := symbols{}
	for line := range strings.Lines(dump) {
		line = strings.TrimSuffix(line, "\n")
		if apart.MatchString(line) {
			continue
		}
		if m := dumpedVariable.FindStringSubmatch(line); m != nil && !strings.HasSuffix(line, " block") {
			s[m[1]] = strings.ReplaceAll(m[2], "unsized-element", "unsized") + " " + m[3]
		} else if m := dumpedFunction.FindStringSubmatch(line); m != nil {
			s.addFunction(m[1], m[2], parameterName.ReplaceAllString(structParam.ReplaceAllString(m[3], "structure"), "$1"), m[4])
		}
	}
	return s
}

func extensionNames(ids []ext.ID) string {
	var names []string
	for _, id := range ids {
		names = append(names, id.String())
	}
	return strings.Join(names, ",")
}

func ownSymbols(e Env) symbols {
	s := symbols{}
	for _, name := range e.Names() {
		if v, ok := e.Variable(name); ok && v.Member < 0 {
			s[name] = types.Describe(v.Var.Type, v.Var.Qual) + " " + extensionNames(v.Extensions)
		}
		for _, o := range e.Functions(name) {
			if o.IsGeneric() || name == "halfBitsToInt16" {
				continue
			}
			var params []string
			for _, p := range o.Func.Params {
				params = append(params, types.Describe(p.Type, p.Qual))
			}
			s.addFunction(name, types.Describe(o.Func.Result, o.Func.ResultQual), strings.Join(params, ","), extensionNames(o.Extensions))
		}
	}
	return s
}

// isOnlyStricter reports whether got only adds an extension that glslang forgets.
func isOnlyStricter(key, got, want string) bool {
	return strings.HasSuffix(want, " ") && strings.HasPrefix(got, want) && stricter.MatchString(key)
}

// differences lists what the two tables do not agree on.
func differences(theirs, ours symbols) []string {
	var lines []string
	for key, want := range theirs {
		if got, ok := ours[key]; !ok {
			lines = append(lines, "missing "+key)
		} else if got != want && !isOnlyStricter(key, got, want) {
			lines = append(lines, "differs "+key+": "+got+" WANT "+want)
		}
	}
	for key := range ours {
		if _, ok := theirs[key]; !ok {
			lines = append(lines, "extra "+key)
		}
	}
	slices.Sort(lines)
	return lines
}
