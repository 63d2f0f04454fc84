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
	for _, twin := range d.Twins {
		p.twinGuards(d, twin)
	}
	if replaced := d.Replaced || d.SameAs != nil || d.Pkg != "" || len(d.Twins) > 0 && !d.Borrowed; replaced || d.Kind == model.Vector {
		return
	}
	p.printf("\n// If one of these fails to compile, %s does not match its shader: run go generate.\nfunc _() {\n", d.Name)
	p.guard("Sizeof", d.Name+"{}", d.Type.Size)
	for _, f := range d.Fields {
		p.guard("Offsetof", d.Name+"{}."+f.Name, f.Offset)
	}
	p.printf("}\n")
}

func (p *printer) twinGuards(d *model.Decl, twin *model.Twin) {
	p.printf("\n// If one of these fails to compile, %s has changed since it was checked against\n", twin.Type)
	p.printf("// the shader's %s. Run go generate, which shows both layouts.\nfunc _() {\n", d.Name)
	p.guard("Sizeof", twin.Type+"{}", twin.Size)
	for _, f := range twin.Fields {
		p.guard("Offsetof", twin.Type+"{}."+f.Path, f.Offset)
		p.guard("Sizeof", twin.Type+"{}."+f.Path, f.Size)
		if f.Type != "" { // only pointers to the same underlying type convert
			p.printf("\tvar _ = (*%s)(&new(%s).%s)\n", f.Type, twin.Type, f.Path)
		}
	}
	p.printf("}\n")
}

func (p *printer) guard(measure, operand string, want int) {
	p.printf("\tvar _ [%d]byte = [%s.%s(%s)]byte{}\n", want, p.use("unsafe"), measure, operand)
}

func (p *printer) printf(format string, args ...any) { p.plain = fmt.Appendf(p.plain, format, args...) }
