# find_package(HIP MODULE): hip_add_executable and hip_add_library, which predate CMake's HIP language and here use it.

include("${CMAKE_CURRENT_LIST_DIR}/hip-config.cmake")
set(HIP_ROOT_DIR "${HIPSPV_ROOT}")

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(HIP REQUIRED_VARS HIP_ROOT_DIR VERSION_VAR HIP_VERSION)

function(_hipspv_add_target kind target)
  cmake_parse_arguments(given "" "" "HIPCC_OPTIONS;CLANG_OPTIONS;HCC_OPTIONS;NVCC_OPTIONS" ${ARGN})
  cmake_language(CALL add_${kind} ${target} ${given_UNPARSED_ARGUMENTS})
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_source_file_property(is_hip "${source}" HIP_SOURCE_PROPERTY_FORMAT)
    if(is_hip OR source MATCHES "\\.cu$")
      set_source_files_properties("${source}" PROPERTIES LANGUAGE HIP)
    endif()
  endforeach()
  foreach(flags IN LISTS HIP_HIPCC_FLAGS HIP_CLANG_FLAGS given_HIPCC_OPTIONS given_CLANG_OPTIONS)
    string(APPEND all_flags " ${flags}")
  endforeach()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:SHELL:${all_flags}>")
endfunction()

# A language can only be enabled at file scope, so these are macros.
macro(_hipspv_enable_language)
  if(NOT CMAKE_HIP_COMPILER_LOADED)
    set(CMAKE_HIP_COMPILER "${HIP_ROOT_DIR}/bin/hipspv-cc")
    enable_language(HIP)
  endif()
endmacro()

macro(hip_add_executable)
  _hipspv_enable_language()
  _hipspv_add_target(executable ${ARGN})
endmacro()

macro(hip_add_library)
  _hipspv_enable_language()
  _hipspv_add_target(library ${ARGN})
endmacro()
