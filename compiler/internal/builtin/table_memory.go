package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
)

const (
	atomicUpdate  = "S(inout memory S, S)"
	scopedUpdate  = "S(inout memory S, S, int, int, int)"
	wideUpdate    = "S(inout memory S, S | int, int, int)"
	halvesUpdate  = "V2(inout memory V2, V2); V4(inout memory V4, V4)"
	counterUpdate = "uint(atomic_uint, uint)"
)

var workgroupBarriers = []family{
	{"barrier", ast.OpBarrier, plain, "void()"},
	{"memoryBarrierShared", ast.OpMemoryBarrierShared, plain, "void()"},
	{"groupMemoryBarrier", ast.OpGroupMemoryBarrier, plain, "void()"},
}

var memoryFunctions = []functionGroup{
	{when: availability{es: 310, desktop: 400, esCore: 310, desktopCore: 430, extensions: []ext.ID{ext.ARB_shader_storage_buffer_object}}, families: []family{
		{"atomicAdd", ast.OpAtomicAdd, ints32, atomicUpdate},
		{"atomicMin", ast.OpAtomicMin, ints32, atomicUpdate},
		{"atomicMax", ast.OpAtomicMax, ints32, atomicUpdate},
		{"atomicAnd", ast.OpAtomicAnd, ints32, atomicUpdate},
		{"atomicOr", ast.OpAtomicOr, ints32, atomicUpdate},
		{"atomicXor", ast.OpAtomicXor, ints32, atomicUpdate},
		{"atomicExchange", ast.OpAtomicExchange, ints32, atomicUpdate},
		{"atomicCompSwap", ast.OpAtomicCompSwap, ints32, "S(inout memory S, S, S)"},
	}},
	{when: availability{es: 310, desktop: 430}, families: []family{
		{"atomicAdd", ast.OpAtomicAdd, ints32, scopedUpdate},
		{"atomicMin", ast.OpAtomicMin, ints32, scopedUpdate},
		{"atomicMax", ast.OpAtomicMax, ints32, scopedUpdate},
		{"atomicAnd", ast.OpAtomicAnd, ints32, scopedUpdate},
		{"atomicOr", ast.OpAtomicOr, ints32, scopedUpdate},
		{"atomicXor", ast.OpAtomicXor, ints32, scopedUpdate},
		{"atomicExchange", ast.OpAtomicExchange, ints32, scopedUpdate},
		{"atomicCompSwap", ast.OpAtomicCompSwap, ints32, "S(inout memory S, S, S, int, int, int, int, int)"},
		{"atomicLoad", ast.OpAtomicLoad, ints32, "S(memory S, int, int, int)"},
		{"atomicStore", ast.OpAtomicStore, ints32, "void(out memory S, S, int, int, int)"},
	}},
	{when: availability{desktop: 440}, allKinds: true, families: []family{
		{"atomicAdd", ast.OpAtomicAdd, ints64 | floats, wideUpdate},
		{"atomicMin", ast.OpAtomicMin, ints64 | floats, wideUpdate},
		{"atomicMax", ast.OpAtomicMax, ints64 | floats, wideUpdate},
		{"atomicAnd", ast.OpAtomicAnd, ints64, wideUpdate},
		{"atomicOr", ast.OpAtomicOr, ints64, wideUpdate},
		{"atomicXor", ast.OpAtomicXor, ints64, wideUpdate},
		{"atomicExchange", ast.OpAtomicExchange, ints64 | floats, wideUpdate},
		{"atomicCompSwap", ast.OpAtomicCompSwap, ints64, "S(inout memory S, S, S | int, int, int, int, int)"},
		{"atomicLoad", ast.OpAtomicLoad, ints64 | floats, "S(memory S, int, int, int)"},
		{"atomicStore", ast.OpAtomicStore, ints64 | floats, "void(out memory S, S, int, int, int)"},
	}},
	{when: availability{desktop: 430}, allKinds: true, families: []family{
		{"atomicAdd", ast.OpAtomicAdd, f16, halvesUpdate},
		{"atomicMin", ast.OpAtomicMin, f16, halvesUpdate},
		{"atomicMax", ast.OpAtomicMax, f16, halvesUpdate},
		{"atomicExchange", ast.OpAtomicExchange, f16, halvesUpdate},
	}},

	{when: availability{es: 310, desktop: 330, esCore: 310, desktopCore: 420, clients: notVulkan, relaxed: true, extensions: []ext.ID{ext.ARB_shader_atomic_counters}}, families: []family{
		{"atomicCounter", ast.OpAtomicCounter, plain, "uint(highp/es atomic_uint)"},
		{"atomicCounterIncrement", ast.OpAtomicCounterIncrement, plain, "uint(highp/es atomic_uint)"},
		{"atomicCounterDecrement", ast.OpAtomicCounterDecrement, plain, "uint(highp/es atomic_uint)"},
	}},
	{when: availability{desktop: 460, clients: notVulkan, relaxed: true}, families: []family{
		{"atomicCounterAdd", ast.OpAtomicCounterAdd, plain, counterUpdate},
		{"atomicCounterMin", ast.OpAtomicCounterMin, plain, counterUpdate},
		{"atomicCounterMax", ast.OpAtomicCounterMax, plain, counterUpdate},
		{"atomicCounterAnd", ast.OpAtomicCounterAnd, plain, counterUpdate},
		{"atomicCounterOr", ast.OpAtomicCounterOr, plain, counterUpdate},
		{"atomicCounterXor", ast.OpAtomicCounterXor, plain, counterUpdate},
		{"atomicCounterExchange", ast.OpAtomicCounterExchange, plain, counterUpdate},
		{"atomicCounterSubtract", ast.OpAtomicCounterSubtract, plain, counterUpdate},
		{"atomicCounterCompSwap", ast.OpAtomicCounterCompSwap, plain, "uint(atomic_uint, uint, uint)"},
	}},
	{when: availability{desktop: 450, desktopEnd: 460, clients: notVulkan, relaxed: true, extensions: []ext.ID{ext.ARB_shader_atomic_counter_ops}}, families: []family{
		{"atomicCounterAddARB", ast.OpAtomicCounterAdd, plain, counterUpdate},
		{"atomicCounterMinARB", ast.OpAtomicCounterMin, plain, counterUpdate},
		{"atomicCounterMaxARB", ast.OpAtomicCounterMax, plain, counterUpdate},
		{"atomicCounterAndARB", ast.OpAtomicCounterAnd, plain, counterUpdate},
		{"atomicCounterOrARB", ast.OpAtomicCounterOr, plain, counterUpdate},
		{"atomicCounterXorARB", ast.OpAtomicCounterXor, plain, counterUpdate},
		{"atomicCounterExchangeARB", ast.OpAtomicCounterExchange, plain, counterUpdate},
		{"atomicCounterSubtractARB", ast.OpAtomicCounterSubtract, plain, counterUpdate},
		{"atomicCounterCompSwapARB", ast.OpAtomicCounterCompSwap, plain, "uint(atomic_uint, uint, uint)"},
	}},

	{when: availability{es: 310, desktop: 150, stages: tessControl}, families: []family{
		{"barrier", ast.OpBarrier, plain, "void()"},
	}},
	{when: availability{es: 310, desktop: 150, stages: compute, esCore: 310, desktopCore: 430, extensions: []ext.ID{ext.ARB_compute_shader}}, families: workgroupBarriers},
	{when: availability{es: 320, desktop: 450, stages: task | mesh, extensions: meshShader}, families: workgroupBarriers},
	{when: availability{es: 310, desktop: 130, esCore: 310, desktopCore: 420, extensions: []ext.ID{ext.ARB_shader_image_load_store}}, families: []family{
		{"memoryBarrier", ast.OpMemoryBarrier, plain, "void()"},
	}},
	{when: availability{es: 310, desktop: 420, esCore: 310, desktopCore: 430, extensions: []ext.ID{ext.ARB_compute_shader}}, families: []family{
		{"memoryBarrierBuffer", ast.OpMemoryBarrierBuffer, plain, "void()"},
		{"memoryBarrierImage", ast.OpMemoryBarrierImage, plain, "void()"},
	}},
	{when: availability{es: 310, desktop: 420, clients: notVulkan, relaxed: true, esCore: 310, desktopCore: 430, extensions: []ext.ID{ext.ARB_compute_shader}}, families: []family{
		{"memoryBarrierAtomicCounter", ast.OpMemoryBarrierAtomicCounter, plain, "void()"},
	}},
	{when: availability{es: 100, desktop: 110, esCore: 100, desktopCore: 420, extensions: []ext.ID{ext.ARB_shader_image_load_store}}, families: []family{
		{"memoryBarrier", ast.OpMemoryBarrier, plain, "void(int, int, int)"},
	}},
	{when: availability{es: 100, desktop: 110, extensions: []ext.ID{ext.KHR_memory_scope_semantics}}, families: []family{
		{"controlBarrier", ast.OpBarrier, plain, "void(int, int, int, int)"},
	}},
	{when: availability{es: 100, desktop: 110, extensions: []ext.ID{ext.EXT_split_barrier}}, families: []family{
		{"controlBarrierArrive", ast.OpBarrierArrive, plain, "void(int, int, int, int)"},
		{"controlBarrierWait", ast.OpBarrierWait, plain, "void(int, int, int, int)"},
	}},
	{when: availability{es: 310, desktop: 150, stages: compute, extensions: []ext.ID{ext.EXT_split_barrier}}, families: []family{
		{"controlBarrierArrive", ast.OpBarrierArrive, plain, "void()"},
		{"controlBarrierWait", ast.OpBarrierWait, plain, "void()"},
	}},
}
