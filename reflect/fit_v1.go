package reflect

// This file states a pipeline in the terms of version 1 signatures, which programs have stored.

import (
	"crypto/sha256"
	"fmt"
)

const signatureHeader1 = "shadergen interface 1"

// membersV1 gives a struct as a digest of its members, and a reference's target by name.
func (l *factList) membersV1(subject string, block *Type) {
	for _, m := range block.wrapped().Members {
		l.add(memberSubject(subject, m), m.Type.String(), m.Name, m.Type.layoutNote(), l.digest(m.Type.Base()))
	}
}

func (l *factList) referencesV1() {
	for done, i := map[*Type]bool{}, 0; i < len(l.pointees); i++ {
		if t := l.pointees[i]; !done[t] {
			done[t] = true
			l.membersV1("reference "+word(t.String()), t)
		}
	}
}

// digest stands for the members of a struct, however deep. It is empty for other types.
func (l *factList) digest(t *Type) string {
	if t.Kind == Pointer && t.Elem != nil {
		l.pointees = append(l.pointees, t.Elem.wrappedType().Base())
	}
	if t.Kind != Struct || l.digests[t] != "" {
		return l.digests[t]
	}
	h, declared := sha256.New(), t.wrapped()
	for i, m := range declared.Members {
		fmt.Fprintln(h, declared.describeMember(i), l.digest(m.Type.Base()))
	}
	l.digests[t] = fmt.Sprintf("{%x}", h.Sum(nil)[:8])
	return l.digests[t]
}

// wrapped returns a struct with Slang's wrappers back around its members.
func (t *Type) wrapped() *Type {
	copied := *t
	copied.Members = nil
	for _, m := range t.Members {
		m.Type = m.Type.wrappedType()
		copied.Members = append(copied.Members, m)
	}
	return &copied
}

func (t *Type) wrappedType() *Type {
	switch {
	case t.wrapper != nil:
		return t.wrapper
	case t.Kind == Array:
		copied := *t
		copied.Elem = t.Elem.wrappedType()
		return &copied
	}
	return t
}
