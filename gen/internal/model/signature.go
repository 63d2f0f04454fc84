package model

// This file finds the runs of lines that long signatures have in common. An engine's pipelines
// repeat the same structs and constants, which would otherwise be half of the output.

import (
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/parallel"
)

const (
	longSignature = 4 << 10 // a shorter one stays whole
	leastPassage  = 256     // bytes
	mostPassages  = 1000    // of one signature, each of which deepens its expression
)

// A Passage is some lines of a signature.
type Passage struct {
	Text string
	Name string // of its constant, if it is shared

	uses int
}

// sharePassages cuts the long signatures up, and names the passages that are repeated.
func (b *builder) sharePassages(taken scope) {
	cuts := make([][]string, len(b.Pipelines))
	parallel.For(len(cuts), func(i int) { cuts[i] = cutSignature(b.Pipelines[i].Signature) })
	known := map[string]*Passage{}
	for i, p := range b.Pipelines {
		for _, text := range cuts[i] {
			if known[text] == nil {
				known[text] = &Passage{Text: text}
			}
			known[text].uses++
			p.Passages = append(p.Passages, known[text])
		}
	}
	for _, p := range b.Pipelines {
		for i, passage := range p.Passages {
			if passage.uses > 1 && passage.Name == "" {
				taken.assign([]request{{name: &passage.Name, candidates: []string{unexported(exported(p.Name)) + "Lines" + strconv.Itoa(i)}}})
				b.Passages = append(b.Passages, passage)
			}
		}
	}
}

// cutSignature ends a passage after about one line in eight. The line's text decides,
// so signatures that differ at first are cut alike where they agree again.
func cutSignature(signature string) (passages []string) {
	if len(signature) < longSignature {
		return nil
	}
	start, end := 0, 0
	for line := range strings.Lines(signature) {
		end += len(line)
		if end == len(signature) || end-start >= max(leastPassage, len(signature)/mostPassages) && crc32.ChecksumIEEE([]byte(line))%8 == 0 {
			passages, start = append(passages, signature[start:end]), end
		}
	}
	return passages
}
