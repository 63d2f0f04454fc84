// Package link joins the units of each stage, checks what only a whole stage
// or program shows, and assigns the locations and bindings that the source
// left open.
package link

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// An Input is a unit, and the start of its file for errors that have no better place.
type Input struct {
	*ast.Unit
	Start source.Pos
}

// A Stage is the units of one pipeline stage, joined.
type Stage struct {
	*ast.Unit

	diags *source.Diagnostics
	start source.Pos // of its first file
	// later holds the units that were merged into the first. Until Resolve,
	// their nodes still name their own declarations, as a tree dump shows them.
	later   []*ast.Unit
	renamed [][2]*ast.Var // blocks to which two files give different instance names
}

// A Linker serves one link. It holds the first stage, which then need not be allocated.
type Linker struct {
	first  Stage
	stages [1]*Stage
}

// Link joins units that parsed without error, and returns their stages in
// pipeline order. It changes the units. Errors go to diags.
func (l *Linker) Link(units []Input, diags *source.Diagnostics) []*Stage {
	if len(units) > 1 {
		units = slices.Clone(units)
		slices.SortStableFunc(units, func(a, b Input) int { return cmp.Compare(a.Stage, b.Stage) })
	}
	stages := l.stages[:0]
	for _, u := range units {
		if n := len(stages); n > 0 && stages[n-1].Stage == u.Stage {
			stages[n-1].merge(u.Unit, u.Start)
		} else {
			s := &l.first
			if n > 0 {
				s = new(Stage)
			}
			*s = Stage{Unit: u.Unit, start: u.Start, diags: diags}
			stages = append(stages, s)
		}
	}
	shareLengths(stages)
	for _, s := range stages {
		s.bindCalls()
		s.checkEntry()
		s.checkRecursion()
		s.removeUncalled()
		s.checkGlobals()
		s.checkModes()
		s.sizeArrayed()
		s.fixLengths()
	}
	if diags.ErrorCount() == 0 {
		checkProgram(stages)
	}
	return stages
}

// Heading returns what a tree dump says of the stage before the trees.
func (s *Stage) Heading() string {
	text := fmt.Sprintf("\nLinked %s stage:\n\n", s.Stage)
	for _, pair := range s.renamed {
		text += "WARNING: one block has two instance names\n"
		for _, v := range pair {
			text += fmt.Sprintf("    %s stage: Block: %s Instance: %s: \"\"\n", s.Stage, nameOf(v), v.Name)
		}
	}
	return text
}

// place is where an error of the stage as a whole is reported.
func (s *Stage) place() source.Pos {
	if s.Entry != nil {
		return s.Entry.Pos
	}
	return s.start
}

func (s *Stage) checkEntry() {
	if s.Entry != nil {
		return
	}
	d := s.diags.Errorf(s.start, "the %s stage has no entry point: define a function named '%s'", s.Stage, s.EntryName)
	for _, f := range s.functions() {
		if len(d.Notes) < 3 {
			d.Notef(f.Pos, "it defines '%s'", f.Name)
		}
	}
}
