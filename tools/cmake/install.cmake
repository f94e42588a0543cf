# `cmake --install` and CPack. The component "program" is all that a user needs; "library" is for other projects.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS gcsim_command COMPONENT program)
install(FILES tools/completion/gcsim DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DATADIR}/gcsim" FILES_MATCHING PATTERN *.schema.json
        PATTERN collectors EXCLUDE)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES CHANGELOG.md LICENSE README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gcsim")
write_basic_package_version_file(gcsim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS gcsim gcsim_cli EXPORT gcsim-targets COMPONENT library)
install(EXPORT gcsim-targets NAMESPACE gcsim:: DESTINATION "${package_folder}" COMPONENT library)
install(FILES tools/cmake/gcsim-config.cmake "${PROJECT_BINARY_DIR}/gcsim-config-version.cmake"
        DESTINATION "${package_folder}" COMPONENT library)
install(DIRECTORY collectors sim DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/gcsim" COMPONENT library
        FILES_MATCHING PATTERN *.h)
install(FILES tools/gcsim/cli.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/gcsim/tools/gcsim" COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the gcsim authors")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME gcsim)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Runs allocation scenarios and writes the GC log that the real JVM would write.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libgcsim-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static libraries, their headers and the CMake package.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libboost-program-options-dev, libspdlog-dev, libyaml-cpp-dev, zlib1g-dev")
include(CPack)
