package main

// This file makes mutants. Most changes keep to the grammar, so that they reach the later passes.

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

// A mutant is a shader with a few changes.
type mutant struct {
	shader
	number  int
	changes []string

	tokens []string // with the white space between them
	random *rand.Rand
	words  *vocabulary
	seeds  []shader
}

func (m *mutant) String() string {
	return fmt.Sprintf("%s, of %s: %s", m.fileName(), filepath.Base(m.source.Name), strings.Join(m.changes, "; "))
}

func (m *mutant) fileName() string { return fmt.Sprintf("%d.%v", m.number, m.source.Stage) }

// standalone returns the source with a comment that says how to compile it.
func (m *mutant) standalone() []byte {
	return fmt.Appendf(slices.Clip(m.source.Text), "\n// %v\n// compile: %s -I%s\n", m, m.flags(), filepath.Dir(m.source.Name))
}

var lexeme = regexp.MustCompile(`(?s)\s+|//[^\n]*|/\*.*?\*/|#[^\n]*|"[^"\n]*"|\d*\.\d+\w*|\w+|[-+*/%<>=!&|^]+|.`)

// lexed keeps the tokens of each seed, by its text.
var lexed = map[*byte][]string{}

func tokensOf(s *shader) []string {
	if len(s.source.Text) == 0 {
		return []string{" "}
	}
	key := &s.source.Text[0]
	if lexed[key] == nil {
		lexed[key] = lexeme.FindAllString(string(s.source.Text), -1)
	}
	return lexed[key]
}

// changes are chosen by weight. Each reports whether it found a place.
var changes = []struct {
	weight int
	make   func(*mutant) bool
}{
	{12, (*mutant).swapWord},
	{4, (*mutant).swapEverywhere},
	{5, (*mutant).addQualifier},
	{4, (*mutant).addLayout},
	{3, (*mutant).dropWord},
	{3, (*mutant).addDimension},
	{3, (*mutant).swapName},
	{3, (*mutant).swapNumber},
	{2, (*mutant).dropLine},
	{2, (*mutant).copyLine},
	{3, (*mutant).borrowLine},
	{3, (*mutant).changeStage},
	{3, (*mutant).changeTarget},
}

func newMutant(seeds []shader, number int) *mutant {
	m := &mutant{shader: seeds[number%len(seeds)], number: number, random: rand.New(rand.NewPCG(uint64(number), 0)), seeds: seeds}
	if number < len(seeds) {
		return m
	}
	if m.words = &glslWords; m.isHLSL() {
		m.words = &hlslWords
	}
	m.tokens = slices.Clone(tokensOf(&m.shader))
	for wanted := 1 + m.random.IntN(5)/3; len(m.changes) < wanted; {
		for _, change := range changes {
			if m.random.IntN(200) < change.weight && change.make(m) {
				break
			}
		}
	}
	if !m.isHLSL() && m.random.IntN(2) == 0 {
		m.widen()
	}
	m.changeOptions()
	if m.isHLSL() && m.random.IntN(3) == 0 {
		m.options.HLSLVersion = pick(m, []compiler.HLSLVersion{compiler.HLSL2018, compiler.HLSL2021})
	}
	m.source.Text = []byte(strings.Join(m.tokens, ""))
	return m
}

func pick[T any](m *mutant, items []T) T { return items[m.random.IntN(len(items))] }

// find returns the index of a random token that is wanted.
func (m *mutant) find(wanted func(i int) bool) (int, bool) {
	for range 200 {
		if i := m.random.IntN(len(m.tokens)); m.tokens[i] != "" && wanted(i) {
			return i, true
		}
	}
	return 0, false
}

func (m *mutant) replace(i int, text string) bool {
	line := 1 + strings.Count(strings.Join(m.tokens[:i], ""), "\n")
	m.changes = append(m.changes, fmt.Sprintf("line %d: %q to %q", line, m.tokens[i], text))
	m.tokens[i] = text
	return true
}

// before returns the last token before i that is not blank or a comment, or "".
func (m *mutant) before(i int) string {
	for _, token := range slices.Backward(m.tokens[:i]) {
		if strings.TrimSpace(token) != "" && !strings.HasPrefix(token, "//") && !strings.HasPrefix(token, "/*") {
			return token
		}
	}
	return ""
}

func (m *mutant) isKnown(i int) bool { return m.words.kin(m.tokens[i]) != nil }

func (m *mutant) isName(i int) bool {
	first := m.tokens[i][0] | 0x20
	return 'a' <= first && first <= 'z' && !m.isKnown(i)
}

// startsDeclaration is true of a type or a qualifier that starts a declaration or a parameter.
func (m *mutant) startsDeclaration(i int) bool {
	before := m.before(i)
	return (m.words.declares(m.tokens[i]) || m.tokens[i] == "layout") && (slices.Contains([]string{"", ";", "{", "}", "(", ","}, before) || before[0] == '#') &&
		(i+1 == len(m.tokens) || m.tokens[i+1] != "(" || m.tokens[i] == "layout")
}

func (m *mutant) swapWord() bool {
	i, ok := m.find(m.isKnown)
	return ok && m.replace(i, pick(m, m.words.kin(m.tokens[i])))
}

// swapEverywhere keeps the uses of a type in step with its declarations.
func (m *mutant) swapEverywhere() bool {
	i, ok := m.find(m.isKnown)
	if !ok {
		return false
	}
	old, other := m.tokens[i], pick(m, m.words.kin(m.tokens[i]))
	for j, token := range m.tokens {
		if token == old {
			m.tokens[j] = other
		}
	}
	m.changes = append(m.changes, fmt.Sprintf("every %q to %q", old, other))
	return true
}

func (m *mutant) addQualifier() bool {
	i, ok := m.find(m.startsDeclaration)
	return ok && m.replace(i, pick(m, strings.Fields(pick(m, m.words.qualifiers)))+" "+m.tokens[i])
}

func (m *mutant) addLayout() bool {
	i, ok := m.find(func(i int) bool {
		return m.startsDeclaration(i) && !slices.Contains([]string{"", "(", ","}, m.before(i))
	})
	layout := strings.ReplaceAll(pick(m, strings.Fields(m.words.layouts)), "#", pick(m, numbers))
	return ok && m.replace(i, fmt.Sprintf(m.words.layoutSyntax, layout)+m.tokens[i])
}

func (m *mutant) dropWord() bool {
	i, ok := m.find(func(i int) bool { return m.words.qualifies(m.tokens[i]) })
	return ok && m.replace(i, "")
}

func (m *mutant) addDimension() bool {
	i, ok := m.find(func(i int) bool { return m.isName(i) && (m.words.declares(m.before(i)) || m.before(i) == "}") })
	if !ok {
		return false
	}
	name := m.tokens[i]
	for j := i + 1; j < len(m.tokens); j++ {
		if m.tokens[j] == name {
			m.tokens[j] += "[0]"
		}
	}
	return m.replace(i, name+pick(m, []string{"[]", "[1]", "[2]", "[3]", "[64]"}))
}

func (m *mutant) swapName() bool {
	i, ok := m.find(m.isName)
	j, found := m.find(m.isName)
	return ok && found && m.replace(i, m.tokens[j])
}

var numbers = strings.Fields("0 0 1 1 2 3 4 5 7 8 12 16 31 32 64 256 4096 65536")

func (m *mutant) swapNumber() bool {
	i, ok := m.find(func(i int) bool { return '0' <= m.tokens[i][0] && m.tokens[i][0] <= '9' })
	return ok && m.replace(i, pick(m, []string{"", "", "", "-"})+pick(m, numbers))
}

// findLine returns the bounds of a line of tokens that is a whole statement or declaration.
func findLine(m *mutant, tokens []string) (start, end int, ok bool) {
	for range 200 {
		end = m.random.IntN(len(tokens))
		if tokens[end] != ";" {
			continue
		}
		for start = end; start > 0 && !strings.Contains(tokens[start-1], "\n"); {
			start--
		}
		line := strings.Join(tokens[start:end], "")
		if strings.Count(line, "{") == strings.Count(line, "}") && strings.Count(line, "(") == strings.Count(line, ")") {
			return start, end + 1, true
		}
	}
	return 0, 0, false
}

func (m *mutant) dropLine() bool {
	start, end, ok := findLine(m, m.tokens)
	if ok {
		m.tokens = slices.Replace(m.tokens, start, end, strings.Join(m.tokens[start:end], ""))
	}
	return ok && m.replace(start, "")
}

func (m *mutant) copyLine() bool { return m.insertLineOf(m.tokens) }

func (m *mutant) borrowLine() bool {
	other := &m.seeds[m.random.IntN(len(m.seeds))]
	return other.isHLSL() == m.isHLSL() && m.insertLineOf(tokensOf(other))
}

func (m *mutant) insertLineOf(tokens []string) bool {
	start, end, ok := findLine(m, tokens)
	_, after, found := findLine(m, m.tokens)
	return ok && found && m.replace(after-1, "; "+strings.Join(tokens[start:end], ""))
}

func (m *mutant) changeStage() bool {
	m.source.Stage = compiler.Stage(1 + m.random.IntN(int(pick(m, []compiler.Stage{compiler.Compute, compiler.Mesh}))))
	if m.source.Stage > compiler.Compute && m.options.Target < compiler.Vulkan1_2 {
		m.options.Target, m.options.SPIRV = compiler.Vulkan1_2, 0
	}
	m.changes = append(m.changes, "stage "+m.source.Stage.String())
	return true
}

func (m *mutant) changeTarget() bool {
	m.options.Target, m.options.SPIRV = compiler.Target(m.random.IntN(int(compiler.NoTarget))), 0
	if m.isHLSL() {
		m.options.Target = min(m.options.Target, compiler.Vulkan1_4)
	}
	m.changes = append(m.changes, "target "+m.options.Target.String())
	return true
}

// widen gives a GLSL shader the newest version and the extensions of the words that may have come in.
func (m *mutant) widen() {
	i := slices.IndexFunc(m.tokens, func(token string) bool { return strings.HasPrefix(token, "#version") })
	if i < 0 {
		return
	}
	m.tokens[i] = "#version 460"
	for name := range strings.FieldsSeq(glslExtensions) {
		m.tokens[i] += "\n#extension GL_" + name + " : enable"
	}
}

func (m *mutant) changeOptions() {
	switch o := &m.options; m.random.IntN(16) {
	case 0:
		o.AutoLocations, o.AutoBindings = false, false
	case 1:
		o.Optimize = compiler.OptimizeSpeed
	case 2:
		o.Optimize = compiler.OptimizeSize
	case 3:
		o.Debug = compiler.DebugSource
	case 4:
		o.Debug, o.Optimize = pick(m, []compiler.DebugLevel{compiler.DebugInfo, compiler.DebugInfoSource}), compiler.Optimization(m.random.IntN(2))
	case 5:
		o.Native16 = m.isHLSL()
	}
}
