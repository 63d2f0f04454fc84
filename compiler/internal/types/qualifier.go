package types

// A Qualifier is all that a declaration or expression says beside its type.
// The zero value is that of a temporary. Its commonest methods take a pointer, since Go would copy it for each call.
type Qualifier struct {
	Storage   Storage
	Precision Precision
	BuiltIn   BuiltIn
	Flags     Flags
	layout    *Layout // shared between copies, so never changed in place
}

var noLayout Layout

// Layout returns the layout qualifiers, for reading only. It is never nil.
func (q *Qualifier) Layout() *Layout {
	if q.layout == nil {
		return &noLayout
	}
	return q.layout
}

// HasLayout reports whether any layout qualifier is set.
func (q *Qualifier) HasLayout() bool { return q.layout != nil && *q.layout != Layout{} }

// EditLayout gives q a copy of its layout, and returns that for changing.
func (q *Qualifier) EditLayout() *Layout {
	l := *q.Layout()
	q.layout = &l
	return &l
}

// SetLayout makes q share l, which must not change afterwards. Nil clears it.
func (q *Qualifier) SetLayout(l *Layout) { q.layout = l }

// Has reports whether any of the flags is set.
func (q *Qualifier) Has(f Flags) bool { return q.Flags&f != 0 }

// IsConstant reports whether q is that of a constant expression, specialization constants included.
func (q *Qualifier) IsConstant() bool { return q.Storage == Const || q.Has(SpecConstant) }

// IsFolded reports whether q is that of a constant whose value the compiler knows.
func (q *Qualifier) IsFolded() bool { return q.Storage == Const && !q.Has(SpecConstant) }

// Temporary returns q for a computed value: only the precision and precise stay.
func (q Qualifier) Temporary() Qualifier {
	return Qualifier{Precision: q.Precision, Flags: q.Flags & Precise}
}

// A Storage is where a variable lives.
type Storage uint8

const (
	Temp Storage = iota
	Global
	Const
	Uniform
	Buffer
	Shared
	TileImage
	SpirvStorage // the class is in the layout
	RayPayload
	RayPayloadIn
	HitAttribute
	CallableData
	CallableDataIn
	HitObjectAttributeNV
	HitObjectAttributeEXT
	TaskPayload

	ParamIn
	ParamOut
	ParamInOut
	ReadOnly // a const parameter, or a const variable whose initializer is not constant

	// Stage inputs. The oldest built-in variables each have a storage of their own.
	In
	InVertexID
	InInstanceID
	InFrontFacing
	InFragCoord
	InPointCoord

	// Stage outputs, likewise.
	Out
	OutPosition
	OutPointSize
	OutClipVertex
	OutFragColor
	OutFragDepth
	OutFragStencil
)

var storageNames = [...]string{
	Temp: "temp", Global: "global", Const: "const", Uniform: "uniform", Buffer: "buffer", Shared: "shared",
	TileImage: "tileImageEXT", SpirvStorage: "spirv_storage_class",
	RayPayload: "rayPayloadNV", RayPayloadIn: "rayPayloadInNV", HitAttribute: "hitAttributeNV",
	CallableData: "callableDataNV", CallableDataIn: "callableDataInNV",
	HitObjectAttributeNV: "hitObjectAttributeNV", HitObjectAttributeEXT: "hitObjectAttributeEXT",
	TaskPayload: "taskPayloadSharedEXT",
	ParamIn:     "in", ParamOut: "out", ParamInOut: "inout", ReadOnly: "const (read only)",
	In: "in", InVertexID: "gl_VertexId", InInstanceID: "gl_InstanceId", InFrontFacing: "gl_FrontFacing",
	InFragCoord: "gl_FragCoord", InPointCoord: "gl_PointCoord",
	Out: "out", OutPosition: "gl_Position", OutPointSize: "gl_PointSize", OutClipVertex: "gl_ClipVertex",
	OutFragColor: "fragColor", OutFragDepth: "gl_FragDepth", OutFragStencil: "gl_FragStencilRefARB",
}

func (s Storage) String() string { return storageNames[s] }

// IsInput reports whether s is that of a stage's input.
func (s Storage) IsInput() bool { return s >= In && s < Out }

// IsOutput reports whether s is that of a stage's output.
func (s Storage) IsOutput() bool { return s >= Out }

func (s Storage) IsUniformOrBuffer() bool { return s == Uniform || s == Buffer }

// IsWrittenParam reports whether a call copies the parameter back to its argument.
func (s Storage) IsWrittenParam() bool { return s == ParamOut || s == ParamInOut }

// A Precision is a precision qualifier. Higher ones compare greater.
type Precision uint8

const (
	NoPrecision Precision = iota
	Low
	Medium
	High
)

func (p Precision) String() string { return [...]string{"", "lowp", "mediump", "highp"}[p] }

// Flags holds the qualifiers that are present or not, in the order of the tree dump.
type Flags uint32

const (
	Invariant Flags = 1 << iota
	Precise
	Centroid
	Smooth
	Flat
	NoPerspective
	ExplicitInterp
	PerVertexNV
	PerVertex
	PerPrimitive
	PerView
	PerTask
	Patch
	Sample
	Coherent
	DeviceCoherent
	QueueFamilyCoherent
	WorkgroupCoherent
	SubgroupCoherent
	ShaderCallCoherent
	NonPrivate
	Volatile
	NonTemporal
	Restrict
	NonWritable // readonly
	NonReadable // writeonly
	SpecConstant
	NonUniform
	NullInit
	SpirvByReference
	SpirvLiteral

	InterpolationFlags = Smooth | Flat | NoPerspective | ExplicitInterp
	AuxiliaryFlags     = Centroid | Patch | Sample | PerVertexNV | PerVertex
	CoherenceFlags     = Coherent | DeviceCoherent | QueueFamilyCoherent | WorkgroupCoherent | SubgroupCoherent | ShaderCallCoherent
	MemoryFlags        = CoherenceFlags | NonPrivate | Volatile | NonTemporal | Restrict | NonWritable | NonReadable
)

var flagNames = [...]string{
	"invariant", "noContraction", "centroid", "smooth", "flat", "noperspective", "__explicitInterpAMD",
	"pervertexNV", "pervertexEXT", "perprimitiveNV", "perviewNV", "taskNV", "patch", "sample",
	"coherent", "devicecoherent", "queuefamilycoherent", "workgroupcoherent", "subgroupcoherent",
	"shadercallcoherent", "nonprivate", "volatile", "nontemporal", "restrict", "readonly", "writeonly",
	"specialization-constant", "nonuniform", "null-init", "spirv_by_reference", "spirv_literal",
}

// String returns the flags as the tree dump spells them, each after a space.
func (f Flags) String() string {
	text := ""
	for i, name := range flagNames {
		if f&(1<<i) != 0 {
			text += " " + name
		}
	}
	return text
}
