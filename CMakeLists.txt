cmake_minimum_required(VERSION 3.20)
project(apus VERSION 0.1.0 LANGUAGES C DESCRIPTION "JIT runtime for a closure-heavy subset of Swift")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(APUS_WERROR "Treat the C compiler's warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${APUS_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE)
include_directories(${PROJECT_SOURCE_DIR})

# Each code folder is one library, which may use only the layers named after it.
function(apus_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  add_library(apus_${folder} STATIC ${sources})
  target_link_libraries(apus_${folder} PUBLIC ${ARGN})
endfunction()

# Libraries are linked statically: each shared one would add to the start of every script.
apus_layer(base -l:libunistring.a)
apus_layer(ir apus_base m)
apus_layer(frontend apus_ir)
apus_layer(opt apus_ir)
include(runtime/runtime.cmake)
include(jit/jit.cmake)
include(cli/cli.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
