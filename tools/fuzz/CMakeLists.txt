# One libFuzzer program for each parser: flags.cpp is fuzz_flags. tools/fuzz/run runs them.
file(GLOB harnesses CONFIGURE_DEPENDS *.cpp)
foreach(harness IN LISTS harnesses)
  get_filename_component(name "${harness}" NAME_WE)
  if(GCSIM_BUILD_FUZZERS)
    add_executable(fuzz_${name} "${harness}")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else() # Still compiled, so that it cannot fall behind the library.
    add_library(fuzz_${name} OBJECT "${harness}")
  endif()
  target_link_libraries(fuzz_${name} PRIVATE gcsim)
endforeach()
