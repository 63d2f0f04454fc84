// This program is built with generated bindings and a list of their blocks. It
// numbers each block's scalars, through setters where there are any, and prints
// the blocks' bytes.
package main

import (
	"encoding/json"
	"os"
	"reflect"
)

// tailLength is the number of elements in a runtime array.
const tailLength = 2

func main() {
	var all [][]byte
	for _, block := range blocks {
		all = append(all, bytesOf(reflect.ValueOf(block)))
	}
	if err := json.NewEncoder(os.Stdout).Encode(all); err != nil {
		panic(err)
	}
}

func bytesOf(block reflect.Value) []byte {
	var n counter
	n.fill(block.Elem())
	if !block.MethodByName("Array").IsValid() {
		return call(block, "Bytes").Bytes()
	}
	array := call(block, "Array")
	elements := reflect.MakeSlice(array.MethodByName("Write").Type().In(1), tailLength, tailLength)
	n.fill(elements)
	mapped := reflect.ValueOf(make([]byte, call(array, "Size", reflect.ValueOf(tailLength)).Int()))
	if !call(array, "WriteHeader", mapped, block).IsNil() || !call(array, "Write", mapped, elements).IsNil() {
		panic("a write failed")
	}
	return mapped.Bytes()
}

func call(v reflect.Value, method string, args ...reflect.Value) reflect.Value {
	return v.MethodByName(method).Call(args)[0]
}

type counter int

func (n *counter) fill(v reflect.Value) {
	if v.CanAddr() {
		if set := v.Addr().MethodByName("Set"); set.IsValid() {
			plain := reflect.New(set.Type().In(0)).Elem()
			n.fill(plain)
			set.Call([]reflect.Value{plain})
			if !reflect.DeepEqual(call(v.Addr(), "Get").Interface(), plain.Interface()) {
				panic("Get does not return what was set in a " + v.Type().String())
			}
			return
		}
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				n.fill(v.Field(i))
			}
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			n.fill(v.Index(i))
		}
	case reflect.Bool:
		v.SetBool(*n%3 != 0)
		*n++
	default:
		v.Set(reflect.ValueOf(*n%127 + 1).Convert(v.Type()))
		*n++
	}
}
