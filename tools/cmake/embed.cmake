# Compiles data files into the library, where sim/base/embedded.h finds them by their path in the checkout.

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(name path IN ZIP_LISTS names paths)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "      {\"${name}\", \"${bytes}\"sv},\n")
  endforeach()
  file(WRITE "${output}" "#include \"sim/base/embedded.h\"\n\n"
       "using namespace std::literals;\n\nstatic constexpr gcsim::EmbeddedFile files[] = {\n${entries}};\n\n"
       "std::span<const gcsim::EmbeddedFile> gcsim::embedded_files() { return files; }\n")
  return()
endif()

file(GLOB_RECURSE embedded_names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     scenarios/*.yaml sim/*.txt sim/*.java collectors/*.txt collectors/*.yaml
     tools/viewer/*.css tools/viewer/*.html tools/viewer/*.js)
list(TRANSFORM embedded_names PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE embedded_paths)

# The lesson page's charts.
set(GCSIM_DYGRAPHS_DIR "/usr/share/javascript/dygraphs" CACHE PATH "The folder of dygraph.min.js and dygraph.min.css")
find_file(dygraphs_licence NAMES LICENSE.txt copyright NO_DEFAULT_PATH NO_CACHE
          PATHS "${GCSIM_DYGRAPHS_DIR}" "${GCSIM_DYGRAPHS_DIR}/.." "${GCSIM_DYGRAPHS_DIR}/../../doc/libjs-dygraphs")
if(NOT EXISTS "${GCSIM_DYGRAPHS_DIR}/dygraph.min.js" OR NOT dygraphs_licence)
  message(FATAL_ERROR "There is no dygraphs with its licence in ${GCSIM_DYGRAPHS_DIR}. Install libjs-dygraphs, or give "
                      "-DGCSIM_DYGRAPHS_DIR=FOLDER, such as the dist folder of a release of dygraphs 2.2.")
endif()
list(APPEND embedded_names dygraphs/dygraph.min.js dygraphs/dygraph.min.css dygraphs/licence)
list(APPEND embedded_paths "${GCSIM_DYGRAPHS_DIR}/dygraph.min.js" "${GCSIM_DYGRAPHS_DIR}/dygraph.min.css"
            "${dygraphs_licence}")

set(GCSIM_EMBEDDED_SOURCE "${PROJECT_BINARY_DIR}/embedded.cpp")
add_custom_command(
  OUTPUT "${GCSIM_EMBEDDED_SOURCE}"
  COMMAND "${CMAKE_COMMAND}" "-Dnames=${embedded_names}" "-Dpaths=${embedded_paths}"
          "-Doutput=${GCSIM_EMBEDDED_SOURCE}" -P "${CMAKE_CURRENT_LIST_FILE}"
  DEPENDS ${embedded_paths} "${CMAKE_CURRENT_LIST_FILE}"
  COMMENT "Embedding data files"
  VERBATIM)
