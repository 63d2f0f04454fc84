package opt

// This file lists the pipelines.

// A pass works on the whole module.
type pass struct {
	name string
	run  func(*module)
}

// A step works on an analyzed function and leaves it analyzed. It reports whether
// it may have made work for the steps before it.
type step struct {
	name string
	run  func(*module, *function) (again bool)
}

type pipeline struct {
	passes []pass
	steps  []step // which simplify repeats
}

var pipelines = [...]pipeline{
	Legal: {[]pass{
		{"inline", (*module).inlineBound},
		{"privates", (*module).localizePrivates},
		{"addresses", each((*module).loadAddressed)},
		{"simplify", each((*module).simplifyUntilLegal)},
		{"interpolants", each((*module).resolveInterpolants)},
		{"resources", each((*module).resolveResources)},
		{"mend", each((*module).mend)},
		{"check", each((*module).check)},
		{"functions", (*module).dropUncalled},
		{"flatten", (*module).flattenResourceArrays},
		{"nonuniform", (*module).markNonUniform},
		{"declarations", (*module).legalizeGlobals},
	}, legalizing},
	Speed: {[]pass{
		{"inline", (*module).inlineWorthwhile},
		{"privates", (*module).localizePrivates},
		{"simplify", each((*module).simplify)},
		{"unroll", each((*module).unrollHinted)},
		{"tables", each((*module).shareTables)},
		{"mend", each((*module).mend)},
		{"loops", each((*module).tightenLoops)},
		{"functions", (*module).dropUncalled},
		{"declarations", (*module).dropUnusedGlobals},
	}, optimizing},
	Size: {[]pass{
		{"inline", (*module).inlineWorthwhile},
		{"privates", (*module).localizePrivates},
		{"simplify", each((*module).simplify)},
		{"tables", each((*module).shareTables)},
		{"mend", each((*module).mend)},
		{"loops", each((*module).tightenLoops)},
		{"functions", (*module).dropUncalled},
		{"declarations", (*module).dropUnusedGlobals},
	}, optimizing},
	Bindable: {[]pass{
		{"analyze", each(func(m *module, f *function) { m.Analyze(f) })},
		{"flatten", (*module).flattenResourceArrays},
	}, nil},
}

var (
	legalizing = []step{
		{"variables", (*module).removeVariables},
		{"fold", (*module).fold},
		{"dead", (*module).removeDead},
		{"unwrap", (*module).unwrap},
		{"join", (*module).joinBlocks},
	}
	optimizing = []step{
		{"variables", (*module).removeVariables},
		{"fold", (*module).fold},
		{"share", (*module).shareValues},
		{"memory", (*module).forwardMemory},
		{"dead", (*module).removeDead},
		{"unwrap", (*module).unwrap},
		{"select", (*module).flattenSelections},
		{"join", (*module).joinBlocks},
	}
)

// each makes a pass of work on one function.
func each(work func(*module, *function)) func(*module) {
	return func(m *module) {
		for _, f := range m.Functions {
			work(m, f)
		}
	}
}

// These bounds on the rounds of simplify keep the work linear. Real code takes two or three.
const (
	maxLegalizingRounds = 100
	maxOptimizingRounds = 10
)

// simplify runs the steps, which feed each other, until none finds more to do.
func (m *module) simplify(f *function) {
	rounds := maxLegalizingRounds
	if m.optimizing() {
		rounds = maxOptimizingRounds
	}
	m.Analyze(f)
	for again := true; again && rounds > 0; rounds-- {
		again = false
		for _, s := range m.steps {
			again = s.run(m, f) || again
			m.passed(s.name)
		}
	}
}
