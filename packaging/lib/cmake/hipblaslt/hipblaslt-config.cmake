# find_package(hipblaslt): the target roc::hipblaslt.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

if(NOT TARGET roc::hipblaslt)
  _hipspv_library(roc::hipblaslt libhipblas.so)
  # Older programs include <hipblaslt.h>.
  set_property(TARGET roc::hipblaslt APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${HIPSPV_ROOT}/include/hipblaslt")
  set_property(TARGET roc::hipblaslt PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
endif()

foreach(_hip_name hipblaslt HIPBLASLT)
  set(${_hip_name}_INCLUDE_DIRS "${HIPSPV_ROOT}/include")
  set(${_hip_name}_LIBRARIES roc::hipblaslt)
endforeach()
