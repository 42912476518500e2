# `cmake --install` and the Debian package that `cpack` makes.
include(GNUInstallDirs)
install(TARGETS apus)
install(FILES packaging/apus.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME apus)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Apus authors")
set(CPACK_PACKAGE_DESCRIPTION "Apus compiles Swift scripts to native code and runs them. It also counts their
retains and allocations, and measures what specializing their closures wins.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libgccjit is opened only when there is something to compile, so no scan of the executable finds it.
string(REGEX MATCH "^[0-9]+" gcc_major ${CMAKE_C_COMPILER_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgccjit0 (>= ${gcc_major}), libgcc-${gcc_major}-dev, libc6-dev, binutils")
include(CPack)
