package lower

import (
	"strings"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file has the methods of RayQuery, from the DirectX Raytracing specification.

// A rayQueryValue is what a method reads of the ray, or after the word Candidate or Committed, of a hit.
type rayQueryValue struct {
	op        spirv.Op
	kind      types.Kind
	rows      int // 0 for a matrix of four rows and three columns
	transpose bool
}

var rayValues = sync.OnceValue(func() map[string]rayQueryValue {
	return map[string]rayQueryValue{
		"Proceed":           {spirv.OpRayQueryProceedKHR, types.Bool, 1, false},
		"RayFlags":          {spirv.OpRayQueryGetRayFlagsKHR, types.Uint, 1, false},
		"RayTMin":           {spirv.OpRayQueryGetRayTMinKHR, types.Float, 1, false},
		"WorldRayOrigin":    {spirv.OpRayQueryGetWorldRayOriginKHR, types.Float, 3, false},
		"WorldRayDirection": {spirv.OpRayQueryGetWorldRayDirectionKHR, types.Float, 3, false},

		"Abort":                      {spirv.OpRayQueryTerminateKHR, types.Void, 1, false},
		"CommitNonOpaqueTriangleHit": {spirv.OpRayQueryConfirmIntersectionKHR, types.Void, 1, false},
	}
})

var hitValues = sync.OnceValue(func() map[string]rayQueryValue {
	return map[string]rayQueryValue{
		"Type":                 {spirv.OpRayQueryGetIntersectionTypeKHR, types.Uint, 1, false},
		"Status":               {spirv.OpRayQueryGetIntersectionTypeKHR, types.Uint, 1, false},
		"RayT":                 {spirv.OpRayQueryGetIntersectionTKHR, types.Float, 1, false},
		"TriangleRayT":         {spirv.OpRayQueryGetIntersectionTKHR, types.Float, 1, false},
		"InstanceIndex":        {spirv.OpRayQueryGetIntersectionInstanceIdKHR, types.Uint, 1, false},
		"InstanceID":           {spirv.OpRayQueryGetIntersectionInstanceCustomIndexKHR, types.Uint, 1, false},
		"GeometryIndex":        {spirv.OpRayQueryGetIntersectionGeometryIndexKHR, types.Uint, 1, false},
		"PrimitiveIndex":       {spirv.OpRayQueryGetIntersectionPrimitiveIndexKHR, types.Uint, 1, false},
		"ObjectRayOrigin":      {spirv.OpRayQueryGetIntersectionObjectRayOriginKHR, types.Float, 3, false},
		"ObjectRayDirection":   {spirv.OpRayQueryGetIntersectionObjectRayDirectionKHR, types.Float, 3, false},
		"ObjectToWorld4x3":     {spirv.OpRayQueryGetIntersectionObjectToWorldKHR, types.Float, 0, false},
		"ObjectToWorld3x4":     {spirv.OpRayQueryGetIntersectionObjectToWorldKHR, types.Float, 0, true},
		"WorldToObject4x3":     {spirv.OpRayQueryGetIntersectionWorldToObjectKHR, types.Float, 0, false},
		"WorldToObject3x4":     {spirv.OpRayQueryGetIntersectionWorldToObjectKHR, types.Float, 0, true},
		"TriangleBarycentrics": {spirv.OpRayQueryGetIntersectionBarycentricsKHR, types.Float, 2, false},
		"TriangleFrontFace":    {spirv.OpRayQueryGetIntersectionFrontFaceKHR, types.Bool, 1, false},

		"InstanceContributionToHitGroupIndex": {spirv.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, types.Uint, 1, false},
	}
})

func (p *Program) CallRayQuery(pos source.Pos, query *ast.Node, name string, args []*ast.Node) *ast.Node {
	switch {
	case name == "TraceRayInline" && len(args) == 4:
		return p.traceInline(pos, query, args)
	case name == "CommitProceduralPrimitiveHit" && len(args) == 1:
		return p.instruction(pos, spirv.OpRayQueryGenerateIntersectionKHR, types.VoidType, query, p.argument(args[0], types.FloatType))
	case len(args) > 0:
		return nil
	case name == "CandidateProceduralPrimitiveNonOpaque":
		return p.Unary(pos, ast.OpLogicalNot, p.instruction(pos, spirv.OpRayQueryGetIntersectionCandidateAABBOpaqueKHR, types.BoolType, query))
	}
	value, operands := rayValues()[name], []*ast.Node{query}
	for committed, prefix := range [...]string{"Candidate", "Committed"} {
		if rest, found := strings.CutPrefix(name, prefix); found {
			value, operands = hitValues()[rest], append(operands, p.B.Uint(pos, committed))
		}
	}
	switch {
	case value.op == 0:
		return nil
	case value.rows > 0:
		return p.instruction(pos, value.op, types.VectorOf(value.kind, value.rows), operands...)
	}
	n := p.instruction(pos, value.op, types.MatrixOf(value.kind, 4, 3), operands...)
	if value.transpose {
		return p.B.Node(ast.OpTranspose, pos, types.MatrixOf(value.kind, 3, 4), n)
	}
	return n
}

func (p *Program) traceInline(pos source.Pos, query *ast.Node, args []*ast.Node) *ast.Node {
	scene, own := types.Of(types.AccelerationStructure), p.B.Uint(pos, query.Type.Params[0].N)
	if !IsConvertible(args[0].Type, scene) || args[3].Type.Record != p.RayStruct(RayDescName).Record {
		return nil
	}
	flags := p.Binary(pos, ast.OpOr, own, p.argument(args[1], types.UintType))
	if p.noteRayFlags(own); flags.IsConstant() {
		p.noteRayFlags(flags)
	}
	var s steps
	operands, ray := []*ast.Node{query, p.argument(args[0], scene), flags, p.argument(args[2], types.UintType)}, p.share(&s, args[3])
	for i := range ray.Type.Parts() {
		operands = append(operands, p.part(pos, ray, i))
	}
	if ast.AnyInvalid(operands...) {
		return p.B.Invalid(pos)
	}
	return p.Sequence(pos, append(s, p.instruction(pos, spirv.OpRayQueryInitializeKHR, types.VoidType, operands...))...)
}
