# find_package(hipblas): the target roc::hipblas.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

if(NOT TARGET roc::hipblas)
  _hipspv_library(roc::hipblas libhipblas.so)
  # Older programs include <hipblas.h>.
  set_property(TARGET roc::hipblas APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${HIPSPV_ROOT}/include/hipblas")
  set_property(TARGET roc::hipblas PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
endif()

foreach(_hip_name hipblas HIPBLAS)
  set(${_hip_name}_INCLUDE_DIRS "${HIPSPV_ROOT}/include")
  set(${_hip_name}_LIBRARIES roc::hipblas)
endforeach()
