# The imported targets of the packages hip, hip-lang and hiprtc. The tree may have been moved since it was installed.

get_filename_component(HIPSPV_ROOT "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)

function(_hipspv_library target file)
  if(NOT TARGET ${target})
    add_library(${target} SHARED IMPORTED)
    set_target_properties(${target} PROPERTIES
      IMPORTED_LOCATION "${HIPSPV_ROOT}/lib/${file}"
      IMPORTED_SONAME "${file}"
      INTERFACE_INCLUDE_DIRECTORIES "${HIPSPV_ROOT}/include"
      INTERFACE_COMPILE_DEFINITIONS "__HIP_PLATFORM_AMD__=1;__HIPSPV__=1")
  endif()
endfunction()

function(_hipspv_names_for library)
  foreach(target IN LISTS ARGN)
    if(NOT TARGET ${target})
      add_library(${target} INTERFACE IMPORTED)
      set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES ${library})
    endif()
  endforeach()
endfunction()

_hipspv_library(hip::amdhip64 libhipspv.so)
_hipspv_library(hiprtc::hiprtc libhiprtc.so)
_hipspv_names_for(hip::amdhip64 hip::host hip::device hip-lang::host hip-lang::device hip-lang::amdhip64)
# Projects that may link ROCm statically name the libraries under its runtime too.
_hipspv_names_for(hip::amdhip64 hsa-runtime64::hsa-runtime64)
