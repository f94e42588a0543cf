cmake_minimum_required(VERSION 3.22)
project(gcsim VERSION 0.1.0 DESCRIPTION "A simulator of HotSpot's garbage collectors" LANGUAGES CXX)

option(GCSIM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GCSIM_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and the same input must give the same bytes on every machine.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${GCSIM_WARNINGS_AS_ERRORS}>:-Werror>)

find_package(Boost CONFIG REQUIRED COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # yaml-cpp names its target this way from 0.8 on.
  add_library(yaml-cpp::yaml-cpp INTERFACE IMPORTED)
  target_link_libraries(yaml-cpp::yaml-cpp INTERFACE yaml-cpp)
endif()

include(tools/cmake/embed.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS sim/*.cpp collectors/*.cpp)
add_library(gcsim STATIC ${library_sources} ${GCSIM_EMBEDDED_SOURCE})
add_library(gcsim::gcsim ALIAS gcsim)
target_compile_features(gcsim PUBLIC cxx_std_20)
target_include_directories(gcsim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/gcsim>)
target_link_libraries(gcsim PUBLIC spdlog::spdlog
                            PRIVATE nlohmann_json::nlohmann_json Threads::Threads yaml-cpp::yaml-cpp ZLIB::ZLIB)

file(GLOB command_sources CONFIGURE_DEPENDS tools/gcsim/*.cpp)
add_executable(gcsim_command ${command_sources})
set_target_properties(gcsim_command PROPERTIES OUTPUT_NAME gcsim)
target_compile_definitions(gcsim_command PRIVATE GCSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gcsim_command PRIVATE gcsim Boost::program_options)

if(GCSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
