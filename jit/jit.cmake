# The back end. It needs libgccjit's header to build, and opens the library itself only to compile.
apus_layer(jit apus_ir apus_runtime -l:libxxhash.a)
find_library(APUS_GCC_LIBRARY libgccjit.so.0 REQUIRED)
target_compile_definitions(apus_jit PRIVATE APUS_GCC_LIBRARY="${APUS_GCC_LIBRARY}")

# Generated code links against the running program, which must therefore hold and export the whole runtime.
target_link_options(apus_jit INTERFACE
  "SHELL:-Wl,--whole-archive $<TARGET_FILE:apus_runtime> -Wl,--no-whole-archive"
  "LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/jit/exports.list" LINKER:--build-id)
