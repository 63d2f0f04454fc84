package model

// aliasVertices makes each vertex type an alias of the first that has its fields,
// so that the compiler instantiates one ShaderVertexBuffer for all of them. A type
// that the user has marked or given methods stays apart.
func (b *builder) aliasVertices() {
	first := map[string]*Decl{}
	for _, d := range b.Decls {
		if d.role != vertexStruct || d.Borrowed || len(d.Twins) > 0 || len(d.Omitted) > 0 {
			continue
		}
		parts := []any{d.Type.Size}
		for _, f := range d.Fields {
			parts = append(parts, f.Name, f.Offset, f.Type.key(), f.Summary)
		}
		key := digest(parts...)
		if d.SameAs = first[key]; d.SameAs == nil {
			first[key] = d
		}
	}
}
