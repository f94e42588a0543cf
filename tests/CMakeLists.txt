find_package(doctest REQUIRED)

# The tests spend their time in the library, so optimising them would only slow the build.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC gcsim doctest::doctest nlohmann_json::nlohmann_json)

# Each folder of *_test.cpp files is one program: tests/sim/heap is test_sim_heap.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
foreach(source IN LISTS test_sources)
  get_filename_component(folder "${source}" DIRECTORY)
  string(MAKE_C_IDENTIFIER "test_${folder}" program)
  if(NOT TARGET ${program})
    add_executable(${program})
    target_link_libraries(${program} PRIVATE test_support)
    add_dependencies(${program} gcsim_command)
    add_test(NAME ${folder} COMMAND ${program} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT "GCSIM=$<TARGET_FILE:gcsim_command>")
  endif()
  target_sources(${program} PRIVATE "${source}")
endforeach()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME real_logs COMMAND Python3::Interpreter tools/judge tests/fixtures/cases
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(real_logs PROPERTIES ENVIRONMENT "GCSIM=$<TARGET_FILE:gcsim_command>")

# Tests of the project as a whole are Python: tests/project/docs_test.py is project/docs.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.py)
foreach(script IN LISTS scripts)
  string(REPLACE _test.py "" name "${script}")
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest tests/${script}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "GCSIM=$<TARGET_FILE:gcsim_command>;CXX=${CMAKE_CXX_COMPILER}")
endforeach()
# A sanitizer's runtime is not installed, and does not fit under a cap on address space.
set_tests_properties(install/install project/limits PROPERTIES LABELS plain_build)
