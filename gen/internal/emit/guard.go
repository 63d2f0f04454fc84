package emit

import (
	"fmt"
	"strconv"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// guards adds assignments that compile only while a struct has its layout. The
// compiler's message quotes the field, its offset and the right one.
//
// The compiler only type-checks a function without a name, which makes it the cheapest place for them.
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
	p.write("\tvar _ [", strconv.Itoa(want), "]byte = [", p.use("unsafe"), ".", measure, "(", operand, ")]byte{}\n")
}

func (p *printer) printf(format string, args ...any) { p.text = fmt.Appendf(p.text, format, args...) }
