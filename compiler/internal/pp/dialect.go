package pp

// A Dialect holds the rules by which languages and their versions differ before
// parsing. A front end sets them, after it has read the version with [ScanVersion].
type Dialect struct {
	Version int // the value of __VERSION__

	// Directives.
	VersionDirective   bool // #version exists
	VersionOnFirstLine bool // not even a comment may come before it
	LineNamesNext      bool // #line numbers the line after it, and not itself
	LooseLineEnds      bool // tokens after a whole directive are only warned of
	Strings            bool // strings, #include and file names need no extension
	Splices            bool // a backslash continues a line without an extension
	SplicedComments    bool // and doing so in a comment is not worth a warning

	// Conditions.
	UndefinedIsError  bool // and not 0
	DefinedFromMacros bool // a macro may expand to "defined"

	// Macros.
	HashOperators        bool // # and ## exist
	ExpandsHashOperands  bool // the arguments beside ## are expanded first, unlike in C
	BracesGroupArguments bool // a comma within braces does not end an argument
	Reserved             Reservation

	// AsInC follows C where glslang does not: macros may be variadic and be defined anew, # takes its argument
	// as written, ## makes numbers, #if has 64 bits, ?: and __has_include, and there are #warning and __COUNTER__.
	AsInC bool

	// Literals.
	CharacterLiterals bool

	// LooseNumbers allows 0b101, 1.#INF, 0.xxx and 3f, and h and l as the suffixes of floats. An integer
	// may be too large for its suffix. There are no suffixes for 16-bit integers or microscaling formats.
	LooseNumbers bool
}

// A Reservation says which names no macro may take. Each includes those before it.
type Reservation uint8

const (
	NoNames          Reservation = iota
	PrefixedNames                // "defined", and what starts with GL_; two underscores get a warning
	PredefinedNames              // __LINE__, __FILE__ and __VERSION__
	UnderscoredNames             // any with two underscores in a row
)
