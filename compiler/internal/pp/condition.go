package pp

import "github.com/go-shadergen/shadergen/compiler/internal/source"

// A condition is an open #if, #ifdef or #ifndef.
type condition struct {
	pos      source.Pos
	done     bool // no later branch can be taken
	dead     bool // the whole of it lies in a skipped group
	seenElse bool
}

// openGroup reads the rest of an #if, #ifdef or #ifndef line.
func (p *Preprocessor) openGroup(name Token) {
	if len(p.conditions) == MaxConditionDepth {
		p.stop(name.Pos, "#if groups are nested too deeply: the limit is %d", MaxConditionDepth)
		return
	}
	c := condition{pos: name.Pos, done: true, dead: p.skipping}
	if !c.dead {
		c.done = p.test(name.Text)
		p.skipping = !c.done
	}
	p.conditions = append(p.conditions, c)
}

// test evaluates a directive's condition. A malformed one counts as true.
func (p *Preprocessor) test(directive string) bool {
	if directive == "if" || directive == "elif" {
		e := p.newEvaluator()
		value := e.expression()
		if !e.failed {
			p.checkLineEnd(e.token, "the condition")
		}
		return value != 0 || e.failed
	}
	name, ok := p.macroName("#" + directive)
	if !ok {
		return true
	}
	p.expectLineEnd("the name of the macro")
	return p.isDefined(name.Text) == (directive == "ifdef")
}

func (p *Preprocessor) isDefined(name string) bool { return p.lookup(name) != nil }

// continueGroup reads the rest of an #elif, #else or #endif line.
func (p *Preprocessor) continueGroup(name Token) {
	n := len(p.conditions)
	if n == 0 {
		p.diags.Errorf(name.Pos, "#%s has no #if before it", name.Text)
		return
	}
	c := &p.conditions[n-1]
	if name.Text == "endif" {
		p.expectLineEnd("#endif")
		p.skipping, p.conditions = c.dead, p.conditions[:n-1]
		return
	}
	if c.seenElse {
		p.diags.Errorf(name.Pos, "#%s cannot follow #else", name.Text).Notef(c.pos, "the group opens here")
	}
	if name.Text == "else" {
		c.seenElse = true
		p.expectLineEnd("#else")
	}
	if p.skipping = c.done; !c.done {
		c.done = name.Text == "else" || p.test("elif")
		p.skipping = !c.done
	}
}

// skipGroups passes lines until a branch is taken or the file ends.
func (p *Preprocessor) skipGroups() {
	var t Token
	for p.skipping && !p.Stopped() {
		if p.scan(&t); t.Kind == EOF {
			if len(p.outer) == 0 {
				return
			}
			p.leave()
			p.skipping = true
		}
		if t.Kind != hash && t.Kind != hashHash || t.flags&startsLine == 0 { // glslang obeys a mistyped "##else" here
			continue
		}
		p.inDirective = true
		switch p.scan(&t); t.Text {
		case "if", "ifdef", "ifndef":
			p.openGroup(t)
		case "elif", "else", "endif":
			p.continueGroup(t)
		}
		p.endDirective()
	}
}
