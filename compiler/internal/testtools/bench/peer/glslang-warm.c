// Times glslang as a warm library: GLSL text in memory to SPIR-V words, one
// thread, Vulkan 1.2, no optimiser, built-in tables already set up.
// Prints "nanoseconds path" for each file that compiles: the best of 15 runs.
// The files after an argument -D are HLSL, with the entry point main.
// -L says the same, and turns on the optimiser, which legalises them.
//
//   cc -O2 glslang-warm.c -I$P/include -L$P/lib -Wl,-rpath,$P/lib \
//      -lglslang -lglslang-default-resource-limits -o glslang-warm
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int hlsl, legal;

static int stage_of(const char *path) {
    static const char *const suffixes[] = {".vert", ".tesc", ".tese", ".geom", ".frag", ".comp"};
    const char *dot = strrchr(path, '.');
    for (int i = 0; dot && i < 6; i++)
        if (strcmp(dot, suffixes[i]) == 0) return i;
    return -1;
}

static int compile(const char *source, glslang_stage_t stage) {
    const glslang_input_t input = {
        .language = hlsl ? GLSLANG_SOURCE_HLSL : GLSLANG_SOURCE_GLSL, .stage = stage, .code = source,
        .client = GLSLANG_CLIENT_VULKAN, .client_version = GLSLANG_TARGET_VULKAN_1_2,
        .target_language = GLSLANG_TARGET_SPV, .target_language_version = GLSLANG_TARGET_SPV_1_5,
        .default_version = 100, .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT | (hlsl ? GLSLANG_MSG_READ_HLSL_BIT : 0),
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_shader_set_preprocessed_code(shader, source); // parse runs the preprocessor itself
    if (hlsl) glslang_shader_set_entry_point(shader, "main");
    int ok = glslang_shader_parse(shader, &input);
    if (ok) {
        glslang_program_add_shader(program, shader);
        ok = glslang_program_link(program, input.messages);
    }
    if (ok) {
        glslang_spv_options_t options = {.disable_optimizer = !legal};
        glslang_program_SPIRV_generate_with_options(program, stage, &options);
    }
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    return ok;
}

static long long now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1000000000LL + t.tv_nsec;
}

int main(int argc, char **argv) {
    glslang_initialize_process();
    for (int i = 1; i < argc; i++) {
        legal |= strcmp(argv[i], "-L") == 0;
        hlsl |= legal || strcmp(argv[i], "-D") == 0;
        int stage = stage_of(argv[i]);
        FILE *file = stage < 0 ? NULL : fopen(argv[i], "r");
        if (!file) continue;
        char *source = NULL;
        size_t size = 0;
        if (getdelim(&source, &size, '\0', file) > 0 && compile(source, stage)) {
            long long best = -1;
            for (int run = 0; run < 15; run++) {
                long long start = now();
                compile(source, stage);
                long long took = now() - start;
                if (best < 0 || took < best) best = took;
            }
            printf("%lld %s\n", best, argv[i]);
        }
        free(source);
        fclose(file);
    }
    glslang_finalize_process();
}
