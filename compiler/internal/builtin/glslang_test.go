package builtin

import (
	"regexp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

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
		`hitObjectGetObjectToWorldNV|\w+(ClampARB|QCOM)|\w*(BFloat16|bfloat16|e[45]m[23])\w*EXT|textureFootprint|` +
		`gl_(Scope|Semantics|StorageSemantics|ShadingRateFlag|SubGroup|MaxDualSource|HitIs|HitLSS))`)
	unnamedType = regexp.MustCompile(`hitObject(NV|EXT)`)
)

func (s symbols) addFunction(name, result, params, extensions string) {
	params = unnamedType.ReplaceAllString(structParam.ReplaceAllString(params, "structure"), "unknown type")
	s[name+"("+qualifiers.ReplaceAllString(params, "")+")"] = result + "(" + params + ") " + extensions
}

func parseDump(dump string) symbols {
	s := symbols{}
	for line := range strings.Lines(dump) {
		line = strings.TrimSuffix(line, "\n")
		if m := dumpedVariable.FindStringSubmatch(line); m != nil && !strings.HasSuffix(line, " block") {
			s[m[1]] = m[2] + " " + m[3]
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
			var params []string
			for _, p := range o.Func.Params {
				params = append(params, types.Describe(p.Type, p.Qual))
			}
			s.addFunction(name, types.Describe(o.Func.Result, o.Func.ResultQual), strings.Join(params, ","), extensionNames(o.Extensions))
		}
	}
	return s
}

// differences lists what the two tables do not agree on.
func differences(theirs, ours symbols) []string {
	var lines []string
	for key, want := range theirs {
		if got, ok := ours[key]; !ok {
			lines = append(lines, "missing "+key)
		} else if got != want && !(strings.HasSuffix(want, " ") && strings.HasPrefix(got, want) && stricter.MatchString(key)) {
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
