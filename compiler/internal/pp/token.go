package pp

import (
	"math"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A Kind classifies a token. Keywords are identifiers here.
type Kind uint8

// The kinds of token.
const (
	EOF Kind = iota
	Ident
	IntLit    // see Token.Value and Token.Suffix
	FloatLit  // see Token.Float and Token.Suffix
	StringLit // Text is the value, without quotes or escapes
	Illegal   // a character that starts no token; Next reports and drops it

	LParen     // (
	RParen     // )
	LBracket   // [
	RBracket   // ]
	LBrace     // {
	RBrace     // }
	Dot        // .
	Comma      // ,
	Colon      // :
	ColonColon // ::
	Semicolon  // ;
	Question   // ?
	Ellipsis   // ...

	Plus    // +
	Minus   // -
	Star    // *
	Slash   // /
	Percent // %
	Amp     // &
	Pipe    // |
	Caret   // ^
	Tilde   // ~
	Bang    // !
	Shl     // <<
	Shr     // >>
	Inc     // ++
	Dec     // --
	AndAnd  // &&
	OrOr    // ||
	XorXor  // ^^

	Less      // <
	Greater   // >
	LessEq    // <=
	GreaterEq // >=
	Eq        // ==
	NotEq     // !=

	Assign    // =
	AddAssign // +=
	SubAssign // -=
	MulAssign // *=
	DivAssign // /=
	ModAssign // %=
	AndAssign // &=
	OrAssign  // |=
	XorAssign // ^=
	ShlAssign // <<=
	ShrAssign // >>=

	// The rest never leave the preprocessor.
	hash
	hashHash
	apostrophe
	newline
	endOfArgument
	parameter // in a macro's body; Value is its index

	// NumKinds bounds the kinds, so that a parser can size a table or add its own.
	NumKinds
)

var kindNames = [NumKinds]string{
	EOF: "end of file", Ident: "identifier", IntLit: "integer", FloatLit: "number", StringLit: "string", Illegal: "character",
	LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}", Dot: ".", Comma: ",",
	Colon: ":", ColonColon: "::", Semicolon: ";", Question: "?", Ellipsis: "...",
	Plus: "+", Minus: "-", Star: "*", Slash: "/", Percent: "%", Amp: "&", Pipe: "|", Caret: "^", Tilde: "~", Bang: "!",
	Shl: "<<", Shr: ">>", Inc: "++", Dec: "--", AndAnd: "&&", OrOr: "||", XorXor: "^^",
	Less: "<", Greater: ">", LessEq: "<=", GreaterEq: ">=", Eq: "==", NotEq: "!=",
	Assign: "=", AddAssign: "+=", SubAssign: "-=", MulAssign: "*=", DivAssign: "/=", ModAssign: "%=",
	AndAssign: "&=", OrAssign: "|=", XorAssign: "^=", ShlAssign: "<<=", ShrAssign: ">>=",
	hash: "#", hashHash: "##", apostrophe: "'", newline: "end of line", endOfArgument: "end of argument",
}

// String returns a punctuator's spelling, or a word for any other kind.
func (k Kind) String() string {
	if k >= NumKinds {
		return "token " + strconv.Itoa(int(k))
	}
	return kindNames[k]
}

// A Suffix is the type suffix of a numeric literal, in either case.
// Whether the language version has it is for the parser to check.
type Suffix uint8

// The suffixes.
const (
	NoSuffix   Suffix = iota
	SuffixU           // uint
	SuffixL           // int64
	SuffixUL          // uint64
	SuffixS           // int16
	SuffixUS          // uint16
	SuffixF           // float
	SuffixLF          // double; in HLSL, l
	SuffixHF          // float16; in HLSL, h
	SuffixE2M1        // fe2m1, the first of the microscaling formats
	SuffixE2M3
	SuffixE3M2
	SuffixUE8M0
	SuffixMXInt8

	// NumSuffixes sizes a table of suffixes.
	NumSuffixes
)

// A Token is one token after preprocessing.
type Token struct {
	Text   string // as written, but for StringLit
	Value  uint64 // of an IntLit; it fits the suffix's width, read as unsigned. See also Float and Key
	Pos    source.Pos
	Kind   Kind
	Suffix Suffix
	flags  tokenFlags
}

type tokenFlags uint8

const (
	afterSpace tokenFlags = 1 << iota
	startsLine
	forwarded // was part of an argument that another macro expanded
	noExpand  // named a macro while that macro was being expanded
)

// Float returns the value of a FloatLit, not yet rounded to its type.
func (t Token) Float() float64 { return math.Float64frombits(t.Value) }

// Key returns the key of an Ident that AppendNext has read.
func (t *Token) Key() source.Key { return source.Key(t.Value) }

// String describes the token for a message: its text in quotes, or "end of file".
func (t Token) String() string {
	switch t.Kind {
	case EOF, newline, endOfArgument:
		return t.Kind.String()
	case StringLit:
		return strconv.Quote(t.Text)
	}
	return "'" + t.Text + "'"
}

// spelling returns the token as source text.
func (t Token) spelling() string {
	if t.Kind == StringLit {
		return `"` + t.Text + `"`
	}
	return t.Text
}
