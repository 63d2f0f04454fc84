package ast

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Dump prints the unit in the format of `glslang -i`.
func (u *Unit) Dump(w io.Writer) error {
	d := dumper{bufio.NewWriter(w), u.Files}
	fmt.Fprintf(d, "Shader version: %d\n", u.Version)
	for _, name := range u.Extensions {
		fmt.Fprintf(d, "Requested %s\n", name)
	}
	u.Modes.dump(d, u.Stage)
	d.line(source.NoPos, 0, "Sequence")
	for _, n := range u.Body {
		d.node(n, 1)
	}
	d.line(source.NoPos, 1, "Linker Objects")
	for _, v := range u.Globals {
		d.symbol(source.NoPos, 2, v, v.Type, v.Qual)
	}
	return d.Flush()
}

type dumper struct {
	*bufio.Writer
	files *source.Set
}

func (d dumper) line(pos source.Pos, depth int, text string) {
	place := "0:? "
	if pos != source.NoPos {
		if p := d.files.Line(pos); p.Line != 0 {
			place = p.Source + ":" + strconv.Itoa(p.Line)
		}
	}
	fmt.Fprintf(d, "%s%s%s\n", place, strings.Repeat("  ", depth), text)
}

// branch prints a labelled child, or says that there is none.
func (d dumper) branch(parent, child *Node, depth int, label, absent string) {
	if child != nil {
		d.line(parent.Pos, depth, label)
		d.node(child, depth)
	} else if absent != "" {
		d.line(parent.Pos, depth, absent)
	}
}

func (d dumper) node(n *Node, depth int) {
	switch n.Op {
	case OpSymbol:
		d.symbol(n.Pos, depth, n.Var, n.Type, n.Qual)
	case OpConstant:
		d.constant(n.Pos, depth, n.Values...)
	case OpString:
		d.line(n.Pos, depth, "Constant:")
		d.line(n.Pos, depth+1, `"`+n.Detail.Text+`"`)
	case OpFunction:
		d.function(n, depth)
	case OpSelect:
		d.line(n.Pos, depth, "Test condition and select "+typeOf(n)+n.Hints().selectionHints())
		d.branch(n, n.Args[0], depth+1, "Condition", "")
		d.branch(n, n.Args[1], depth+1, "true case", "true case is null")
		d.branch(n, n.Args[2], depth+1, "false case", "")
	case OpSwitch:
		d.line(n.Pos, depth, "switch"+n.Hints().selectionHints())
		d.line(n.Pos, depth, "condition")
		d.node(n.Args[0], depth+1)
		d.line(n.Pos, depth, "body")
		d.node(n.Args[1], depth+1)
	case OpLoop, OpDoWhile:
		d.line(n.Pos, depth, "Loop with condition "+when(n.Op == OpDoWhile, "not ")+"tested first"+n.Hints().loopHints())
		d.branch(n, n.Args[0], depth+1, "Loop Condition", "No loop condition")
		d.branch(n, n.Args[1], depth+1, "Loop Body", "No loop body")
		d.branch(n, n.Args[2], depth+1, "Loop Terminal Expression", "")
	default:
		d.line(n.Pos, depth, heading(n))
		for _, arg := range n.Args {
			d.node(arg, depth+1)
		}
		if n.Op == OpSwizzle || n.Op == OpMatrixSwizzle {
			d.swizzle(n, depth+1)
		}
	}
}

func heading(n *Node) string {
	name := n.Op.String()
	switch {
	case n.Op == OpSequence:
		return name
	case n.Op.IsBranch(), n.Op == OpCase, n.Op == OpDefault:
		return name + when(len(n.Args) > 0, " with expression")
	case n.Op == OpMember:
		name = n.Field().Name + ": " + name
	case n.Op == OpInstruction:
		name = n.Func.Name
	case n.Op == OpCall:
		name = "Function Call: " + n.Func.MangledName()
	case n.Op == OpConvert:
		name = "Convert " + n.Args[0].Type.Kind.String() + " to " + n.Type.Kind.String()
	case n.Op == OpConstruct:
		name = "Construct " + constructorName(n)
	}
	return name + " " + typeOf(n)
}

func constructorName(n *Node) string {
	switch t := n.Type.Base(); {
	case t.Record != nil, n.Type.IsArray() && len(n.Args) == 1:
		return "structure"
	case t.Kind == types.Reference:
		return "reference"
	case t.IsScalarOrVector1():
		if t.Kind.Bits() == 64 {
			return strings.TrimSuffix(t.Kind.String(), "_t")
		}
		return t.Kind.String()
	default:
		return t.String()
	}
}

func typeOf(n *Node) string {
	text := types.Describe(n.Type, n.Qual)
	if n.Precision() != n.Qual.Precision {
		text += ", operation at " + n.Precision().String()
	}
	return "(" + text + ")"
}

func (d dumper) symbol(pos source.Pos, depth int, v *Var, t *types.Type, q types.Qualifier) {
	d.line(pos, depth, "'"+v.Name+"' ("+types.Describe(t, q)+")")
	switch {
	case v.Values != nil:
		d.values(pos, depth+1, v.Values)
	case v.Init != nil && q.IsConstant():
		d.node(v.Init, depth+1)
	}
}

func (d dumper) function(n *Node, depth int) {
	d.line(n.Pos, depth, "Function Definition: "+n.Func.MangledName()+" "+typeOf(n))
	d.line(n.Pos, depth+1, "Function Parameters: ")
	for _, p := range n.Func.Params {
		d.line(n.Pos, depth+2, "'"+p.Name+"' ("+types.Describe(p.Type, p.Qual)+")")
	}
	if n.Args[0] != nil {
		d.node(n.Args[0], depth+1)
	}
}

func (d dumper) swizzle(n *Node, depth int) {
	d.line(n.Pos, depth, "Sequence")
	for _, c := range n.Swizzle.Components() {
		if n.Op == OpMatrixSwizzle {
			d.constant(n.Pos, depth+1, IntValue(types.Int, int64(c/4)))
		}
		d.constant(n.Pos, depth+1, IntValue(types.Int, int64(c%4)))
	}
}

func (d dumper) constant(pos source.Pos, depth int, values ...Value) {
	d.line(pos, depth, "Constant:")
	d.values(pos, depth+1, values)
}

func (d dumper) values(pos source.Pos, depth int, values []Value) {
	for _, v := range values {
		d.line(pos, depth, v.String()+when(!v.Kind.IsFloat(), " (const "+v.Kind.String()+")"))
	}
}

// String returns the value as the tree dump spells it.
func (v Value) String() string {
	switch f := v.Float(); {
	case v.Kind == types.Bool:
		return strconv.FormatBool(v.Bool())
	case v.Kind.IsSigned():
		return strconv.FormatInt(v.Int(), 10)
	case !v.Kind.IsFloat():
		return strconv.FormatUint(v.Uint(), 10)
	case math.IsInf(f, 1):
		return "+1.#INF"
	case math.IsInf(f, -1):
		return "-1.#INF"
	case math.IsNaN(f):
		return "1.#IND"
	case f != 0 && (math.Abs(f) < 1e-5 || math.Abs(f) > 1e12):
		return strconv.FormatFloat(f, 'e', 13, 64)
	default:
		return strconv.FormatFloat(f, 'f', 6, 64)
	}
}

func (h *Detail) selectionHints() string {
	return when(h.NoShortCircuit, ": no shortcircuit") + when(h.Flatten, ": Flatten") + when(h.DontFlatten, ": DontFlatten")
}

func (h *Detail) loopHints() string {
	return when(h.Unroll, ": Unroll") + when(h.DontUnroll, ": DontUnroll") + when(h.DependencyInfinite, ": Dependency -1") +
		when(h.DependencyLength.IsSet(), ": Dependency "+strconv.Itoa(h.DependencyLength.Int()))
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
