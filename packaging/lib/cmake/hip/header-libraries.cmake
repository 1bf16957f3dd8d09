# What the packages of AMD's header libraries share.

include("${CMAKE_CURRENT_LIST_DIR}/hip-config.cmake")

macro(_hipspv_header_library package target folders dependency)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    # A target may hold CUDA sources too, which must keep their own Thrust.
    set_target_properties(${target} PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "$<$<NOT:$<COMPILE_LANGUAGE:CUDA>>:${folders}>"
      INTERFACE_LINK_LIBRARIES "${dependency}")
  endif()
  string(TOUPPER ${package} _hipspv_upper)
  foreach(_hipspv_prefix ${package} ${_hipspv_upper})
    set(${_hipspv_prefix}_INCLUDE_DIR "${folders}")
    set(${_hipspv_prefix}_INCLUDE_DIRS "${folders}")
    set(${_hipspv_prefix}_LIBRARY ${target})
    set(${_hipspv_prefix}_LIBRARIES ${target})
  endforeach()
endmacro()
