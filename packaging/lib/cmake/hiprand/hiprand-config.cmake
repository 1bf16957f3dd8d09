# find_package(hiprand): the target hip::hiprand.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

if(NOT TARGET hip::hiprand)
  _hipspv_library(hip::hiprand libhiprand.so)
  # Older programs include <hiprand.h>.
  set_property(TARGET hip::hiprand APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${HIPSPV_ROOT}/include/hiprand")
  set_property(TARGET hip::hiprand PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
endif()

foreach(name hiprand HIPRAND)
  set(${name}_INCLUDE_DIR "${HIPSPV_ROOT}/include")
  set(${name}_INCLUDE_DIRS "${HIPSPV_ROOT}/include")
  set(${name}_LIBRARY hip::hiprand)
  set(${name}_LIBRARIES hip::hiprand)
endforeach()
