# Finds the libraries. gcsim-config.cmake finds the same ones for a project that uses an installed gcsim.

find_package(Boost CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

set(GCSIM_YAML yaml-cpp::yaml-cpp)
if(NOT TARGET ${GCSIM_YAML}) # It has its namespace from 0.8 on.
  set(GCSIM_YAML yaml-cpp)
endif()
set(GCSIM_FORMATTING spdlog::spdlog fmt::fmt)
set(GCSIM_STATIC_RUNTIME "")

# Loading shared C++ libraries takes longer than a textbook run does. One is enough to bring in the shared libstdc++,
# so it is all of them or none.
function(link_statically_if_possible)
  include(CheckLinkerFlag)
  set(runtime -static-libstdc++ -static-libgcc LINKER:--as-needed)
  check_linker_flag(CXX "${runtime}" GCSIM_HAS_STATIC_RUNTIME)
  if(NOT GCSIM_HAS_STATIC_RUNTIME)
    return()
  endif()

  foreach(library IN LISTS ARGN)
    get_target_property(shared ${library} LOCATION)
    string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${shared}")
    if(NOT archive MATCHES "\\.a$" OR NOT EXISTS "${archive}")
      return()
    endif()
    list(APPEND archives "${archive}")
  endforeach()

  foreach(library archive IN ZIP_LISTS ARGN archives)
    set_target_properties(${library} PROPERTIES IMPORTED_CONFIGURATIONS ARCHIVE IMPORTED_LOCATION_ARCHIVE "${archive}"
                                                IMPORTED_LOCATION_RELEASE "${archive}")
  endforeach()
  set(GCSIM_FORMATTING spdlog::spdlog_header_only fmt::fmt-header-only PARENT_SCOPE)
  set(GCSIM_STATIC_RUNTIME ${runtime} PARENT_SCOPE)
endfunction()

# A parent project shares these targets, and chooses for itself.
if(GCSIM_STATIC AND PROJECT_IS_TOP_LEVEL)
  link_statically_if_possible(Boost::program_options ${GCSIM_YAML} ZLIB::ZLIB)
endif()
