# The runtime that scripts run on, with the standard library's source embedded.
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/runtime/stdlib/*.swift)
set(library_rows "")
foreach(path IN LISTS library_files)
  string(APPEND library_rows "embed \"${path}\"\n")
endforeach()
set(library_source ${PROJECT_BINARY_DIR}/library_files.s)
configure_file(${PROJECT_SOURCE_DIR}/runtime/library_files.s.in ${library_source} @ONLY)
list(TRANSFORM library_files PREPEND ${PROJECT_SOURCE_DIR}/)
set_source_files_properties(${library_source} PROPERTIES OBJECT_DEPENDS "${library_files}")
enable_language(ASM)

apus_layer(runtime apus_base)
target_sources(apus_runtime PRIVATE ${library_source})
# Scripts spend their time here, whatever kind of build this is.
target_compile_options(apus_runtime PRIVATE $<$<COMPILE_LANGUAGE:C>:-O2>)
target_link_libraries(apus_runtime PUBLIC backtrace -static-libgcc -l:libstdc++.a
                      -Wl,--push-state,--no-as-needed m -Wl,--pop-state)

find_library(APUS_GC_LIBRARY libgc.a)
include(CMakeDependentOption)
cmake_dependent_option(APUS_WITH_GC "Offer --memory=gc, with the Boehm collector" ON APUS_GC_LIBRARY OFF)
if(APUS_WITH_GC)
  target_compile_definitions(apus_runtime PRIVATE APUS_WITH_GC)
  target_link_libraries(apus_runtime PUBLIC ${APUS_GC_LIBRARY})
endif()
