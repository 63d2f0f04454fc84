package emit

import (
	"fmt"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// guards adds assignments that compile only while a struct has its layout. The
// compiler's message quotes the field, its offset and the right one.
//
// They are a large part of the output and have nothing to align, so they are
// printed as they stand and not formatted. The compiler only type-checks a function
// without a name, which makes it the cheapest place for them.
func (p *printer) guards(d *model.Decl) {
	if replaced := d.Replaced || d.SameAs != nil || d.Pkg != "" || d.Replacement() != nil; replaced || d.Kind == model.Vector || d.Kind == model.Enum {
		return
	}
	p.printf("\n// If one of these fails to compile, %s does not match its shader: run go generate.\nfunc _() {\n", d.Name)
	p.guard("Sizeof", d.Name+"{}", d.Type.Size)
	for _, f := range d.Fields {
		p.guard("Offsetof", d.Name+"{}."+f.Name, f.Offset)
	}
	p.printf("}\n")
}

func (p *printer) guard(measure, operand string, want int) {
	p.printf("\tvar _ [%d]byte = [%s.%s(%s)]byte{}\n", want, p.use("unsafe"), measure, operand)
}

func (p *printer) printf(format string, args ...any) { p.plain = fmt.Appendf(p.plain, format, args...) }
