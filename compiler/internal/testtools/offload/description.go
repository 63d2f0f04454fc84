package main

// This file is the YAML part of a test: its buffers, bindings and expected results.

import (
	"bytes"
	"cmp"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/go-shadergen/shadergen/reflect"
)

type description struct {
	Shaders []struct {
		Constants []struct {
			ID    int    `yaml:"ConstantID"`
			Value string `yaml:"Value"`
			Type  format `yaml:"Type"`
		} `yaml:"SpecializationConstants"`
	} `yaml:"Shaders"`
	Dispatch struct {
		Groups []int `yaml:"DispatchGroupCount"`
	} `yaml:"DispatchParameters"`
	Buffers       []*buffer `yaml:"Buffers"`
	Samplers      []sampler `yaml:"Samplers"`
	PushConstants []struct {
		Values []struct {
			Format format   `yaml:"Format"`
			Offset int      `yaml:"Offset"`
			Data   []string `yaml:"Data"`
		} `yaml:"Values"`
	} `yaml:"PushConstants"`
	Sets []struct {
		Resources []resource `yaml:"Resources"`
	} `yaml:"DescriptorSets"`
	Structures structures    `yaml:"AccelerationStructures"`
	Results    []expectation `yaml:"Results"`
}

type buffer struct {
	Name      string    `yaml:"Name"`
	Format    format    `yaml:"Format"`
	Channels  int       `yaml:"Channels"`
	Stride    int       `yaml:"Stride"`
	ArraySize int       `yaml:"ArraySize"`
	FillSize  int       `yaml:"FillSize"`
	FillValue string    `yaml:"FillValue"`
	Data      yaml.Node `yaml:"Data"`
	Image     struct {
		Width  int `yaml:"Width"`
		Height int `yaml:"Height"`
		Levels int `yaml:"MipLevels"`
	} `yaml:"OutputProps"`

	elements [][]byte // one for each descriptor of an array
	counters []uint64
	texels   reflect.Kind // as the shader declares them
}

type sampler struct {
	Name      string `yaml:"Name"`
	MagFilter string `yaml:"MagFilter"`
	Address   string `yaml:"Address"`
	Compare   string `yaml:"ComparisonOp"`
}

type resource struct {
	Name   string `yaml:"Name"`
	Kind   string `yaml:"Kind"`
	Vulkan struct {
		Binding int  `yaml:"Binding"`
		Counter *int `yaml:"CounterBinding"`
	} `yaml:"VulkanBinding"`
}

func readDescription(text []byte) (*description, error) {
	var d description
	// The suite's own reader passes over a doubled comma.
	if err := yaml.Unmarshal(bytes.ReplaceAll(text, []byte(",,"), []byte(",")), &d); err != nil {
		return nil, err
	}
	for _, b := range d.Buffers {
		if err := b.fill(); err != nil {
			return nil, fmt.Errorf("the buffer %s: %w", b.Name, err)
		}
	}
	return &d, nil
}

func (d *description) buffer(name string) (*buffer, error) {
	for _, b := range d.Buffers {
		if b.Name == name {
			return b, nil
		}
	}
	return nil, fmt.Errorf("the test has no buffer %s", name)
}

// fill gives a buffer its first content.
func (b *buffer) fill() error {
	rows := make([][]string, max(b.ArraySize, 1))
	var err error
	switch {
	case b.Data.IsZero():
		value, err := b.Format.encode(cmp.Or(b.FillValue, "0"))
		if err != nil {
			return err
		}
		for range rows {
			b.elements = append(b.elements, bytes.Repeat(value, b.FillSize/len(value)+1)[:b.FillSize])
		}
		return nil
	case len(rows) > 1:
		err = b.Data.Decode(&rows)
	default:
		err = b.Data.Decode(&rows[0])
	}
	for i := 0; i < len(rows) && err == nil; i++ {
		var data []byte
		data, err = b.Format.encode(rows[i]...)
		b.elements = append(b.elements, data)
	}
	return err
}
