# What find_package(gcsim) reads. It defines gcsim::gcsim, the library, and gcsim::cli, the command line.

include(CMakeFindDependencyMacro)
find_dependency(Boost CONFIG COMPONENTS program_options)
find_dependency(fmt)
find_dependency(spdlog)
find_dependency(Threads)
find_dependency(yaml-cpp)
find_dependency(ZLIB)

include("${CMAKE_CURRENT_LIST_DIR}/gcsim-targets.cmake")
