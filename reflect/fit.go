package reflect

// This file compares a pipeline with the signature of an earlier one.

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Fits reports whether p can take the place of the pipeline that had the given
// [Pipeline.Signature], with the same layouts, buffers and vertex data. It returns
// nil if so, and otherwise an error that lists the differences.
//
// p may use less than the earlier pipeline, and may change its code, what its
// stages pass to each other and the defaults of specialization constants.
// A signature of version 1 is compared on what it holds, which is less.
func (p *Pipeline) Fits(signature string) error {
	header, body, _ := strings.Cut(strings.ReplaceAll(signature, "\r\n", "\n"), "\n")
	if header != signatureHeader && header != signatureHeader1 {
		return errors.New("the signature is not from this version of shadergen; run go generate")
	}
	c := comparison{before: map[string][]promise{}, structs: map[structPair]*change{}}
	for line := range strings.SplitSeq(body, "\n") {
		subject, value, _ := strings.Cut(line, ": ")
		was := promise{value: value}
		if i := strings.LastIndex(value, innerMark); i >= 0 && header == signatureHeader {
			was = promise{value[:i], value[i+1:]}
		}
		c.before[subject] = append(c.before[subject], was)
	}
	minor := 0
	if was := c.before[versionSubject]; len(was) > 0 {
		minor, _ = strconv.Atoi(strings.TrimPrefix(was[0].value, "1."))
	}
	var changes []error
	now := p.facts(header == signatureHeader1, minor)
	defer now.release()
	for _, f := range now.facts {
		if f.derived && len(changes) > 0 {
			break
		}
		if found := c.check(f); found != nil {
			changes = append(changes, found)
		}
	}
	return errors.Join(changes...)
}

// A promise is a fact as a signature has it.
type promise struct {
	value string
	inner string // the subject under which the members of its struct stand
}

type structPair struct {
	before string
	now    *Type
}

type comparison struct {
	before  map[string][]promise
	structs map[structPair]*change
}

// A change is a fact that no promise covers. Its was is empty if there is no promise at all.
type change struct {
	subject, was, now string
	behindReference   bool
}

func (c *change) Error() string {
	if c.was == "" {
		return fmt.Sprintf("%s is new: %s", c.subject, c.now)
	}
	return fmt.Sprintf("%s was %s and is now %s", c.subject, c.was, c.now)
}

// check compares f with the promises on its subject, and returns nil if one covers it.
func (c *comparison) check(f fact) *change {
	promises := c.before[f.subject]
	if len(promises) == 0 && f.optional {
		return nil
	}
	found := &change{subject: f.subject, now: f.value}
	for i, was := range promises {
		if was.value != f.value {
			if i == 0 {
				found.was = was.value
			}
			continue
		}
		switch inside := c.checkStruct(structPair{was.inner, f.inner}); {
		case inside == nil:
			return nil
		case inside.behindReference:
			found = inside
		case f.refers:
			found = &change{"reference " + f.inner.String() + " " + inside.subject, inside.was, inside.now, true}
		default:
			found = &change{
				subject: f.subject,
				was:     fmt.Sprintf("%s {%s: %s}", f.value, inside.subject, cmp.Or(inside.was, "nothing")),
				now:     fmt.Sprintf("%s {%s: %s}", f.value, inside.subject, inside.now),
			}
		}
	}
	return found
}

// checkStruct returns the first difference in a struct, however deep.
func (c *comparison) checkStruct(pair structPair) *change {
	if found, seen := c.structs[pair]; seen || pair.now == nil {
		return found
	}
	c.structs[pair] = nil // a reference may lead back here
	for _, m := range pair.now.Members {
		if found := c.check(memberFact(pair.before, m)); found != nil {
			found.subject = strings.TrimPrefix(found.subject, pair.before+" ")
			c.structs[pair] = found
			return found
		}
	}
	return nil
}
