# The back end. It needs libgccjit's header to build, and opens the library itself only to compile.
apus_layer(jit apus_ir apus_runtime)

# Generated code links against the running program, which must therefore hold and export the whole runtime.
target_link_options(apus_jit INTERFACE
  "SHELL:-Wl,--whole-archive $<TARGET_FILE:apus_runtime> -Wl,--no-whole-archive"
  "LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/jit/exports.list" LINKER:--build-id)
