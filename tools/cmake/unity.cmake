# Most of a small file's compile time goes into its headers, so a full build compiles each folder as one file.
# File-local names must therefore differ within a folder.
function(compile_folders_as_units target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GCSIM_UNITY} UNITY_BUILD_MODE GROUP)
  if(GCSIM_UNITY) # g++ takes the included source files for headers.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  foreach(source IN LISTS ARGN)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
    get_filename_component(folder "${path}" DIRECTORY)
    string(MAKE_C_IDENTIFIER "${folder}" unit)
    # In a unit, `flatten` would inline the whole folder, which takes g++ minutes.
    file(STRINGS "${source}" flattened REGEX "gnu::flatten" LIMIT_COUNT 1)
    if(NOT flattened)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${unit})
    endif()
  endforeach()
endfunction()
