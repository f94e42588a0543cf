cmake_minimum_required(VERSION 3.22)
project(gcsim VERSION 0.1.0 DESCRIPTION "A simulator of HotSpot's garbage collectors" LANGUAGES CXX)

option(GCSIM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GCSIM_INSTALL "Add the rules to install and package gcsim" ${PROJECT_IS_TOP_LEVEL})
option(GCSIM_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(GCSIM_BUILD_FUZZERS "With the tests, link the libFuzzer programs in tools/fuzz; needs clang" OFF)

# Whoever has set up a compiler cache edits the code, and wants each rebuild to be small.
string(COMPARE EQUAL "${CMAKE_CXX_COMPILER_LAUNCHER}" "" built_once)
option(GCSIM_UNITY "Compile each folder as one file, which makes a full build several times quicker" ${built_once})
option(GCSIM_STATIC "Link the libraries into the program where they have archives, for a quicker start" ${built_once})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and the same input must give the same bytes on every machine.
add_compile_options(-ffp-contract=off -Wall -Wextra $<$<CXX_COMPILER_ID:GNU>:-Wshadow> -Wno-missing-field-initializers
                    $<$<BOOL:${GCSIM_WARNINGS_AS_ERRORS}>:-Werror>)

include(tools/cmake/dependencies.cmake)
include(tools/cmake/embed.cmake)
include(tools/cmake/unity.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS sim/*.cpp collectors/*.cpp)
add_library(gcsim STATIC ${library_sources} ${GCSIM_EMBEDDED_SOURCE})
add_library(gcsim::gcsim ALIAS gcsim)
compile_folders_as_units(gcsim ${library_sources})
target_compile_features(gcsim PUBLIC cxx_std_20)
target_compile_options(gcsim INTERFACE -ffp-contract=off)
target_include_directories(gcsim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/gcsim>)
target_link_libraries(gcsim PUBLIC ${GCSIM_FORMATTING}
                            PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                    Threads::Threads ${GCSIM_YAML} ZLIB::ZLIB)

# The command line is a library too, so that another project's collector gets every subcommand.
file(GLOB cli_sources CONFIGURE_DEPENDS tools/gcsim/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(gcsim_cli STATIC ${cli_sources})
add_library(gcsim::cli ALIAS gcsim_cli)
compile_folders_as_units(gcsim_cli ${cli_sources})
set_target_properties(gcsim_cli PROPERTIES EXPORT_NAME cli)
target_compile_definitions(gcsim_cli PRIVATE GCSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gcsim_cli PUBLIC gcsim PRIVATE Boost::program_options)

add_executable(gcsim_command tools/gcsim/main.cpp)
set_target_properties(gcsim_command PROPERTIES OUTPUT_NAME gcsim INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(gcsim_command PRIVATE gcsim_cli)
target_link_options(gcsim_command PRIVATE ${GCSIM_STATIC_RUNTIME})

if(GCSIM_INSTALL)
  include(tools/cmake/install.cmake)
endif()
if(GCSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/fuzz)
endif()
