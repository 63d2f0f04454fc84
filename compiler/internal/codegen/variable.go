package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A variable is how the translation holds an ast.Var.
type variable struct {
	id      id
	isValue bool // id is the value itself, not a pointer to it
}

// A slotted is a variable with its declaration, which shows whether a slot is from this translation.
type slotted struct {
	decl *ast.Var
	variable
}

func (g *generator) knownVariable(v *ast.Var) (variable, bool) {
	if int(v.Slot) < len(g.variables) && g.variables[v.Slot].decl == v {
		return g.variables[v.Slot].variable, true
	}
	return variable{}, false
}

func (g *generator) rememberVariable(v *ast.Var, known variable) {
	v.Slot = int32(len(g.variables))
	g.variables = append(g.variables, slotted{v, known})
}

// variable returns v's translation, and declares it on first use.
func (g *generator) variable(v *ast.Var) variable {
	known, ok := g.knownVariable(v)
	if ok {
		return known
	}
	builtIn, isBuiltIn := spirv.BuiltIn(0), false
	if v.Qual.BuiltIn != types.NotBuiltIn {
		builtIn, isBuiltIn = g.builtIn(v.Qual.BuiltIn, false)
	}
	switch {
	case v.Qual.IsConstant():
		known = variable{g.namedConstant(v), true}
	case isBuiltIn:
		known.id = g.builtInVariable(v, builtIn)
	default:
		known.id = g.newVariable(v, g.qualifiedType(v.Type, v.Qual))
	}
	g.rememberVariable(v, known)
	to := target{g, known.id, wholeObject}
	to.variableQualifiers(v)
	if isBuiltIn {
		to.builtIn(builtIn, v.Qual.Layout())
	}
	return known
}

// builtInVariable declares a built-in, whose type in SPIR-V may differ from the source's.
func (g *generator) builtInVariable(v *ast.Var, b spirv.BuiltIn) id {
	switch {
	case b == spirv.BuiltInObjectToWorldKHR || b == spirv.BuiltInWorldToObjectKHR:
		if g.sharedBuiltIns[b] == 0 {
			put(&g.sharedBuiltIns, b, g.newVariable(v, g.basicType(types.MatrixOf(types.Float, 4, 3))))
		}
		return g.sharedBuiltIns[b]
	case b >= spirv.BuiltInSubgroupEqMask && b <= spirv.BuiltInSubgroupLtMask:
		return g.newVariable(v, g.basicType(types.VectorOf(types.Uint, 4)))
	default:
		return g.newVariable(v, g.qualifiedType(v.Type, v.Qual))
	}
}

func (g *generator) symbol(n *ast.Node) variable {
	v, known := g.knownVariable(n.Var)
	if !known && isInHeap(n.Qual) {
		g.errorAt(n.Pos, "a use of '"+n.Var.Name+"' other than as an indexed array in a descriptor heap")
	}
	if !known {
		v = g.variable(n.Var)
		if n.Var.Qual.Precision == types.NoPrecision && n.Type.Kind != types.Block { // it takes that of its first use
			g.relax(v.id, n.Qual.Precision)
		}
	}
	if n.Qual.BuiltIn != types.NotBuiltIn && n.Qual.Storage == types.In {
		switch stored := g.elemType(g.typeOf(v.id)); {
		case n.Type == types.Of(types.Uint64) && g.isVector(stored): // a subgroup mask
			mask := g.loadPointer(v.id)
			low, high := g.part(mask, 0), g.part(mask, 1)
			pair := g.construct(g.vectorType(g.typeOf(low), 2), low, high)
			return variable{g.op(spirv.OpBitcast, g.nodeType(n), pair), true}
		case n.Type.IsMatrix() && stored != g.nodeType(n):
			return variable{g.op(spirv.OpTranspose, g.nodeType(n), g.loadPointer(v.id)), true}
		}
	}
	return v
}

func (g *generator) newVariable(v *ast.Var, t id) id {
	class := g.storageClass(v.Type, v.Qual)
	g.declareNarrowStorage(t, class, v)
	operands := append(make([]uint32, 0, 2), uint32(class))
	switch {
	case v.Qual.Storage == types.Uniform && v.Values != nil:
		operands = append(operands, g.constant(v.Type, v.Values))
	case v.Qual.Has(types.NullInit):
		operands = append(operands, g.nullConst(t))
	}
	var result id
	if class == spirv.StorageClassFunction {
		result = g.functionVariable(t, operands[1:]...)
	} else {
		result = g.declare(spirv.OpVariable, g.pointerType(class, t), operands...)
		isEmpty := v.Type.Record != nil && len(v.Type.Record.Fields) == 0
		if !isEmpty && (g.atLeast(4) || class == spirv.StorageClassInput || class == spirv.StorageClassOutput) {
			g.interfaces = append(g.interfaces, result)
		}
	}
	g.name(result, choose(v.Anonymous, "", v.Name))
	if g.info != nil {
		g.describeVariable(v, result)
	}
	return result
}

func (g *generator) functionVariable(t id, initializer ...id) id {
	pointer := g.pointerType(spirv.StorageClassFunction, t)
	result := g.newID(spirv.OpVariable, pointer)
	g.fn.locals = append(g.fn.locals, opcodeWord(spirv.OpVariable, 3+len(initializer)), pointer, result, uint32(spirv.StorageClassFunction))
	extend(&g.fn.locals, initializer)
	return result
}

// local declares a temporary variable, which has no name if name is empty.
func (g *generator) local(t id, name string, p types.Precision, initializer ...id) id {
	result := g.functionVariable(t, initializer...)
	if name != "" {
		g.name(result, name)
	}
	if g.isLocalWithReferences(result) {
		g.decorate(result, spirv.DecorationAliasedPointer)
	}
	return g.relax(result, p)
}

func (g *generator) isLocalWithReferences(x id) bool {
	return !g.references.IsEmpty() && g.opOf(x) == spirv.OpVariable && g.storageClassOf(x) == spirv.StorageClassFunction &&
		g.kindsIn(g.elemType(g.typeOf(x))).has(types.Reference)
}

var storageClasses = [...]spirv.StorageClass{
	types.Global:                spirv.StorageClassPrivate,
	types.Shared:                spirv.StorageClassWorkgroup,
	types.RayPayload:            spirv.StorageClassRayPayloadKHR,
	types.RayPayloadIn:          spirv.StorageClassIncomingRayPayloadKHR,
	types.HitAttribute:          spirv.StorageClassHitAttributeKHR,
	types.CallableData:          spirv.StorageClassCallableDataKHR,
	types.CallableDataIn:        spirv.StorageClassIncomingCallableDataKHR,
	types.HitObjectAttributeNV:  spirv.StorageClassHitObjectAttributeNV,
	types.HitObjectAttributeEXT: spirv.StorageClassHitObjectAttributeEXT,
	types.TaskPayload:           spirv.StorageClassTaskPayloadWorkgroupEXT,
}

func (g *generator) storageClass(t *types.Type, q types.Qualifier) spirv.StorageClass {
	l := q.Layout()
	switch s := q.Storage; {
	case t.Kind == types.RayQuery, t.Kind == types.HitObjectNV, t.Kind == types.HitObjectEXT:
		return spirv.StorageClassPrivate
	case s.IsInput():
		return spirv.StorageClassInput
	case s.IsOutput():
		return spirv.StorageClassOutput
	case s == types.TileImage, t.Kind == types.Sampler && t.Sampler.Class == types.Attachment:
		g.feature(spirv.CapabilityTileImageColorReadAccessEXT, "SPV_EXT_shader_tile_image")
		return spirv.StorageClassTileImageEXT
	case l.Has(types.TileAttachment), t.Sampler.Tile:
		g.feature(spirv.CapabilityTileShadingQCOM, "SPV_QCOM_tile_shading")
		return spirv.StorageClassTileAttachmentQCOM
	case t.Kind == types.AtomicUint:
		return spirv.StorageClassAtomicCounter
	case (s == types.Uniform || !g.unit.Dialect.OpaqueValues) && t.ContainsOpaque():
		return spirv.StorageClassUniformConstant
	case s.IsUniformOrBuffer():
		return g.resourceClass(t, q)
	case s == types.SpirvStorage:
		return spirv.StorageClass(l.Spirv.StorageClass.Int())
	case s == types.Shared && t.Kind == types.Block:
		g.feature(spirv.CapabilityWorkgroupMemoryExplicitLayoutKHR, "SPV_KHR_workgroup_memory_explicit_layout")
		return spirv.StorageClassWorkgroup
	case int(s) < len(storageClasses) && storageClasses[s] != 0:
		return storageClasses[s]
	default:
		return spirv.StorageClassFunction
	}
}

func (g *generator) resourceClass(t *types.Type, q types.Qualifier) spirv.StorageClass {
	switch {
	case q.Layout().Has(types.ShaderRecord):
		return spirv.StorageClassShaderRecordBufferKHR
	case q.Storage == types.Buffer && g.usesStorageBuffers():
		g.extensionBefore(3, "SPV_KHR_storage_buffer_storage_class")
		return spirv.StorageClassStorageBuffer
	case q.Layout().Has(types.PushConstant):
		return spirv.StorageClassPushConstant
	case t.Kind == types.Block:
		return spirv.StorageClassUniform
	default:
		return spirv.StorageClassUniformConstant
	}
}
