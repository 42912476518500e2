# The `apus` command.
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/*.c)
add_executable(apus ${cli_sources} cli/report_page.S)
set_property(SOURCE cli/report_page.S PROPERTY OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/cli/report.html)
target_link_libraries(apus PRIVATE apus_frontend apus_opt apus_jit -l:libjansson.a)
set_property(SOURCE cli/main.c PROPERTY COMPILE_DEFINITIONS APUS_VERSION="${PROJECT_VERSION}")
