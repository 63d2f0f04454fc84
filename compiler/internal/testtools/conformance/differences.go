package main

// This file lists the cases in which glslang is wrong by a specification.

import (
	"regexp"
	"slices"
)

// A difference is a rule that glslang breaks in some cases of the corpus.
type difference struct {
	rule  string   // with its source
	test  string   // of the right value, in package compiler
	files []string // the cases, by a file of their command line
	shows string   // a pattern for the first difference, so that no other hides behind the entry
}

var differences = []difference{
	{
		rule:  "Vulkan, VUID-RuntimeSpirv-None-10148: the sampled image or pointer of a nonuniform resource is decorated NonUniform",
		test:  "TestNonUniformReachesTheOperand",
		files: []string{"spv.nonuniform.frag", "nonuniform-qualifier.vk.nocompat.frag"},
		shows: `shadergen: .*= (SampledImage|AccessChain) .*\[Decorate NonUniform\]`,
	},
	{
		rule:  `GLSL 4.60, "Specialization-Constant Qualifier": a block's layout is based on the default size of an array`,
		test:  "TestOffsets",
		files: []string{"specialization-constant-evaluation.comp"},
		shows: `glslang: +Variable \(Pointer StorageBuffer`,
	},
	{
		rule:  "GL_EXT_buffer_reference: buffer_reference_align is at least the size of the block's largest scalar",
		test:  "TestReferenceAlignment",
		files: []string{"spv.bufferhandle25.frag"},
		shows: `^rejected: .*buffer_reference_align must be at least 8`,
	},
	{
		rule:  "GL_EXT_shader_explicit_arithmetic_types: a float16_t is a 16-bit float, also before it is widened",
		test:  "TestConstantValues",
		files: []string{"stringToDouble.vert"},
		shows: `shadergen: .* 3\.140625`,
	},
	{
		rule:  "GL_EXT_long_vector: a constructor of one scalar fills every component, however the length is specialized",
		test:  "TestVendorInstructions",
		files: []string{"spv.longVectorSpecConst.comp", "spv.longVectorBuiltinsSpecConst.comp", "spv.longVectorBuiltinsSpecConstint32.comp"},
		shows: `shadergen: .*ReplicateEXT`,
	},
	{
		rule:  `GLSL 4.60, "Function Calling Conventions": an out argument is written, also if its length is an expression`,
		test:  "TestVendorInstructions",
		files: []string{"spv.qcom.coopmatConversion.2.comp"},
		shows: `shadergen: Store`,
	},
	{
		rule:  "SPIR-V grammar: the loop control MultipleWaitQueuesQCOM needs the capability of that name",
		test:  "TestVendorInstructions",
		files: []string{"spv.qcom.multiple_wait_queues.comp"},
		shows: `shadergen: Capability MultipleWaitQueuesQCOM`,
	},
}

// excuse returns v as a pass if its problem is the listed difference of c.
func excuse(c testCase, v verdict) verdict {
	for _, d := range differences {
		listed := slices.ContainsFunc(d.files, func(file string) bool { return slices.Contains(c.args, file) })
		if listed && !v.skipped && !v.crashed && regexp.MustCompile(d.shows).MatchString(v.problem) {
			return verdict{difference: d.rule}
		}
	}
	return v
}
