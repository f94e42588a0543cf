# A project outside gcsim that adds a collector. docs/install.md explains it.
cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

if(GCSIM_URL)
  include(FetchContent)
  FetchContent_Declare(gcsim GIT_REPOSITORY "${GCSIM_URL}" GIT_TAG "${GCSIM_TAG}")
  FetchContent_MakeAvailable(gcsim)
else()
  find_package(gcsim 0.1 REQUIRED)
endif()

add_library(sliding OBJECT sliding.cpp)
target_link_libraries(sliding PUBLIC gcsim::gcsim)

add_executable(mysim mysim.cpp)
target_link_libraries(mysim PRIVATE sliding gcsim::cli)

add_executable(capture capture.cpp)
target_link_libraries(capture PRIVATE sliding)
