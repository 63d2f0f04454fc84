package fold

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

type vector []float64

func vectorOf(n *ast.Node) vector {
	v := make(vector, len(n.Values))
	for i, value := range n.Values {
		v[i] = Rounded(value).Float()
	}
	return v
}

func (v vector) dot(w vector) float64 {
	sum := 0.0
	for i := range v {
		sum += float64(v[i] * w[i])
	}
	return sum
}

// combine returns a*v - b*w.
func combine(a float64, v vector, b float64, w vector) vector {
	out := make(vector, len(v))
	for i := range v {
		out[i] = float64(a*v[i]) - float64(b*w[i])
	}
	return out
}

// geometric folds a function that takes its vectors whole.
func geometric(op ast.Op, result *types.Type, args []*ast.Node) []ast.Value {
	if !result.Kind.IsFloat() {
		return nil
	}
	operands := make([]vector, len(args))
	for i, arg := range args {
		operands[i] = vectorOf(arg)
		if len(operands[i]) != len(operands[0]) && op != ast.OpOuterProduct && (op != ast.OpRefract || i != 2) {
			return nil
		}
	}
	var out []ast.Value
	for _, f := range geometry(op, operands) {
		out = append(out, floatValue(result.Kind, f))
	}
	return out
}

func geometry(op ast.Op, operands []vector) vector {
	v, w := operands[0], operands[min(1, len(operands)-1)]
	switch op {
	case ast.OpLength:
		return vector{math.Sqrt(v.dot(v))}
	case ast.OpDistance:
		d := combine(1, w, 1, v)
		return vector{math.Sqrt(d.dot(d))}
	case ast.OpDot:
		return vector{v.dot(w)}
	case ast.OpCross:
		minor := func(i, j int) float64 { return float64(v[i]*w[j]) - float64(v[j]*w[i]) }
		return vector{minor(1, 2), minor(2, 0), minor(0, 1)}
	case ast.OpNormalize:
		length := math.Sqrt(v.dot(v))
		return v.each(func(x float64) float64 { return x / length })
	case ast.OpFaceForward:
		if w.dot(operands[2]) < 0 {
			return v
		}
		return v.each(func(x float64) float64 { return -x })
	case ast.OpReflect:
		return combine(1, v, 2*v.dot(w), w)
	case ast.OpRefract:
		return refract(v, w, operands[2][0])
	case ast.OpOuterProduct:
		var out vector
		for _, scale := range w {
			out = append(out, v.each(func(x float64) float64 { return x * scale })...)
		}
		return out
	default:
		return nil
	}
}

func (v vector) each(f func(float64) float64) vector {
	out := make(vector, len(v))
	for i, x := range v {
		out[i] = f(x)
	}
	return out
}

func refract(incident, normal vector, eta float64) vector {
	cosine := incident.dot(normal)
	k := 1 - float64(float64(eta*eta)*(1-float64(cosine*cosine)))
	if k < 0 {
		return make(vector, len(incident))
	}
	return combine(eta, incident, float64(eta*cosine)+math.Sqrt(k), normal)
}
