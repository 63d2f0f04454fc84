package ast

// The built-in functions.
const (
	OpRadians Op = FirstIntrinsic + iota
)

var intrinsicNames = [...]string{
	OpRadians - FirstIntrinsic: "radians",
}

func intrinsicName(op Op) string { return intrinsicNames[op-FirstIntrinsic] }
