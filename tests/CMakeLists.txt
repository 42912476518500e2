# Links all of a layer with only the layers below it, so a call in the wrong direction fails the build.
# The same executable holds the layer's unit tests.
find_library(APUS_CRITERION_LIBRARY criterion)
if(APUS_CRITERION_LIBRARY)
  foreach(layer IN ITEMS base ir frontend opt runtime jit)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${layer}/*.c)
    add_executable(unit_${layer} unit/layering.c ${sources})
    target_link_libraries(unit_${layer} PRIVATE -Wl,--whole-archive $<TARGET_FILE:apus_${layer}>
                          -Wl,--no-whole-archive apus_${layer} ${APUS_CRITERION_LIBRARY})
    add_test(NAME unit_${layer} COMMAND unit_${layer})
  endforeach()
  add_executable(unit_cli unit/cli/statistics.c ${PROJECT_SOURCE_DIR}/cli/measure/statistics.c)
  target_link_libraries(unit_cli PRIVATE apus_base m ${APUS_CRITERION_LIBRARY})
  add_test(NAME unit_cli COMMAND unit_cli)
else()
  message(STATUS "Criterion (libcriterion-dev) was not found, so the unit tests are left out")
endif()

# Without libFuzzer the targets are only compiled, which keeps them in step with the code.
foreach(target IN ITEMS frontend ir_text)
  if(APUS_FUZZ)
    add_executable(fuzz_${target} fuzz/${target}.c fuzz/mutate.c ${library_source})
    target_link_libraries(fuzz_${target} PRIVATE -fsanitize=fuzzer apus_frontend)
  else()
    add_library(fuzz_${target} OBJECT fuzz/${target}.c fuzz/mutate.c)
  endif()
endforeach()

# The same for the build that has no collector.
add_library(without_collector OBJECT ${PROJECT_SOURCE_DIR}/runtime/collector.c)

add_test(NAME library COMMAND apus check --library)
add_test(NAME ir COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/run_ir.py $<TARGET_FILE:apus>)
add_test(NAME programs COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/run_programs.py $<TARGET_FILE:apus>)
add_test(NAME differential COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/differential.py $<TARGET_FILE:apus>)
# The longest starts first, and the others share its time.
set_tests_properties(programs PROPERTIES COST 100)

file(GLOB command_line_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(path IN LISTS command_line_tests)
  cmake_path(GET path STEM module)
  string(REPLACE test_ cli_ name ${module})
  add_test(NAME ${name} COMMAND python3 -B -m unittest ${module} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT APUS=$<TARGET_FILE:apus>)
endforeach()
