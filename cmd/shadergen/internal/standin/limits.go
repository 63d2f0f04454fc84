package standin

// This file reads and shows resource limits, in the format of glslc's and glslang's limit files.

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
)

// glslcLimits returns those that "glslc --show-limits" gives other values than glslang does.
func glslcLimits() map[string]int {
	return map[string]int{
		"MaxLights": 8, "MaxTextureUnits": 2, "MaxTextureCoords": 8, "MaxVertexAttribs": 16, "MaxVaryingFloats": 60,
		"MaxVertexTextureImageUnits": 16, "MaxTextureImageUnits": 16, "MaxFragmentUniformComponents": 1024, "MaxDrawBuffers": 8,
		"MaxVertexUniformVectors": 256, "MaxVaryingVectors": 15, "MaxFragmentUniformVectors": 256, "MaxComputeUniformComponents": 512,
		"MaxGeometryUniformComponents": 512, "MaxGeometryVaryingComponents": 60, "MaxFragmentAtomicCounterBuffers": 0, "MaxAtomicCounterBufferSize": 32,
	}
}

// loopLimits are the switches of ESSL 100's appendix A, which a limit file may hold and which we never enforce.
const loopLimits = `nonInductiveForLoops whileLoops doWhileLoops generalUniformIndexing generalAttributeMatrixVectorIndexing
	generalVaryingIndexing generalSamplerIndexing generalVariableIndexing generalConstantMatrixVectorIndexing`

// setLimits obeys pairs of a name and a number.
func (j *job) setLimits(settings string) error {
	for pair := range slices.Chunk(strings.Fields(settings), 2) {
		value, err := strconv.ParseInt(pair[len(pair)-1], 10, 32)
		if err != nil || len(pair) < 2 {
			return fmt.Errorf("the limit %q needs a number after it", pair[0])
		}
		if !slices.Contains(strings.Fields(loopLimits), pair[0]) {
			j.options.Limits[pair[0]] = int(value)
		}
	}
	return nil
}

func (j *job) readLimits(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return j.setLimits(strings.TrimPrefix(string(text), "\ufeff"))
}

func (j *job) showLimits(string) error {
	all := compiler.DefaultLimits()
	maps.Copy(all, j.options.Limits)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		j.reply += fmt.Sprintln(name, all[name])
	}
	return nil
}
