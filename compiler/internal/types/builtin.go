package types

// A BuiltIn is the meaning of a built-in variable or block member.
type BuiltIn uint16

// NotBuiltIn marks what the user declared.
const NotBuiltIn BuiltIn = 0

var builtInNames = [...]string{NotBuiltIn: ""}

// String returns the name in the tree dump.
func (b BuiltIn) String() string { return builtInNames[b] }
