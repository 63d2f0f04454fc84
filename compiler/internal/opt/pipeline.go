package opt

// This file lists the pipelines.

// A pass works on the whole module, or else on each function.
type pass struct {
	name  string
	whole func(*module)
	each  func(*module, *function)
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
		{name: "inline", whole: (*module).inlineBound},
		{name: "privates", whole: (*module).localizePrivates},
		{name: "addresses", each: (*module).loadAddressed},
		{name: "simplify", each: (*module).simplifyUntilLegal},
		{name: "interpolants", each: (*module).resolveInterpolants},
		{name: "resources", each: (*module).resolveResources},
		{name: "mend", each: (*module).mend},
		{name: "check", each: (*module).check},
		{name: "functions", whole: (*module).dropUncalled},
		{name: "flatten", whole: (*module).flattenResourceArrays},
		{name: "nonuniform", whole: (*module).markNonUniform},
		{name: "declarations", whole: (*module).legalizeGlobals},
	}, legalizing},
	Speed: {[]pass{
		{name: "inline", whole: (*module).inlineWorthwhile},
		{name: "privates", whole: (*module).localizePrivates},
		{name: "simplify", each: (*module).simplify},
		{name: "unroll", each: (*module).unrollHinted},
		{name: "tables", each: (*module).shareTables},
		{name: "mend", each: (*module).mend},
		{name: "loops", each: (*module).tightenLoops},
		{name: "functions", whole: (*module).dropUncalled},
		{name: "declarations", whole: (*module).dropUnusedGlobals},
	}, optimizing},
	Size: {[]pass{
		{name: "inline", whole: (*module).inlineWorthwhile},
		{name: "privates", whole: (*module).localizePrivates},
		{name: "simplify", each: (*module).simplify},
		{name: "tables", each: (*module).shareTables},
		{name: "mend", each: (*module).mend},
		{name: "loops", each: (*module).tightenLoops},
		{name: "functions", whole: (*module).dropUncalled},
		{name: "declarations", whole: (*module).dropUnusedGlobals},
	}, optimizing},
	Bindable: {[]pass{
		{name: "analyze", each: (*module).analyze},
		{name: "flatten", whole: (*module).flattenResourceArrays},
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

func (p pass) run(m *module) {
	if p.whole != nil {
		p.whole(m)
		return
	}
	for _, f := range m.Functions {
		p.each(m, f)
	}
}

func (m *module) analyze(f *function) { m.Analyze(f) }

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
