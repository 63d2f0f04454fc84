package spirv

// EachOperand calls visit with the kind and the words of each of in.Operands, in
// order. The words are a slice of in.Operands, so visit may rewrite ids. A pair is
// visited as its two halves, and the parameters of an enumerant follow it. Words
// that the grammar does not explain are visited one by one as literal integers.
//
// The instruction alone does not say how wide the case values of an OpSwitch are:
// set wideCases if its selector has 64 bits.
func (in *Instruction) EachOperand(wideCases bool, visit func(kind OperandKind, words []uint32)) {
	w := operandWalker{rest: in.Operands, wideCases: wideCases && in.Op == OpSwitch}
	w.list(in.Op.entry().operands, visit)
	for len(w.rest) > 0 {
		visit(KindLiteralInteger, w.take(1))
	}
}

type operandWalker struct {
	rest      []uint32
	wideCases bool
	lacks     bool // an operand that is not optional
}

func (w *operandWalker) take(n int) []uint32 {
	n = min(n, len(w.rest))
	words := w.rest[:n:n]
	w.rest = w.rest[n:]
	return words
}

func (w *operandWalker) list(specs []operandSpec, visit func(OperandKind, []uint32)) {
	for _, spec := range specs {
		if spec.kind == KindIdResultType || spec.kind == KindIdResult {
			continue
		}
		w.lacks = w.lacks || spec.count == one && len(w.rest) == 0
		w.operand(spec.kind, visit)
		for spec.count == repeated && len(w.rest) > 0 {
			w.operand(spec.kind, visit)
		}
	}
}

func (w *operandWalker) operand(kind OperandKind, visit func(OperandKind, []uint32)) {
	if len(w.rest) == 0 {
		return
	}
	first := w.rest[0]
	switch kind {
	case KindLiteralString:
		n := 1
		for n < len(w.rest) && w.rest[n-1]>>24 != 0 {
			n++
		}
		visit(kind, w.take(n))
	case KindLiteralContextDependentNumber:
		visit(kind, w.take(len(w.rest)))
	case KindPairLiteralIntegerIdRef:
		n := 1
		if w.wideCases {
			n = 2
		}
		visit(KindLiteralInteger, w.take(n))
		w.operand(KindIdRef, visit)
	case KindPairIdRefLiteralInteger:
		w.operand(KindIdRef, visit)
		w.operand(KindLiteralInteger, visit)
	case KindPairIdRefIdRef:
		w.operand(KindIdRef, visit)
		w.operand(KindIdRef, visit)
	case KindLiteralSpecConstantOpInteger:
		visit(kind, w.take(1))
		if Op(first) != OpSpecConstantOp {
			w.list(Op(first).entry().operands, visit)
		}
	default:
		visit(kind, w.take(1))
		w.parameters(kind, first, visit)
	}
}

// parameters visits the operands that an enumerant, or each bit of a mask, brings.
func (w *operandWalker) parameters(kind OperandKind, value uint32, visit func(OperandKind, []uint32)) {
	switch kind.entry().category {
	case categoryValueEnum:
		w.list(kind.enumerant(value).operands, visit)
	case categoryBitEnum:
		for ; value != 0; value &= value - 1 {
			w.list(kind.enumerant(value&-value).operands, visit)
		}
	}
}
